// Package doctest runs the examples in the README and docs/. The word after a
// block's opening fence says what is done with it:
//
//   - go: a block that starts with "package main" is built in a module of its own,
//     as a user's would be, and must print the text block that follows it.
//   - script: statements of the world scope, executed on a new base game.
//   - expect: each line is a condition that must hold. Straight after a script block,
//     with at most prose between, it sees that block's world, and otherwise a new base game.
//   - toml: a file in an empty folder that the page has to itself. A first line such as
//     "# lights/mod.toml" is its path, and a later block with that path replaces it.
//     A page's blocks with no path make one more mod together, in which those that
//     have a [[test]] go in tests/. At the end of the page, each mod must load on the
//     base game with no warning, play 60 days and pass any tests that it has. If the
//     blocks with no path are all tests, their game is not shown, so they are only read.
//   - console: each line that starts with "$ cadastre " is run in the page's folder, with
//     the files given so far. Only single quotes group words. The lines under it are what
//     it must print, standard output first; "..." stands for any text, and a line of just
//     that for any lines. It must succeed, unless the fence reads "console fails".
//
// Other blocks, such as sh, are not run.
package doctest
