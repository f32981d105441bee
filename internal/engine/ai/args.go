package ai

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/luck"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// An action is tried with up to argsTried sets of arguments. With several parameters, the
// earlier ones are drawn prefixesTried times.
const (
	argsTried     = 16
	prefixesTried = 4
)

// sample is the values of a parameter that rank highest so far, highest first.
type sample struct {
	key        uint64
	typ        defs.Type
	size, room int
	values     [argsTried]int64
	ranks      [argsTried]uint64
	// consider is Planner.rank, bound once so that passing it allocates nothing.
	consider func(int64) bool
}

// eachArgs gives a command some sets of arguments, one after another.
func (p *Planner) eachArgs(c *verbs.Command, params []rules.Param, visit func()) {
	last, prefixes := len(params)-1, 1
	if last < 0 {
		visit()
		return
	} else if last > 0 {
		prefixes = prefixesTried
	}
prefix:
	for range prefixes {
		for i := range last {
			values := p.sampleArg(c, &params[i], 1)
			if len(values) == 0 {
				continue prefix
			}
			c.Args[i] = values[0]
		}
		for _, c.Args[last] = range p.sampleArg(c, &params[last], argsTried/prefixes) {
			visit()
		}
	}
}

// sampleArg picks up to n values from a parameter's list, or else from all of its type.
func (p *Planner) sampleArg(c *verbs.Command, param *rules.Param, n int) []int64 {
	e, s, typ := p.e, &p.args, param.Type
	s.key, s.typ, s.size, s.room = p.dice.Roll(), typ, 0, n
	run := func(length int, at func(int) int64) {
		first := int(luck.Below(uint64(length), s.key))
		for ; s.size < min(n, length); s.size++ {
			s.values[s.size] = at((first + s.size) % length)
		}
	}
	switch {
	case param.Each != nil:
		param.Each(e.With(c.Scope, c.Holder, &c.Args), s.consider)
	case typ.Form == defs.TypeBoolean:
		run(2, func(i int) int64 { return int64(i) })
	case typ.Form == defs.TypeHolder:
		all := e.All(typ.Scope)
		run(len(all), func(i int) int64 { return int64(e.Tables[typ.Scope].Ref(all[i])) })
	default:
		all := e.Rules.ByID(typ.Kind)
		run(len(all), func(i int) int64 { return int64(all[i]) })
	}
	return s.values[:s.size]
}

// rank ranks by the hash of the ID, which keeps the order of mods out of it.
func (p *Planner) rank(value int64) bool {
	s, hash := &p.args, uint64(0)
	if s.typ.Form == defs.TypeHolder {
		hash = p.e.Tables[s.typ.Scope].Hash[state.Row(value)]
	} else {
		hash = rules.Identify(p.e.Show(s.typ, value)).Hash
	}
	rank, i := luck.Mix(s.key, hash), s.size
	if i < s.room {
		s.size++
	} else if i--; rank <= s.ranks[i] {
		return true
	}
	for ; i > 0 && s.ranks[i-1] < rank; i-- {
		s.ranks[i], s.values[i] = s.ranks[i-1], s.values[i-1]
	}
	s.ranks[i], s.values[i] = rank, value
	return true
}
