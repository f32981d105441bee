// Package expansions has no code. Its tests play the embedded expansions, alone and
// together, and hold them to what docs/expansions.md says of them.
//
// They take a few seeds and some decades. For ten seeds and a century, with the figures:
//
//	go test ./internal/checks/expansions -v -timeout 0 -full -provinces 10000
package expansions
