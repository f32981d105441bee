// Libcadastre is the engine as a C library, with the functions of cadastre.h:
//
//	go build -buildmode=c-shared -o libcadastre.so ./cmd/libcadastre
//
// Only exports.go needs cgo. Without a C compiler, the rest is built and tested.
package main

func main() {}
