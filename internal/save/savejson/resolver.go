package savejson

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// resolver turns references into positions. It keeps the first error.
type resolver struct {
	source
	// countries and provinces are keyed by folded ID.
	countries, provinces map[string]uint32
	err                  error
}

func (s source) resolve(d *document) (*snapshot.World, error) {
	r := resolver{source: s, countries: map[string]uint32{}, provinces: map[string]uint32{}}
	for i := range d.Countries {
		r.declare("country", r.countries, d.Countries[i].ID)
	}
	for i := range d.Provinces {
		r.declare("province", r.provinces, d.Provinces[i].ID)
	}
	w := &snapshot.World{
		Seed: uint64(d.Seed), Date: defs.Date(d.Date), Tick: d.Tick, Halted: d.Halted,
		Mods:     converted(d.Mods, func(m mod) snapshot.Mod { return snapshot.Mod{ID: m.ID, Version: m.Version} }),
		Vars:     quantities(d.Vars),
		Terrains: converted(d.Sea, func(e entry[bool]) snapshot.Terrain { return snapshot.Terrain{ID: e.id, Sea: e.value} }),
		Countries: converted(d.Countries, func(c country) snapshot.Country {
			return snapshot.Country{
				ID: c.ID, Name: c.Name, Color: uint32(c.Color), AI: c.AI,
				Goods: quantities(c.Goods), Modifiers: modifiers(c.Modifiers), Vars: quantities(c.Vars),
			}
		}),
		Provinces: converted(d.Provinces, r.province),
		Constructions: converted(d.Constructions, func(c construction) snapshot.Construction {
			return snapshot.Construction{Province: r.provinceOf(c.Province), Building: c.Building, Days: c.Days, Paid: quantities(c.Paid)}
		}),
		Delayed: converted(d.Delayed, r.pending),
		Choices: converted(d.Choices, r.pending),
		Rolls: converted(d.Rolls, func(x rolls) snapshot.Rolls {
			return snapshot.Rolls{Rule: x.Rule, Holder: r.holder(x.Scope, x.Holder), Count: x.Count}
		}),
	}
	if r.err != nil {
		return nil, r.err
	}
	if err := w.Validate(); err != nil {
		return nil, s.errorf("impossible contents: %w", err)
	}
	return w, nil
}

// converted converts a list. An empty one becomes nil, as in a decoded save.
func converted[From, To any](list []From, convert func(From) To) []To {
	if len(list) == 0 {
		return nil
	}
	return written(list, convert)
}

func quantities(t table[number]) []snapshot.Quantity {
	return converted(t, func(e entry[number]) snapshot.Quantity {
		return snapshot.Quantity{ID: e.id, Value: fixed.Num(e.value)}
	})
}

func modifiers(t table[modifier]) []snapshot.Modifier {
	return converted(t, func(e entry[modifier]) snapshot.Modifier {
		return snapshot.Modifier{ID: e.id, Stacks: e.value.Stacks, Days: e.value.Days}
	})
}

func (r *resolver) declare(kind string, positions map[string]uint32, id string) {
	if positions[ident.Fold(id)] != 0 && r.err == nil {
		r.err = r.errorf("impossible contents: %s %q is listed twice", kind, id)
	}
	positions[ident.Fold(id)] = uint32(len(positions) + 1)
}

func (r *resolver) failf(at reference, format string, args ...any) {
	if r.err == nil {
		r.err = r.errorAt(at.at, fmt.Errorf(format, args...))
	}
}

func (r *resolver) find(kind string, positions map[string]uint32, ref reference) uint32 {
	position := positions[ident.Fold(ref.id)]
	if position == 0 && r.err == nil {
		r.failf(ref, "no %s named %.80q%s", kind, ref.id, suggest.Hint(ref.id, slices.Values(slices.Sorted(maps.Keys(positions)))))
	}
	return position
}

func (r *resolver) provinceOf(ref reference) uint32 { return r.find("province", r.provinces, ref) }

func (r *resolver) owner(ref reference) uint32 {
	if ref.id == "" {
		return 0
	}
	return r.find("country", r.countries, ref)
}

func (r *resolver) province(p province) snapshot.Province {
	neighbors := converted(p.Neighbors, r.provinceOf)
	slices.Sort(neighbors)
	for i := 1; i < len(neighbors); i++ {
		if neighbors[i] == neighbors[i-1] && r.err == nil {
			twice := p.Neighbors[slices.IndexFunc(p.Neighbors, func(n reference) bool { return r.provinceOf(n) == neighbors[i] })]
			r.failf(twice, "the neighbor %q is listed twice", twice.id)
		}
	}
	return snapshot.Province{
		ID: p.ID, Name: p.Name, Owner: r.owner(p.Owner), Terrain: p.Terrain, Development: fixed.Num(p.Development), Neighbors: neighbors,
		Buildings: converted(p.Buildings, func(e entry[int32]) snapshot.Building { return snapshot.Building{ID: e.id, Level: e.value} }),
		Modifiers: modifiers(p.Modifiers), Goods: quantities(p.Goods), Vars: quantities(p.Vars),
	}
}

func (r *resolver) pending(p pending) snapshot.Pending {
	return snapshot.Pending{Event: p.Event, Holder: r.holder(p.Scope, p.Holder), Days: p.Days, Previous: r.owner(p.Previous)}
}

func (r *resolver) holder(scope, holder reference) snapshot.Holder {
	switch {
	case scope.id != "province" && scope.id != "country" && scope.id != "world":
		r.failf(scope, `the scope is %.40q, not "province", "country" or "world"`, scope.id)
	case scope.id == "world" && holder.id != "":
		r.failf(holder, `the scope "world" takes no "holder"`)
	case scope.id == "world":
	case holder.id == "":
		r.failf(scope, `the scope %q needs a "holder"`, scope.id)
	case scope.id == "province":
		return snapshot.Holder{Scope: defs.ScopeProvince, Number: r.provinceOf(holder)}
	default:
		return snapshot.Holder{Scope: defs.ScopeCountry, Number: r.owner(holder)}
	}
	return snapshot.Holder{Scope: defs.ScopeWorld}
}
