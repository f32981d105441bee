package modwriter

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/palette"
)

const closedSeaTable = `[terrain.%s]
extends = "base:ocean"
name = "Impassable Sea"
data = { color = "#5c84ad" }
passable = false
weight = 0
`

// titled returns a terrain's name to display: the source's word, as a title if it is a script's name.
func titled(word string) string {
	word = strings.TrimSpace(word)
	if ident.Valid(word) && word == ident.Fold(word) {
		return cases.Title(language.English).String(strings.ReplaceAll(word, "_", " "))
	}
	return word
}

const likeField = `# The base game's rules name its own terrains. The patches at the end have them
# treat each terrain here as the one that it is like.
[field.terrain.like]
name = "Kind"
type = "terrain"
`

// terrainTest matches a script's test for one terrain, in the province that it runs in or another.
var terrainTest = regexp.MustCompile(`\b((?:\w+\.)*terrain) ([=!]=) (\w+)`)

// files returns the definitions of the mod's own terrains, and patches to the base
// game's rules that would otherwise tell them from the terrains they are like.
func (g *ground) files(rules []rule) []file {
	s := series{folder: "terrain"}
	if g.closedSea != "" {
		s.add(fmt.Appendf(nil, closedSeaTable, g.closedSea))
	}
	if len(g.defined) > 0 {
		s.add([]byte(likeField))
	}
	imitated := map[string]bool{}
	for _, t := range g.defined {
		table := appendText(fmt.Appendf(nil, "[terrain.%s]\nextends = \"base:%s\"\n", t.id, t.terrain), "name", t.name)
		s.add(fmt.Appendf(table, "data = { color = %s }\nfields = { like = %s }\nweight = 0\n", quote(t.color), quote(t.terrain)))
		imitated[t.terrain] = true
	}
	for _, r := range rules {
		if script := widen(r.script, imitated); script != r.script {
			s.add(fmt.Appendf(nil, "[[patch]]\nkind = %s\nid = %s\nset.%s = %s\n", quote(r.kind), quote("base:"+r.id), r.field, quote(script)))
		}
	}
	return s.short()
}

// widen returns a script whose tests for the imitated terrains take in those that are like them.
func widen(script string, imitated map[string]bool) string {
	return terrainTest.ReplaceAllStringFunc(script, func(test string) string {
		parts := terrainTest.FindStringSubmatch(test)
		subject, operator, terrain := parts[1], parts[2], parts[3]
		if !imitated[terrain] {
			return test
		}
		joint := "or"
		if operator == "!=" {
			joint = "and"
		}
		return fmt.Sprintf("(%s %s %s.like %s %s)", test, joint, subject, operator, terrain)
	})
}

// shade returns the colour of the terrain that is the nth to have a likeness, from 0. The
// first has the likeness's own, and the others stray from it, further if it is vague.
func (l likeness) shade(n int) string {
	reach, color := 0.2, l.color
	if l.words == "" {
		reach = 0.45
	}
	if n > 0 {
		// Each channel steps by a fraction of its own, so that colours in a row lie far apart.
		color = color.Mix(palette.Color((n*151%256)<<16|(n*97+200)%256<<8|(n*59+60)%256), reach)
	}
	return color.String()
}
