package history

import (
	"path"
	"slices"
	"strings"
)

// entry is a text as its file has it.
type entry struct {
	text, file string
	line       int
}

// dictionary holds one language's texts by key.
type dictionary map[string]entry

// localisationFiles lists the files so that the first to define a key wins: those in a
// folder named replace, and then the rest.
func (w *world) localisationFiles() []string {
	var replacing, others []string
	for _, dir := range []string{"localisation", "localization"} {
		for _, name := range append(w.root.Files(dir, ".yml"), w.root.Files(dir, ".csv")...) {
			if strings.Contains(strings.ToLower(name), "/replace/") {
				replacing = append(replacing, name)
			} else {
				others = append(others, name)
			}
		}
	}
	return append(replacing, others...)
}

// search is one pass over the files, for some of their keys.
type search struct {
	*world
	wanted map[string]bool
	texts  map[string]dictionary // by language
	// referred holds the keys that the texts found refer to.
	referred []string
	// first is set on the first pass, which alone tells of what is wrong with a whole file.
	first bool
}

// readLocalisation finds the wanted keys, by language. It holds one file at a time, and
// reads the files again for each level of $KEY$ that leads to keys not yet looked for.
func (w *world) readLocalisation(files []string, wanted map[string]bool) map[string]dictionary {
	s := search{world: w, wanted: wanted, texts: map[string]dictionary{}, first: true}
	tried := map[string]bool{}
	for depth := 0; depth <= maxReferenceDepth && len(s.wanted) > 0; depth++ {
		for i, name := range files {
			s.scan(name)
			w.progress("reading the localisation", i+1, len(files))
		}
		for key := range s.wanted {
			tried[key] = true
		}
		s.wanted = map[string]bool{}
		for _, key := range slices.DeleteFunc(s.referred, func(key string) bool { return tried[key] }) {
			s.wanted[key] = true
		}
		s.referred, s.first = nil, false
	}
	return s.texts
}

func (s *search) scan(name string) {
	text, flaw, err := s.text(name)
	switch {
	case err != nil:
		s.warnOnce(unreadable, printable(err.Error()))
	case strings.EqualFold(path.Ext(name), ".csv"):
		s.scanTable(name, text) // Windows-1252 is these files' own encoding
	default:
		if flaw != "" {
			s.warnOnce("localisation files that are not UTF-8", printable(flaw))
		}
		s.scanList(name, text)
	}
}

func (s *search) warnOnce(what, example string) {
	if s.first {
		s.warnings.Add(what, example)
	}
}

// keep stores a wanted text, unless an earlier one has its key.
func (s *search) keep(language, key string, e entry) {
	if _, ok := s.texts[language][key]; ok {
		return
	}
	if s.texts[language] == nil {
		s.texts[language] = dictionary{}
	}
	e.text = strings.Clone(e.text[:min(len(e.text), maxText+1)])
	s.texts[language][strings.Clone(key)] = e
	if strings.Contains(e.text, "$") {
		for _, match := range reference.FindAllStringSubmatch(e.text, -1) {
			s.referred = append(s.referred, match[1])
		}
	}
}
