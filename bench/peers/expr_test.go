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
	"github.com/cadastre-sim/cadastre/internal/script"
	"github.com/cadastre-sim/cadastre/internal/snapshot"
	"github.com/cadastre-sim/cadastre/internal/systems"
	"github.com/cadastre-sim/cadastre/sim"
)

// A condition as a building might have, in both languages. It holds in about a
// tenth of the vanilla world.
const (
	ourCondition   = "development > 5 and owner.g0 >= 10 and not has(m3) and has(b7)"
	theirCondition = "Development > 5 and Owner.Gold >= 10 and not HasModifier(3) and HasBuilding(7)"
)

type exprCountry struct{ Gold float64 }

// exprProvince is a typed environment. Its functions are fields of a type that expr
// calls without reflection, and its constants are already numbers.
type exprProvince struct {
	Development              float64
	Owner                    *exprCountry
	HasModifier, HasBuilding func(int) bool
}

func exprProvinces(plan *standard.Plan) []exprProvince {
	float := func(n fixed.Num) float64 { return float64(n) / float64(fixed.One) }
	has := func(instances []standard.Instance) func(int) bool {
		return func(typ int) bool {
			return slices.ContainsFunc(instances, func(n standard.Instance) bool { return n.Type == typ })
		}
	}
	countries := slices.Repeat([]exprCountry{{float(standard.StartingStock)}}, plan.Countries)
	list := make([]exprProvince, len(plan.Provinces))
	for i, p := range plan.Provinces {
		list[i] = exprProvince{float(p.Development), &countries[p.Owner], has(p.Modifiers), has(p.Buildings)}
	}
	return list
}

// BenchmarkCondition tests every province. The engine would visit only the holders
// of b7, but here it is denied that.
func BenchmarkCondition(b *testing.B) {
	game, err := standard.Load(standard.NewPlan(standard.Vanilla, provinces))
	require.NoError(b, err)
	w, err := game.World(sim.Options{})
	require.NoError(b, err)
	defer w.Close()
	engine, _, err := systems.Create(w.Set(), (*snapshot.Sealed)(w.Snapshot()).Open(), nil, systems.Setup{})
	require.NoError(b, err)
	ours, faults := systems.Check(engine, ourCondition, script.Bool, defs.ScopeProvince, "")
	require.Empty(b, faults)

	theirs, err := expr.Compile(theirCondition, expr.Env(&exprProvince{}), expr.AsBool())
	require.NoError(b, err)
	list, machine := exprProvinces(game.Plan), vm.VM{}

	compare(b, provinces,
		race.Pass("script", func() (sum int) {
			at := 0
			require.NoError(b, systems.Evaluate(engine, ours, engine.All(defs.ScopeProvince), 0, func(raw int64, _ func() string) {
				at++
				sum += at * int(raw)
			}))
			require.Positive(b, sum)
			return sum
		}),
		race.Pass("expr", func() (sum int) {
			for i := range list {
				result, err := machine.Run(theirs, &list[i])
				if err != nil {
					b.Fatal(err)
				}
				sum += (i + 1) * stores.One(result == true)
			}
			return sum
		}))
}
