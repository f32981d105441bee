package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/sim"
)

// commerce has recipes that read the date, and stocks that the first half of the economy changes.
const commerce = `
[good.salt]
[entity.caravan]
[stat.tolls]
scope = "caravan"
base = "month / 3"
pays = "salt"
[kind.load]
scope = "caravan"
[load.spice]
consumes = { salt = 7, ore = 0.3 }
produces = { gold = 1.7, ore = 0.1 }
[kind.guild]
scope = "country"
[guild.salters]
consumes = { salt = "month - 4" }
produces = { gold = 'min(50, country("blue").salt + salt) / 7' }
[guild.farmers]
produces = { gold = "month" }
[event.trade]
scope = "country"
on = "start"
do = "add(salters); add(farmers); let one = spawn(caravan); one.add(spice); spawn(caravan)"
`

func TestALedgerAddsUpToTheNextEconomy(t *testing.T) {
	type account struct {
		country sim.CountryID
		good    string
	}
	const huge = fixed.Max / 1000
	months, rationed, kinds := 0, 0, map[defs.Kind]bool{}
	for seed := range 20 {
		var paid map[account]fixed.Num
		var watching, spoiled bool
		c := newChaos(seed)
		g := startWith(t, load(t, c.game(), testgames.Mod("commerce", commerce, `requires = ["chaos"]`)), sim.Options{
			Seed:  uint64(seed),
			Rules: []sim.Rule{{Name: "mark", Run: func(*sim.World, *sim.Effects) { watching = false }}},
			OnChange: func(change sim.Change) {
				switch {
				case !watching:
				case change.Kind == sim.StockChanged && change.Rule == "":
					paid[account{change.Country, change.ID}] += change.New - change.Old
					spoiled = spoiled || max(change.New, -change.New) > huge
				case len(paid) == 0:
					spoiled = true // something happened that day before the economy
				default:
					watching = false
				}
			},
		})
		for range 12 {
			for range 8 {
				c.step()(g)
			}
			for (g.Date() + 1).Day() != 1 {
				g.days(1)
			}
			before, told := g.Checksum(), map[account]fixed.Num{}
			for country := sim.CountryID(1); int(country) <= g.CountryCount(); country++ {
				flows, err := g.Ledger(country)
				require.NoError(t, err)
				for _, f := range flows {
					told[account{country, g.Set().Goods.Get(f.Good).ID}] += f.Amount
					if kinds[f.Kind] = true; f.Amount != f.Full && f.Amount != 0 {
						rationed++
					}
				}
			}
			require.Equal(t, before, g.Checksum())
			paid, watching, spoiled = map[account]fixed.Num{}, true, false
			if g.days(1); spoiled {
				continue
			}
			months++
			for at := range paid {
				require.Equal(t, paid[at], told[at], "seed %d, %s, %v", seed, g.Date(), at)
			}
			for at := range told {
				require.Equal(t, paid[at], told[at], "seed %d, %s, %v", seed, g.Date(), at)
			}
		}
	}
	assert.Greater(t, months, 50)
	assert.Greater(t, rationed, 50)
	assert.GreaterOrEqual(t, len(kinds), 5, kinds)
}

func TestALedgerIsReadBetweenTicks(t *testing.T) {
	var within error
	g := startWith(t, load(t, testgames.Game("iron")), sim.Options{
		Rules: []sim.Rule{{Name: "peek", Run: func(w *sim.World, _ *sim.Effects) { _, within = w.Ledger(1) }}},
	}).days(1)
	require.ErrorIs(t, within, sim.ErrBusy)
	_, err := g.Ledger(99)
	assert.EqualError(t, err, "no country has the number 99")
}
