package sim

import (
	"errors"

	"github.com/cadastre-sim/cadastre/defs"
)

// ReadIn calls read while [World.Set] is set, so that names, descriptions and hints are
// in its language, and returns read's error. The set must come from the world's own by
// [defs.Set.In]. One world can so serve readers of several languages in turn.
func (w *World) ReadIn(set *defs.Set, read func() error) error {
	rules := w.engine.Rules
	own := rules.Set
	if set == nil || set.Hash != own.Hash {
		return errors.New("sim: the set is not the world's own in another language")
	}
	rules.Set = set
	defer func() { rules.Set = own }()
	return read()
}
