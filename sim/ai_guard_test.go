package sim_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

func TestAGuardOnAWeightSparesTheSearchForArguments(t *testing.T) {
	const realm = "[country.red]\n[province.p]\nowner = 'red'\n"
	for weight, c := range map[string]struct {
		searches bool
		taken    int
	}{
		"if(year < 0 and x.serial > 0, 1, 0)": {false, 0},
		"if(x.serial > 0 and year < 0, 1, 0)": {false, 0},
		"if(year > 0 and x.serial > 0, 1, 0)": {true, 10},
		"if(year < 0 or x.serial > 0, 1, 0)":  {true, 10},
		"if(year < 0, 5, 1)":                  {true, 10},
		"if(year < 0, 5, x.serial)":           {true, 10},
	} {
		t.Run(weight, func(t *testing.T) {
			action := counter("found", fmt.Sprintf("params = ['x in pops']\nai_weight = %q", weight))
			g := startWith(t, load(t, testgames.Mod("realm", realm+populace(100)+action)), sim.Options{Seed: 1, Clock: time.Now})
			g.days(300).expect(fmt.Sprintf(`country("red").found == %d`, c.taken))
			runs := 0
			for _, timing := range g.Profile() {
				if timing.Rule == "realm:found" {
					runs += int(timing.Runs)
				}
			}
			assert.Equal(t, c.searches, runs > 100, "%d runs in ten turns", runs)
		})
	}
}
