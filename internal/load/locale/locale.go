// Package locale reads the locale files of mods.
package locale

import (
	"errors"
	"path"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/manifest"
	"github.com/cadastre-sim/cadastre/internal/load/source"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// maxStrayKeys bounds the warnings of keys for nothing in one load, because each
// searches every name for a suggestion.
const maxStrayKeys = 100

// reader reads locale files into the set.
type reader struct {
	*decode.Load
	outdated Outdated
	strays   int
	// written holds where the current mod set each language's keys.
	written map[[2]string]tree.Span
}

// Read fills in the set's Locales. A later mod's text replaces an earlier one's.
func Read(l *decode.Load, mods []*manifest.Mod) Outdated {
	r := reader{Load: l, outdated: Outdated{}}
	for _, m := range mods {
		r.written = map[[2]string]tree.Span{}
		// A broken locale file hides no definition.
		blind := l.Blind
		roots := source.ReadFiles(l.Report, &m.Files, source.ListFolder(l.Report, &m.Files, "locale"))
		l.Blind = blind
		for _, root := range roots {
			r.read(languageOf(root.File.Path), "", root)
		}
	}
	return r.outdated
}

// languageOf returns "pt-br" for locale/pt_BR.toml or locale/pt_BR/events.toml.
func languageOf(name string) string {
	language := strings.Split(strings.TrimSuffix(name, path.Ext(name)), "/")[1]
	return strings.ReplaceAll(ident.Fold(language), "_", "-")
}

// read takes the texts in table, whose keys follow prefix. A dot means the same
// within quotes as outside them.
func (r *reader) read(language, prefix string, table *tree.Value) {
	for _, item := range table.Items {
		written := prefix + item.Key
		if item.Kind == tree.Table {
			r.read(language, written+".", item)
			continue
		}
		display, ok := decode.Text.Read(r.Load, item)
		if !ok {
			continue
		}
		t, err := r.target(item.File.Mod, written)
		if err != nil {
			r.stray(item, written, err)
			continue
		}
		key := t.id()
		if first, again := r.written[[2]string{language, key}]; again {
			r.Errorf(item.KeySpan, "%s already has a text in this language, at %s; keep one", key, first)
			continue
		}
		r.written[[2]string{language, key}] = item.KeySpan
		if strings.TrimSpace(display) == "" {
			continue // not translated yet
		}
		if decode.IsProse(t.part) {
			r.Describe(t.of, language, decode.ProseKey(t.part, t.key), item)
		} else {
			decode.Put(&r.Set.Locales, language, key, display)
		}
		if language == "en" || strings.HasPrefix(language, "en-") {
			r.outdated[text{language, t.part, t.key}] = r.rewordedAfter(item.File.Mod, t)
		}
	}
}

// Outdated marks the English texts that a later mod's own wording replaces.
type Outdated map[text]bool

type text struct{ language, part, key string }

// Drop takes out the English texts that would hide a later mod's name. It
// follows the hash, which recordings hold and which covers every text that was read.
func (o Outdated) Drop(set *defs.Set) {
	for t, outdated := range o {
		switch {
		case !outdated:
		case decode.IsProse(t.part):
			delete(set.Descriptions[t.language], decode.ProseKey(t.part, t.key))
		default:
			delete(set.Locales[t.language], target{part: t.part, key: t.key}.id())
		}
	}
}

func (r *reader) stray(item *tree.Value, written string, err error) {
	if r.Blind || errors.Is(err, errUnsure) {
		return
	}
	if r.strays++; r.strays <= maxStrayKeys {
		r.Warnf(item.KeySpan, "the locale key %q is for nothing: %v", written, err)
	} else if r.strays == maxStrayKeys+1 {
		r.Warnf(item.KeySpan, "over the limit of %d locale keys for nothing; this one and any others are left out", maxStrayKeys)
	}
}
