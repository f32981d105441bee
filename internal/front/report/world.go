// Package report describes a game by string ID, in the shapes that the command
// line and HTTP give as JSON, and finds what the names in a request mean.
//
// A report shares nothing that can change with its world. Its lists and maps are
// never nil, so an empty one is [] or {} in JSON.
package report

import (
	"strconv"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/sim"
)

// World sums a world up.
type World struct {
	Date defs.Date `json:"date"`
	Tick int64     `json:"tick"`
	Seed uint64    `json:"seed"`
	// SeedText is the seed for JavaScript, which rounds a large number.
	SeedText  string `json:"seed_text"`
	Checksum  string `json:"checksum"`
	Mods      []Mod  `json:"mods"`
	Provinces int    `json:"provinces"`
	Countries int    `json:"countries"`
	// Entities counts those of each kind.
	Entities map[string]int `json:"entities"`
	// Types counts the definitions of each kind.
	Types   map[defs.Kind]int `json:"types"`
	Pools   map[string]Pool   `json:"pools"`
	Dormant []sim.Dormant     `json:"dormant"`
}

// Mod is a loaded mod.
type Mod struct {
	ID      string `json:"id"`
	Version string `json:"version"`
}

// Pool is a [sim.Pool] without its name.
type Pool struct {
	Used     int `json:"used"`
	Capacity int `json:"capacity"`
	Grown    int `json:"grown"`
}

// WorldOf sums w up, in time that is linear in what exists.
func WorldOf(w *sim.World) World {
	r := World{
		Date: w.Date(), Tick: w.Ticks(), Seed: w.Seed(), SeedText: strconv.FormatUint(w.Seed(), 10), Checksum: w.Checksum().String(),
		Provinces: w.ProvinceCount(), Countries: w.CountryCount(), Entities: countEntities(w, sim.Holder{}),
		Types: map[defs.Kind]int{}, Pools: PoolsOf(w),
		Dormant: append([]sim.Dormant{}, w.Dormant()...),
	}
	for _, mod := range w.Set().Mods {
		r.Mods = append(r.Mods, Mod{mod.ID, mod.Version})
	}
	for _, kind := range defs.Kinds() {
		r.Types[kind] = len(w.Set().Headers(kind))
	}
	return r
}

// PoolsOf describes the pools of w, by name.
func PoolsOf(w *sim.World) map[string]Pool {
	pools := map[string]Pool{}
	for _, p := range w.Pools() {
		pools[p.Name] = Pool{p.Used, p.Capacity, p.Grown}
	}
	return pools
}
