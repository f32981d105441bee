// Package geometry holds the outlines of provinces, and the file in which a mod
// keeps them. The simulation never reads them: they are for drawing.
package geometry

// Point is a place on a map. X grows to the right and Y downward.
type Point struct{ X, Y int32 }

// Ring is a closed outline. Its last point joins its first, and is not a repeat of it.
type Ring []Point

// Shape is what lies inside an odd number of its rings, so holes and islands need
// no marking.
type Shape []Ring

// Map is the shapes of provinces, within 0 to Width and 0 to Height. Where two
// provinces share a border, both have the same points along it, as far as their
// source allows.
type Map struct {
	Width, Height int32
	// IDs and Shapes run parallel.
	IDs    []string
	Shapes []Shape
}
