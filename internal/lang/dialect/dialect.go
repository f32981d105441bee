// Package dialect is the game's vocabulary for the script language: its types, its
// built-in names and functions, and which definition a name means to which mod.
// The loader and a running world both check scripts through it, so they agree.
package dialect

import (
	"iter"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Param is a parameter of a rule. The one at index i of a list has slot i.
type Param struct {
	Name string
	Type *script.Type
}

// The parameters that the engine gives. A definition of the same name hides them.
var (
	// LevelParam is that of a building or modifier.
	LevelParam = Param{"level", script.Number}
	// PreviousOwnerParam is that of an owner_changed event.
	PreviousOwnerParam = Param{"previous_owner", CountryType}
)

// Context says where a script stands.
type Context struct {
	Names *Names
	// Mod is the mod whose names it sees, or "" for all of them.
	Mod    string
	Scope  defs.Scope
	Params []Param
	// Province and Country say why an ID names nothing, or return nil.
	Province, Country func(id string) error
}

// Check checks source, as [script.Check] does.
func Check(source string, want *script.Type, ctx Context) (*script.Program, []script.Error) {
	return script.Check(source, want, &resolver{ctx, want == script.Statements})
}

// Uses yields the number of each definition that p, which may be nil, names in
// the given operation: each stat that it reads, say, or each event that it fires.
func Uses(p *script.Program, op Op) iter.Seq[uint16] {
	return func(yield func(uint16) bool) {
		if p == nil {
			return
		}
		for n := range p.Root().All() {
			if n.Op != script.OpHost || n.Code != op {
				continue
			}
			if len(n.Args) > 1 {
				if n = n.Args[1]; n.Op != script.OpConst {
					continue
				}
			}
			if !yield(uint16(n.Value)) {
				return
			}
		}
	}
}
