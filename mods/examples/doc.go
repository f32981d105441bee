// Package examples holds mods to read and copy, and no code. Each is a folder for
// "cadastre run --mod" and "cadastre test --mod":
//
//   - first: one good and one building.
//   - plague: a fever that spreads, leaves immunity and offers a quarantine.
//   - overhaul: 470 buildings in chains and tiers, for 500 with the base game's.
//   - equipment: divisions that each carry five of 500 types, and wear them out.
package examples
