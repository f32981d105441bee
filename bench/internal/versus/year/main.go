// Year plays the first year of the embedded game on one thread, and prints the
// nanoseconds of each tick as JSON. It uses only what the first release offers, so
// that it builds in every commit since.
package main

import (
	"encoding/json"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func main() {
	if err := play(); err != nil {
		log.Fatal(err)
	}
}

func play() error {
	set, _, err := mods.Load(mods.Base())
	if err != nil {
		return err
	}
	w, err := sim.New(set, sim.Options{Seed: 1})
	if err != nil {
		return err
	}
	defer w.Close()
	runtime.GC()
	debug.SetGCPercent(-1)
	ticks := make([]time.Duration, defs.DaysPerYear)
	for day := range ticks {
		began := time.Now()
		if err := w.Tick(); err != nil {
			return err
		}
		ticks[day] = time.Since(began)
	}
	return json.NewEncoder(os.Stdout).Encode(ticks)
}
