package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

const (
	// A forecast keeps so many gifts and newborns apart, and does so much work.
	giftsKept       = 16
	newbornsKept    = 4
	workPerForecast = 1 << 19
)

// Forecast is what a script would give a country's holders, take from them and spawn. It comes
// from a dry run, which reads the world as it stands and follows no event or hook.
type Forecast struct {
	Gifts    []Gift
	Newborns []Newborn
	country  state.Row
	// lent is the work that went on what is remembered. The frame pays that, as it would had another read come first.
	lent int64
	// latest is the newborn that the script is at work on, if its scope is not 0.
	latest   Newborn
	gifts    [giftsKept]Gift
	newborns [newbornsKept]Newborn
}

// Gift is a change to the level or the stacks of what a holder has.
type Gift struct {
	Holding
	Holder state.Row
	Levels int32
	// Days is how long it lasts, or 0 for ever. Times counts the holders that it stands for.
	Days, Times int32
}

// Run makes the forecast of a rehearsal, for the holder and the arguments that a frame has.
func (x *Forecast) Run(f *Frame, rehearsal Step, country state.Row) {
	x.Gifts, x.Newborns, x.country, x.latest.Scope, x.lent = x.gifts[:0], x.newborns[:0], country, 0, 0
	c, fuel := &f.Host, f.Fuel
	rule, rolled, hash := c.Rule, c.Rolled, c.HolderHash
	c.forecast, c.Rule, c.Rolled, c.HolderHash, f.Fuel = x, ScriptRule, 0, 0, workPerForecast
	rehearsal(f)
	x.deliver()
	c.forecast, c.Rule, c.Rolled, c.HolderHash, f.Fuel = nil, rule, rolled, hash, fuel-x.lent
}

func (x *Forecast) give(w *World, g Gift) {
	switch b := &x.latest; {
	case g.ID == 0 || g.Levels == 0 || g.Levels > 0 && w.Rules.Source(g.Holding).Disabled:
	case g.Holder == 0:
		if b.Scope == g.Scope && b.Scope > defs.ScopeWorld && g.Levels > 0 && b.given < len(b.gifts) {
			b.gifts[b.given] = g
			b.given++
		}
	case w.Tables[g.Scope].Owner[g.Holder] == x.country:
		like := func(other Gift) bool { return other.Holding == g.Holding && other.Levels > 0 == (g.Levels > 0) }
		same := func(other Gift) bool { return like(other) && other.Holder == g.Holder }
		if i := slices.IndexFunc(x.Gifts, same); i >= 0 {
			x.Gifts[i].Levels = min(max(x.Gifts[i].Levels+g.Levels, -defs.MaxLevel), defs.MaxLevel)
		} else if i = slices.IndexFunc(x.Gifts, like); i >= 0 && len(x.Gifts) >= giftsKept/2 {
			x.Gifts[i].Times++
		} else if len(x.Gifts) < giftsKept {
			x.Gifts = append(x.Gifts, g)
		}
	}
}

// deliver lists the latest newborn, if it has ended up with the country.
func (x *Forecast) deliver() {
	b := &x.latest
	if b.Scope <= defs.ScopeWorld || b.Owner != x.country {
		return
	}
	if i := slices.IndexFunc(x.Newborns, func(other Newborn) bool { return other.Scope == b.Scope }); len(x.Newborns) < newbornsKept {
		x.Newborns = append(x.Newborns, *b)
	} else if i >= 0 {
		x.Newborns[i].Times++
	}
}

// compileRehearsals gives a rehearsal to each script of an order that could change an income.
func (c *compiler) compileRehearsals() {
	dry := *c.Rules
	dry.effects = rehearsing{}
	for _, r := range c.rehearsed {
		if slices.ContainsFunc(slices.Collect(root(r.script).All()), c.mayChangeIncome) {
			*r.rehearsal(), c.Needs.Rehearsals = dry.Compiler().Step(bothWays(root(r.script))), true
		}
	}
	c.compileNewborns()
}

// rehearsed is a script, and where its rehearsal goes once the rules are in place.
type rehearsed struct {
	script    *defs.Script
	rehearsal func() *Step
}

func (c *compiler) rehearse(s *defs.Script, rehearsal func() *Step) {
	if s != nil {
		c.rehearsed = append(c.rehearsed, rehearsed{s, rehearsal})
	}
}

func (c *compiler) mayChangeIncome(n *script.Node) bool {
	if n.Op != script.OpHost {
		return false
	}
	switch n.Code {
	case dialect.Spawn:
		return scopeOf(n) > defs.ScopeWorld
	case dialect.Add, dialect.AddBuilding:
		return true
	case dialect.AddModifier:
		return n.Args[1].Op != script.OpConst || len(c.Modifiers[n.Args[1].Value].Bonuses) > 0
	}
	return false
}

