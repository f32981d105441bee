package history

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

const landedTitles, titleHistory = "common/landed_titles", "history/titles"

// rank is a title's tier in Crusader Kings, which the first letter of its ID gives.
type rank int

const (
	untitled rank = iota
	barony
	county
	duchy
	kingdom
)

func rankOf(id string) rank {
	if len(id) < 3 || id[1] != '_' {
		return untitled
	}
	return rank(strings.IndexByte("bcdkeh", id[0]) + 1) // above kingdoms are empires and hegemonies
}

type title struct {
	id, color string
	rank      rank
	parent    *title // by law, and of a higher rank
	provinces []int
	holder    string // a character's ID, or ""
	liege     *title // on the date
}

// title finds a title, or adds it.
func (w *world) title(id string) *title {
	t := w.titles[id]
	if t == nil {
		t = &title{id: strings.Clone(id), rank: rankOf(id)}
		w.titles[t.id] = t
		w.titleOrder = append(w.titleOrder, t)
	}
	return t
}

// within is the title of rank r that t is or belongs to by law, or nil.
func (t *title) within(r rank) *title {
	for t != nil && t.rank != r {
		t = t.parent
	}
	return t
}

func (w *world) readLandedTitles() {
	for s := range w.folder(landedTitles) {
		w.readTitlesUnder(nil, s.name, s.nodes)
	}
}

func (w *world) readTitlesUnder(parent *title, file string, nodes []pdx.Node) {
	for n := range blocks(nodes, "") {
		r := rankOf(n.Key)
		if r == untitled {
			continue
		}
		t := w.title(n.Key)
		if parent != nil && parent.rank > r {
			t.parent = parent
		}
		if color := w.color(file, n.Block); color != "" {
			t.color = color
		}
		if id := value(n.Block, "province"); id != "" {
			if i, ok := w.province(id); ok {
				t.provinces = []int{i}
				w.provinceKeys[i] = t.id
			}
		}
		w.readTitlesUnder(t, file, n.Block)
	}
}

// readRealms gives each county to the realm that it is in on the date, and makes areas of
// duchies and regions of kingdoms.
func (w *world) readRealms() {
	if !slices.ContainsFunc(w.titleOrder, func(t *title) bool { return len(t.provinces) > 0 }) {
		return
	}
	w.readTitleHistory()
	primary := primaryTitles(w.titleOrder)
	for _, t := range w.titleOrder {
		if len(t.provinces) == 0 {
			continue
		}
		if d := t.within(duchy); d != nil {
			w.addGroup(w.areas, landedTitles, group{id: d.id}, t.provinces)
		}
		if k := t.within(kingdom); k != nil {
			w.addGroup(w.regions, landedTitles, group{id: k.id}, t.provinces)
		}
		if realm := realmOf(t.within(county), primary); realm != nil {
			id := printable(realm.id)
			w.country(id).color = realm.color
			w.give(titleHistory, id, t.provinces)
		}
	}
}

// readTitleHistory reads a file for each title, or in Crusader Kings III a block for each.
func (w *world) readTitleHistory() {
	for s := range w.folder(titleHistory) {
		if id := stem(s.name); rankOf(id) != untitled {
			w.applyTitleHistory(s.name, id, s.nodes)
		}
		for n := range blocks(s.nodes, "") {
			if rankOf(n.Key) != untitled {
				w.applyTitleHistory(s.name, n.Key, n.Block)
			}
		}
	}
}

func (w *world) applyTitleHistory(file, id string, nodes []pdx.Node) {
	if holder, ok := w.asOf(file, nodes, "holder"); ok {
		if isNobody(holder) {
			holder = ""
		}
		w.title(id).holder = holder
	}
	if liege, ok := w.asOf(file, nodes, "liege"); ok {
		t := w.title(id)
		t.liege = nil
		if rankOf(liege) != untitled {
			t.liege = w.title(liege)
		}
	}
}

// primaryTitles finds each holder's highest title. Of equals it takes the first that is
// held of someone else, or failing that the first.
func primaryTitles(titles []*title) map[string]*title {
	primary := map[string]*title{}
	for _, t := range titles {
		best := primary[t.holder]
		if t.holder != "" && (best == nil || t.rank > best.rank || t.rank == best.rank && t.hasLord() && !best.hasLord()) {
			primary[t.holder] = t
		}
	}
	return primary
}

// hasLord tells whether t is held of a higher title that someone else holds.
func (t *title) hasLord() bool {
	return t.liege != nil && t.liege.rank > t.rank && t.liege.holder != "" && t.liege.holder != t.holder
}

// realmOf finds the primary title of a county's top liege, or nil. Each step raises the
// rank, so lieges that name each other make no loop.
func realmOf(t *title, primary map[string]*title) *title {
	for t != nil {
		if t.holder != "" {
			t = primary[t.holder]
		}
		if !t.hasLord() {
			break
		}
		t = t.liege
	}
	if t == nil || t.holder == "" {
		return nil
	}
	return t
}
