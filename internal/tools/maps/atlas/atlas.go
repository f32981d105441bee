// Package atlas is a map that has been read from another format, on its way to
// becoming a mod.
package atlas

import (
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geometry"
)

// Atlas is a whole map.
type Atlas struct {
	// Width and Height bound the shapes.
	Width, Height int32
	// Provinces are in the order of the source. No two IDs are the same in any
	// ASCII case, and none is empty.
	Provinces []Province
	// Wrap is set if the left and right edges were joined.
	Wrap bool
	// Settled is set if the source has a starting world, so that land with no owner stays unowned.
	Settled bool
	// Countries describes owners. An owner that is not here is named after its ID.
	Countries []Country
	// Areas group provinces, and Regions group areas or provinces.
	Areas, Regions []Group
	// Vars names the numbers that provinces carry, as the source spells them.
	Vars []string
	// Read says what was taken from the source, and PassedOver what was there and was left, a phrase each.
	Read, PassedOver []string
	// Warnings each sum up one kind of oddity in the source.
	Warnings []string
}

// Names holds a thing's name in each language, by a tag such as "de" or "pt-BR".
type Names map[string]string

// Country is an owner of provinces.
type Country struct {
	ID string
	// Name is the English one, or "".
	Name  string
	Names Names
	// Color is "#rrggbb", or "".
	Color string
}

// Group is an area or a region.
type Group struct {
	ID string
	// Name is the English one, or "".
	Name  string
	Names Names
	// Provinces are indices into the atlas's. A province is in at most one area and one region.
	Provinces []int
	// Areas are a region's, as indices into the atlas's. Their provinces are in Provinces too.
	Areas []int
}

// Province is one province. Its texts are valid UTF-8.
type Province struct {
	ID string
	// Name and Owner are "" where the source gives none.
	Name, Owner string
	// Sea is set for seas and lakes, and Lake for lakes alone.
	Sea, Lake bool
	// Impassable is set for land or sea that nobody owns or crosses.
	Impassable bool
	// Terrain is the source's own word for it, or "".
	Terrain string
	Names   Names
	// Vars has a value for each of the atlas's Vars, 0 where the source gives none.
	Vars []fixed.Num
	// Neighbors are indices into Provinces, ascending. Each border is listed from both sides.
	Neighbors []int
	Shape     geometry.Shape
}

// Progress hears how much of a step is done. It is never nil.
type Progress func(step string, done, total int)
