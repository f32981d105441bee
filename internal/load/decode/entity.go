package decode

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// maxStartingEntities bounds those of one kind that mods declare.
const maxStartingEntities = 4_000_000

// density is how many entities of a kind are expected.
type density struct{ country, province fixed.Num }

var densityFields = NewRecord("the expected number of an entity",
	Key("country", perHolder, func(d *density) *fixed.Num { return &d.country }),
	Key("province", perHolder, func(d *density) *fixed.Num { return &d.province }),
).Codec()

var entityFields = NewRecord("an entity",
	Key("list", Identifier, func(e *defs.Entity) *string { return &e.List }),
	judged(dependent("expected", densityFields.Shape, func(l *Load, v *tree.Value, e *defs.Entity) {
		d, _ := densityFields.Read(l, v)
		e.PerCountry, e.PerProvince = d.country, d.province
	}, func(l *Load, e *defs.Entity) JSONValue {
		return densityFields.show(l, density{e.PerCountry, e.PerProvince})
	}), densityFields),
	Key("names", ListOf(Phrase), func(e *defs.Entity) *[]string { return &e.Names }),
	prose("title", func(l *Load, _ *defs.Entity) string { return "entity." + l.Rule.id }),
	Key("owned_by_location", Flag, func(e *defs.Entity) *bool { return &e.OwnedByLocation }),
	Key("bonuses", bonuses, func(e *defs.Entity) *[]defs.Bonus { return &e.Bonuses }),
	Key("move", optional(under(moveFields.Codec(), func(r *Rule) { r.params, r.move = dialect.MoveParams(), true })), func(e *defs.Entity) **defs.Move { return &e.Move }),
).From(defs.Entity{PerCountry: fixed.One}).Checked(func(l *Load, _ *tree.Value, e *defs.Entity) {
	e.Scope, e.List = l.Rule.Scope, listOf(l, l.Rule.of)
})

var moveFields = NewRecord("a move",
	Key("days", anyAmount, func(m *defs.Move) **defs.Script { return &m.Days }).otherwise("1"),
	Key("when", condition, func(m *defs.Move) **defs.Script { return &m.When }),
).From(defs.Move{Days: constant(fixed.One)}).Checked(func(l *Load, v *tree.Value, m *defs.Move) {
	dependsOn(l, anyRoute, m.Days, v.Get("days"))
	dependsOn(l, anyRoute, m.When, v.Get("when"))
})

// settleEntity gives scripts the list of a kind of entity, and says whether it moves.
func settleEntity(l *Load, d *compose.Definition) {
	if d.Number == 0 {
		return
	}
	described := defs.Entity{List: claimList(l, d)}
	if d.Table.Get("move") != nil || d.Table.Incomplete {
		described.Move = &defs.Move{}
	}
	l.Names.DescribeEntity(d.Entry, described)
}

// StartFields is the field table of a starting entity.
var StartFields = NewRecord("a starting entity",
	Key("name", Text, func(e *defs.StartEntity) *string { return &e.Name }),
	Key("owner", countryID, func(e *defs.StartEntity) *string { return &e.Owner }),
	Key("location", holderID(func(l *Load) *Holders { return &l.Provinces }, true), func(e *defs.StartEntity) *string { return &e.Location }),
	Key("modifiers", startingModifiers, func(e *defs.StartEntity) *[]defs.ModifierID { return &e.Modifiers }),
	varsKey(func(e *defs.StartEntity) (*plainVars, *[]defs.StartValue) { return &e.Vars, &e.Values }),
	Key("has", startingHoldings, func(e *defs.StartEntity) *[]defs.Holding { return &e.Has }),
	consumed[defs.StartEntity]("if_mod", Identifier),
).Checked(func(l *Load, v *tree.Value, e *defs.StartEntity) {
	kind := l.Set.Entities.Get(defs.EntityID(l.Rule.Scope - defs.ScopeWorld))
	if strings.Trim(v.Key, "0123456789") == "" {
		l.Errorf(v.KeySpan, "the ID %q is all digits, as those of spawned ones are; put a letter in it", v.Key)
	}
	if kind.OwnedByLocation && e.Owner != "" {
		l.Errorf(v.Get("owner").KeySpan, "%s is owned by its location; give it a location and no owner", kind.ID)
	}
})

// addEntities merges one file's starting entities of a kind.
func addEntities(l *Load, section *tree.Value) {
	kept := &tree.Value{Items: slices.DeleteFunc(slices.Clone(section.Items), l.Skipped)}
	for _, table := range kept.Items {
		if table.Get("if_mod") != nil {
			table.Delete("if_mod") // each table has its own
		}
	}
	l.HoldersOf(defs.Kind(section.Key)).add(l, StartFields.Shape, kept)
}
