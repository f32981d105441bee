package wording

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// maxFact is the most bytes of a condition that are worth a player's reading.
const maxFact = 240

// fact is a condition in words. The zero fact is one that cannot be told.
type fact struct {
	// holds states it, as in "it has Writing", and must demands it.
	holds, must string
	// which is holds as it follows a noun for "it", as in "that has Writing".
	which string
	// need is what the implied holder is to have, if that is all there is to it. Its unit, such
	// as " terrain", comes once after several.
	need, unit string
	// holder is who is to have that.
	holder party
	// now says how things stand instead, and may be "".
	now string
	Parts
}

func (f fact) told() bool { return f.holds != "" && len(f.holds) <= maxFact }

func having(p party, what string, want bool) fact {
	has, must := " has ", "must have "
	switch {
	case p.you && want:
		has = " have "
	case p.you:
		has, must = " do not have ", "must not have "
	case !want:
		has, must = " does not have ", "must not have "
	}
	f := fact{holds: p.name + has + what, must: p.name + " " + must + what, holder: p}
	if p.implied && want {
		f.need, f.must = what, "needs "+what
	} else if p.implied {
		f.must = must + what
	}
	return f
}

func being(subject, what string, want bool) fact {
	is := " is "
	if subject == "you" {
		is = " are "
	}
	if !want {
		return fact{holds: subject + is + "not " + what, must: subject + " must not be " + what}
	}
	return fact{holds: subject + is + what, must: subject + " must be " + what}
}

// fact tells that a condition is true, or if want is not, that it is false.
func (t *teller) fact(n *script.Node, want bool) fact {
	f := t.stated(n, want)
	if f.which == "" {
		f.which = relative(f.holds)
	}
	return f
}

func relative(holds string) string {
	if rest, ok := strings.CutPrefix(holds, "it "); ok {
		return "that " + rest
	}
	if rest, ok := strings.CutPrefix(holds, "its "); ok {
		return "whose " + rest
	}
	return "where " + holds
}

func (t *teller) stated(n *script.Node, want bool) fact {
	switch {
	case t.spent():
	case n.Op == script.OpNot:
		return t.fact(n.Args[0], !want)
	case n.Op == script.OpAnd || n.Op == script.OpOr:
		return t.joined(n, want)
	case n.Op == script.OpLet:
		defer t.aside()()
		t.locals[n.Value] = t.binding(n.Args[0])
		return t.fact(n.Args[1], want)
	case n.Op == script.OpAny || n.Op == script.OpAll:
		// That all pass is that none fails.
		some := n.Op == script.OpAny
		if which, ok := t.which(n, some); ok {
			list := t.list(n.Args[0])
			return having(list.of, article(list.one)+which, want == some)
		}
	case n.IsComparison() && n.Args[0].Type == script.Number:
		return t.compared(n, want)
	case n.IsComparison():
		return t.matched(n, want == (n.Op == script.OpEqual))
	case n.Op == script.OpParam:
		return being("the "+spaced(n.Text), "chosen", want)
	case n.Op == script.OpHost:
		return t.tested(n, want)
	}
	return fact{}
}

// binding returns what a variable that is given n then holds.
func (t *teller) binding(n *script.Node) binding {
	if b, ok := t.bound(n); ok && (b.focus != 0 || b.fresh != 0) {
		return b
	}
	raw, known := t.value(n)
	return binding{known: known, raw: raw, label: t.noun(n).name}
}

// which tells of the items of a loop whose body is want, as in " with Castle".
func (t *teller) which(loop *script.Node, want bool) (string, bool) {
	if body := loop.Args[1]; body.Op == script.OpConst {
		return "", want == (body.Value != 0)
	}
	one := t.list(loop.Args[0]).one
	defer t.aside()()
	t.locals[loop.Value] = t.anyItem("that " + one)
	f := t.fact(loop.Args[1], want)
	if f.need != "" {
		return " with " + f.need + f.unit, true
	}
	return " " + f.which, f.told()
}

func operands(n *script.Node, op script.Op) []*script.Node {
	if n.Op != op {
		return []*script.Node{n}
	}
	return append(operands(n.Args[0], op), operands(n.Args[1], op)...)
}

