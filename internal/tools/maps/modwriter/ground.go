package modwriter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

const (
	// maxTerrains is far more than any map has, and well within the loader's limit.
	maxTerrains = 1000
	// mostListed is how many terrains a line of the summary names.
	mostListed = 12
)

// meanings remembers the phrase of each of the source's terrains: its words, evenly spelled.
type meanings map[string]string

func (m meanings) phrase(terrain string) string {
	phrase, known := m[terrain]
	if !known {
		phrase = cmp.Or(strings.Join(wordsOf(terrain), " "), strings.TrimSpace(terrain))
		m[terrain] = phrase
	}
	return phrase
}

func isWater(terrain string) bool {
	return terrain == anySea || terrain == ocean || terrain == shallows || terrain == lake
}

// heedTerrain returns an atlas in which provinces whose terrain says so are sea, lake or
// impassable. Land that a history gives an owner stays as it is. The source is not changed.
func heedTerrain(source *atlas.Atlas, notes *Notes) *atlas.Atlas {
	a, m := source, meanings{}
	var kept []string
	for i := range source.Provinces {
		p := source.Provinces[i]
		switch terrain := synonyms[m.phrase(p.Terrain)]; {
		case !isWater(terrain) && terrain != wasteland, p.Lake, p.Impassable, p.Sea && terrain != lake:
			continue
		case source.Settled && !p.Sea && p.Owner != "":
			if terrain != wasteland {
				kept = append(kept, p.ID)
			}
			continue
		default:
			p.Sea, p.Lake, p.Impassable = terrain != wasteland, terrain == lake, terrain == wasteland
		}
		if a == source {
			a = new(*source)
			a.Provinces = slices.Clone(source.Provinces)
		}
		a.Provinces[i] = p
	}
	notes.warn("provinces that have an owner and a terrain of water, and stay land", kept)
	return a
}

// ground is the terrain of each province, and the terrains that the mod defines.
type ground struct {
	// terrains has "" where the seed chooses.
	terrains []string
	defined  []terrain
	// closedSea is the name of the terrain of impassable seas, if there are any.
	closedSea string
}

// terrain is land that the base game has no terrain for.
type terrain struct {
	id, name, color string
	// terrain is the base's that it plays as.
	terrain string
}

func makeGround(a *atlas.Atlas, p *politics, names nameSet, notes *Notes) (*ground, error) {
	g, m := &ground{terrains: make([]string, len(a.Provinces))}, meanings{}
	chosen, alike := map[string]string{"": ""}, map[likeness]int{}
	var mapped, bare []string
	for i := range a.Provinces {
		province := &a.Provinces[i]
		phrase := m.phrase(province.Terrain)
		if !habitable(province) {
			g.terrains[i] = g.uninhabited(a, province, synonyms[phrase], names)
			continue
		}
		if _, known := chosen[phrase]; !known {
			switch same := synonyms[phrase]; {
			case isWater(same):
				chosen[phrase] = ""
			case same != "" && same != wasteland:
				chosen[phrase] = same
				mapped = append(mapped, fmt.Sprintf("%.40q as %s", province.Terrain, same))
			case len(g.defined) == maxTerrains:
				return nil, fmt.Errorf("the map names over %d terrains; take them from another field", maxTerrains)
			default:
				l := likenessOf(strings.Fields(phrase))
				t := terrain{names.claim(province.Terrain, "terrain"), titled(province.Terrain), l.shade(alike[l]), l.terrain}
				alike[l]++
				chosen[phrase], g.defined = t.id, append(g.defined, t)
			}
		}
		// The seed may make sea of a province that has neither owner nor terrain.
		if g.terrains[i] = chosen[phrase]; g.terrains[i] == "" && p.owners[i] == nobody {
			g.terrains[i], bare = plains, append(bare, province.ID)
		}
	}
	var defined []string
	for _, t := range g.defined {
		defined = append(defined, fmt.Sprintf("%s (like %s)", t.id, t.terrain))
	}
	notes.list("terrains that the base game has", mapped)
	notes.list("new terrains", defined)
	if len(bare) > 0 {
		notes.Read = append(notes.Read, tally("land with no owner and no terrain, as plains", bare))
	}
	return g, nil
}

// uninhabited returns the terrain of sea or impassable land, given the one that the source's word means.
func (g *ground) uninhabited(a *atlas.Atlas, p *atlas.Province, said string, names nameSet) string {
	switch {
	case !p.Sea:
		return wasteland
	case p.Lake:
		return lake
	case p.Impassable:
		if g.closedSea == "" {
			g.closedSea = names.claim("impassable_sea", "terrain")
		}
		return g.closedSea
	case said == ocean || said == shallows:
		return said
	case slices.ContainsFunc(p.Neighbors, func(n int) bool { return !a.Provinces[n].Sea }):
		return shallows
	}
	return ocean
}

// list tells of what was read, if anything was, and names the first few.
func (n *Notes) list(what string, items []string) {
	if more := len(items) - mostListed; more > 0 {
		items = append(items[:mostListed:mostListed], fmt.Sprintf("and %d more", more))
	}
	if len(items) > 0 {
		n.Read = append(n.Read, what+": "+strings.Join(items, ", "))
	}
}
