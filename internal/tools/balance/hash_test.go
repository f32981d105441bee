package balance

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/zeebo/xxh3"

	"github.com/cadastre-sim/cadastre/internal/front/orders"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestCommandsHashAsInStoredData(t *testing.T) {
	stored := xxh3.HashString(`3 {"build" "red" "p1" "mine" "" "" ""}` + "\n")
	order := sim.Order{Type: "build", Country: "red", Province: "p1", Building: "mine"}
	assert.Equal(t, fmt.Sprintf("%016x", stored), hashOf([]orders.Timed{{Order: order, Tick: 3}}))
}