// joined tells an "and" or an "or".
func (t *teller) joined(n *script.Node, want bool) fact {
	conjunction := "or"
	if want == (n.Op == script.OpAnd) {
		conjunction = "and"
	}
	var facts []fact
	for _, operand := range operands(n, n.Op) {
		f := t.fact(operand, want)
		if !f.told() {
			return fact{}
		}
		if operand.Op == script.OpAnd || operand.Op == script.OpOr {
			if f.holds, f.must, f.which = "("+f.holds+")", "("+f.must+")", "("+f.which+")"; f.need != "" {
				f.need, f.unit = "("+f.need+f.unit+")", ""
			}
		}
		facts = append(facts, f)
	}
	var holds, musts, whiches, needs []string
	for i, f := range facts {
		holds, musts, whiches = append(holds, f.holds), append(musts, f.must), append(whiches, f.which)
		switch {
		case f.need == "":
		case f.unit != "" && i > 0 && facts[i-1].unit == f.unit && i+1 < len(facts) && facts[i+1].unit == f.unit:
			needs[len(needs)-1] += ", " + f.need
		case f.unit != "" && i > 0 && facts[i-1].unit == f.unit:
			needs[len(needs)-1] += " " + conjunction + " " + f.need + f.unit
		case i+1 < len(facts) && facts[i+1].unit == f.unit:
			needs = append(needs, f.need)
		default:
			needs = append(needs, f.need+f.unit)
		}
	}
	if slices.ContainsFunc(facts, func(f fact) bool { return f.need == "" }) {
		return fact{holds: series(holds, conjunction), must: strings.Join(musts, ", "+conjunction+" "), which: series(whiches, conjunction)}
	}
	what := series(needs, conjunction)
	if len(needs) == 2 && len(facts) > 2 {
		what = needs[0] + ", " + conjunction + " " + needs[1]
	}
	all := having(facts[0].holder, what, true)
	if slices.ContainsFunc(facts, func(f fact) bool { return f.holder != all.holder }) {
		all.holds = series(holds, conjunction)
	}
	return all
}

// relation is a comparison of numbers.
type relation struct {
	words              string
	opposite, mirrored script.Op
}

var relations = map[script.Op]relation{
	script.OpEqual:        {"", script.OpNotEqual, script.OpEqual},
	script.OpNotEqual:     {"other than ", script.OpEqual, script.OpNotEqual},
	script.OpLess:         {"below ", script.OpGreaterEqual, script.OpGreater},
	script.OpLessEqual:    {"at most ", script.OpGreater, script.OpGreaterEqual},
	script.OpGreater:      {"above ", script.OpLessEqual, script.OpLess},
	script.OpGreaterEqual: {"at least ", script.OpLess, script.OpLessEqual},
}

// compared tells a comparison of numbers, one side of which must have a name.
func (t *teller) compared(n *script.Node, want bool) fact {
	op, left, right := n.Op, n.Args[0], n.Args[1]
	if !want {
		op = relations[op].opposite
	}
	subject, other := t.noun(left), t.noun(right)
	if subject.name == "" {
		op, left, right, subject, other = relations[op].mirrored, right, left, other, subject
	}
	have, hasValue := t.number(left)
	need, hasBound := t.number(right)
	if subject.name == "" || !hasBound && other.name == "" {
		return fact{}
	}
	bound, present := figures(need, have)
	target := bound
	if other.name != "" && hasBound {
		target = other.name + " (" + bound + ")"
	} else if other.name != "" {
		target = other.name
	}
	f := being(subject.name, relations[op].words+target, true)
	f.Parts = Parts{ID: subject.id, Name: subject.name, Relation: op.String()}
	if hasBound {
		f.Need = &need
	}
	if hasValue {
		f.Have, f.now = &have, "it is "+present
	}
	if isStock := is(left, dialect.Stock) || is(left, dialect.StockAt); isStock && op == script.OpGreaterEqual && hasBound {
		if p := t.party(left.Args[0]); p.you && p.implied {
			f.need, f.holder = bound+" "+subject.name, p
			f.must, f.now = "needs "+f.need, "you have "+present
		}
	}
	return f
}