// bothWays has a script take every branch that luck decides.
func bothWays(n *script.Node) *script.Node {
	copied := *n
	if copied.Args = slices.Clone(n.Args); n.Op == script.OpIf && !isPure(n.Args[0]) {
		copied.Op, copied.Args[0] = script.OpBlock, &script.Node{Op: script.OpDiscard, Type: script.Statements, Args: n.Args[:1]}
	}
	for i, arg := range copied.Args {
		copied.Args[i] = bothWays(arg)
	}
	return &copied
}

// rehearsing compiles effects into notes in the frame's forecast. What is spawned is none to
// the script, so what it does to none of that scope goes to the latest newborn.
type rehearsing struct{}

func (rehearsing) Step(r *Rules, n *script.Node) Step {
	c := r.Compiler()
	switch n.Code {
	case dialect.SetOwner, dialect.SetLocation:
		holder, subject, scope := c.Value(n.Args[0]), c.Value(n.Args[1]), scopeOf(n.Args[0])
		return func(f *Frame) {
			h, to := holder(f), state.Row(subject(f))
			if b := &f.Host.forecast.latest; h == 0 && b.Scope == scope && scope > defs.ScopeWorld && n.Code == dialect.SetOwner {
				b.Owner = to
			} else if h == 0 && b.Scope == scope && scope > defs.ScopeWorld {
				b.place(f.Host.World, to)
			}
		}
	case dialect.Add, dialect.AddBuilding, dialect.AddModifier:
		return rehearseGift(r, n, 1, 1)
	case dialect.Remove, dialect.RemoveBuilding, dialect.RemoveModifier:
		return rehearseGift(r, n, -1, defs.MaxLevel)
	}
	// The holder of any other effect may be a spawn.
	if n.Code == dialect.Log || isPure(n.Args[0]) {
		return func(*Frame) {}
	}
	holder := c.Value(n.Args[0])
	return func(f *Frame) { holder(f) }
}

func rehearseGift(r *Rules, n *script.Node, sign, levels int32) Step {
	c, x := r.Compiler(), r.HoldingOf(n)
	holder, subject := c.Value(n.Args[0]), c.Value(n.Args[1])
	var number Value
	if len(n.Args) > 2 {
		number = c.Value(n.Args[2])
	}
	return func(f *Frame) {
		g := Gift{Holding: x, Holder: state.Row(holder(f)), Levels: sign * levels, Times: 1}
		if g.ID = uint16(subject(f)); x.Class != Modifiers {
			if number != nil {
				g.Levels = sign * int32(min(max(fixed.Num(number(f)).Int(), 0), defs.MaxLevel))
			}
		} else if m := &r.Modifiers[g.ID]; m.Scope != x.Scope {
			return
		} else if number != nil {
			g.Days = wholeDays(fixed.Num(number(f)))
		} else if sign > 0 {
			g.Days = m.Days
		}
		f.Host.forecast.give(f.Host.World, g)
	}
}

func (rehearsing) Value(r *Rules, n *script.Node) Value {
	holder, by, scope := r.Compiler().Value(n.Args[0]), scopeOf(n.Args[0]), scopeOf(n)
	return func(f *Frame) int64 {
		x, t, parent := f.Host.forecast, &f.Host.Tables[by], state.Row(holder(f))
		if parent == 0 || scope == defs.ScopeCountry || r.Scopes[scope].Entity.Disabled {
			return 0
		}
		x.deliver()
		x.latest = Newborn{Scope: scope, Owner: t.Owner[parent], Times: 1}
		if by == defs.ScopeProvince {
			x.latest.place(f.Host.World, parent)
		} else if t.Mortal() {
			x.latest.place(f.Host.World, t.Location[parent])
		}
		return 0
	}
}

func (rehearsing) Assign(*Rules, Batch, *script.Node, Kernel) Sweep { return nil }

func (rehearsing) Place(r *Rules, n *script.Node) Place {
	if n.Code != dialect.Var {
		return Place{Get: func(*Frame, int64, int64) int64 { return 0 }, Set: func(*Frame, int64, int64, int64) {}}
	}
	id := defs.VarID(n.Value)
	return Place{
		Get: func(f *Frame, _, _ int64) int64 { return int64(f.Host.forecast.latest.value(r, id)) },
		Set: func(f *Frame, h, _, value int64) {
			if b, rule := &f.Host.forecast.latest, &r.Vars[id]; h == 0 && b.Scope == rule.Scope {
				b.set(id, min(max(fixed.Num(value), rule.Min), rule.Max))
			}
		},
	}
}
