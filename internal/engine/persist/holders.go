package persist

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// holders are the rows of each scope: IDs, names and owners, and a country's colour and player.
type holders struct{}

var _ = register(holders{})

func (r *restorer) makeTables() error {
	r.matchScopes()
	for scope, ids := range r.columns(snapshot.ID) {
		saved, build := r.table(scope), state.NewTable
		if scope > defs.ScopeWorld {
			if build = state.NewEntityTable; saved.Rows > systems.EntityLimit {
				return fmt.Errorf("the save has %d of %s, which is over the limit of %d", saved.Rows, saved.ID, systems.EntityLimit)
			}
		}
		names := saved.Column(snapshot.Name)
		r.Tables[scope] = build(saved.Rows, func(i int) (string, string) { return ids.Text(i + 1), names.Text(i + 1) })
	}
	return nil
}

// table returns the saved table of a scope that has one.
func (r *restorer) table(scope defs.Scope) *snapshot.Scope {
	return r.saved.Scopes[r.savedAs[scope].index]
}

// cells returns a saved column of a scope as the engine has it.
func cells[T any](r *restorer, scope defs.Scope, f *snapshot.Field, convert func(int64) T) []T {
	column, saved := make([]T, r.Tables[scope].Size()), r.table(scope).Column(f)
	for row := range r.table(scope).All() {
		column[row] = convert(saved.Int(row))
	}
	return column
}

func as[T ~uint32 | ~int64](n int64) T { return T(n) }

// putCells captures a column of a scope.
func putCells[T ~uint32 | ~int64](c *capturer, scope defs.Scope, f *snapshot.Field, column []T) {
	out := c.out.Scopes[c.table(scope)].Column(f)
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
	for scope, out := range c.scopes(snapshot.ID) {
		t, ids, names := &c.Tables[scope], out.Column(snapshot.ID), out.Column(snapshot.Name)
		for i, h := range t.All() {
			ids.SetText(i+1, t.IDOf(h))
			names.SetText(i+1, t.NameOf(h))
		}
	}
	for scope := range c.scopes(snapshot.Owner) {
		putCells(c, scope, snapshot.Owner, c.Tables[scope].Owner)
	}
	putCells(c, defs.ScopeCountry, snapshot.Colors, c.Countries.Color)
	for _, h := range c.All(defs.ScopeCountry) {
		c.out.Countries().Column(snapshot.AI).Set(int(h), snapshot.Bit(c.Countries.AI[h]))
	}
}

// sum leaves out names and colours, which no rule can read. Owners are summed with land and entities.
func (holders) sum(w *World, sums *Sums) {
	for _, c := range w.All(defs.ScopeCountry) {
		sums[mapPart] += luck.Mix(w.hash(defs.ScopeCountry, c), uint64(snapshot.Bit(w.Countries.AI[c])))
	}
}
