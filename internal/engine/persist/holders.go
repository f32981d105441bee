package persist

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// holders are the rows of each scope: IDs, names and owners, and a country's colour and player.
type holders struct{}

var _ = register(holders{})

func (r *restorer) makeTables() {
	for scope, ids := range r.columns(snapshot.ID) {
		saved := r.saved.Scopes[scope]
		names := saved.Column(snapshot.Name)
		r.Tables[scope] = state.NewTable(saved.Rows, func(i int) (string, string) { return ids.Text(i + 1), names.Text(i + 1) })
	}
}

func (c *capturer) makeTables() {
	for scope := range defs.ScopeWorld {
		t := c.out.Scopes[scope]
		t.Rows = len(c.All(scope))
		t.Reserve(t.Rows)
	}
}

// cells returns a saved column of a scope as the engine has it.
func cells[T any](r *restorer, scope defs.Scope, f *snapshot.Field, convert func(int64) T) []T {
	column, saved := make([]T, r.Tables[scope].Size()), r.saved.Scopes[scope].Column(f)
	for row := range r.saved.Scopes[scope].All() {
		column[row] = convert(saved.Int(row))
	}
	return column
}

func as[T ~uint32 | ~int64](n int64) T { return T(n) }

// putCells captures a column of a scope.
func putCells[T ~uint32 | ~int64](c *capturer, scope defs.Scope, f *snapshot.Field, column []T) {
	out := c.out.Scopes[scope].Column(f)
	for i, h := range c.All(scope) {
		out.Set(i+1, int64(column[h]))
	}
}

func (holders) prepare(r *restorer) {
	for scope := range r.columns(snapshot.Owner) {
		r.Tables[scope].Owner = cells(r, scope, snapshot.Owner, as[state.Row])
	}
	r.Countries.Color = cells(r, defs.ScopeCountry, snapshot.Colors, as[uint32])
	r.Countries.AI = cells(r, defs.ScopeCountry, snapshot.AI, func(n int64) bool { return n != 0 })
}

func (holders) restore(*restorer) {}

func (holders) capture(c *capturer) {
	for scope := range defs.ScopeWorld {
		t, ids, names := &c.Tables[scope], c.out.Scopes[scope].Column(snapshot.ID), c.out.Scopes[scope].Column(snapshot.Name)
		for i, h := range t.Live {
			ids.SetText(i+1, t.ID[h])
			names.SetText(i+1, t.Name[h])
		}
	}
	putCells(c, defs.ScopeProvince, snapshot.Owner, c.Tables[defs.ScopeProvince].Owner)
	putCells(c, defs.ScopeCountry, snapshot.Colors, c.Countries.Color)
	for _, h := range c.All(defs.ScopeCountry) {
		c.out.Countries().Column(snapshot.AI).Set(int(h), snapshot.Bit(c.Countries.AI[h]))
	}
}

// sum leaves out names and colours, which no rule can read. The land has the owners of provinces.
func (holders) sum(w *World, sums *Sums) {
	for _, c := range w.All(defs.ScopeCountry) {
		sums[mapPart] += luck.Mix(w.hash(defs.ScopeCountry, c), uint64(snapshot.Bit(w.Countries.AI[c])))
	}
}
