package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/worldgen"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// Found makes a landless AI country, and returns its row, or 0 if the world has halted.
func Found(e *Engine) state.Row {
	t := &e.Tables[defs.ScopeCountry]
	switch {
	case e.Halt != nil:
		return 0
	case t.Len() >= countryLimit:
		exceed(e, "there are too many %s to found another; the limit is %d", "countries", countryLimit)
		return 0
	case t.Len() == t.Cap():
		resize(e, defs.ScopeCountry, 1+e.grow(&t.Pool, t.Len()))
	}
	c := state.Row(t.Len() + 1)
	t.Live, t.Owner[c], e.Countries.AI[c] = append(t.Live, c), c, true
	t.Changes++
	enterRota(e, defs.ScopeCountry, c, (*state.Chains).Link)
	noteCountry(e, c)
	wrote(e, rules.Land, defs.ScopeCountry, c)
	e.deliver(Change{Kind: Spawned}, defs.ScopeCountry, c)
	pulse(e, defs.OnSpawned, defs.ScopeCountry, c, 0)
	return c
}

// SetAI gives a country to the AI, which answers its pending choices in the next tick, or takes it away.
func SetAI(e *Engine, c state.Row, ai bool) {
	if e.Countries.AI[c] == ai {
		return
	}
	e.Countries.AI[c], e.choicesPassed = ai, e.choicesPassed || ai
	wrote(e, rules.Land, defs.ScopeCountry, c)
	from, to := fixed.One, fixed.Num(0)
	if ai {
		from, to = to, from
	}
	e.tell(ChangedControl, defs.ScopeCountry, c, "", from, to)
}

// prepareCountries gives each row that has no country yet the ID, name and colour of the one
// that will be founded in it, so that founding allocates nothing. The ID is "c" and the first
// free number from the row's own on, which is the same whenever it is worked out.
func prepareCountries(e *Engine) {
	t := &e.Tables[defs.ScopeCountry]
	e.Countries.Color, e.Countries.AI = state.Lengthen(e.Countries.Color, t.Size()), state.Lengthen(e.Countries.AI, t.Size())
	number := 0
	for c := t.Len() + 1; c < t.Size(); c++ {
		if t.ID[c] != "" {
			continue
		}
		number = max(number, c)
		for t.Named(ident.GeneratedCountry(number)) != 0 {
			number++
		}
		id := ident.GeneratedCountry(number)
		tongue := worldgen.Dice(e.Seed).For("founded").For(id)
		t.ID[c], t.Hash[c], t.Name[c] = id, rules.Identify(id).Hash, worldgen.NumberedName(worldgen.Dice(e.Seed).For("founded"), uint64(number))
		t.Enter(state.Row(c))
		e.Countries.Color[c] = worldgen.SoftColor(uint64(number)*worldgen.GoldenAngle%worldgen.Hues, tongue)
	}
}
