package mods_test

import (
	"fmt"
	"testing/fstest"

	"github.com/cadastre-sim/cadastre/mods"
)

func ExampleLoad() {
	mod := fstest.MapFS{
		"mod.toml":       {Data: []byte("id = 'lights'\nversion = '1.0'")},
		"buildings.toml": {Data: []byte("[building.beacon]\ndays = 45")},
	}
	set, _, err := mods.Load(mods.Base(), mod)
	if err != nil {
		fmt.Println(err)
		return
	}
	beacon, _ := set.Buildings.Lookup("lights:beacon")
	fmt.Println(beacon, set.Buildings.Get(beacon).Days)
	// Output: 31 45
}

func ExampleDiagnostic() {
	_, diagnostics, _ := mods.Load(fstest.MapFS{
		"mod.toml":   {Data: []byte("id = 'iron'\nversion = '1.0'")},
		"rules.toml": {Data: []byte("[good.gold]\n[building.mine]\ncost = { glod = 100 }")},
	})
	fmt.Println(diagnostics[0])
	// Output:
	// iron/rules.toml:3:10: error: no good named "glod"; did you mean "gold"?
	//     3 | cost = { glod = 100 }
	//       |          ^^^^
}
