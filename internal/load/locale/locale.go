// Package locale reads the locale files of mods.
package locale

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/manifest"
	"github.com/cadastre-sim/cadastre/internal/load/source"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// maxStrayKeys bounds the warnings of keys for nothing in one load, because each
// searches every name for a suggestion.
const maxStrayKeys = 100

// errUnsure is for a key whose target may be hidden by a fault already reported.
var errUnsure = errors.New("unsure")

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
		key, err := r.target(item.File.Mod, written)
		if err != nil {
			r.stray(item, written, err)
			continue
		}
		if first, again := r.written[[2]string{language, key}]; again {
			r.Errorf(item.KeySpan, "%s already has a text in this language, at %s; keep one", key, first)
			continue
		}
		r.written[[2]string{language, key}] = item.KeySpan
		if strings.TrimSpace(display) == "" {
			continue // not translated yet
		}
		if r.Set.Locales == nil {
			r.Set.Locales = map[string]map[string]string{}
		}
		if r.Set.Locales[language] == nil {
			r.Set.Locales[language] = map[string]string{}
		}
		r.Set.Locales[language][key] = display
		if language == "en" || strings.HasPrefix(language, "en-") {
			r.outdated[[2]string{language, key}] = r.renamedAfter(item.File.Mod, key)
		}
	}
}

// renamedAfter reports whether a mod that loads after from wrote the name of what key
// is for. A definition's own mod renames nothing, so it may be reworded from anywhere.
func (r *reader) renamedAfter(from, key string) bool {
	kind, id, _ := strings.Cut(key, ".")
	var table *tree.Value
	turn := r.Position[from]
	switch kind {
	case "province":
		table = r.Provinces.Declared.Get(id)
	case "country":
		table = r.Countries.Declared.Get(id)
	default:
		id, option, isOption := strings.Cut(id, ".")
		if isOption {
			kind = string(defs.KindEvent)
		}
		entry, err := r.Names.Resolve(from, id, defs.Kind(kind))
		if err != nil || r.Errors > 0 {
			return false
		}
		table, turn = r.Definition(entry.Kind, entry.Number).Table, max(turn, r.Position[entry.Mod])
		if isOption {
			options := table.Get("option").Items
			table = options[slices.IndexFunc(options, func(item *tree.Value) bool { return compose.ItemID(item) == option })]
		}
	}
	name := table.Get("name")
	return name != nil && name.Text != "" && r.Position[name.File.Mod] > turn
}

// Outdated marks, by language and key, the English texts that a later name replaces.
type Outdated map[[2]string]bool

// Drop takes out the English texts that would hide a later mod's name. It
// follows the hash, which recordings hold and which covers every text that was read.
func (o Outdated) Drop(set *defs.Set) {
	for text, outdated := range o {
		if outdated {
			delete(set.Locales[text[0]], text[1])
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

// target returns the key of [defs.Set.Text] that the mod from means by written.
func (r *reader) target(from, written string) (string, error) {
	kind, name, _ := strings.Cut(ident.Fold(written), ".")
	switch {
	case name == "":
		return "", errors.New("a key is a kind and a name, as in building.farm")
	case kind == "province":
		return holderTarget(&r.Provinces, kind, name)
	case kind == "country":
		return holderTarget(&r.Countries, kind, name)
	case kind == "option":
		event, option, _ := strings.Cut(name, ".")
		return r.optionTarget(from, event, option)
	case r.Kind(defs.Kind(kind)) == nil:
		return "", r.unknownKind(kind)
	}
	if event, option, ok := strings.Cut(name, ".option."); ok && defs.Kind(kind) == defs.KindEvent {
		return r.optionTarget(from, event, option)
	}
	entry, err := r.Names.Resolve(from, strings.TrimSuffix(name, ".name"), defs.Kind(kind))
	return kind + "." + entry.ID(), err
}

func (r *reader) unknownKind(kind string) error {
	kinds := append([]string{"option", "province", "country"}, r.KindNames()...)
	return fmt.Errorf("no kind named %q%s", kind, suggest.Hint(kind, slices.Values(kinds)))
}

func holderTarget(h *decode.Holders, kind, id string) (string, error) {
	if h.Declared.Get(id) == nil {
		id = strings.TrimSuffix(id, ".name")
	}
	err := h.Exists(id)
	if err != nil && h.Unsure {
		err = errUnsure
	}
	return kind + "." + id, err
}

func (r *reader) optionTarget(from, event, option string) (string, error) {
	entry, err := r.Names.Resolve(from, event, defs.KindEvent)
	if err != nil {
		return "", err
	}
	option = strings.TrimSuffix(option, ".name")
	var ids []string
	for _, each := range r.Set.Events.Get(defs.EventID(entry.Number)).Options {
		if each.ID == option {
			return "option." + entry.ID() + "." + option, nil
		}
		ids = append(ids, each.ID)
	}
	if r.Errors > 0 {
		return "", errUnsure
	}
	return "", fmt.Errorf("%s has no option %q%s", entry.ID(), option, suggest.Hint(option, slices.Values(ids)))
}
