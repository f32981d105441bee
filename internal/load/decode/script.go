package decode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// settleScope finds d's scope. One that is in doubt marks d as broken.
func settleScope(l *Load, k kind, d *compose.Definition) {
	if d.Scope = k.scope; k.ownScope {
		d.Scope = entityScope(d.Number)
	}
	if item := d.Table.Get("scope"); item != nil && k.scopes != nil {
		scope, ok := k.scopes.Read(l, item)
		if d.Broken = !ok; ok {
			d.Scope = scope
		}
	} else if k.scopes != nil {
		d.Broken = d.ScopeInDoubt
	}
}

// Rule is what the scripts of one definition run on and can see.
type Rule struct {
	Scope defs.Scope
	// broken is set when the scope is not known, so that no script can be judged.
	broken bool
	params []dialect.Param
	// move is set for the scripts of an entity's move.
	move bool
	// after is the script whose variables a function's value sees.
	after *defs.Script
	// unused is set for scripts that will not run here: a template's, or those replaced.
	unused bool
	// of is the definition, if any.
	of *compose.Definition
	// id is the definition's string ID, and note what to add to a script's fault.
	id, note string
}

func ruleOf(l *Load, d *compose.Definition) Rule {
	k := l.kinds[d.Kind]
	r := Rule{of: d, Scope: d.Scope, broken: d.Broken, id: d.ID(), unused: d.Number == 0}
	scoped := k.scopes != nil
	scope, template := d.Table.Get("scope"), d.Number == 0
	// A template may leave its scope and its pulse to those that extend it.
	r.broken = r.broken || template && (scoped && scope == nil || k.ownScope)
	if scope != nil && scope.Turn > 0 {
		r.note = fmt.Sprintf(" (the mod %s set the scope of %s at %s)", scope.File.Mod, r.id, scope.KeySpan)
	} else if scope != nil && d.Parent != nil && d.Parent.Number != 0 && d.Parent.Scope != d.Scope {
		r.note = fmt.Sprintf(" (%s extends %s with another scope, at %s)", r.id, d.Parent.ID(), scope.KeySpan)
	}
	switch {
	case k.levels:
		r.params = []dialect.Param{dialect.LevelParam}
	case k.shape.Member("params") != nil && d.Table.Get("params") != nil:
		list := readParams(l, r)
		r.params, r.broken = l.Names.Params(list.params), r.broken || !list.sound
	case k.shape.Member("params") != nil && d.TypeInDoubt && d.Table.Incomplete:
		r.broken = true
	}
	if len(r.params) == 0 && d.Kind == defs.KindEvent && (mayFollowConquest(d.Table) || template && d.Table.Get("on") == nil) {
		r.params = []dialect.Param{dialect.PreviousOwnerParam}
	}
	return r
}

// Check reads the script v, which must have the type want, for the current rule.
func (l *Load) Check(v *tree.Value, want *script.Type) (*defs.Script, bool) {
	if !l.canJudge(l.Rule) {
		return nil, false
	}
	program, faults := dialect.Check(strings.Clone(v.Text), want, l.context(l.Rule, v))
	l.report(l.Rule, v, faults)
	if len(faults) == 0 && !l.Rule.unused {
		checkTags(l, v, program)
		// A function's variables may be for its value.
		if want == script.Statements && l.Rule.of != nil && l.Rule.of.Kind != defs.KindFunction {
			warnOfUnread(l, v, (*defs.Script)(program), nil)
		}
	}
	return (*defs.Script)(program), len(faults) == 0
}

func (l *Load) canJudge(r Rule) bool { return !r.broken && !l.Blind && !l.Full() }

// context says where the script v of a rule stands.
func (l *Load) context(r Rule, v *tree.Value) dialect.Context {
	c := dialect.Context{
		Names: l.Names, Mod: v.File.Mod, Scope: r.Scope, Params: r.params, Move: r.move, After: (*script.Program)(r.after),
		Province: l.Provinces.Exists, Country: l.Countries.Exists,
	}
	if r.of != nil {
		c.Definition = r.of.Entry
	}
	return c
}

func (l *Load) report(r Rule, v *tree.Value, faults []script.Error) {
	for _, fault := range faults {
		end := min(fault.End, len(v.Text))
		if !l.Full() && !l.Clashed[ident.Fold(v.Text[min(fault.Start, end):end])] {
			l.Errorf(v.Within(fault.Start, fault.End), "%s%s", fault.Message, r.note)
		}
	}
}

