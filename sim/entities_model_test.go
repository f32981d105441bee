package sim_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

// TestMain seeds rapid, unless the command line does.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// Ants and grubs are the game's. Moths, and the vars that are optional, are a mod's.
var (
	modelKinds     = []string{"ant", "grub", "moth"}
	modelCountries = []string{"", "red", "blue"}
	modelProvinces = []string{"", "p0", "p1", "p2"}
	modelVars      = []modelVar{
		{name: "size", scope: "ant"},
		{name: "friend", scope: "ant", typ: "ant"},
		{name: "host", scope: "ant", typ: "ant", needed: true},
		{name: "mate", scope: "ant", typ: "ant", dense: true},
		{name: "cell", scope: "grub", typ: "ant", needed: true, dense: true},
		{name: "lure", scope: "ant", typ: "moth", optional: true, dense: true},
		{name: "ward", scope: "ant", typ: "grub", needed: true},
		{name: "nurse", scope: "grub", typ: "ant", needed: true},
		{name: "grudge", scope: "ant", key: "ant"},
		{name: "between", scope: "grub", key: "ant", typ: "ant"},
		{name: "rival", scope: "ant", typ: "ant", needed: true, optional: true},
		{name: "pet", scope: "ant", typ: "moth", needed: true, optional: true},
		{name: "lamp", scope: "moth", typ: "ant", needed: true, optional: true},
		{name: "fear", scope: "moth", key: "ant", optional: true},
		{name: "gift", scope: "ant", key: "moth", typ: "grub", optional: true},
	}
)

// modelVar holds a number unless it has a type.
type modelVar struct {
	name, scope, key, typ   string
	needed, optional, dense bool
}

func modelSets(t *testing.T) (whole, without *defs.Set) {
	files := map[bool]string{true: "entity.moth = { owned_by_location = true }\n", false: `
		entity = { ant = {}, grub = { owned_by_location = true } }
		country = { red = {}, blue = {} }
		province = { p0 = { owner = "red" }, p1 = { owner = "blue" }, p2 = {} }
	`}
	for _, v := range modelVars {
		text := fmt.Sprintf("[var.%s]\nscope = %q\ntype = %q\n", v.name, v.scope, cmp.Or(v.typ, "number"))
		if v.key != "" {
			text += fmt.Sprintf("key = %q\n", v.key)
		}
		if v.key+v.typ != "" {
			text += fmt.Sprintf("inverse = '%s_of'\n", v.name)
		}
		if v.needed {
			text += "needed = true\n"
		}
		if v.dense {
			text += "dense = true\n"
		}
		files[v.optional] += text
	}
	base := testgames.Mod("nest", files[false])
	return load(t, base, testgames.Mod("dusk", files[true])), load(t, base)
}

// entry is a var of an entity. Entities go by names such as "ant/3", and none by "".
type entry struct {
	modelVar
	holder, at string
}

// model is what a world of entities should hold, in plain maps, beside that world.
type model struct {
	w             *sim.World
	whole, lesser *defs.Set
	// living is in the order made, the dormant included.
	living            []string
	made              map[string]int
	owners, locations map[string]string
	values            map[entry]string
	// doomed lost what they need while that var was dormant.
	doomed []string
	// handles has every handle that this world has given out.
	handles map[sim.Entity]string
	seen    map[string]int
}

func kindOf(name string) string { return strings.Split(name, "/")[0] }

// spell writes a holder as a script does. Of names without a kind, those of provinces start with p.
func spell(name string) string {
	kind, id, entity := strings.Cut(name, "/")
	switch {
	case name == "":
		return "none"
	case entity:
		return fmt.Sprintf("%s(%q)", kind, id)
	case name[0] == 'p':
		return fmt.Sprintf("province(%q)", name)
	}
	return fmt.Sprintf("country(%q)", name)
}

func (m *model) away() bool { return m.w.Set() == m.lesser }

func (m *model) kinds() []string { return modelKinds[:m.w.Set().Entities.Len()] }

