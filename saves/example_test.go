package saves_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	set, _, err := mods.Load(mods.Base())
	check(err)
	w, err := sim.New(set, sim.Options{Seed: 1})
	check(err)
	defer w.Close()
	check(w.Tick())

	// WriteFile and ReadFile do the same with a path.
	var save bytes.Buffer
	check(saves.Write(&save, w))
	loaded, report, err := saves.Read(&save, set, sim.Options{})
	check(err)
	defer loaded.Close()

	fmt.Println(loaded.Checksum() == w.Checksum(), len(report.Dormant))
	// Output: true 0
}
