package sim_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func codeOf(err error) sim.RefusalCode {
	if refusal, ok := errors.AsType[*sim.Refusal](err); ok {
		return refusal.Code
	}
	return ""
}

// buildMenu has every province and building for the first country, after a year of the base game.
func buildMenu(t testing.TB) (g game, menu []sim.Build) {
	g = startWith(t, load(t, mods.Base()), sim.Options{Seed: 1}).days(defs.DaysPerYear)
	for p := range g.ProvinceCount() {
		if id := sim.ProvinceID(p + 1); p < 20 || g.Province(id).Owner == 1 {
			for b := range g.Set().Buildings.Len() {
				menu = append(menu, sim.Build{Country: 1, Province: id, Building: defs.BuildingID(b + 1)})
			}
		}
	}
	return g, menu
}

func TestAWholeBuildMenuAllocatesNothing(t *testing.T) {
	g, menu := buildMenu(t)
	g.do(`for c in countries { c.gold = 150 }`)
	before, seen := g.Checksum(), map[sim.RefusalCode]int{}
	var terms sim.Terms
	// AllocsPerRun calls it twice, and counts the second.
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for _, c := range menu {
			seen[sim.Judge(g.World, c, &terms)]++
			seen[sim.Judge(g.World, sim.Demolish(c), &terms)]++
			seen[sim.Judge(g.World, sim.Cancel{Country: c.Country, Province: c.Province}, &terms)]++
		}
	}))
	for _, code := range []sim.RefusalCode{"", sim.NotOwner, sim.Condition, sim.CannotAfford, sim.NothingThere} {
		assert.Contains(t, seen, code)
	}
	assert.Equal(t, before, g.Checksum())
}

func BenchmarkBuildMenu(b *testing.B) {
	g, menu := buildMenu(b)
	b.Run("Judge", func(b *testing.B) {
		var terms sim.Terms
		b.ReportAllocs()
		for b.Loop() {
			for _, c := range menu {
				sim.Judge(g.World, c, &terms)
			}
		}
		b.ReportMetric(float64(len(menu)), "commands")
	})
	b.Run("CheckAndCost", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			for _, c := range menu {
				_ = g.Check(c)
				_, _ = g.Cost(c)
			}
		}
	})
}

// anyCommand makes one of any type, which often names nothing or is refused.
func anyCommand(w *sim.World, r *rand.Rand) sim.Command {
	set := w.Set()
	c, p := sim.CountryID(1+r.IntN(2)), sim.ProvinceID(r.IntN(2)*r.IntN(w.ProvinceCount()+2))
	var x sim.Entity
	if army, ok := set.Entities.Lookup("march:army"); ok {
		if all := w.AppendEntities(nil, army, sim.Holder{}); len(all) > 0 && r.IntN(2) == 0 {
			x = all[r.IntN(len(all))]
		}
	}
	var with sim.Arguments
	switch r.IntN(3) {
	case 0:
		with[1] = sim.NumberDatum(fixed.One / 4)
		fallthrough
	case 1:
		with[0] = sim.CountryDatum(sim.CountryID(r.IntN(4)))
	}
	kind := []defs.Kind{"", defs.KindBuilding, "crown:technology"}[r.IntN(3)]
	build := sim.Build{Country: c, Province: p, Item: sim.Item{Kind: kind, ID: defs.DefID(r.IntN(3))}}
	if kind == "" {
		build.Building, build.Item = defs.BuildingID(build.Item.ID), sim.Item{}
	}
	return []sim.Command{
		build, sim.Demolish(build), sim.Cancel{Country: c, Province: p, Kind: kind},
		sim.Act{Country: c, Province: p, Entity: x, Action: defs.ActionID(r.IntN(set.Actions.Len() + 1)), With: with},
		sim.Choose{Country: c, Event: 1, Option: "decline", With: with},
		sim.Move{Country: c, Entity: x, Province: p}, sim.Control{Country: 3, AI: r.IntN(2) == 0},
	}[r.IntN(7)]
}

// judgeAllocations counts those of judging c as its own type.
func judgeAllocations[C sim.Command](w *sim.World, c sim.Command, terms *sim.Terms) float64 {
	typed, ok := c.(C)
	if !ok {
		return 0
	}
	return testing.AllocsPerRun(1, func() { sim.Judge(w, typed, terms) })
}

func TestJudgeAndOrderOfAgreeWithApply(t *testing.T) {
	accepted, refunds := map[string]bool{}, 0
	for name, mod := range map[string]string{"crown": "building.hut = { days = 1 }\nprovince.fen = { owner = 'red', buildings = { hut = 1 } }", "march": ""} {
		g, peer, r := start(t, name, mod), start(t, name, mod), rand.New(rand.NewPCG(1, 2))
		var terms sim.Terms
		for i := range 8000 {
			if i%200 == 0 {
				g.days(3).do("for c in countries { c.gold = 30 }")
				peer.days(3).do("for c in countries { c.gold = 30 }")
			}
			c := anyCommand(g.World, r)
			code := sim.Judge(g.World, c, &terms)
			cost, _ := g.Cost(c)
			days, _ := g.Days(c)
			outlook, _ := g.Outlook(c)
			require.ElementsMatch(t, cost, terms.Cost)
			require.ElementsMatch(t, outlook.Refund, terms.Refund)
			require.Equal(t, days, terms.Days)
			refunds += len(terms.Refund)
			order, err := g.OrderOf(c)
			if code == sim.Unknown {
				require.Equal(t, code, codeOf(err))
				require.Equal(t, code, codeOf(g.Apply(c)))
				continue
			}
			for _, count := range []func(*sim.World, sim.Command, *sim.Terms) float64{
				judgeAllocations[sim.Build], judgeAllocations[sim.Cancel], judgeAllocations[sim.Act], judgeAllocations[sim.Choose], judgeAllocations[sim.Move],
			} {
				require.Zero(t, count(g.World, c, &terms), "%+v", c)
			}
			if err != nil {
				require.ErrorContains(t, err, "no building is defined")
				continue
			}
			text, err := json.Marshal(order)
			require.NoError(t, err)
			var sent sim.Order
			require.NoError(t, json.Unmarshal(text, &sent))
			require.Equal(t, code, codeOf(g.Apply(c)), "%+v", c)
			require.Equal(t, code, codeOf(peer.Apply(sent)), "%+v as %s", c, text)
			require.Equal(t, g.Checksum(), peer.Checksum(), "%+v as %s", c, text)
			accepted[order.Type] = accepted[order.Type] || code == ""
		}
	}
	assert.Equal(t, map[string]bool{"build": true, "cancel": true, "demolish": true, "act": true, "choose": true, "move": true, "control": true}, accepted)
	assert.Positive(t, refunds)
}

func TestNoCommandIsUnknown(t *testing.T) {
	g := start(t, "iron")
	assert.Equal(t, sim.Unknown, sim.Judge[sim.Command](g.World, nil, nil))
	_, err := g.OrderOf(nil)
	assert.Equal(t, sim.Unknown, codeOf(err))
}

func TestOrderOfSpellsNamesInFull(t *testing.T) {
	order, err := start(t, "iron").OrderOf(build("P1", "Mine"))
	require.NoError(t, err)
	assert.Equal(t, build("p1", "iron:mine"), order)
}