func (m *model) vars() []modelVar {
	return keep(modelVars, func(v modelVar) bool { return !v.optional || !m.away() })
}

func keep[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(x T) bool { return !wanted(x) })
}

func (m *model) all(kind string) []string {
	return keep(m.living, func(name string) bool { return kindOf(name) == kind })
}

func (m *model) owner(name string) string {
	if kind := kindOf(name); kind == "grub" || kind == "moth" {
		name = m.locations[name]
	}
	return m.owners[name]
}

func draw[T any](t *rapid.T, from []T) T {
	if len(from) == 0 {
		t.Skip("there is none")
	}
	return rapid.SampledFrom(from).Draw(t, "")
}

func (m *model) exec(t *rapid.T, format string, names ...string) {
	var pairs []string
	for i, name := range names {
		pairs = append(pairs, fmt.Sprint("$", i+1), spell(name))
	}
	statements := strings.NewReplacer(pairs...).Replace(format)
	t.Log(statements)
	require.NoError(t, m.w.Exec(statements, sim.ScriptOptions{}))
}

func (m *model) born(kind, parent string) {
	m.made[kind]++
	name := fmt.Sprint(kind, "/", m.made[kind])
	m.living, m.owners[name], m.locations[name] = append(m.living, name), m.owner(parent), m.locations[parent]
}

func (m *model) kill(name string) {
	if !slices.Contains(m.living, name) {
		return
	}
	m.living = keep(m.living, func(other string) bool { return other != name })
	var needy []string
	for x, value := range m.values {
		if x.holder == name || x.at == name || value == name {
			delete(m.values, x)
		}
		if value == name && x.needed && x.optional && m.away() {
			m.doomed = append(m.doomed, x.holder)
		} else if value == name && x.needed {
			needy = append(needy, x.holder)
		}
	}
	for _, holder := range needy {
		m.seen["a needed target died"]++
		m.kill(holder)
	}
}

func (m *model) set(t *rapid.T, x entry, value string) {
	target, source := "$1."+x.name, "$3"
	if x.key != "" {
		target += "[$2]"
	}
	if x.typ == "" {
		source = cmp.Or(value, "0")
	}
	if m.exec(t, target+" = "+source, x.holder, x.at, value); value == "" {
		delete(m.values, x)
	} else {
		m.values[x] = value
	}
}

func (m *model) spawn(t *rapid.T) {
	kind, parent := draw(t, m.kinds()), draw(t, slices.Concat(modelProvinces[1:], modelCountries[1:], m.all("ant")))
	m.exec(t, "$1.spawn("+kind+")", parent)
	m.born(kind, parent)
}

func (m *model) destroy(t *rapid.T) {
	name := draw(t, m.all(draw(t, m.kinds())))
	m.exec(t, "$1.destroy()", name)
	m.kill(name)
}

func (m *model) write(t *rapid.T) {
	v, values := draw(t, m.vars()), []string{"1", "2"}
	x := entry{modelVar: v, holder: draw(t, m.all(v.scope))}
	if v.key != "" {
		x.at = draw(t, m.all(v.key))
	}
	if v.typ != "" {
		values = m.all(v.typ)
	}
	m.set(t, x, draw(t, append(values, "")))
}

// encircle makes some ants need each other in a ring, which may be of one.
func (m *model) encircle(t *rapid.T) {
	ants := m.all("ant")
	v := draw(t, keep(m.vars(), func(v modelVar) bool { return v.needed && v.scope == "ant" && v.typ == "ant" }))
	ring := ants[slices.Index(ants, draw(t, ants)):]
	for i, ant := range ring {
		m.set(t, entry{modelVar: v, holder: ant}, ring[(i+1)%len(ring)])
	}
}

// converge points all that an entity has, keys and values, at one ant.
func (m *model) converge(t *rapid.T) {
	holder, victim := draw(t, m.all(draw(t, m.kinds()))), draw(t, m.all("ant"))
	for _, v := range m.vars() {
		if x := (entry{modelVar: v, holder: holder}); v.scope == kindOf(holder) && v.typ == "ant" {
			if v.key != "" {
				x.at = victim
			}
			m.set(t, x, victim)
		}
	}
}

