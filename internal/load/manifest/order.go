package manifest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/source"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// checkRelations reports what m requires or conflicts with, among the mods given.
func checkRelations(l *decode.Load, m *Mod, byID map[string]*Mod) {
	for _, r := range m.requires {
		switch other := byID[r.id]; {
		case l.Full():
			return
		case other == nil:
			hint := suggest.Hint(r.id, maps.Keys(byID))
			if hint == "" {
				hint = fmt.Sprintf("; load %s too, or leave out %s", r.id, m.ID)
			}
			l.Errorf(r.at, "%s requires the mod %s, which is not loaded%s", m.ID, r.id, hint)
			l.Blind = true
		case !r.allows(other.Version):
			l.Errorf(r.at, "%s requires %s %s, but the %[2]s that is loaded has version %[4]s", m.ID, r.id, r.versions, other.Version)
			l.Blind = true // Another version may have other names.
		}
	}
	for _, r := range m.conflicts {
		switch other := byID[r.id]; {
		case other == m:
			l.Errorf(r.at, "%s cannot conflict with itself", m.ID)
		case other != nil:
			l.Errorf(r.at, "%s conflicts with %s; load only one of them", m.ID, r.id)
		}
	}
}

// link says that one mod loads after another.
type link struct {
	from, to *Mod
	// verb is "requires" or "loads after".
	verb string
	at   tree.Span
}

// links returns the loaded mods that m waits for.
func (m *Mod) links(byID map[string]*Mod) (links []link) {
	add := func(verb string, relations []relation) {
		for _, r := range relations {
			if other := byID[r.id]; other != nil {
				links = append(links, link{m, other, verb, r.at})
			}
		}
	}
	add("requires", m.requires)
	add("loads after", m.after)
	return links
}

// order returns the base, which is mods[0], and then again and again the first
// mod that waits for no other. It reports each cycle, and breaks it to go on.
func order(l *decode.Load, mods []*Mod, byID map[string]*Mod) []*Mod {
	waits := map[*Mod][]link{}
	for _, m := range mods {
		waits[m] = m.links(byID)
	}
	base, rest := mods[0], slices.Clone(mods[1:])
	for _, k := range waits[base] {
		l.Errorf(k.at, "%s %s %s, but is the base, which loads first; give %[1]s as a mod instead", base.ID, k.verb, k.to.ID)
		l.Blind = true
	}
	ordered, placed := []*Mod{base}, map[*Mod]bool{base: true}
	ready := func(m *Mod) bool {
		for len(waits[m]) > 0 && placed[waits[m][0].to] {
			waits[m] = waits[m][1:]
		}
		return len(waits[m]) == 0
	}
	for len(rest) > 0 {
		i := slices.IndexFunc(rest, ready)
		if i < 0 {
			cycle := findCycle(rest[0], waits)
			reportCycle(l, cycle)
			broken := cycle[0]
			waits[broken.from] = slices.DeleteFunc(waits[broken.from], func(k link) bool { return k.to == broken.to })
			continue
		}
		ordered, placed[rest[i]] = append(ordered, rest[i]), true
		rest = slices.Delete(rest, i, i+1)
	}
	return ordered
}

// findCycle follows the first link of each mod, all of which have one, from m.
func findCycle(m *Mod, waits map[*Mod][]link) []link {
	var path []link
	for seen := map[*Mod]int{}; ; m = waits[m][0].to {
		if start, again := seen[m]; again {
			return path[start:]
		}
		seen[m] = len(path)
		path = append(path, waits[m][0])
	}
}

func reportCycle(l *decode.Load, cycle []link) {
	steps := make([]string, len(cycle))
	for i, k := range cycle {
		steps[i] = k.verb + " " + k.to.ID
	}
	l.Errorf(cycle[0].at, "the load order has a cycle: %s %s; take one of these out of its %s",
		cycle[0].from.ID, strings.Join(steps, ", which "), source.ManifestName)
	l.Blind = true // What a mod extends or patches may now come after it.
}
