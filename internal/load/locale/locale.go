package mods

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// maxStrayKeys bounds the warnings of keys for nothing in one load, because each
// searches every name for a suggestion.
const maxStrayKeys = 100

// errUnsure is for a key whose target may be hidden by a fault already reported.
var errUnsure = errors.New("unsure")

// localeReader reads locale files into the set.
type localeReader struct {
	*loader
	strays int
	// written holds where the current mod set each language's keys.
	written map[[2]string]tree.Span
}

// readLocales fills in the set's Locales. A later mod's text replaces an earlier one's.
func (l *loader) readLocales(mods []*mod) {
	r := localeReader{loader: l}
	l.outdated = map[[2]string]bool{}
	for _, m := range mods {
		r.written = map[[2]string]tree.Span{}
		// A broken locale file hides no definition.
		blind := l.blind
		roots := l.readFiles(m, l.listFolder(m, "locale"))
		l.blind = blind
		for _, root := range roots {
			r.read(languageOf(root.File.Path), "", root)
		}
	}
}

// languageOf returns "pt-br" for locale/pt_BR.toml or locale/pt_BR/events.toml.
func languageOf(name string) string {
	language := strings.Split(strings.TrimSuffix(name, path.Ext(name)), "/")[1]
	return strings.ReplaceAll(ident.Fold(language), "_", "-")
}

// read takes the texts in table, whose keys follow prefix. A dot means the same
// within quotes as outside them.
func (r *localeReader) read(language, prefix string, table *tree.Value) {
	for _, item := range table.Items {
		written := prefix + item.Key
		if item.Kind == tree.Table {
			r.read(language, written+".", item)
			continue
		}
		display, ok := text.read(r.loader, item)
		if !ok {
			continue
		}
		key, err := r.target(item.File.Mod, written)
		if err != nil {
			r.stray(item, written, err)
			continue
		}
		if first, again := r.written[[2]string{language, key}]; again {
			r.errorf(item.KeySpan, "%s already has a text in this language, at %s; keep one", key, first)
			continue
		}
		r.written[[2]string{language, key}] = item.KeySpan
		if strings.TrimSpace(display) == "" {
			continue // not translated yet
		}
		if r.set.Locales == nil {
			r.set.Locales = map[string]map[string]string{}
		}
		if r.set.Locales[language] == nil {
			r.set.Locales[language] = map[string]string{}
		}
		r.set.Locales[language][key] = display
		if language == "en" || strings.HasPrefix(language, "en-") {
			r.outdated[[2]string{language, key}] = r.renamedAfter(item.File.Mod, key)
		}
	}
}

// renamedAfter reports whether a mod that loads after from wrote the name of what key
// is for. A definition's own mod renames nothing, so it may be reworded from anywhere.
func (r *localeReader) renamedAfter(from, key string) bool {
	kind, id, _ := strings.Cut(key, ".")
	var table *tree.Value
	turn := r.position[from]
	switch kind {
	case "province":
		table = r.provinces.declared.Get(id)
	case "country":
		table = r.countries.declared.Get(id)
	default:
		id, option, isOption := strings.Cut(id, ".")
		if isOption {
			kind = string(defs.KindEvent)
		}
		entry, err := r.names.Resolve(from, id, defs.Kind(kind))
		if err != nil || r.errors > 0 {
			return false
		}
		table, turn = r.definition(entry.Kind, entry.Number).table, max(turn, r.position[entry.Mod])
		if isOption {
			options := table.Get("option").Items
			table = options[slices.IndexFunc(options, func(item *tree.Value) bool { return itemID(item) == option })]
		}
	}
	name := table.Get("name")
	return name != nil && name.Text != "" && r.position[name.File.Mod] > turn
}

// dropOutdated takes out the English texts that would hide a later mod's name. It
// follows the hash, which recordings hold and which covers every text that was read.
func (l *loader) dropOutdated() {
	for text, outdated := range l.outdated {
		if outdated {
			delete(l.set.Locales[text[0]], text[1])
		}
	}
}

func (r *localeReader) stray(item *tree.Value, written string, err error) {
	if r.blind || errors.Is(err, errUnsure) {
		return
	}
	if r.strays++; r.strays <= maxStrayKeys {
		r.warnf(item.KeySpan, "the locale key %q is for nothing: %v", written, err)
	} else if r.strays == maxStrayKeys+1 {
		r.warnf(item.KeySpan, "over the limit of %d locale keys for nothing; this one and any others are left out", maxStrayKeys)
	}
}

// target returns the key of [defs.Set.Text] that the mod from means by written.
func (r *localeReader) target(from, written string) (string, error) {
	kind, name, _ := strings.Cut(ident.Fold(written), ".")
	switch {
	case name == "":
		return "", errors.New("a key is a kind and a name, as in building.farm")
	case kind == "province":
		return holderTarget(&r.provinces, kind, name)
	case kind == "country":
		return holderTarget(&r.countries, kind, name)
	case kind == "option":
		event, option, _ := strings.Cut(name, ".")
		return r.optionTarget(from, event, option)
	case !slices.Contains(defs.Kinds(), defs.Kind(kind)):
		return "", unknownKind(kind)
	}
	if event, option, ok := strings.Cut(name, ".option."); ok && defs.Kind(kind) == defs.KindEvent {
		return r.optionTarget(from, event, option)
	}
	entry, err := r.names.Resolve(from, strings.TrimSuffix(name, ".name"), defs.Kind(kind))
	return kind + "." + entry.ID(), err
}

func unknownKind(kind string) error {
	kinds := []string{"option", "province", "country"}
	for _, each := range defs.Kinds() {
		kinds = append(kinds, string(each))
	}
	return fmt.Errorf("no kind named %q%s", kind, suggest.Hint(kind, slices.Values(kinds)))
}

func holderTarget(h *holders, kind, id string) (string, error) {
	if h.declared.Get(id) == nil {
		id = strings.TrimSuffix(id, ".name")
	}
	err := h.exists(id)
	if err != nil && h.unsure {
		err = errUnsure
	}
	return kind + "." + id, err
}

func (r *localeReader) optionTarget(from, event, option string) (string, error) {
	entry, err := r.names.Resolve(from, event, defs.KindEvent)
	if err != nil {
		return "", err
	}
	option = strings.TrimSuffix(option, ".name")
	var ids []string
	for _, each := range r.set.Events.Get(defs.EventID(entry.Number)).Options {
		if each.ID == option {
			return "option." + entry.ID() + "." + option, nil
		}
		ids = append(ids, each.ID)
	}
	if r.errors > 0 {
		return "", errUnsure
	}
	return "", fmt.Errorf("%s has no option %q%s", entry.ID(), option, suggest.Hint(option, slices.Values(ids)))
}
