package dialect

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// Entry is what a name refers to.
type Entry struct {
	Kind defs.Kind
	// Mod and Name are in lower case.
	Mod, Name string
	// Number is 0 for an abstract definition.
	Number uint16
	// Scope is that of a stat, variable, modifier, event, action or function.
	Scope defs.Scope
	// Broken marks a definition with a fault that is already reported, such as
	// an unknown scope. A script that uses it gets no error of its own for that.
	Broken bool
}

// ID returns the string ID.
func (e Entry) ID() string { return e.Mod + ":" + e.Name }

// Names resolves bare names and string IDs, as each mod sees them, and knows what
// scripts need of the definitions.
type Names struct {
	directory
	// holders has the type of each scope.
	holders map[defs.Scope]*script.Type
	// The functions come from loading, unless that is nil.
	functions defs.Registry[defs.FunctionID, defs.Function]
	loading   *loading
}

// directory is one set of names.
type directory struct {
	base    string
	sees    map[string][]string
	yields  map[string][]string
	entries map[string][]Entry // by bare name
	*shapes
}

// NewNames returns an empty table for mods, which are in load order.
func NewNames(mods []defs.Mod) *Names {
	n := &Names{
		directory: directory{sees: map[string][]string{}, yields: map[string][]string{}, entries: map[string][]Entry{}, shapes: new(newShapes())},
		holders:   map[defs.Scope]*script.Type{defs.ScopeProvince: ProvinceType, defs.ScopeCountry: CountryType, defs.ScopeWorld: WorldType},
	}
	for i, mod := range mods {
		if i == 0 {
			n.base = mod.ID
		}
		n.sees[mod.ID], n.yields[mod.ID] = mod.Sees, mod.Yields
	}
	return n
}

// empty returns another directory for the same mods.
func (n *directory) empty() *directory {
	return &directory{n.base, n.sees, n.yields, map[string][]Entry{}, n.shapes}
}

// Add replaces any entry with the same kind, mod and name.
func (n *directory) Add(e Entry) {
	list := n.entries[e.Name]
	if i := slices.IndexFunc(list, func(old Entry) bool { return old.Kind == e.Kind && old.Mod == e.Mod }); i >= 0 {
		list[i] = e
		return
	}
	n.entries[e.Name] = append(list, e)
}

// Own yields the bare names that a mod defines, in no order.
func (n *directory) Own(mod string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name, list := range n.entries {
			if slices.ContainsFunc(list, func(e Entry) bool { return e.Mod == mod }) && !yield(name) {
				return
			}
		}
	}
}

// Resolve returns the numbered definition, of one of the given kinds, that name
// means to the mod from. A bare name means that mod's own, else the only one
// among the mods it sees, else the base's. If from is "", as on the command line,
// it means the only one among all mods. A name that its mod yields comes after any other.
func (n *directory) Resolve(from, name string, kinds ...defs.Kind) (Entry, error) {
	e, err := n.ResolveTemplate(from, name, kinds...)
	if err == nil && e.Number == 0 && !e.Broken {
		return Entry{}, fmt.Errorf("%s is abstract, so it can only be extended", e.ID())
	}
	return e, err
}

// ResolveTemplate is Resolve that also finds abstract definitions.
func (n *directory) ResolveTemplate(from, name string, kinds ...defs.Kind) (Entry, error) {
	found := n.find(from, name, kinds)
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		return Entry{}, &missing{n, from, name, kinds}
	}
	return Entry{}, fmt.Errorf("%q could mean %s; write the one you mean in full", name, orList(ids(found)))
}

// find returns the nearest definitions that name could mean.
func (n *directory) find(from, name string, kinds []defs.Kind) []Entry {
	mod, bare := split(name)
	var found []Entry
	nearest := unseen - 1
	for _, e := range n.entries[bare] {
		if !n.matches(e.Kind, kinds) || mod != "" && e.Mod != mod {
			continue
		}
		rank := 0
		if mod == "" {
			if rank = n.rank(from, e.Mod); rank != unseen && n.yielded(from, e) {
				rank = unseen - 1
			}
		}
		if rank < nearest {
			nearest, found = rank, found[:0]
		}
		if rank == nearest {
			found = append(found, e)
		}
	}
	return found
}

