package ai

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

const (
	// An action is tried with up to argsTried sets of arguments. With several parameters, the
	// earlier ones are drawn prefixesTried times.
	argsTried     = 16
	prefixesTried = 4
	// argsSearched is how many values of a list one search for an argument looks at.
	argsSearched = 256
	// stride is a prime above the length of any list, so its multiples come to every item.
	stride = 2654435761
)

// search is the looking for one action's arguments.
type search struct {
	// step counts the country's searches for them, so that a long list is gone through in turn.
	step uint64
	// lax has it take what is in the lists, whatever the action's condition says.
	lax bool
	// short says that the latest list was not too long for one search.
	short bool
	found []int64
}

// eachArgs gives a command some sets of arguments, one after another.
func (p *planner) eachArgs(c *verbs.Command, step uint64, visit func()) {
	rule := &p.e.Rules.Actions[c.Action]
	last, prefixes := len(rule.Params)-1, 1
	if last < 0 {
		visit()
		return
	} else if last > 0 {
		prefixes = prefixesTried
	}
	if !p.args.lax && !rules.Passes(rules.With(p.f, c.Scope, c.Holder, &c.Args), rule.Ready) {
		return
	}
	tried := argsTried
	if sameForAll(rule) {
		tried = 1
	}
	// A short list is searched once for all the first arguments.
	var room [prefixesTried]int64
	var firsts []int64
	if p.args.step = step * uint64(prefixes); last > 0 {
		if firsts = append(room[:0], p.findArgs(c, 0, prefixes)...); p.args.short && (last == 1 || len(firsts) == 0) {
			prefixes = len(firsts)
		}
	}
prefix:
	for k := range prefixes {
		p.args.step = step*uint64(prefixes) + uint64(k)
		for i := range last {
			values := firsts[min(k, len(firsts)):]
			if i > 0 || len(values) == 0 {
				values = p.findArgs(c, i, 1)
			}
			if len(values) == 0 {
				continue prefix
			}
			c.Args[i] = values[0]
		}
		for _, c.Args[last] = range p.findArgs(c, last, max(1, tried/prefixes)) {
			if visit(); tried == 1 {
				return
			}
		}
	}
}

// sameForAll reports whether any legal arguments are as good as any others.
func sameForAll(rule *rules.Action) bool {
	return rule.Weight.Computed == nil && rule.Rehearsal == nil && !slices.ContainsFunc(rule.Cost, func(p rules.Price) bool { return p.Computed != nil })
}

// findArgs returns up to n values that suit a parameter, given the arguments before it.
func (p *planner) findArgs(c *verbs.Command, slot, n int) []int64 {
	e, s := p.e, &p.args
	param, f := &e.Rules.Actions[c.Action].Params[slot], rules.With(p.f, c.Scope, c.Holder, &c.Args)
	d, typ, mark := param.Domain, param.Type, len(f.Lists)
	defer func() { f.Lists = f.Lists[:mark] }()
	s.found = s.found[:0]
	// What does not come from the list itself may not be in it.
	listed := true
	walk := func(length int, at func(int) int64) {
		s.short = length <= argsSearched
		for i, left := p.firstSearched(c, length), min(length, argsSearched); left > 0 && len(s.found) < n; i, left = (i+stride)%uint64(length), left-1 {
			value := at(int(i))
			if f.Params[slot] = value; value == 0 && typ.Form != defs.TypeBoolean || !s.lax && !rules.Passes(f, d.Suits) {
				continue
			}
			if rules.Passes(f, d.Where) && (listed || param.Has == nil || param.Has(f, value)) {
				s.found = append(s.found, value)
			}
		}
	}
	holders := func(length int, at func(int) state.Row) {
		if length > argsSearched && !s.lax {
			if few, ok := d.Indexed(f, typ.Scope, length); ok {
				listed = false
				walk(len(few), func(i int) int64 { return int64(e.Tables[typ.Scope].Ref(few[i])) })
				return
			}
		}
		walk(length, func(i int) int64 {
			if h := at(i); h != 0 {
				return int64(e.Tables[typ.Scope].Ref(h))
			}
			return 0
		})
	}
	switch {
	case d.Only != nil && !s.lax:
		listed = false
		walk(1, func(int) int64 { return d.Only(f) })
	case typ.Form == defs.TypeBoolean:
		walk(2, func(i int) int64 { return int64(i) })
	case d.Owner != nil && state.Row(d.Owner(f)) == p.country:
		holders(p.count(typ.Scope), func(i int) state.Row { return p.holder(typ.Scope, uint64(i)) })
	case typ.Form == defs.TypeHolder:
		var all []state.Row
		if d.List != nil {
			all = d.List(f)
		} else {
			all = e.All(typ.Scope)
		}
		holders(len(all), func(i int) state.Row { return all[i] })
	case d.List != nil:
		// The order of string IDs keeps the order of mods out of it.
		items, headers := d.List(f), e.Rules.Headers(typ.Kind)
		f.Lists = append(f.Lists[:mark], items...)
		all := f.Lists[mark:]
		slices.SortFunc(all, func(a, b state.Row) int { return cmp.Compare(headers[a-1].ID, headers[b-1].ID) })
		walk(len(all), func(i int) int64 { return int64(all[i]) })
	default:
		all := e.Rules.ByID(typ.Kind)
		walk(len(all), func(i int) int64 { return int64(all[i]) })
	}
	return s.found
}

// firstSearched returns where a search of a list starts. A country's searches go through a long one
// in turn, each sweep from a place of its own, so that an action that is often passed over misses no part.
func (p *planner) firstSearched(c *verbs.Command, length int) uint64 {
	n := uint64(length)
	if n <= argsSearched {
		return luck.Below(n, p.dice.Roll())
	}
	steps, step := (n+argsSearched-1)/argsSearched, p.args.step
	return (luck.Below(n, luck.Mix(p.e.Rules.Actions[c.Action].Hash, step/steps)) + step%steps*argsSearched*stride) % n
}
