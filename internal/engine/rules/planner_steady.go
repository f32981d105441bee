package rules

import (
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// steadyClause reads only the date and the world's variables, so it is known when to try it again.
type steadyClause struct {
	holds Test
	// every says which pulses may change it, and dates on which other days it may.
	every [defs.OnYear + 1]bool
	dates []defs.Date
	vars  []defs.VarID
}

// steady plans a clause that is.
func (p *planner) steady(n *script.Node, want bool) (*index, bool) {
	var c steadyClause
	pinned := n.IsComparison() && n.Args[0].Op == script.OpHost && n.Args[0].Code == dialect.Today && n.Args[1].Op == script.OpConst
	key := &strings.Builder{}
	if !c.read(n, pinned, key) {
		return nil, false
	}
	if pinned {
		day := defs.Date(min(max(fixed.Num(n.Args[1].Value).Int(), 0), everybody))
		c.dates = []defs.Date{day, day + 1}
	}
	if !want {
		key.WriteString("not")
		n = &script.Node{Op: script.OpNot, Type: script.Bool, Args: []*script.Node{n}}
	}
	if p.clauses[key.String()] == nil {
		c.holds = p.rules.Compiler().Test(n)
		p.clauses[key.String()] = &index{indexKey: indexKey{form: steady}, clause: &c, size: 1}
	}
	return p.clauses[key.String()], true
}

// read notes what n depends on, and writes it out as a key. It returns false if n is not steady.
func (c *steadyClause) read(n *script.Node, pinned bool, key *strings.Builder) bool {
	switch {
	case n.Op != script.OpHost:
		if n.Op != script.OpConst && !isArithmetic(n) {
			return false
		}
		for _, arg := range n.Args {
			if !c.read(arg, pinned, key) {
				return false
			}
		}
	case n.Code == dialect.Year:
		c.every[defs.OnYear] = true
	case n.Code == dialect.Month:
		c.every[defs.OnMonth] = true
	case n.Code == dialect.Day || n.Code == dialect.Today:
		c.every[defs.OnDay] = c.every[defs.OnDay] || !pinned
	case n.Code == dialect.Var && n.Args[0].Type == dialect.WorldType && n.Args[0].Op == script.OpConst:
		c.vars = append(c.vars, defs.VarID(n.Value))
	default:
		return false
	}
	fmt.Fprint(key, n.Op, n.Code, n.Value, ";")
	return true
}