// declared reports whether a mod declared a kind.
func declared(kind defs.Kind) bool { return strings.Contains(string(kind), ":") }

func (n *directory) matches(kind defs.Kind, kinds []defs.Kind) bool {
	if slices.Contains(kinds, kind) {
		return true
	}
	return declared(kind) && (slices.Contains(kinds, AnyDeclared) || slices.Contains(kinds, AnyHeld) && (n.kinds[kind].held || n.kinds[kind].broken))
}

// unseen is the rank of a mod that is out of sight. The rank before it is for yielded names.
const unseen = 4

// yielded reports whether e gives way to other definitions of its name, as the mod from sees them.
func (n *directory) yielded(from string, e Entry) bool {
	return from != e.Mod && slices.Contains(n.yields[e.Mod], e.Name)
}

// rank says how near the mod from is to another's definitions.
func (n *directory) rank(from, mod string) int {
	switch {
	case from == "" || from == mod:
		return 0
	case mod == n.base:
		return 2
	case slices.Contains(n.sees[from], mod):
		return 1
	}
	return unseen
}

// visible yields the names of those kinds that from could write in place of name.
func (n *directory) visible(from, name string, kinds []defs.Kind) iter.Seq[string] {
	qualified := strings.Contains(name, ":")
	return func(yield func(string) bool) {
		for _, list := range n.entries {
			for _, e := range list {
				switch {
				case !n.matches(e.Kind, kinds):
				case qualified && !yield(e.ID()):
					return
				case !qualified && n.rank(from, e.Mod) != unseen && !yield(e.Name):
					return
				}
			}
		}
	}
}

// missing is a name that means nothing. The search for a suggestion waits until
// someone wants the message.
type missing struct {
	names      *directory
	from, name string
	kinds      []defs.Kind
}

func isMissing(err error) bool {
	var unknown *missing
	return errors.As(err, &unknown)
}

func (m *missing) Error() string {
	return fmt.Sprintf("no %s named %q%s", m.names.kindList(m.kinds), m.name, m.advice(nil))
}

// advice says what the writer may have meant, among definitions and others.
func (m *missing) advice(others []string) string {
	_, bare := split(m.name)
	if elsewhere := m.names.find("", bare, m.kinds); len(elsewhere) > 0 {
		advice := "; did you mean " + orList(ids(elsewhere)) + "?"
		if bare == ident.Fold(m.name) {
			advice += " Write it in full, or add its mod to requires"
		}
		return advice
	}
	if other := m.names.find(m.from, m.name, append(defs.Kinds(), AnyDeclared, defs.KindFunction, defs.KindEntity, KindList, KindInverse, KindEntityList)); len(other) > 0 {
		return fmt.Sprintf("; %s is %s", other[0].ID(), article(noun(string(other[0].Kind))))
	}
	return suggest.Hint(m.name, slices.Values(slices.AppendSeq(others, m.names.visible(m.from, m.name, m.kinds))))
}

func split(name string) (mod, bare string) {
	name = ident.Fold(name)
	if mod, bare, ok := strings.Cut(name, ":"); ok && mod != "" {
		return mod, bare
	}
	return "", name
}

func ids(entries []Entry) []string {
	list := make([]string, len(entries))
	for i, e := range entries {
		list[i] = e.ID()
	}
	return list
}

// mostKindsNamed is how many declared kinds a message lists.
const mostKindsNamed = 4

func (n *directory) kindList(kinds []defs.Kind) string {
	var words, more []string
	for _, kind := range kinds {
		if kind != AnyDeclared && kind != AnyHeld {
			words = append(words, noun(string(kind)))
		}
	}
	for kind := range n.kinds {
		if !slices.Contains(kinds, kind) && n.matches(kind, kinds) {
			more = append(more, noun(string(kind)))
		}
	}
	if slices.Sort(more); len(more) > mostKindsNamed || len(words)+len(more) == 0 {
		more = []string{"definition of a declared kind"}
	}
	return orList(append(words, more...))
}

func orList(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

func article(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}
