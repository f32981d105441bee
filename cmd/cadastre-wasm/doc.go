// Command cadastre-wasm is the game's API for JavaScript. It is built with GOOS=js
// GOARCH=wasm, and started by cadastre.mjs. See docs/embedding.md.
package main
