package systems

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

func TestFuelRunsOutAtTheSameTotalForAnyWorkers(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	const items = 1000
	burn := func(_ *Engine, h *hand, _, lo, hi int) { h.frame.Fuel -= int64(hi - lo) }
	for workers := 1; workers <= 4; workers++ {
		e := &Engine{Rules: &Rules{}, frame: &frame{}, World: state.World{Sequence: make([]state.Holder, items)}}
		e.addHand()
		Hire(e, workers, 0)
		for _, fuel := range []int64{items - 1, items, 5 * items} {
			e.frame.Fuel = fuel
			shares := e.share(burn, items, 20*effortPerShare)
			assert.Equal(t, workers > 1, shares > 1)
			assert.Equal(t, fuel-items, e.frame.Fuel, "%d workers", workers)
		}
		Dismiss(e)
	}
}
