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

// isWaste reports whether a province is impassable land.
func isWaste(w *sim.World, p sim.ProvinceID) bool {
	terrain := w.Set().Terrains.Get(w.Province(p).Terrain)
	return terrain.Impassable && !terrain.Sea
}

// surface sums up the values of the sea, of impassable land, or of the other land.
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
// has its default all over the sea, or else spills into it by a bonus to neighbours. So it is
// with impassable land.
func shownProvinces(w *sim.World, by string, data []sim.Datum) []int {
	land, sea, waste := surface{counts: map[sim.Datum]int{}}, surface{counts: map[sim.Datum]int{}}, surface{counts: map[sim.Datum]int{}}
	for i, d := range data {
		switch p := sim.ProvinceID(i + 1); {
		case IsSea(w, p):
			sea.add(i, d)
		case isWaste(w, p):
			waste.add(i, d)
		default:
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
	shown := land.provinces
	for _, s := range []surface{sea, waste} {
		if s.has && (!land.has || names["terrain"] || s.variety() > least) {
			shown = append(shown, s.provinces...)
		}
	}
	slices.Sort(shown)
	return shown
}
