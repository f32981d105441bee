// Package layers has no code. Its test holds the table of what each package of the
// module may import, and enforces it.
package layers