// cull destroys and spawns inside a loop over the ants, which must skip both the dead and the new.
func (m *model) cull(t *rapid.T) {
	of := draw(t, []string{"p0", "p1", "red", "blue"})
	listed := keep(m.all("ant"), func(ant string) bool { return m.locations[ant] == of || m.owners[ant] == of })
	list := "$1.ants"
	if rapid.Bool().Draw(t, "all") {
		list, listed = "world.ants", m.all("ant")
	}
	m.exec(t, "for x in "+list+" { x.friend.destroy(); if x.size > 0 { x.destroy() }; $1.spawn(ant) }", of)
	for _, ant := range listed {
		if !slices.Contains(m.living, ant) {
			m.seen["a loop skipped the dead"]++
			continue
		}
		if m.kill(m.values[entry{modelVars[1], ant, ""}]); m.values[entry{modelVars[0], ant, ""}] != "" {
			m.kill(ant)
		}
		m.born("ant", of)
	}
	if len(m.living) > 12 {
		m.exec(t, "for x in world.ants { x.destroy() }")
		for _, ant := range m.all("ant") {
			m.kill(ant)
		}
	}
}

// haunt uses a reference to a dead ant, whose slot the next one takes.
func (m *model) haunt(t *rapid.T) {
	ant := draw(t, m.all("ant"))
	m.exec(t, `let old = $1; old.destroy(); let new = $2.spawn(ant)
		old.size = 9; old.friend = new; new.host = old; new.grudge[old] = 9; old.set_location($3); old.spawn(ant); old.destroy()
		if old == new or old != none or old.location != none { new.size = 9 }`, ant, "p0", "p1")
	m.kill(ant)
	m.born("ant", "p0")
}

func (m *model) handOver(t *rapid.T) {
	name, to := draw(t, slices.Concat(modelProvinces[1:], m.all("ant"), m.all("grub"))), draw(t, modelCountries)
	m.exec(t, "$1.set_owner($2)", name, to)
	m.owners[name] = to
}

func (m *model) relocate(t *rapid.T) {
	name, to := draw(t, m.all(draw(t, m.kinds()))), draw(t, modelProvinces)
	m.exec(t, "$1.set_location($2)", name, to)
	m.locations[name] = to
}

// reload saves, and loads with the mod or without.
func (m *model) reload(t *rapid.T) {
	var file bytes.Buffer
	require.NoError(t, saves.Write(&file, m.w))
	w, _, err := saves.Read(&file, draw(t, []*defs.Set{m.whole, m.lesser}), sim.Options{})
	require.NoError(t, err)
	if w.Set() == m.w.Set() {
		require.Equal(t, m.w.Checksum(), w.Checksum())
	}
	if m.w, m.handles = w, map[sim.Entity]string{}; !m.away() {
		for _, name := range m.doomed {
			m.seen["a needed target died while dormant"]++
			m.kill(name)
		}
		m.doomed = nil
	}
}

func (m *model) name(x sim.Entity) string {
	_, name, _ := strings.Cut(m.w.EntityID(x), ":")
	return name
}

func names[T any](list []T, name func(T) string) string {
	var text strings.Builder
	for _, x := range list {
		text.WriteString(name(x) + " ")
	}
	return text.String()
}

func (m *model) checkList(t *rapid.T, kind, of string, got []sim.Entity, belongs func(name string) bool) {
	if want, got := names(keep(m.all(kind), belongs), func(s string) string { return s }), names(got, m.name); want != got {
		t.Fatalf("the list of %s should be %q, but is %q", of, want, got)
	}
}

