package palette

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/sim"
)

var word = regexp.MustCompile(`\w+`)

// IsSea reports whether a province's terrain is sea.
func IsSea(w *sim.World, p sim.ProvinceID) bool {
	terrain := w.Province(p).Terrain
	return terrain != 0 && w.Set().Terrains.Get(terrain).Sea
}

// surface sums up the values of the land, or of the sea.
type surface struct {
	provinces []int
	counts    map[sim.Datum]int
	// commonest is the number of provinces with the commonest value.
	commonest int
	// has is true if some value is not 0, false or none.
	has bool
}

func (s *surface) add(i int, d sim.Datum) {
	s.provinces = append(s.provinces, i)
	s.counts[d]++
	s.commonest = max(s.commonest, s.counts[d])
	s.has = s.has || d.Number() != 0 || d.Bool() || d.Definition() != 0 || d.Holder() != sim.Holder{}
}

// variety is the share of provinces that do not have the commonest value.
func (s *surface) variety() float64 {
	return float64(len(s.provinces)-s.commonest) / float64(max(1, len(s.provinces)))
}

// shownProvinces leaves out the sea, unless the expression says something of it. A land stat
// has its default all over the sea, or else spills into it by a bonus to neighbours.
func shownProvinces(w *sim.World, by string, data []sim.Datum) []int {
	land, sea := surface{counts: map[sim.Datum]int{}}, surface{counts: map[sim.Datum]int{}}
	for i, d := range data {
		if IsSea(w, sim.ProvinceID(i+1)) {
			sea.add(i, d)
		} else {
			land.add(i, d)
		}
	}
	names := map[string]bool{}
	for _, name := range word.FindAllString(strings.ToLower(by), -1) {
		names[name] = true
	}
	var least float64
	for _, stat := range w.Set().Stats.All() {
		if _, short, _ := strings.Cut(stat.ID, ":"); names[short] {
			least = land.variety()
		}
	}
	if sea.has && (!land.has || names["terrain"] || sea.variety() > least) {
		return slices.Sorted(slices.Values(append(land.provinces, sea.provinces...)))
	}
	return land.provinces
}
