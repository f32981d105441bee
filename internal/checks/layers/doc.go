// Package layers has no code. Its tests hold the table of what each package of the
// module may import, enforce it, and compare docs/architecture.md with the tree.
package layers
