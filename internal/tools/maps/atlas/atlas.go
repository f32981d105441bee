// Package atlas is a map that has been read from another format, on its way to
// becoming a mod.
package atlas

import "github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"

// Atlas is a whole map.
type Atlas struct {
	// Width and Height bound the shapes.
	Width, Height int32
	// Provinces are in the order of the source. No two IDs are the same in any
	// ASCII case, and none is empty.
	Provinces []Province
	// Warnings each sum up one kind of oddity in the source.
	Warnings []string
}

// Province is one province. Its texts are valid UTF-8.
type Province struct {
	ID string
	// Name and Owner are "" where the source gives none.
	Name, Owner string
	// Sea is set for seas and lakes, and Lake for lakes alone.
	Sea, Lake bool
	// Neighbors are indices into Provinces, ascending. Each border is listed from both sides.
	Neighbors []int
	Shape     geometry.Shape
}

// Progress hears how much of a step is done. It is never nil.
type Progress func(step string, done, total int)
