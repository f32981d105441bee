// Package doctest runs the examples in the README and docs/. The word after a
// block's opening fence says what is done with it:
//
//   - go: a block that starts with "package main" is built in a module of its own,
//     as a user's would be, and must print the text block that follows it.
//   - expect: each line is a condition that must hold in a new base game.
package doctest
