package modwriter

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/palette"
)

// The base game's terrains that the writer chooses by itself.
const (
	plains    = "plains"
	desert    = "desert"
	ocean     = "ocean"
	shallows  = "shallows"
	lake      = "lake"
	wasteland = "wasteland"
)

// synonyms has the base terrain for each phrase that plainly means it.
var synonyms = invert(map[string]string{
	plains:      "plains, plain, flatland, flatlands, flat, lowland, lowlands",
	"grassland": "grassland, grasslands, grass, meadow, meadows, prairie, pasture",
	"forest":    "forest, forests, woods, wood, woodland, woodlands",
	"hills":     "hills, hill, hilly",
	"mountains": "mountains, mountain, mountainous",
	desert:      "desert, deserts",
	"tundra":    "tundra",
	"marsh":     "marsh, marshes, marshland, marshlands, swamp, swamps, wetland, wetlands, bog, fen",
	ocean:       "ocean, oceans, deep ocean, deep sea, open sea, water deep ocean",
	shallows:    "shallows, shallow sea, coastal sea, coastal waters, inland ocean, inland sea, water shallow sea, water fjords",
	anySea:      "sea, seas, water, marine",
	lake:        "lake, lakes",
	wasteland:   "wasteland, wastelands, impassable, impassable mountains, impassable terrain",
})

// anySea stands for ocean or shallows, as the coast has it.
const anySea = "sea"

func invert(phrases map[string]string) map[string]string {
	terrains := map[string]string{}
	for terrain, list := range phrases {
		for phrase := range strings.SplitSeq(list, ", ") {
			terrains[phrase] = terrain
		}
	}
	return terrains
}

// likeness is the base terrain that one with any of some words plays as, and a colour for it.
type likeness struct {
	words, terrain string
	color          palette.Color
}

// likenesses are tried in order, so relief counts before what grows on it. A word may start a longer one.
var likenesses = []likeness{
	{"mount alpine peak volcan", "mountains", 0x8f7f78},
	{"hill highland upland plateau mesa canyon", "hills", 0xad9468},
	{"marsh swamp wetland bog mangrove", "marsh", 0x6a9a94},
	{"jungle rainforest", "forest", 0x2f7a48},
	{"forest wood taiga boreal conifer", "forest", 0x4c8468},
	{"arctic glaci snow ice tundra polar frozen", "tundra", 0xe4edf2},
	{"desert dryland arid dune sand badland waste", desert, 0xe3c488},
	{"steppe savan grass prairie pampa shrub scrub heath moor", "grassland", 0xbcc46e},
	{"urban city town suburb metropol", plains, 0xa8a0a8},
	{"farm flood oasis crop field", plains, 0xb4d468},
}

// likenessOf returns what a terrain of these words is nearest to. With no clue, that is plains.
func likenessOf(words []string) likeness {
	for _, l := range likenesses {
		for stem := range strings.FieldsSeq(l.words) {
			if slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, stem) }) {
				return l
			}
		}
	}
	return likeness{terrain: plains, color: 0xc2b49a}
}
