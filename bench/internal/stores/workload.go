// Package stores races ways to hold the buildings of the standard world, apart from
// any game: the sparse store, and what one would write in its place.
package stores

import (
	"math/rand/v2"
	"slices"

	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

// A frame is this many of each operation, with a Get of every holder and a sweep.
const (
	frameProbes  = 20_000
	frameFilters = 50
	frameTypes   = 10
	frameChanges = 100
	// frames is how many a trial plays. Each has lookups of its own, so that the
	// processor cannot learn their branches.
	frames = 4
)

// Payload is what an instance carries. A sweep adds up its first word.
type Payload [2]int64

// Key names an instance. Types count from 1.
type Key struct {
	Holder uint32
	Type   uint16
}

// Change replaces an instance with one of another type in the same holder.
type Change struct {
	Key
	To uint16
}

// Store is a contender. Each method does a batch, so that none pays for an interface
// in its loop, and returns a number that depends on every answer.
type Store interface {
	// Add gives the instance the payload 1.
	Add(Key)
	// Has counts the hits.
	Has([]Key) int
	// Get adds up the types that the holders have.
	Get(holders []uint32) int
	// Filter lists the holders of each type, and adds up the [Digest] of each list. It
	// may keep a list until NextFrame or Change.
	Filter(types []uint16) int
	Sweep() int
	Change([]Change)
	NextFrame()
}

// Digest stands for a list of holders that is not empty, at a cost that does not
// hide that of making it.
func Digest(count int, first, last uint32) int { return count + 3*int(first) + 7*int(last) }

// DigestOf is Digest for any ascending slice.
func DigestOf(holders []uint32) int {
	if len(holders) == 0 {
		return 0
	}
	return Digest(len(holders), holders[0], holders[len(holders)-1])
}

// Workload is the instances, and the operations that every store gets.
type Workload struct {
	Holders, Types int
	Instances      []Key
	// Half of the probes hit. The changes end by undoing themselves.
	probes  []Key
	orders  [frames][]uint32
	filters []uint16
	changes []Change
}

// NewWorkload takes the buildings of a plan.
func NewWorkload(plan *standard.Plan) *Workload {
	w, r := &Workload{Holders: len(plan.Provinces), Types: plan.Types.Buildings}, rand.New(rand.NewPCG(5, 5))
	held := map[Key]bool{}
	for p := range plan.Provinces {
		for _, b := range plan.Provinces[p].Buildings {
			key := Key{uint32(p), uint16(b.Type + 1)}
			w.Instances, held[key] = append(w.Instances, key), true
		}
	}
	anyType := func() uint16 { return uint16(1 + r.IntN(w.Types)) }
	absent := func(holder uint32) Key {
		for {
			if key := (Key{holder, anyType()}); !held[key] {
				return key
			}
		}
	}
	for len(w.probes) < frames*frameProbes {
		if len(w.Instances) > 0 && r.IntN(2) == 0 {
			w.probes = append(w.probes, w.Instances[r.IntN(len(w.Instances))])
		} else {
			w.probes = append(w.probes, absent(r.Uint32N(uint32(w.Holders))))
		}
	}
	for frame := range w.orders {
		for _, h := range r.Perm(w.Holders) {
			w.orders[frame] = append(w.orders[frame], uint32(h))
		}
		types := r.Perm(w.Types)
		for range frameFilters / frameTypes {
			for _, t := range types[:frameTypes] {
				w.filters = append(w.filters, uint16(t+1))
			}
		}
	}
	present := slices.Clone(w.Instances)
	for len(present) > 0 && len(w.changes) < len(w.Instances)/2+frames*frameChanges {
		key := &present[r.IntN(len(present))]
		to := absent(key.Holder)
		w.changes = append(w.changes, Change{*key, to.Type})
		held[*key], held[to], *key = false, true, to
	}
	for _, c := range slices.Backward(w.changes) {
		w.changes = append(w.changes, Change{Key{c.Holder, c.To}, c.Type})
	}
	return w
}

// Fill adds the instances to an empty store.
func (w *Workload) Fill(s Store) Store {
	for _, key := range w.Instances {
		s.Add(key)
	}
	return s
}
