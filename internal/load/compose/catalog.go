// Package compose gathers the tables that mods write for each definition, and brings
// them to their final state by extends and patches. It goes by shapes, and decodes nothing.
package compose

import (
	"iter"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Kind is one kind of definition in a load.
type Kind struct {
	Name  defs.Kind
	Shape *shape.Shape
	// Space is shared by the kinds whose definitions may not have the same name.
	Space defs.Kind
	// Limit is the most definitions that it may have.
	Limit int
	// Definitions are in the order of their numbers. Templates are the abstract ones.
	Definitions, Templates []*Definition
	// Unused holds the values of edits that changed nothing.
	Unused   []Spare
	composed bool
	// tagged indexes the numbered definitions so far by their tags.
	tagged map[string]map[*Definition]bool
}

// Catalog holds every definition of a load, as tables.
type Catalog struct {
	*diag.Report
	Names *dialect.Names
	// Kinds is the table of kinds.
	Kinds []*Kind
	// World holds the tables of each file that are for no kind, such as [game].
	World []*tree.Value
	// Position is each mod's place in the load order.
	Position map[string]int
	// Clashed holds the names reported for having two kinds.
	Clashed map[string]bool
	// Sweeping holds the operands of patches by tag.
	Sweeping map[tree.Span]bool

	mods     []defs.Mod
	byName   map[defs.Kind]*Kind
	declared map[namespaced]*Definition
	// sections are the top tables not yet declared.
	sections []*tree.Value
	// declaring are the kinds whose definitions make new top tables, and tableNames their bare names.
	declaring  []defs.Kind
	tableNames map[string]bool
	// own and patches hold what each mod wrote, in order.
	own     map[string][]*Definition
	patches map[string][]*tree.Value
	// skipped holds the tables that an if_mod has left out.
	skipped []*tree.Value
	// orphans is set when a definition lacks what it should have inherited.
	orphans bool
	writes  int
}

// New returns a catalog with no kinds.
func New(report *diag.Report) *Catalog {
	return &Catalog{
		Report: report, Position: map[string]int{}, Clashed: map[string]bool{}, Sweeping: map[tree.Span]bool{},
		byName: map[defs.Kind]*Kind{}, declared: map[namespaced]*Definition{},
		tableNames: map[string]bool{},
		own:        map[string][]*Definition{}, patches: map[string][]*tree.Value{},
	}
}

// SetMods gives the mods in load order. It comes before any name is declared.
func (c *Catalog) SetMods(mods []defs.Mod) {
	c.mods, c.Names = mods, dialect.NewNames(mods)
	for i, m := range mods {
		c.Position[m.ID] = i
	}
}

// AddKind adds an entry to the table of kinds.
func (c *Catalog) AddKind(k *Kind) {
	k.tagged = map[string]map[*Definition]bool{}
	c.Kinds, c.byName[k.Name] = append(c.Kinds, k), k
}

// Kind returns the entry for a kind, or nil.
func (c *Catalog) Kind(name defs.Kind) *Kind { return c.byName[name] }

// All yields the definitions and templates, mod by mod.
func (c *Catalog) All() iter.Seq[*Definition] {
	return func(yield func(*Definition) bool) {
		for _, m := range c.mods {
			for _, d := range c.own[m.ID] {
				if !yield(d) {
					return
				}
			}
		}
	}
}
