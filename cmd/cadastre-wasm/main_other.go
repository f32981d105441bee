//go:build !js

package main

import (
	"fmt"
	"os"
)

func main() {
	fmt.Fprintln(os.Stderr, "cadastre-wasm runs inside JavaScript: build it with GOOS=js GOARCH=wasm")
	os.Exit(2)
}
