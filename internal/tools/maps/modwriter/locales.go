package modwriter

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

// english returns a thing's name for its name key, or "".
func english(name string, names atlas.Names) string {
	if name != "" {
		return name
	}
	return names["en"]
}

// locales gathers the lines of each language.
type locales struct {
	// spellings has the language that each of the atlas's tags means, or "" if it is none.
	spellings map[string]string
	languages map[string]*series
	lines     int
}

// add writes a thing's names. Of two spellings of one language, the first in order counts.
func (l *locales) add(kind, id string, names atlas.Names) {
	if len(names) == 0 {
		return
	}
	var written []string
	for _, tag := range slices.Sorted(maps.Keys(names)) {
		lang := l.language(tag)
		if lang == "" || strings.TrimSpace(names[tag]) == "" || slices.Contains(written, lang) {
			continue
		}
		if l.languages[lang] == nil {
			l.languages[lang] = &series{folder: "locale/" + lang, tight: true}
		}
		l.languages[lang].add(appendText(nil, kind+"."+key(id), names[tag]))
		written = append(written, lang)
		l.lines++
	}
}

// language returns the usual spelling of a tag, which is safe as a file's name, or "".
func (l *locales) language(tag string) string {
	lang, known := l.spellings[tag]
	if !known {
		if parsed, err := language.Raw.Parse(tag); err == nil {
			lang = parsed.String()
		}
		l.spellings[tag] = lang
	}
	return lang
}

func (d *draft) localeFiles() (files []file, err error) {
	l := locales{spellings: map[string]string{}, languages: map[string]*series{}}
	for _, c := range d.politics.countries {
		l.add("country", c.ID, c.Names)
	}
	for _, g := range [...]*grouping{&d.regions, &d.areas} {
		for i, group := range g.groups {
			l.add(g.kind, g.ids[i], group.Names)
		}
	}
	for _, p := range d.atlas.Provinces {
		l.add("province", p.ID, p.Names)
	}
	for _, lang := range slices.Sorted(maps.Keys(l.languages)) {
		files = append(files, l.languages[lang].short()...)
	}
	d.notes.passOver("names in unknown languages", slices.DeleteFunc(slices.Sorted(maps.Keys(l.spellings)), func(tag string) bool {
		return l.spellings[tag] != ""
	}))
	// Each file has a table for up to four kinds.
	if l.lines+5*len(files) > maxValues {
		return nil, fmt.Errorf("%d translated names are more than a mod's %d values can hold; leave out some languages", l.lines, maxValues)
	}
	return files, checkSize(files)
}
