package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Newborn is an entity that a script would spawn, with what the script would give it.
type Newborn struct {
	Scope           defs.Scope
	Owner, Location state.Row
	// Times counts the entities that it stands for.
	Times          int32
	vars           [8]defs.VarID
	values         [8]fixed.Num
	gifts          [4]Gift
	written, given int
}

// Gifts lists what it would be given.
func (b *Newborn) Gifts() []Gift { return b.gifts[:b.given] }

func (b *Newborn) place(w *World, p state.Row) {
	if b.Location = p; w.Rules.Scopes[b.Scope].Entity.OwnedByLocation {
		b.Owner = w.Tables[defs.ScopeProvince].Owner[p]
	}
}

func (b *Newborn) value(r *Rules, id defs.VarID) fixed.Num {
	if i := slices.Index(b.vars[:b.written], id); i >= 0 {
		return b.values[i]
	}
	return r.Vars[id].Initial
}

func (b *Newborn) set(id defs.VarID, value fixed.Num) {
	if i := slices.Index(b.vars[:b.written], id); i >= 0 {
		b.values[i] = value
	} else if b.written < len(b.vars) {
		b.vars[b.written], b.values[b.written] = id, value
		b.written++
	}
}

// unborn is the base of a stat for an entity that does not exist. It has parameters in place of
// what it reads of its holder. Whatever does not fit in those reads as it would of none.
type unborn struct {
	base  Value
	reads []*script.Node
	vague bool
}

// compileNewborns lets the stats of what is spawned be read before it is.
func (c *compiler) compileNewborns() {
	for id, d := range c.Set.Stats.All() {
		stat := &c.Stats[id]
		if stat.Scope <= defs.ScopeWorld || !c.Scopes[stat.Scope].Spawned || stat.base.Computed == nil {
			continue
		}
		u := &unborn{}
		base := replace(root(d.Base), func(n *script.Node) *script.Node {
			known := isOwn(n, dialect.Var) || isOwn(n, dialect.Stat) || isOwn(n, dialect.Owner) || isOwn(n, dialect.Location)
			if !known || len(u.reads) == script.MaxParams {
				return nil
			}
			u.reads = append(u.reads, n)
			return &script.Node{Op: script.OpParam, Type: n.Type, Value: int64(len(u.reads) - 1)}
		})
		u.base, u.vague, stat.unborn = c.Compiler().Value(base), readsThis(base), u
	}
}

// Stat returns what one of its stats would be, and whether that rests on anything unknown.
func (b *Newborn) Stat(f *Frame, id defs.StatID) (n fixed.Num, vague bool) {
	w := f.Host.World
	rule, stat := &w.Rules.Stats[id], &w.Stats[id]
	base := rule.base.Constant
	if u := rule.unborn; u != nil {
		var args state.Args
		for i, read := range u.reads {
			switch read.Code {
			case dialect.Var:
				args[i] = int64(b.value(w.Rules, defs.VarID(read.Value)))
			case dialect.Owner:
				args[i] = int64(b.Owner)
			case dialect.Location:
				args[i] = int64(b.Location)
			default:
				other, unsure := b.Stat(f, defs.StatID(read.Value))
				args[i], vague = int64(other), vague || unsure
			}
		}
		f.This, f.Params = 0, args
		base, vague = fixed.Num(u.base(f)), vague || u.vague
	}
	t := tallyRealm(f, id, stat, b.Owner, 0)
	if rule.placed {
		t.addPlace(f, id, stat, b.Location)
	}
	own := func(bonuses []Bonus, level int32) {
		for i := range bonuses {
			if x := &bonuses[i]; x.Stat == id && x.Route.Way == defs.OnSelf && x.Pass == Stay && x.Column == state.Own {
				t.weigh(f, x, 0, Whole(level), 1)
				vague = vague || x.Linked
			}
		}
	}
	own(w.Rules.Scopes[b.Scope].Entity.Bonuses, 1)
	for _, g := range b.Gifts() {
		own(w.Rules.Source(g.Holding).Bonuses, g.Levels)
	}
	f.Host.popWinners(t.own)
	return rule.combine(t.Add.With(base).Num(), t.Percent.With(hundred).Num()), vague || rule.selective
}

// SetNewborn makes the trial that of the bonuses that a newborn would give its country and its province.
func (t *Trial) SetNewborn(w *World, bonuses []Bonus, b *Newborn, level int32) {
	t.begin(bonuses, 0, 0, level)
	for i := range bonuses {
		x, row := &bonuses[i], state.Row(0)
		switch {
		case x.Route.Way == defs.OnOwner:
			row = w.Kept(&x.Path, b.Owner)
		case x.Route.Way == defs.OnLocation:
			row = w.Kept(&x.Path, b.Location)
		case x.Route.Way == defs.OnSelf && x.Pass == ToOwner:
			row = b.Owner
		case x.Route.Way == defs.OnSelf && x.Pass == ToLocation:
			row = b.Location
		}
		if row != 0 && len(t.tried) < maxTried {
			t.tried = append(t.tried, tried{x, row})
		}
	}
}
