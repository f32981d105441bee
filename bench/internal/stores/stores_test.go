package stores

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
)

// frozen ignores changes.
type frozen struct{ Store }

func (frozen) Change([]Change) {}

func TestStoresAgreeUnlessOneSkipsWork(t *testing.T) {
	w := NewWorkload(standard.NewPlan(standard.Vanilla, 200))
	entrants := []*Entrant{
		w.Enter("store", NewSparse(w)), w.Enter("indexed", NewIndexed(w)), w.Enter("slices", NewSlices(w)),
		w.Enter("map", NewMap(w)), w.Enter("dense", NewDense(w)),
	}
	for _, op := range w.Operations() {
		_, err := race.Run(t.Context(), 2, op.Contenders(entrants...)...)
		require.NoError(t, err, op.Name)
	}
	for _, op := range []Operation{w.Frame(), w.Change()} {
		_, err := race.Run(t.Context(), 1, op.Contenders(w.Enter("store", NewSparse(w)), w.Enter("frozen", frozen{NewSlices(w)}))...)
		require.ErrorContains(t, err, "frozen disagrees with store", op.Name)
	}
}
