package peers

import (
	"slices"
	"testing"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/bench/internal/stores"
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/persist"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/sim"
)

// A condition as a building might have, in both languages. It holds in about a
// tenth of the vanilla world.
const (
	ourCondition   = "development > 5 and owner.g0 >= 10 and not has(m3) and has(b7)"
	theirCondition = "Development() > 5 and OwnerGold() >= 10 and not HasModifier(3) and HasBuilding(7)"
)

// exprWorld answers expr's accessors, which are its quickest way to reach Go: they
// need no reflection, and the numbers that they return are boxed beforehand.
type exprWorld struct {
	provinces []standard.Province
	// development is by province, and gold by country.
	development, gold []any
	at                int
}

func newExprWorld(plan *standard.Plan) *exprWorld {
	boxed := func(n fixed.Num) any { return float64(n) / float64(fixed.One) }
	w := &exprWorld{provinces: plan.Provinces, gold: slices.Repeat([]any{boxed(standard.StartingStock)}, plan.Countries)}
	for _, p := range plan.Provinces {
		w.development = append(w.development, boxed(p.Development))
	}
	return w
}

func (w *exprWorld) options() []expr.Option {
	has := func(instances []standard.Instance, arg any) (any, error) {
		typ, _ := arg.(int) // checked when the condition is compiled
		for i := range instances {
			if instances[i].Type == typ {
				return true, nil
			}
		}
		return false, nil
	}
	number, test := new(func() float64), new(func(int) bool)
	return []expr.Option{
		expr.AsBool(),
		expr.Function("Development", func(...any) (any, error) { return w.development[w.at], nil }, number),
		expr.Function("OwnerGold", func(...any) (any, error) { return w.gold[w.provinces[w.at].Owner], nil }, number),
		expr.Function("HasModifier", func(args ...any) (any, error) { return has(w.provinces[w.at].Modifiers, args[0]) }, test),
		expr.Function("HasBuilding", func(args ...any) (any, error) { return has(w.provinces[w.at].Buildings, args[0]) }, test),
	}
}

// BenchmarkCondition tests every province. The engine would visit only the holders
// of b7, but here it is denied that. Both sides compile before the clock starts.
func BenchmarkCondition(b *testing.B) {
	game, err := standard.Load(standard.NewPlan(standard.Vanilla, provinces))
	require.NoError(b, err)
	w, err := game.World(sim.Options{})
	require.NoError(b, err)
	defer w.Close()
	saved, err := convert.FromWorld(w)
	require.NoError(b, err)
	engine, _, err := persist.Create(w.Set(), saved, nil, systems.Setup{})
	require.NoError(b, err)
	ours, faults := engine.Check(ourCondition, script.Bool, defs.ScopeProvince, "")
	require.Empty(b, faults)
	frame, all := engine.Frame, engine.All(defs.ScopeProvince)
	engine.AllowBatches(frame)
	batched := engine.Rules.Compiler().Batch(ours.Root(), script.Leaf{Op: script.OpThis})
	registers := batched.Open(frame)
	require.NotNil(b, registers)

	world, machine := newExprWorld(game.Plan), vm.VM{}
	theirs, err := expr.Compile(theirCondition, world.options()...)
	require.NoError(b, err)

	compare(b, provinces,
		race.Pass("script", func() (sum int) {
			frame.Fuel = engine.TickFuel()
			for some := range slices.Chunk(all, vector.Width) {
				for _, lane := range batched.Sieve(frame, registers, vector.Load(&registers[0].Vector, some)) {
					sum += int(some[lane])
				}
			}
			require.Positive(b, sum)
			return sum
		}),
		race.Pass("expr", func() (sum int) {
			for i := range world.provinces {
				world.at = i
				result, err := machine.Run(theirs, nil)
				if err != nil {
					b.Fatal(err)
				}
				sum += (i + 1) * stores.One(result == true)
			}
			return sum
		}))
}
