package basegame

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/tools/modtest"
	"github.com/cadastre-sim/cadastre/mods"
)

func TestTheBasePassesItsOwnTests(t *testing.T) {
	passed, err := modtest.Verify(mods.Base())
	require.NoError(t, err)
	assert.Positive(t, passed)
}