// matched tells that two holders, definitions or booleans are the same, or that they differ.
func (t *teller) matched(n *script.Node, same bool) fact {
	left, right := n.Args[0], n.Args[1]
	if left.Op == script.OpConst || left.Op == script.OpThis {
		left, right = right, left
	}
	if left.Type == script.Bool {
		if right.Op != script.OpConst {
			return fact{}
		}
		return t.fact(left, same == (right.Value != 0))
	}
	if right.Op == script.OpConst && right.Value == 0 {
		return t.exists(left, !same)
	}
	wanted := t.party(right)
	if same && (is(left, dialect.Terrain) || is(left, dialect.Single)) && wanted.known {
		unit, x := "", t.subject(right)
		if left.Code == dialect.Terrain {
			unit = " terrain"
		}
		f := having(t.party(left.Args[0]), x.name+unit, true)
		if f.Parts = (Parts{ID: x.id, Name: x.name, Relation: "has"}); f.need != "" {
			f.need, f.unit = x.name, unit
		}
		return f
	}
	subject := t.noun(left)
	if b, _ := t.bound(left); b.focus != 0 {
		subject.name = t.party(left).name
	}
	if subject.name == "" {
		return fact{}
	}
	f := being(subject.name, wanted.name, same)
	if present := t.party(left); same && present.known {
		f.now = "it is " + present.name
	}
	f.Parts = Parts{ID: subject.id, Name: subject.name}
	return f
}

// exists tells that n is something, or that it is none.
func (t *teller) exists(n *script.Node, want bool) fact {
	if n.Op == script.OpHost {
		if x := t.attribute(n); x.name != "" && !x.hidden {
			return x.heldBy(t.party(n.Args[0]), article(x.name), want)
		}
	} else if name := t.noun(n).name; name != "" {
		return being(name, "none", !want)
	}
	return fact{}
}

// heldBy tells that a holder has x, which is called what.
func (x thing) heldBy(p party, what string, want bool) fact {
	if x.hidden || p.none() {
		return fact{}
	}
	f := having(p, what, want)
	if f.Parts = (Parts{ID: x.id, Name: x.name, Relation: "has"}); !want {
		f.Relation = "lacks"
	}
	return f
}

// tested tells a built-in that is true or false.
func (t *teller) tested(n *script.Node, want bool) fact {
	p := t.party(n.Args[0])
	switch n.Code {
	case dialect.Has:
		x := t.subject(n.Args[1])
		if dialect.KindOf(n.Args[1].Type) == defs.KindGood {
			return x.heldBy(p, "a yield of "+x.name, want)
		}
		return x.heldBy(p, x.name, want)
	case dialect.Var, dialect.VarAt, dialect.Field:
		x := t.attribute(n)
		return x.heldBy(p, x.name, want)
	case dialect.Ordered:
		x := t.subject(n.Args[1])
		return x.heldBy(p, x.name+" on order", want)
	case dialect.HasTag:
		return having(p, "something of the "+spaced(n.Text)+" sort", want)
	case dialect.Tagged:
		return being(cmp.Or(t.noun(n.Args[0]).name, p.name), "of the "+spaced(n.Text)+" sort", want)
	case dialect.Sea, dialect.Passable:
		if is(n.Args[0], dialect.Terrain) {
			p = t.party(n.Args[0].Args[0])
		}
		return being(p.name, dialect.OpName(n.Code), want)
	case dialect.Moving:
		return being(p.name, "moving", want)
	case dialect.AI:
		return being(p.name, "played by the AI", want)
	}
	return fact{}
}

// failing tells the first part of a condition that keeps it from being want.
func (t *teller) failing(n *script.Node, want bool) fact {
	switch {
	case n.Op == script.OpNot:
		return t.failing(n.Args[0], !want)
	case n.Op == script.OpAnd && want || n.Op == script.OpOr && !want:
		for _, operand := range operands(n, n.Op) {
			if raw, _ := t.value(operand); want != (raw != 0) {
				return t.failing(operand, want)
			}
		}
	case n.Op == script.OpLet:
		t.locals[n.Value] = t.binding(n.Args[0])
		return t.failing(n.Args[1], want)
	case n.Op == script.OpChoose:
		if raw, _ := t.value(n.Args[0]); raw != 0 {
			return t.failing(n.Args[1], want)
		}
		return t.failing(n.Args[2], want)
	}
	return t.fact(n, want)
}

// outsider tells why an argument is not in its list.
func (t *teller) outsider(p *rules.Param, raw int64) fact {
	loop := root(p.List)
	items, short := t.items(loop, maxSteps)
	if !short || slices.Contains(items, raw) {
		t.locals[loop.Value] = binding{known: true, raw: raw, label: "the " + spaced(p.Name)}
		if passes, _ := t.value(loop.Args[1]); passes == 0 {
			return t.failing(loop.Args[1], true)
		}
	}
	if of := loop.Args[0]; of.Op == script.OpRange {
		bound, _ := t.number(of.Args[0])
		return being("the "+spaced(p.Name), "a whole number from 0 to below "+figure(bound), true)
	}
	return being("the "+spaced(p.Name), "one of "+t.list(loop.Args[0]).many, true)
}
