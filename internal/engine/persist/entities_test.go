package persist_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/savejson"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

const armies = `
[terrain.plains]
[entity.army]
list = "armies"
[entity.army.move]
days = 10
[army.first]
owner = "red"
location = "p1"
[country.red]
ai = false
[country.blue]
ai = false
[province.p1]
owner = "red"
neighbors = ["p2"]
[province.p2]
`

const wagons = `
[entity.wagon]
owned_by_location = true
[var.escort]
scope = "wagon"
type = "army"
needed = true
[var.hauls]
scope = "wagon"
type = "wagon"
needed = true
[var.fears]
scope = "wagon"
key = "army"
[var.rival]
scope = "army"
type = "army"
[var.train]
scope = "army"
type = "wagon"
[event.raid]
scope = "wagon"
params = ["by: army"]
do = "fears[by] += 1"
`

func TestAMissingKindComesBackWhole(t *testing.T) {
	whole := start(t, armies+wagons, `let a = army("first"); let b = p1.spawn(army); let c = p1.spawn(army); a.rival = c; b.rival = a; c.rival = b; b.move_to(p2)
		let x = p1.spawn(wagon); let y = p1.spawn(wagon); let z = p1.spawn(wagon); p1.spawn(wagon).destroy()
		x.escort = a; y.hauls = x; z.escort = c; z.fears[a] = 1; z.fears[c] = 2; c.train = z; z.fire(raid, 5, by = a); z.fire(raid, 5, by = c)`)
	without := whole.under(armies)
	assert.Contains(t, without.Dormant(), sim.Dormant{Kind: defs.KindEntity, ID: "a:wagon", Count: 3})
	without.under(armies).under(armies + wagons).sameAs(whole)

	// The new army takes the row of the old one, and all move up a place in the next save.
	const meanwhile = `army("first").destroy(); p2.spawn(army); p1.set_owner(blue)`
	back := without.exec(meanwhile).under(armies).under(armies + wagons)
	assert.Contains(t, back.notes, "a:wagon is destroyed")
	back.sameAs(whole.exec(meanwhile))
	back.expect(`count(world.wagons) == 1`, `wagon("3").owner == country("blue")`, `army("1").rival == none`, `army("3").rival == none`)
	back.play(10).exec(`p1.spawn(wagon)`).expect(`wagon("3").fears[army("2")] == 3`, `count(wagon("3").fears) == 1`, `wagon("5") != none`, `army("1").location == province("p2")`)
}

func TestAKindOfEntityMayBeRenamed(t *testing.T) {
	renamed := strings.NewReplacer("[entity.wagon]", "[entity.cart]\nrenamed_from = ['wagon']", "wagon", "cart").Replace(wagons)
	after := start(t, armies+wagons, `army("first").train = p1.spawn(wagon)`).under(armies + renamed)
	after.exec(`p1.spawn(cart)`).expect(`army("first").train == cart("1")`, `cart("2") != none`)
	assert.Empty(t, after.Dormant())
}

func TestAModJoinsOnce(t *testing.T) {
	mod := func(id, text string) fs.FS {
		return fstest.MapFS{"mod.toml": {Data: []byte("version = '1'\nid = '" + id + "'")}, "game.toml": {Data: []byte(text)}}
	}
	with, _, err := mods.Load(mod("a", armies), mod("late", "[event.arrive]\nscope = 'world'\non = 'join'\ndo = 'spawn(country)'"))
	require.NoError(t, err)
	w := start(t, armies, "").World
	for _, set := range []*defs.Set{with, with, game(t, armies), game(t, armies), with} {
		w = restore(t, set, capture(t, w))
		assert.Equal(t, 3, w.CountryCount())
	}
}

func TestImpossibleEntitiesAreRefused(t *testing.T) {
	text, err := savejson.Export(capture(t, start(t, armies+wagons, `let b = p1.spawn(army); b.rival = army("first"); b.move_to(p2)`).World))
	require.NoError(t, err)
	compact := strings.Join(strings.Fields(string(text)), "")
	for _, c := range [][3]string{
		{`"id":"1"`, `"id":"FIRST"`, `a:army "FIRST" is listed twice`},
		{`"id":"1"`, `"id":"2"`, "from 1 to the number spawned, which is 1"},
		{`"id":"1"`, `"id":"01"`, "from 1 to the number spawned"},
		{`"holder":"first"`, `"holder":"7"`, `no a:army named "7"`},
		{`"route":["p2"]`, `"route":["p2","p2"]`, "step 2 of its route crosses no border"},
		{`"route":["p2"],`, ``, "both a route and step_days"},
	} {
		_, _, err := savejson.Import("a.json", strings.NewReader(strings.Replace(compact, c[0], c[1], 1)))
		assert.ErrorContains(t, err, c[2])
	}
}

// BenchmarkEntities shows whether the time for each entity stays level as they grow in number.
func BenchmarkEntities(b *testing.B) {
	set, _, err := mods.Load(fstest.MapFS{"mod.toml": {Data: []byte("id = 'a'\nversion = '1'")}, "game.toml": {Data: []byte(armies + wagons)}})
	require.NoError(b, err)
	for _, n := range []int{10_000, 100_000, 1_000_000} {
		w, err := sim.New(set, sim.Options{})
		require.NoError(b, err)
		for range n / 1000 {
			require.NoError(b, w.Exec(`let last = army("first"); for i in range(1000) { let a = province("p1").spawn(army); a.rival = last; last = a }`, sim.ScriptOptions{}))
		}
		var file bytes.Buffer
		require.NoError(b, saves.Write(&file, w))
		measure := func(name string, run func() error) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					require.NoError(b, run())
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/entity")
			})
		}
		measure("save", func() error { return saves.Write(new(bytes.Buffer), w) })
		measure("load", func() error {
			_, _, err := saves.Read(bytes.NewReader(file.Bytes()), set, sim.Options{})
			return err
		})
	}
}
