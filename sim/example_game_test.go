package sim_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing/fstest"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// valley starts a game in which country 1 has two provinces, and gold for building 1 but not for building 2.
func valley(opts sim.Options) *sim.World {
	set, _, err := mods.Load(fstest.MapFS{
		"mod.toml": {Data: []byte("id = 'valley'\nversion = '1'")},
		"game.toml": {Data: []byte(`
			good.gold = {}
			building.mill = { cost = { gold = 50 }, days = 10 }
			building.keep = { cost = { gold = 200 }, days = 90 }
			country.red = { ai = false, goods = { gold = 60 } }
			province.ford = { owner = "red", development = 3 }
			province.hill = { owner = "red", development = 8 }`)},
	})
	if err != nil {
		panic(err)
	}
	w, err := sim.New(set, opts)
	if err != nil {
		panic(err)
	}
	return w
}

func ExampleJudge() {
	w := valley(sim.Options{})
	defer w.Close()

	var terms sim.Terms // one for the whole menu
	for id, building := range w.Set().Buildings.All() {
		code := sim.Judge(w, sim.Build{Country: 1, Province: 1, Building: id}, &terms)
		fmt.Printf("%s: %s gold, %d days, refusal %q\n", building.ID, terms.Cost[0].Value, terms.Days, code)
	}
	// Output:
	// valley:mill: 50 gold, 10 days, refusal ""
	// valley:keep: 200 gold, 90 days, refusal "cannot_afford"
}

func ExampleWorld_Compile() {
	w := valley(sim.Options{})
	defer w.Close()

	shade, err := w.Compile(defs.ScopeProvince, "development / 10", sim.ScriptOptions{})
	if err != nil {
		panic(err)
	}
	hill, _ := w.FindProvince("hill")
	value, err := shade.Eval(sim.Holder{Province: hill})
	fmt.Println(value.Number(), err)
	// Output: 0.8 <nil>
}

func ExampleWorld_OrderOf() {
	w := valley(sim.Options{})
	defer w.Close()

	order, err := w.OrderOf(sim.Build{Country: 1, Province: 2, Building: 1})
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(order)
	}
	if err != nil {
		panic(err)
	}
	// Output: {"type":"build","country":"red","province":"hill","building":"valley:mill"}
}

func ExampleEffects_Apply() {
	steward := sim.Rule{Name: "steward", Run: func(w *sim.World, do *sim.Effects) {
		for p := range w.ProvinceCount() {
			mill := sim.Build{Country: 1, Province: sim.ProvinceID(p + 1), Building: 1}
			if sim.Judge(w, mill, nil) == "" {
				fmt.Println(w.Province(mill.Province).ID, do.Apply(mill))
			}
		}
	}}
	w := valley(sim.Options{Rules: []sim.Rule{steward}})
	defer w.Close()
	if err := w.Tick(); err != nil {
		panic(err)
	}
	// Output: ford <nil>
}
