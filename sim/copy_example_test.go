package sim_test

import (
	"encoding/json"
	"fmt"
	"testing/fstest"

	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// twoWorlds makes two worlds of one small game.
func twoWorlds(opts sim.Options) (worlds [2]*sim.World) {
	set, _, err := mods.Load(fstest.MapFS{
		"mod.toml": {Data: []byte("id = 'tiny'\nversion = '1'")},
		"game.toml": {Data: []byte(`
			good.gold = {}
			building.mint = { cost = { gold = 50 }, days = 10, produces = { gold = 6 } }
			country.red = { ai = false, goods = { gold = 60 } }
			province.home = { owner = "red" }`)},
	})
	if err != nil {
		panic(err)
	}
	for i := range worlds {
		if worlds[i], err = sim.New(set, opts); err != nil {
			panic(err)
		}
	}
	return worlds
}

func ExampleWorld_CopyFrom() {
	worlds := twoWorlds(sim.Options{})
	game, trial := worlds[0], worlds[1]
	gold, _ := game.Set().Goods.Lookup("tiny:gold")
	red, _ := game.FindCountry("red")
	for _, days := range []int{100, 365} {
		if err := trial.CopyFrom(game); err != nil {
			panic(err)
		}
		if err := trial.Apply(sim.Order{Type: "build", Country: "red", Province: "home", Building: "mint"}); err != nil {
			panic(err)
		}
		for range days {
			if err := trial.Tick(); err != nil {
				panic(err)
			}
		}
		fmt.Println(days, "days after ordering a mint:", trial.Stock(red, gold))
	}
	fmt.Println("in the game:", game.Stock(red, gold))
	// Output:
	// 100 days after ordering a mint: 28
	// 365 days after ordering a mint: 82
	// in the game: 60
}

func ExampleChecksum_MarshalText() {
	worlds := twoWorlds(sim.Options{})
	sent, err := json.Marshal(worlds[0].Checksum())
	if err != nil {
		panic(err)
	}
	var theirs sim.Checksum
	if err := json.Unmarshal(sent, &theirs); err != nil {
		panic(err)
	}
	fmt.Println(theirs == worlds[1].Checksum())
	// Output: true
}

func ExampleWorld_Exec() {
	worlds := twoWorlds(sim.Options{OnChange: func(c sim.Change) {
		if c.Kind == sim.StockChanged && c.Rule == sim.ExecRule {
			fmt.Println(c.Rule, c.ID, c.Old, c.New)
		}
	}})
	fmt.Println(worlds[0].Exec(`country("red").gold += 5`, sim.ScriptOptions{}))
	// Output:
	// (exec) tiny:gold 60 65
	// <nil>
}
