package paradox

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// crossing is a row of adjacencies.csv, between two indices of definitions.
type crossing struct {
	from, to   int
	impassable bool
	place      string
}

const strayCrossings = "adjacencies that do not join two provinces of the map, skipped"

// linkTypes are the types of row that the games link by. Victoria 3 adds canal_NAME.
var linkTypes = []string{"", "sea", "land", "lake", "canal", "river", "river_large", "major_river", "portage", "strait", "coastal", "special"}

func (s *source) readCrossings(defs *definitions) ([]crossing, error) {
	file := s.locate(crossingsPart)
	if file == "" {
		return nil, nil
	}
	path, notes := s.root.Path(file), &s.notes
	text, _, err := s.root.Text(file) // only the comments stray from ASCII
	if err != nil {
		return nil, err
	}
	var crossings []crossing
	from, to, kind := 0, 1, 2
	ended := false
	for r := range rows(path, text) {
		if len(crossings) == 0 && r.column("from") >= 0 && r.column("to") >= 0 {
			from, to, kind = r.column("from"), r.column("to"), r.column("type")
			continue
		}
		if r.comment() || r.field(from) == "" && r.field(to) == "" {
			continue
		}
		if strings.HasPrefix(r.field(from), endID) {
			ended = true
			continue
		}
		if ended {
			notes.Add("adjacencies after the closing -1 row, skipped", r.place())
			continue
		}
		a, foundA := defs.find(r.whole(from))
		b, foundB := defs.find(r.whole(to))
		if !foundA || !foundB || a == b {
			notes.Add(strayCrossings, r.place())
			continue
		}
		c := crossing{from: a, to: b, place: r.place()}
		word := strings.ToLower(r.field(kind))
		c.impassable = word == "impassable"
		if !c.impassable && !slices.Contains(linkTypes, word) && !strings.HasPrefix(word, "canal_") {
			notes.Add("adjacencies of an unknown type, taken as links", pdx.Quote(r.field(kind))+" at "+r.place())
		}
		crossings = append(crossings, c)
	}
	s.read = append(s.read, "adjacencies from "+filepath.Base(path))
	return crossings, nil
}

// applyCrossings adds links and then removes the impassable ones, so the order of
// the rows does not matter. It leaves the neighbours sorted.
func applyCrossings(crossings []crossing, provinces []atlas.Province, notes *pdx.Warnings) {
	closed := map[[2]int]bool{}
	for _, c := range crossings {
		switch {
		case len(provinces[c.from].Shape) == 0 || len(provinces[c.to].Shape) == 0:
			notes.Add(strayCrossings, c.place)
		case c.impassable:
			closed[[2]int{c.from, c.to}], closed[[2]int{c.to, c.from}] = true, true
		default:
			link(provinces, c.from, c.to)
		}
	}
	sortNeighbors(provinces)
	for i := range provinces {
		provinces[i].Neighbors = slices.DeleteFunc(provinces[i].Neighbors, func(n int) bool { return closed[[2]int{i, n}] })
	}
}
