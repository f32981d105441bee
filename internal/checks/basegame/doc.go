// Package basegame has no code. Its tests play the embedded base game for a
// century and hold it to what docs/base-game.md says of it.
package basegame
