// Package savediff lists what differs between two snapshots, by holder and field.
//
// Holders are matched by ID. Order counts only where it can change a game: among
// the holders of a scope, among events due on one day, and among records that
// compete for one place, of which loading takes the first.
package savediff

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// Difference is one field whose value is not the same in two worlds.
type Difference struct {
	// Scope is "world", "country", "province" or a kind of entity.
	Scope string `json:"scope"`
	// Holder is "" for the world.
	Holder string `json:"holder,omitempty"`
	Field  string `json:"field"`
	// ID picks one entry of a field that has many, such as a good.
	ID string `json:"id,omitempty"`
	// A and B are nil where that world has no such entry.
	A *string `json:"a"`
	B *string `json:"b"`
}

// Compare returns the differences of two valid worlds: the world's own, then the
// countries', the provinces' and the entities'. The list is never nil.
func Compare(a, b *snapshot.World) []Difference {
	c := comparison{a: newSide(a), b: newSide(b), found: []Difference{}}
	c.fields(world, "", c.a.world(), c.b.world())
	c.seas()
	scopes := []string{a.Countries().ID, a.Provinces().ID}
	for _, s := range slices.Concat(a.Scopes[defs.ScopeWorld+1:], b.Scopes[defs.ScopeWorld+1:]) {
		scopes = append(scopes, s.ID)
	}
	slices.Sort(scopes[2:])
	scopes = slices.Compact(scopes)
	for _, scope := range scopes {
		c.order(cmp.Or(plurals[scope], scope), "", c.a.ids[scope], c.b.ids[scope])
	}
	for _, days := range slices.Sorted(maps.Keys(c.a.due)) {
		c.order("delayed", "in "+inDays(days), c.a.due[days], c.b.due[days])
	}
	for _, scope := range scopes {
		c.holders(scope, c.a.ids[scope], c.b.ids[scope])
	}
	return c.found
}

const world = "world"

var plurals = map[string]string{"country": "countries", "province": "provinces"}

type comparison struct {
	a, b  *side
	found []Difference
}

func (c *comparison) holders(scope string, a, b []string) {
	unmatched := make(map[string]int, len(b))
	for j, id := range b {
		unmatched[id] = j
	}
	exists := fields{{name: "exists"}: "true"}
	for i, id := range a {
		if j, ok := unmatched[id]; ok {
			c.fields(scope, id, c.a.holder(scope, i+1), c.b.holder(scope, j+1))
			delete(unmatched, id)
		} else {
			c.fields(scope, id, exists, nil)
		}
	}
	for _, j := range slices.Sorted(maps.Values(unmatched)) {
		c.fields(scope, b[j], nil, exists)
	}
}

func (c *comparison) fields(scope, holder string, a, b fields) {
	first := len(c.found)
	add := func(f field) {
		c.found = append(c.found, Difference{scope, holder, f.name, f.id, a.lookUp(f), b.lookUp(f)})
	}
	for f, value := range a {
		if other, ok := b[f]; !ok || other != value {
			add(f)
		}
	}
	for f := range b {
		if _, ok := a[f]; !ok {
			add(f)
		}
	}
	slices.SortFunc(c.found[first:], func(x, y Difference) int {
		return cmp.Or(cmp.Compare(x.Field, y.Field), cmp.Compare(x.ID, y.ID))
	})
}

// seas compares the terrains that both worlds have.
func (c *comparison) seas() {
	a, b, others := fields{}, fields{}, c.b.seas()
	for id, sea := range c.a.seas() {
		if other, ok := others[id]; ok {
			a[field{"sea", id}], b[field{"sea", id}] = strconv.FormatBool(sea), strconv.FormatBool(other)
		}
	}
	c.fields(world, "", a, b)
}

// order reports the first place where what both lists have is in another order.
func (c *comparison) order(list, id string, a, b []string) {
	a, b = common(a, b), common(b, a)
	for i := range a {
		if a[i] != b[i] {
			c.found = append(c.found, Difference{
				Scope: world, Field: "order of " + list, ID: id,
				A: new(a[i] + " before " + b[i]), B: new(b[i] + " before " + a[i]),
			})
			return
		}
	}
}

// common returns the items of list that other has too, at most as often as it does.
func common(list, other []string) (kept []string) {
	left := make(map[string]int, len(other))
	for _, item := range other {
		left[item]++
	}
	for _, item := range list {
		if left[item]--; left[item] >= 0 {
			kept = append(kept, item)
		}
	}
	return kept
}

func inDays(days int64) string {
	if days == 1 {
		return "1 day"
	}
	return strconv.FormatInt(days, 10) + " days"
}