func (m *model) check(t *rapid.T) {
	w, holders := m.w, map[string]sim.Holder{}
	for _, kind := range m.kinds() {
		id, _ := w.Set().Entities.Lookup(qualified(kind, kind == "moth"))
		all := w.AppendEntities(nil, id, sim.Holder{})
		m.checkList(t, kind, "the world", all, func(string) bool { return true })
		for _, x := range all {
			name, now := m.name(x), w.Entity(x)
			require.Equal(t, [2]string{m.owner(name), m.locations[name]}, [2]string{w.Country(now.Owner).ID, w.Province(now.Location).ID}, name)
			require.Equal(t, name, cmp.Or(m.handles[x], name), "two have had one handle")
			m.handles[x], holders[name] = name, sim.Holder{Entity: x}
		}
		for _, c := range modelCountries[1:] {
			country, _ := w.FindCountry(c)
			m.checkList(t, kind, c, w.AppendEntities(nil, id, sim.Holder{Country: country}), func(x string) bool { return m.owner(x) == c })
		}
		for _, p := range modelProvinces[1:] {
			province, _ := w.FindProvince(p)
			m.checkList(t, kind, p, w.AppendEntities(nil, id, sim.Holder{Province: province}), func(x string) bool { return m.locations[x] == p })
		}
	}
	for x, name := range m.handles {
		if _, alive := holders[name]; !alive {
			_, err := w.FindEntity(name)
			require.True(t, err != nil && !w.Exists(x) && w.Entity(x) == sim.EntityState{} && w.Var(sim.Holder{Entity: x}, 1) == 0, name)
		}
	}
	for _, v := range m.vars() {
		m.checkVar(t, v, holders)
	}
}

func qualified(name string, optional bool) string {
	if optional {
		return "dusk:" + name
	}
	return "nest:" + name
}

func (m *model) checkVar(t *rapid.T, v modelVar, holders map[string]sim.Holder) {
	id, _ := m.w.Set().Vars.Lookup(qualified(v.name, v.optional))
	for _, holder := range m.all(v.scope) {
		keys, listed := []sim.Datum{{}}, []sim.Entity(nil)
		if v.key != "" {
			keys = m.w.AppendKeys(nil, holders[holder], id)
			for _, key := range keys {
				listed = append(listed, key.Holder().Entity)
			}
			m.checkList(t, v.key, holder+"."+v.name, listed, func(key string) bool { return m.values[entry{v, holder, key}] != "" })
		}
		for _, key := range keys {
			value, x := m.w.Value(holders[holder], id, key), entry{v, holder, m.name(key.Holder().Entity)}
			require.Equal(t, cmp.Or(m.values[x], "0"), cmp.Or(m.name(value.Holder().Entity), value.Number().String()), x)
		}
	}
	for _, target := range m.all(cmp.Or(v.key, v.typ)) {
		var listed []sim.Entity
		for _, h := range m.w.AppendInverse(nil, holders[target], id) {
			listed = append(listed, h.Entity)
		}
		m.checkList(t, v.scope, target+"."+v.name+"_of", listed, func(holder string) bool {
			return m.values[entry{v, holder, target}] != "" || m.values[entry{v, holder, ""}] == target
		})
	}
}

func TestEntitiesAgreeWithPlainMaps(t *testing.T) {
	whole, lesser := modelSets(t)
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		w, err := sim.New(whole, sim.Options{})
		require.NoError(t, err)
		m := &model{
			w: w, whole: whole, lesser: lesser, made: map[string]int{}, values: map[entry]string{}, handles: map[sim.Entity]string{}, seen: seen,
			owners:    map[string]string{"p0": "red", "p1": "blue", "red": "red", "blue": "blue"},
			locations: map[string]string{"p0": "p0", "p1": "p1", "p2": "p2"},
		}
		for range 8 {
			m.spawn(t)
		}
		t.Repeat(map[string]func(*rapid.T){
			"": m.check, "spawn": m.spawn, "spawn more": m.spawn, "destroy": m.destroy, "write": m.write, "write more": m.write,
			"encircle": m.encircle, "converge": m.converge, "cull": m.cull, "haunt": m.haunt,
			"hand over": m.handOver, "relocate": m.relocate, "reload": m.reload,
		})
	})
	require.Len(t, seen, 3, "only these came up: %q", slices.Sorted(maps.Keys(seen)))
}
