package balance

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
)

// Kind says what is measured of a subject.
type Kind string

// The kinds. The first three are sampled over time, and the others are counted.
const (
	KindWorld    Kind = "world"    // a figure of the whole map
	KindGood     Kind = "good"     // the stocks of all countries together
	KindEntity   Kind = "entity"   // how many of a kind exist
	KindBuilding Kind = "building" // levels added, by construction or by a script
	KindHeld     Kind = "held"     // the same, for the definitions of declared kinds
	KindSpawned  Kind = "spawned"  // entities of a kind made in play
	KindEvent    Kind = "event"    // firings
	KindOption   Kind = "option"   // times chosen; the ID is "mod:event.option"
	KindAction   Kind = "action"   // uses
	KindModifier Kind = "modifier" // times added or renewed
)

// wording is how the files speak of a kind.
type wording struct {
	// column goes before an ID in the CSV's header.
	column string
	// title heads its section of the report, and unit says what a number of it is.
	title, unit string
	// never heads the list of those that no game counted.
	never string
}

// CountedKinds are in the order of the report.
var CountedKinds = []Kind{KindBuilding, KindHeld, KindSpawned, KindEvent, KindOption, KindAction, KindModifier}

var wordings = map[Kind]wording{
	KindWorld:    {"world.", "The world", "at the end", ""},
	KindGood:     {"stock.", "Stocks", "stock at the end", ""},
	KindEntity:   {"count.", "Entities", "number at the end", ""},
	KindBuilding: {"built.", "Buildings", "levels built", "Never built"},
	KindHeld:     {"gained.", "Declared kinds", "levels gained", "Never gained"},
	KindSpawned:  {"spawned.", "Spawning", "times spawned", "Never spawned"},
	KindEvent:    {"fired.", "Events", "times fired", "Never fired"},
	KindOption:   {"chosen.", "Options", "times chosen", "Never chosen"},
	KindAction:   {"used.", "Actions", "times used", "Never used"},
	KindModifier: {"applied.", "Modifiers", "times applied", "Never applied"},
}

// Never returns a heading such as "Never built".
func (k Kind) Never() string { return wordings[k].never }

// Noun says what one subject of the kind is.
func (k Kind) Noun() string {
	switch k {
	case KindHeld:
		return "declared definition"
	case KindSpawned:
		return "entity kind"
	}
	return string(k)
}

// The values of [Subject.Only], by side.
var onlyOn = [...]string{withMod: "with", withoutMod: "without"}

// Subject is one thing that is measured.
type Subject struct {
	Kind Kind   `json:"kind"`
	ID   string `json:"id"`
	Name string `json:"name"`
	// Disabled is true if the first side that defines it disables it.
	Disabled bool `json:"disabled,omitempty"`
	// Only is "with" or "without" if just one of two sides defines it.
	Only string `json:"only,omitempty"`
}

func (s Subject) definedOn(side int) bool { return s.Only == "" || s.Only == onlyOn[side] }

// The figures of the whole map, as indexes of [Setup.Sampled].
const (
	development = iota
	countries
	largestCountry
	worldFigures
)

func sampledIn(set *defs.Set) []Subject {
	world := []Subject{
		development:    {Kind: KindWorld, ID: "development", Name: "Development"},
		countries:      {Kind: KindWorld, ID: "countries", Name: "Countries with land"},
		largestCountry: {Kind: KindWorld, ID: "largest_country", Name: "Largest country, in provinces"},
	}
	return slices.Concat(world, definedIn(set, KindGood), definedIn(set, KindEntity))
}

func countedIn(set *defs.Set) (subjects []Subject) {
	for _, kind := range CountedKinds {
		if kind == KindOption {
			subjects = append(subjects, optionsIn(set)...)
		} else {
			subjects = append(subjects, definedIn(set, kind)...)
		}
	}
	return subjects
}

func definedIn(set *defs.Set, kind Kind) (subjects []Subject) {
	for _, of := range kind.in(set) {
		for _, h := range set.Headers(of) {
			name := set.Text(string(of)+"."+h.ID, h.Name)
			subjects = append(subjects, Subject{Kind: kind, ID: h.ID, Name: name, Disabled: h.Disabled})
		}
	}
	return subjects
}

// in returns the kinds of definition whose subjects are of k.
func (k Kind) in(set *defs.Set) (kinds []defs.Kind) {
	if k == KindSpawned {
		k = KindEntity
	}
	if k != KindHeld {
		return []defs.Kind{defs.Kind(k)}
	}
	for _, kind := range set.Declared.All() {
		if kind.Held {
			kinds = append(kinds, defs.Kind(kind.ID))
		}
	}
	return kinds
}

func optionsIn(set *defs.Set) (subjects []Subject) {
	for _, event := range set.Events.All() {
		for _, option := range event.Options {
			id := event.ID + "." + option.ID
			name := set.Text("event."+event.ID, event.Name) + ": " + set.Text("option."+id, option.Name)
			subjects = append(subjects, Subject{Kind: KindOption, ID: id, Name: name, Disabled: event.Disabled})
		}
	}
	return subjects
}

type subjectKey struct {
	kind Kind
	id   string
}

func indexOf(subjects []Subject) map[subjectKey]int {
	index := make(map[subjectKey]int, len(subjects))
	for i, s := range subjects {
		index[subjectKey{s.Kind, s.ID}] = i
	}
	return index
}

// subjectsOf lists what list finds in the first set, and then what only a second has.
func subjectsOf(sets []*defs.Set, list func(*defs.Set) []Subject) []Subject {
	subjects := list(sets[withMod])
	if len(sets) == 1 {
		return subjects
	}
	for i := range subjects {
		subjects[i].Only = onlyOn[withMod]
	}
	index := indexOf(subjects)
	for _, s := range list(sets[withoutMod]) {
		if i, both := index[subjectKey{s.Kind, s.ID}]; both {
			subjects[i].Only = ""
		} else {
			s.Only = onlyOn[withoutMod]
			subjects = append(subjects, s)
		}
	}
	return subjects
}