func warnOfUnread(l *Load, v *tree.Value, do, value *defs.Script) {
	for _, unread := range script.Unread((*script.Program)(do), (*script.Program)(value)) {
		l.Warnf(v.Within(unread.Start, unread.End), "%s", unread.Message)
	}
}

func showScript(_ *Load, s *defs.Script) JSONValue {
	if s == nil {
		return nil
	}
	if n, ok := s.Constant(); ok {
		return n
	}
	return s.String()
}

func constant(n fixed.Num) *defs.Script { return (*defs.Script)(script.Constant(n)) }

// amount reads a number or an expression. The bounds hold for a constant.
func amount(lo, hi fixed.Num) Codec[*defs.Script] {
	s := &shape.Shape{Form: shape.Amount, Min: lo, Max: hi}
	return Codec[*defs.Script]{
		Shape: s,
		Read: func(l *Load, v *tree.Value) (*defs.Script, bool) {
			if v.Prior != nil {
				return l.adjusted(v, s)
			}
			return l.term(v, s)
		},
		show: showScript,
	}
}

// term reads a number as it is written, or if s is an amount's, an expression.
func (l *Load) term(v *tree.Value, s *shape.Shape) (*defs.Script, bool) {
	if s.Form == shape.Amount && !l.Expect(v, "a number, or an expression in quotes", tree.Number, tree.String) {
		return nil, false
	}
	if s.Form != shape.Amount || !shape.IsExpression(v) {
		n, ok := shape.Literal(l.Report, v, s)
		return constant(n), ok
	}
	value, ok := l.Check(v, script.Number)
	if !ok {
		return nil, false
	}
	n, isConstant := value.Constant()
	return value, !isConstant || shape.InRange(l.Report, v, s, n)
}

// The codecs of scripts, by their result.
var (
	anyAmount         = amount(fixed.Min, fixed.Max)
	nonNegativeAmount = amount(0, fixed.Max)
	condition         = scriptOf(script.Bool, "a condition in quotes", tree.String, tree.Bool)
	statements        = scriptOf(script.Statements, "a script in quotes", tree.String)
)

func scriptOf(want *script.Type, wanted string, kinds ...tree.Kind) Codec[*defs.Script] {
	return Codec[*defs.Script]{
		Shape: &shape.Shape{Form: shape.Script, Written: kinds},
		Read: func(l *Load, v *tree.Value) (*defs.Script, bool) {
			parts := partsOf(v)
			if !l.Expect(parts[0], wanted, kinds...) {
				return nil, false
			}
			return l.joined(parts, want)
		},
		show: showScript,
	}
}

// partsOf returns a script as it was written, and then each that patches appended to it.
func partsOf(v *tree.Value) (parts []*tree.Value) {
	for ; v != nil; v = v.Prior {
		parts = append(parts, v)
	}
	slices.Reverse(parts)
	return parts
}

// joined checks the parts of a script, each as its own mod means it, and makes one of them.
func (l *Load) joined(parts []*tree.Value, want *script.Type) (*defs.Script, bool) {
	switch {
	case want == nil && len(parts) > 1:
		l.Errorf(parts[1].Span, "nothing can be appended to a function's value; use set")
		return nil, false
	case len(parts) > 1+maxOperands:
		l.Errorf(parts[1+maxOperands].Span, "this is over the limit of %d appends to one script", maxOperands)
		return nil, false
	}
	whole, ok := l.Check(parts[0], want)
	for _, part := range parts[1:] {
		more, valid := l.Check(part, want)
		if ok = ok && valid; !ok {
			whole = nil
			continue
		}
		program, err := script.Join((*script.Program)(whole), (*script.Program)(more))
		if whole, ok = (*defs.Script)(program), err == nil; !ok {
			l.Errorf(part.Span, "%v", err)
		}
	}
	return whole, ok
}

// under reads by c in another rule, which change makes of the current one.
func under[V any](c Codec[V], change func(*Rule)) Codec[V] {
	inner := c
	c.within = func(l *Load, path []string, v *tree.Value) {
		defer func(outer Rule) { l.Rule = outer }(l.Rule)
		change(&l.Rule)
		inner.judge(l, path, v)
	}
	c.Read = func(l *Load, v *tree.Value) (V, bool) {
		defer func(outer Rule) { l.Rule = outer }(l.Rule)
		change(&l.Rule)
		return inner.Read(l, v)
	}
	return c
}
