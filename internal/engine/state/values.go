package state

import "github.com/cadastre-sim/cadastre/defs"

// Values is what a variable has beyond a plain number's place: its keyed entries, its
// timers, and the ways back from what it refers to. The zero Values is that of a variable
// that nothing has written.
//
// The columns are by slot. A variable with no key has its holder's row as its slot, and
// keeps its value where a plain one does.
type Values struct {
	Pool
	Open bool
	Pairs
	// Value is as scripts hold it. An entry that is at its default is absent.
	Value []int64
	Timer []Timer
	// Twin has, for a symmetric variable, the slot of the same entry from its other side.
	Twin []Slot
	// ByKey and ByValue lead from a holder to the slots that refer to it.
	ByKey, ByValue Chains
}

// At returns a holder's entry, or absent if it has none. Those of the holder 0 are 0.
func (v *Values) At(h, key Row, absent int64) int64 {
	var slot Slot
	if key < lowKeys && int(h) < len(v.blocks) {
		slot = v.findLow(h, key)
	} else {
		slot = v.Find(h, key)
	}
	switch {
	case slot != 0:
		return v.Value[slot]
	case h == 0:
		return 0
	}
	return absent
}

// Timed is an entry of a variable that goes back to its default.
type Timed struct {
	Holder, Key Row
	Var         defs.VarID
}
