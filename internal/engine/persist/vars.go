package persist

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// vars are the variables that are plain numbers.
type vars struct{}

var _ = register(vars{})

func (vars) prepare(r *restorer) {
	numbers := r.numbering(defs.KindVar)
	for scope, list := range r.columns(snapshot.Vars) {
		sparse := 0
		for item := range list.All() {
			if id := numbers.peek(list.Cell(item, 0)); id != 0 && !r.Rules.Vars[id].Dense {
				sparse++
			}
		}
		r.needs[systems.PoolName(r.Engine, scope, "vars")] += sparse
	}
}

func (vars) restore(r *restorer) {
	numbers := r.numbering(defs.KindVar)
	// written has the last holder to get each variable.
	written := make([]state.Row, len(r.Rules.Vars))
	r.each(snapshot.Vars, func(e entry) bool {
		id, n := defs.VarID(numbers.number(e.cell(0))), fixed.Num(e.cell(1))
		rule := &r.Rules.Vars[id]
		if id == 0 || !r.fits(e.cell(0), e.scope, rule.Scope) {
			return false
		}
		if n < rule.Min || n > rule.Max {
			r.note(rule.ID, "is outside its min and max, and keeps its value until the next write")
		}
		if written[id] == e.holder {
			r.note(rule.ID, merged)
			n = max(n, r.Var(e.holder, id))
		}
		written[id] = e.holder
		systems.StoreVar(r.Engine, e.holder, id, n)
		return true
	})
}

func (vars) capture(c *capturer) {
	name := namer(c, len(c.Rules.Vars), func(id defs.VarID) string { return c.Rules.Vars[id].ID })
	dense := make([][]defs.VarID, len(c.Tables))
	for id, rule := range c.Rules.Vars {
		if rule.Dense {
			dense[rule.Scope] = append(dense[rule.Scope], defs.VarID(id))
		}
	}
	c.each(snapshot.Vars, func(list *snapshot.Column, row int, scope defs.Scope, h state.Row) {
		for _, ids := range [...][]defs.VarID{dense[scope], c.Tables[scope].Vars.Get(h)} {
			for _, id := range ids {
				if n := c.Var(h, id); n != c.Rules.Vars[id].Initial {
					list.Add(row, name(id), int64(n))
				}
			}
		}
	})
}

func (vars) sum(w *World, sums *Sums) {
	var sum uint64
	for scope := range w.Tables {
		t := &w.Tables[scope]
		for key, n := range t.Vars.All() {
			sum += record(t.Hash[key.Holder], w.Rules.Vars[key.Type].Hash, *n)
		}
	}
	for id, column := range w.DenseVars {
		if column == nil {
			continue
		}
		rule := &w.Rules.Vars[id]
		hashes := w.Tables[rule.Scope].Hash
		for _, h := range w.All(rule.Scope) {
			if column[h] != rule.Initial {
				sum += record(hashes[h], rule.Hash, column[h])
			}
		}
	}
	sums[varsPart] += sum
}
