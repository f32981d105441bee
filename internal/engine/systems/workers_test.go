package systems

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

func TestFuelRunsOutAtTheSameTotalForAnyWorkers(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	const items = 1000
	burn := func(_ *Engine, h *worker, _, lo, hi int) { h.frame.Fuel -= int64(hi - lo) }
	for workers := 1; workers <= 4; workers++ {
		e := &Engine{World: rules.World{Rules: &rules.Rules{}, Frame: &rules.Frame{}}, picked: make([]state.Row, items)}
		e.addWorker()
		StartWorkers(e, workers, 0)
		for _, fuel := range []int64{items - 1, items, 5 * items} {
			e.Frame.Fuel = fuel
			shares := e.share(burn, items, 20*effortPerShare)
			assert.Equal(t, workers > 1, shares > 1)
			assert.Equal(t, fuel-items, e.Frame.Fuel, "%d workers", workers)
		}
		StopWorkers(e)
	}
}
