// Package decode turns the composed tables of a load into a [defs.Set].
//
// A codec reads one sort of value, and a record is a table of keys and their codecs.
// Each also has a shape, by which patches and schemas know it.
package decode

import (
	"cmp"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/digest"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Load is the state of one load.
type Load struct {
	*compose.Catalog
	Set                  *defs.Set
	Countries, Provinces Holders
	// Rule describes the definition or holder being decoded.
	Rule Rule

	kinds          map[defs.Kind]kind
	game, generate *tree.Value
	// types has those of each var and field.
	types map[*compose.Definition]valueType
	// params has those of each rule whose list of them has been read.
	params map[*compose.Definition]paramList
	// reads has what stats and prices depend on, and replaces what each building takes the place of.
	reads, replaces graph
	// described has each description as it is written, by its key.
	described map[string]string
	// pairs has the starting values of symmetric vars.
	pairs map[pair]entry
	// entities has the starting ones of each kind.
	entities []*Holders
	// adopted has the ID that is renamed from each old one.
	adopted map[formerName]string
	// blamed holds the operands reported for a result out of range, and the calls of has_tag warned of.
	blamed map[tree.Span]bool
	// heldTags has, by scope, the tags that has_tag can find. It is nil if a fault may hide one.
	heldTags map[defs.Scope]map[string]bool
}

// New returns a load with the built-in kinds and no mods.
func New() *Load {
	l := &Load{
		Catalog: compose.New(diag.New()), Set: &defs.Set{},
		types: map[*compose.Definition]valueType{}, params: map[*compose.Definition]paramList{},
		reads: graph{}, replaces: graph{}, described: map[string]string{}, pairs: map[pair]entry{},
		kinds: map[defs.Kind]kind{}, adopted: map[formerName]string{}, blamed: map[tree.Span]bool{},
	}
	for _, k := range builtinKinds {
		l.addKind(k)
	}
	return l
}

func (l *Load) addKind(k kind) {
	l.kinds[k.name] = k
	l.AddKind(&compose.Kind{Name: k.name, Shape: k.shape, Space: k.space, Limit: cmp.Or(k.limit, defs.MaxPerKind)})
}

// Decode fills in the set from the top tables of the content files, which are in load order.
func (l *Load) Decode(roots []*tree.Value) {
	l.SetMods(l.Set.Mods)
	for _, root := range roots {
		l.Gather(root)
	}
	// Kinds and entities say which tables there are, and fields what those may hold.
	l.DeclareFirst(defs.KindKind)
	l.DeclareFirst(defs.KindEntity)
	for _, d := range l.Kind(defs.KindKind).Definitions {
		l.addKind(declaredKind(l, d))
	}
	l.Declare()
	l.Compose(defs.KindField)
	l.settle(func(d *compose.Definition) bool { return d.Kind == defs.KindField })
	l.Compose()
	l.settle(func(d *compose.Definition) bool { return d.Kind != defs.KindField })
	l.heldTags = collectHeldTags(l)
	mergeWorld(l)
	settleCalls(l)
	for _, k := range l.Kinds {
		l.kinds[k.Name].decode(l)
	}
	checkCircles(l)
	decodeWorld(l)
	checkExpected(l)
}

// settle reads ahead what others need to know of some definitions: scopes, types and the like.
func (l *Load) settle(due func(*compose.Definition) bool) {
	for d := range l.All() {
		if k := l.kinds[d.Kind]; due(d) {
			settleScope(l, k, d)
			if l.Names.Add(d.Entry); k.settle != nil {
				k.settle(l, d)
			}
		}
	}
}

// Hash digests what a load with no errors has decoded.
func (l *Load) Hash() string {
	d := digest.New()
	for _, k := range l.Kinds {
		l.kinds[k.Name].digest(d, l.Set)
	}
	// Settings that an earlier release lacked count for nothing at their defaults.
	set := *l.Set
	set.Game.Capacity.Countries -= capacityFields.defaults.Countries
	set.Game.Capacity.RouteSteps -= capacityFields.defaults.RouteSteps
	d.World(&set)
	return d.Sum()
}
