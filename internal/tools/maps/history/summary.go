package history

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// account is what the summary will say.
type account struct {
	read, left tally
	unread     []string // those of unreadKeys that were met
	warnings   pdx.Warnings
}

// sources names the files that had the last word on a province.
type sources struct{ owner, terrain string }

// tally counts things by kind, in the order in which the kinds are met.
type tally struct {
	kinds  []string
	counts map[string]int
}

func (t *tally) add(kind string, count int) {
	if count == 0 {
		return
	}
	if t.counts == nil {
		t.counts = map[string]int{}
	}
	if t.counts[kind] == 0 {
		t.kinds = append(t.kinds, kind)
	}
	t.counts[kind] += count
}

func (t *tally) phrases() []string {
	var phrases []string
	for _, kind := range t.kinds {
		phrases = append(phrases, fmt.Sprintf("%s: %d", printable(kind), t.counts[kind]))
	}
	return phrases
}

// unreadKeys are the entries of a history that a modder may miss.
var unreadKeys = []string{
	"controller", "add_core", "add_core_of", "culture", "religion", "trade_goods", "base_tax", "base_production",
	"base_manpower", "life_rating", "holding", "manpower", "resources", "buildings", "victory_points",
}

func (c *account) noteUnread(nodes []pdx.Node) {
	for _, n := range nodes {
		if i := slices.Index(unreadKeys, n.Key); i >= 0 && !slices.Contains(c.unread, n.Key) {
			c.unread = append(c.unread, unreadKeys[i])
		}
	}
}

func (w *world) summarize() {
	a := w.atlas
	for _, parent := range []string{"history", "common/history"} {
		for _, name := range w.root.Files(parent, ".txt") {
			dir, _, nested := strings.Cut(strings.ToLower(name[len(parent)+1:]), "/")
			if nested && dir != "provinces" && dir != "states" && dir != "titles" {
				w.left.add("files in "+parent+"/"+dir, 1)
			}
		}
	}
	var owners, terrains tally
	for i, from := range w.sources {
		if a.Provinces[i].Owner != "" && from.owner != "" {
			owners.add("owners of provinces from "+from.owner, 1)
		}
		if from.terrain != "" {
			terrains.add("terrains from "+from.terrain, 1)
		}
	}
	a.Read = slices.Concat(a.Read, owners.phrases(), terrains.phrases(), w.read.phrases())
	a.PassedOver = append(a.PassedOver, w.left.phrases()...)
	if len(w.unread) > 0 {
		a.PassedOver = append(a.PassedOver, "other entries of the histories, such as "+strings.Join(w.unread, ", "))
	}
	for _, name := range []string{"terrain.bmp", "superregion.txt", "continent.txt", "geographical_region.txt", "geographical_regions", "supplyareas"} {
		if found, ok := w.root.Find(path.Join(w.mapDir, name)); ok {
			a.PassedOver = append(a.PassedOver, printable(found))
		}
	}
	a.Warnings = append(a.Warnings, w.warnings.Summary()...)
	if !a.Settled && len(w.titles) > 0 && w.left.counts[datedEntries] > 0 {
		a.Warnings = append(a.Warnings, "the titles' holders are all dated; to start from them give --date YEAR.MONTH.DAY, such as that of one of the mod's bookmarks")
	}
}
