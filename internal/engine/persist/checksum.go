package persist

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// The parts of the state that are summed separately. Recordings hold their names.
const (
	calendarPart = iota
	mapPart
	provincesPart
	buildingsPart
	modifiersPart
	goodsPart
	stocksPart
	varsPart
	constructionsPart
	eventsPart
	entitiesPart
)

// PartNames names each of the [Sums].
var PartNames = [...]string{"calendar", "map", "provinces", "buildings", "modifiers", "goods", "stocks", "vars", "constructions", "events", "entities"}

// Sums has a hash for each part of the live state.
type Sums [len(PartNames)]uint64

// Checksum hashes the live state, in place.
func (w *World) Checksum() Sums {
	var sums Sums
	sums[calendarPart] = record(w.Seed, uint64(w.Date), w.Tick) + uint64(snapshot.Bit(w.Halt != nil))
	for _, p := range pieces {
		p.sum(w, &sums)
	}
	return sums
}

// Total folds the parts into one hash. That of a world with no entities does not depend on their part.
func (s Sums) Total() (total uint64) {
	for part, sum := range s {
		if part != entitiesPart || sum != 0 {
			total = luck.Mix(total, sum)
		}
	}
	return total
}

// record hashes that a holder has a value of some definition.
func record[N ~int32 | ~int64 | ~uint32 | ~uint64](holder, definition uint64, n N) uint64 {
	return luck.Mix(luck.Mix(holder, definition), uint64(n))
}

func (w *World) hash(scope defs.Scope, h state.Row) uint64 { return w.Tables[scope].Hash[h] }
