package mods_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/load/manifest"
	"github.com/cadastre-sim/cadastre/mods"
)

func ExampleExpansion() {
	more, err := mods.Expansion("science", "warfare")
	if err != nil {
		log.Fatal(err)
	}
	set, _, err := mods.Load(mods.Base(), more...)
	if err != nil {
		log.Fatal(err)
	}
	for _, mod := range set.Mods {
		fmt.Println(mod.ID)
	}
	// Output:
	// base
	// diplomacy
	// warfare
	// science
}

func TestExpansionsComeOnceAndInOrder(t *testing.T) {
	for want, names := range map[string][]string{
		"[]":                  nil,
		"[science dynasties]": {"Dynasties", "science", "dynasties"},
		"[diplomacy warfare science society dynasties]": {"society", "ALL"},
	} {
		found, err := mods.Expansion(names...)
		require.NoError(t, err)
		var ids []string
		for _, mod := range found {
			ids = append(ids, manifest.Summarize(mod).ID)
		}
		assert.Equal(t, want, fmt.Sprint(ids))
	}
}

func TestAnUnknownExpansionIsAnError(t *testing.T) {
	for name, want := range map[string]string{
		"warfar":  `did you mean "warfare"`,
		"":        "there are diplomacy, warfare, science, society, dynasties, or all",
		"../base": `no expansion named "../base"`,
	} {
		_, err := mods.Expansion("science", name)
		assert.ErrorContains(t, err, want)
	}
}
