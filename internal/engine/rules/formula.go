package rules

import (
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// A formula is the script of a flow with its first few numbers left open. The amounts of many
// types are "3 * calm" and "5 * calm", and so share a formula, and a batch.

// OpenNumbers is how many numbers a formula may leave open.
const OpenNumbers = 2

// The registers of a formula's inputs. Its open numbers follow.
const (
	FormulaHolder = iota
	FormulaLevel
	FormulaNumbers
)

// firstOpenSlot is the parameter of the first open number. A flow has no parameter but its level.
const firstOpenSlot = 1

// scripted is a flow that has a script.
type scripted struct {
	flow  int
	scope defs.Scope
	root  *script.Node
}

// shapeOf writes all that a tree means. Outside loops, whose plans rely on them, it leaves the first
// numbers that are no divisors out, and appends their nodes to open.
func shapeOf(out *strings.Builder, n *script.Node, opens bool, open []*script.Node) []*script.Node {
	if n.Op == script.OpConst && n.Type == script.Number && opens && len(open) < OpenNumbers {
		out.WriteString("_")
		return append(open, n)
	}
	fmt.Fprintf(out, "%d %d %d %q %q(", n.Op, n.Code, n.Value, n.Text, n.Type.ID)
	for i, arg := range n.Args {
		open = shapeOf(out, arg, opens && !n.Op.IsLoop() && (n.Op != script.OpDiv || i == 0 || arg.Op != script.OpConst), open)
	}
	out.WriteString(")")
	return open
}

// replaced returns a copy of a tree with some nodes put in place of others.
func replaced(n *script.Node, by map[*script.Node]*script.Node) *script.Node {
	if other := by[n]; other != nil {
		return other
	}
	copied := *n
	copied.Args = make([]*script.Node, len(n.Args))
	for i, arg := range n.Args {
		copied.Args[i] = replaced(arg, by)
	}
	return &copied
}

// compileFormulas gives each flow with a script its formula. A number in which all its flows agree stays a constant.
func (c *compiler) compileFormulas() {
	type formula struct {
		root   *script.Node
		open   []*script.Node
		varies [OpenNumbers]bool
	}
	formulas, numberOf := []formula{{}}, map[string]int32{}
	for _, s := range c.scriptedFlows {
		var shape strings.Builder
		fmt.Fprint(&shape, s.scope, " ")
		open := shapeOf(&shape, s.root, true, nil)
		if numberOf[shape.String()] == 0 {
			tree := replaced(s.root, nil) // in which no node stands in two places
			numberOf[shape.String()] = int32(len(formulas))
			formulas = append(formulas, formula{root: tree, open: shapeOf(&strings.Builder{}, tree, true, nil)})
		}
		fl := &c.Flows[s.flow]
		fl.Formula = numberOf[shape.String()]
		for i, n := range open {
			x := &formulas[fl.Formula]
			fl.Numbers[i], x.varies[i] = fixed.Num(n.Value), x.varies[i] || n.Value != x.open[i].Value
		}
	}
	c.Formulas = make([]*Batched, len(formulas))
	for number, x := range formulas[1:] {
		inputs, by := []script.Leaf{ofThis, {Op: script.OpParam}}, map[*script.Node]*script.Node{}
		for i := range OpenNumbers {
			inputs = append(inputs, script.Leaf{Op: script.OpParam, Slot: uint8(firstOpenSlot + i)})
			if x.varies[i] {
				by[x.open[i]] = &script.Node{Op: script.OpParam, Type: script.Number, Value: int64(firstOpenSlot + i)}
			}
		}
		c.Formulas[number+1] = c.Compiler().Batch(replaced(x.root, by), inputs...)
	}
	for i := range c.Kinds {
		c.packScripted(&c.Kinds[i])
	}
}

func (c *compiler) packScripted(k *Kind) {
	for id, r := range k.Recipes {
		if r.Work == state.Scripted && r.start < r.end {
			k.Scripted = append(k.Scripted, make([]ScriptedRecipe, id-len(k.Scripted))...)
			k.Scripted = append(k.Scripted, ScriptedRecipe{c.Flows[r.start].FlowTerm, r.start, uint16(r.outputs - r.start), uint16(r.end - r.outputs)})
		}
	}
}
