package state

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/defs"
)

func TestAnExpiringModifierKeepsItsLargestValuesApart(t *testing.T) {
	type fields struct {
		holder Row
		id     defs.ModifierID
		stacks int32
	}
	for _, want := range []fields{{1<<28 - 1, 1, 1}, {1, math.MaxUint16, 1}, {1, 1, defs.MaxLevel}} {
		m := NewExpiring(want.holder, want.id, want.stacks)
		assert.Equal(t, want, fields{m.Holder(), m.ID(), m.Stacks()})
	}
}
