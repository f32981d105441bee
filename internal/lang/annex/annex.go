// Package annex lets a public struct carry a value that only this module can reach.
package annex

// Annex is embedded in the struct, under an unexported alias. It adds no exported name.
type Annex struct {
	// value has a type from a package that the struct's own cannot import.
	value any
}

func (a *Annex) annex() *Annex { return a }

// Owner is a pointer to a struct that embeds an Annex.
type Owner interface{ annex() *Annex }

// Set stores value in owner. Copies of owner made afterwards share it.
func Set[T any](owner Owner, value *T) { owner.annex().value = value }

// Get returns what Set stored, or nil.
func Get[T any](owner Owner) *T {
	value, _ := owner.annex().value.(*T)
	return value
}

// As returns what Set stored as an interface, for a caller that cannot name its type.
// It panics unless the value has the interface's methods.
func As[Interface any](owner Owner) Interface {
	return owner.annex().value.(Interface) //nolint:forcetypeassert // a mismatch is a bug
}
