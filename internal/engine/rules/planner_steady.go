package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// steadyClause reads only the date and the world's variables. It can change only when its
// gauge reaches or leaves its threshold.
type steadyClause struct {
	holds     Test
	gauge     *Gauge
	threshold fixed.Num
}

// Gauge is a value that steady clauses compare with constants. However many they are, a world
// works it out once when it may have changed.
type Gauge struct {
	Read Value
	// Thresholds is in order.
	Thresholds []Threshold
	// Number is its place in the network's Gauges.
	Number int
	// every says which pulses may change it, and vars which variables.
	every [defs.OnYear + 1]bool
	vars  []defs.VarID
}

// Threshold is the gate of a steady clause.
type Threshold struct {
	At   fixed.Num
	Gate GateID
}

// steady plans a clause that is, and returns nil for any other.
func (p *planner) steady(n *script.Node, want bool) *index {
	if !want {
		n = negated(n)
	}
	key := &strings.Builder{}
	if !new(Gauge).note(n, key) {
		return nil
	}
	if p.clauses[key.String()] == nil {
		measured, threshold := measure(n)
		gauge, gaugeKey := &Gauge{}, &strings.Builder{}
		if gauge.note(measured, gaugeKey); p.gauges[gaugeKey.String()] == nil {
			gauge.Read, p.gauges[gaugeKey.String()] = p.rules.Compiler().Value(measured), gauge
		}
		p.clauses[key.String()] = steadyIndex(p.rules.Compiler().Test(n), p.gauges[gaugeKey.String()], threshold)
	}
	return p.clauses[key.String()]
}

func steadyIndex(holds Test, gauge *Gauge, threshold fixed.Num) *index {
	return &index{indexKey: indexKey{form: steady}, clause: &steadyClause{holds, gauge, threshold}, size: 1}
}

// measure returns the gauge of a steady clause, and its threshold. Failing all else, the
// clause is its own gauge, which is 0 or 1.
func measure(n *script.Node) (*script.Node, fixed.Num) {
	if n.Op == script.OpNot {
		return measure(n.Args[0])
	}
	if !n.IsComparison() {
		return n, 0
	}
	a, b := n.Args[0], n.Args[1]
	if a.Op == script.OpConst || isDate(b) && !isDate(a) {
		a, b = b, a
	}
	if b.Op == script.OpConst {
		return a, fixed.Num(b.Value)
	}
	if !isDate(a) {
		return n, 0
	}
	// In "today > start + 30", the gauge is "today - start". Both the date and the offset are
	// small, so a sum that saturates is far from the threshold either way.
	const small = 1 << 45
	offset := int64(0)
	for ; b.Op == script.OpAdd && b.Args[1].Op == script.OpConst && script.Within(b.Args[1].Value, -small, small); b = b.Args[0] {
		offset += b.Args[1].Value
	}
	return &script.Node{Op: script.OpSub, Type: script.Number, Args: []*script.Node{a, b}}, fixed.Num(offset)
}

func isDate(n *script.Node) bool { return n.Op == script.OpHost && n.Code <= dialect.Today }

// note records what n depends on, and writes it out as a key. It returns false if n is not steady.
func (g *Gauge) note(n *script.Node, key *strings.Builder) bool {
	switch {
	case n.Op != script.OpHost:
		if n.Op != script.OpConst && !isArithmetic(n) || slices.ContainsFunc(n.Args, func(arg *script.Node) bool { return !g.note(arg, key) }) {
			return false
		}
	case n.Code == dialect.Year:
		g.every[defs.OnYear] = true
	case n.Code == dialect.Month:
		g.every[defs.OnMonth] = true
	case n.Code == dialect.Day || n.Code == dialect.Today:
		g.every[defs.OnDay] = true
	case n.Code == dialect.Var && n.Args[0].Type == dialect.WorldType && n.Args[0].Op == script.OpConst:
		g.vars = append(g.vars, defs.VarID(n.Value))
	default:
		return false
	}
	fmt.Fprint(key, n.Op, n.Code, n.Value, ";")
	return true
}

// isRestless reports whether a clause is steady, but may well change from one day to the next.
func isRestless(clause *script.Node) bool {
	var gauge Gauge
	if !gauge.note(clause, &strings.Builder{}) || !gauge.every[defs.OnDay] {
		return false
	}
	for n := range clause.All() {
		if n.Op == script.OpRem || n.Op == script.OpHost && n.Code == dialect.Day {
			return true
		}
	}
	return false
}

// Extremes are the least and the most that a variable has been for any holder, since the world was made or loaded.
type Extremes struct{ Least, Most fixed.Num }

// beyond plans "unrest > 90" as everybody once a variable has gone so far. It returns nil for any
// other clause. That depends on the past, so it is only for events, whose results it cannot change.
func (p *planner) beyond(n *script.Node, want bool) *index {
	if !p.forEvent || n.Op < script.OpLess || n.Op > script.OpGreaterEqual {
		return nil
	}
	op, read, x, swapped := n.Op, n.Args[0], n.Args[1], n.Args[0].Op == script.OpConst
	if swapped {
		read, x = x, read
	}
	if read.Op != script.OpHost || read.Code != dialect.Var || x.Op != script.OpConst {
		return nil
	}
	id, limit := defs.VarID(read.Value), fixed.Num(x.Value)
	passes := func(value fixed.Num) bool {
		if swapped {
			return script.Holds(op, limit, value) == want
		}
		return script.Holds(op, value, limit) == want
	}
	if passes(p.rules.Vars[id].Initial) || passes(0) && !isThere(read.Args[0]) {
		return nil
	}
	rising := (op >= script.OpGreater) != swapped == want
	key := fmt.Sprint("extreme", id, rising)
	if p.gauges[key] == nil {
		p.gauges[key] = &Gauge{vars: []defs.VarID{id}, Read: func(f *Frame) int64 {
			if rising {
				return int64(f.Host.Extremes[id].Most)
			}
			return int64(f.Host.Extremes[id].Least)
		}}
	}
	gauge := p.gauges[key]
	return steadyIndex(func(f *Frame) bool { return passes(fixed.Num(gauge.Read(f))) }, gauge, limit)
}
