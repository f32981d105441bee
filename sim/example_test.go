package sim_test

import (
	"fmt"
	"testing/fstest"

	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func Example() {
	set, _, err := mods.Load(fstest.MapFS{
		"mod.toml": {Data: []byte("id = 'tiny'\nversion = '1'")},
		"game.toml": {Data: []byte(`
			good.gold = {}
			building.mint = { cost = { gold = 50 }, days = 10, produces = { gold = 4 } }
			country.red = { ai = false, goods = { gold = 60 } }
			province.home = { owner = "red" }`)},
	})
	if err != nil {
		panic(err)
	}
	w, err := sim.New(set, sim.Options{Seed: 1})
	if err != nil {
		panic(err)
	}
	defer w.Close()
	mint, _ := set.Buildings.Lookup("tiny:mint")
	gold, _ := set.Goods.Lookup("tiny:gold")
	red, _ := w.FindCountry("red")
	home, _ := w.FindProvince("home")

	fmt.Println(w.Apply(sim.Build{Country: red, Province: home, Building: mint}))
	fmt.Println(w.Apply(sim.Build{Country: red, Province: home, Building: mint}))
	for range 365 {
		if err := w.Tick(); err != nil {
			panic(err)
		}
	}
	fmt.Println(w.Buildings().Has(home, mint), w.Stock(red, gold))
	// Output:
	// <nil>
	// province "home" is busy building tiny:mint
	// true 58
}
