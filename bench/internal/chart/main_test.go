package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestChartPlacesTheCurve(t *testing.T) {
	var svg strings.Builder
	require.NoError(t, run(strings.NewReader(`{"tables": [{"rows": [
		{"id": "scripted_curve_10", "sides": [0.0365, 0.0365]}, {"id": "scripted_totals_10", "sides": [0.0073, 0.0365]},
		{"id": "scripted_curve_100", "sides": [0.073, 0.0365]}, {"id": "scripted_totals_100", "sides": [0.0073, 0.0365]},
		{"id": "scripted_curve_1000", "sides": [0.1459, 0.0365]}, {"id": "scripted_totals_1000", "sides": [0.0073, 0.0365]},
		{"id": "curve_10", "sides": [9, 9]}]}]}`), &svg))
	assert.Contains(t, svg.String(), `points="60.0,241.2 325.0,177.5 590.0,50.2"`)
	assert.Contains(t, svg.String(), "Cadastre, 100<")
	assert.Contains(t, svg.String(), "Dense with totals, 20<")
	require.ErrorContains(t, run(strings.NewReader("{}"), &svg), "fewer than two rows")
}
