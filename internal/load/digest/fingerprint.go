package digest

import (
	"reflect"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// withoutEffect has the fields that no checksum depends on. Any other counts, so one
// that is added later can only tell two sets apart needlessly.
var withoutEffect = map[reflect.Type][]string{
	reflect.TypeFor[defs.Header]():      {"Name"},
	reflect.TypeFor[defs.Building]():    {"Hint"},
	reflect.TypeFor[defs.Event]():       {"Hint"},
	reflect.TypeFor[defs.Action]():      {"Hint"},
	reflect.TypeFor[defs.Option]():      {"Name", "Hint"},
	reflect.TypeFor[defs.Entity]():      {"Names"},
	reflect.TypeFor[defs.StartEntity](): {"Name"},
	reflect.TypeFor[defs.Country]():     {"Name", "Color"},
	reflect.TypeFor[defs.Province]():    {"Name"},
	reflect.TypeFor[defs.Game]():        {"Capacity"},
}

// isWording reports whether a node's text is only for display.
func isWording(n *script.Node) bool {
	return n.Op == script.OpText || n.Op == script.OpHost && n.Code == dialect.SetName
}

// Fingerprint hashes the rules and the starting world in their order, without their texts.
func Fingerprint(set *defs.Set) string {
	d := New()
	d.rulesOnly = true
	addAll(d, set.Terrains)
	addAll(d, set.Goods)
	addAll(d, set.Stats)
	addAll(d, set.Vars)
	addAll(d, set.Buildings)
	addAll(d, set.Modifiers)
	addAll(d, set.Events)
	addAll(d, set.Actions)
	addAll(d, set.Declared)
	addAll(d, set.Fields)
	addAll(d, set.Functions)
	addAll(d, set.Entities)
	for _, kind := range set.Declared.All() {
		addAll(d, kind.Definitions)
	}
	d.World(&defs.Set{Game: set.Game, Generate: set.Generate, Countries: set.Countries, Provinces: set.Provinces})
	return d.Sum()
}

func addAll[ID ~uint16, T any](d *Digest, all defs.Registry[ID, T]) {
	d.number(int64(all.Len()))
	for _, item := range all.All() {
		d.value(reflect.ValueOf(item), false)
	}
}
