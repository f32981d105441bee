package sim

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/ai"
)

// Opinion is what the AI makes of a building, a definition of a held kind or an action.
type Opinion struct {
	// Order is for the holder and the arguments that suit it best, if any were tried.
	Order Order
	// Standing is "ruinous" (to be demolished), "wanted", "saving" (wanted, but it cannot be
	// paid for), "unwanted" (legal, but of no weight), "barred" (not legal now) or "never".
	Standing string
	Weight   fixed.Num
	// Why says how the weight came about, or what stands in the way.
	Why string
	// Flows is what the order would change each month.
	Flows []defs.Held[defs.GoodID, fixed.Num]
}

// Advise returns the AI's opinion of everything that a country might order, whoever plays it,
// by standing and then by weight. It tries up to 256 holders of each scope, and changes nothing.
func (w *World) Advise(c CountryID) ([]Opinion, error) {
	row := w.country(c)
	if row == 0 {
		return nil, fmt.Errorf("no country has the number %d", c)
	}
	found, err := ai.Advise(w.engine, row)
	if err != nil {
		return nil, err
	}
	opinions := make([]Opinion, len(found))
	for i, o := range found {
		opinions[i] = Opinion{Order(o.Order), o.Standing.String(), o.Weight, o.Why, o.Flows}
	}
	return opinions, nil
}
