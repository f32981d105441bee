package mods_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

func TestSpreadLapsesWhenAnotherModChangesThePulse(t *testing.T) {
	set, _, err := mods.Load(mods.Base(), testgames.Mod("m", `
[event.daily]
extends = "growth"
on = "day"

[event.monthly]
extends = "growth"
on = "month"

[[patch]]
kind = "event"
id = "brigands"
set.on = "day"
`))
	require.NoError(t, err)
	spread := map[string]bool{}
	for _, event := range set.Events.All() {
		spread[event.ID] = event.Spread
	}
	assert.Subset(t, spread, map[string]bool{"base:growth": true, "m:monthly": true, "m:daily": false, "base:brigands": false})

	_, _, err = mods.Load(mods.Base(), testgames.Mod("m", "[event.e]\nextends = 'founding'\nspread = true"))
	require.ErrorContains(t, err, "spread is for an event")
}
