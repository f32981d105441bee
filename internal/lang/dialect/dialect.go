// Package dialect is the game's vocabulary for the script language: its types, its
// built-in names and functions, and which definition a name means to which mod.
// The loader and a running world both check scripts through it, so they agree.
package dialect

import (
	"iter"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Context says where a script stands.
type Context struct {
	Names *Names
	// Mod is the mod whose names it sees, or "" for all of them.
	Mod    string
	Scope  defs.Scope
	Params []Param
	// Definition is the one whose script this is, if any.
	Definition Entry
	// Move is set for the scripts of a move table, whose Params are [MoveParams].
	Move bool
	// After is the do of the function whose value this is, or nil.
	After *script.Program
	// Province and Country say why an ID names nothing, or return nil.
	Province, Country func(id string) error
}

func (ctx Context) env() script.Env {
	env := script.Env{Resolver: &resolver{ctx}, After: ctx.After}
	for _, p := range ctx.Params {
		if p.given {
			p.Name = ""
		}
		env.Params = append(env.Params, script.Param{Name: p.Name, Type: p.Type})
	}
	return env
}

// Check checks source, as [script.Check] does.
func Check(source string, want *script.Type, ctx Context) (*script.Program, []script.Error) {
	program, faults := script.Check(source, want, ctx.env())
	ctx.Names.count(program)
	return program, faults
}

// CheckText checks a description, as [script.CheckText] does. The result is nil only after a fault.
func CheckText(source string, ctx Context) (defs.Text, []script.Error) {
	parts, faults := script.CheckText(source, ctx.env())
	if faults != nil {
		return nil, faults
	}
	text := make(defs.Text, len(parts))
	for i, part := range parts {
		text[i] = defs.TextPart{Literal: part.Literal, Value: (*defs.Script)(part.Value)}
		ctx.Names.count(part.Value)
	}
	return text, nil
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
			if n.Value == 0 && len(n.Args) > 1 && n.Args[1].Op == script.OpConst {
				n = n.Args[1]
			}
			if n.Value != 0 && !yield(uint16(n.Value)) {
				return
			}
		}
	}
}
