package report

import (
	"strconv"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/saves"
)

// SaveInfo is a [saves.Info].
type SaveInfo struct {
	Date     defs.Date `json:"date"`
	Tick     int64     `json:"tick"`
	Seed     uint64    `json:"seed"`
	SeedText string    `json:"seed_text"`
	Mods     []Mod     `json:"mods"`
	Players  []string  `json:"players"`
}

// SaveInfoOf describes a save.
func SaveInfoOf(info saves.Info) SaveInfo {
	mods := make([]Mod, len(info.Mods))
	for i, mod := range info.Mods {
		mods[i] = Mod(mod)
	}
	return SaveInfo{info.Date, info.Tick, info.Seed, strconv.FormatUint(info.Seed, 10), mods, info.Players}
}
