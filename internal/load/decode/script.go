package decode

import (
	"fmt"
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

// settleScope finds d's scope ahead of its other fields, because scripts anywhere
// need it. A scope that is in doubt marks d as broken.
func settleScope(l *Load, d *compose.Definition) {
	scopes := l.kinds[d.Kind].scopes
	if scopes == nil {
		return
	}
	if item := d.Table.Get("scope"); item != nil {
		// The field table reports a fault.
		scope, ok := scopes.peek(item)
		if d.Broken = !ok; ok {
			d.Scope = scope
		}
	} else {
		d.Broken = d.ScopeInDoubt
	}
	l.Names.Add(d.Entry)
}

// Rule is what the scripts of one definition run on and can see.
type Rule struct {
	Scope defs.Scope
	// broken is set when the scope is not known, so that no script can be judged.
	broken               bool
	level, previousOwner bool
	// unused is set for scripts that will not run here: a template's, or those replaced.
	unused bool
	// id is the definition's string ID, and note what to add to a script's fault.
	id, note string
}

func ruleOf(k kind, d *compose.Definition) Rule {
	r := Rule{level: k.levels, Scope: d.Scope, broken: d.Broken, id: d.ID(), unused: d.Number == 0}
	scoped := k.scopes != nil
	scope, template := d.Table.Get("scope"), d.Number == 0
	// A template may leave its scope and its pulse to those that extend it.
	r.broken = r.broken || template && scoped && scope == nil
	r.previousOwner = d.Kind == defs.KindEvent && (mayFollowConquest(d.Table) || template && d.Table.Get("on") == nil)
	if scope != nil && scope.Turn > 0 {
		r.note = fmt.Sprintf(" (the mod %s set the scope of %s at %s)", scope.File.Mod, r.id, scope.KeySpan)
	} else if scope != nil && d.Parent != nil && d.Parent.Number != 0 && d.Parent.Scope != d.Scope {
		r.note = fmt.Sprintf(" (%s extends %s with another scope, at %s)", r.id, d.Parent.ID(), scope.KeySpan)
	}
	return r
}

func (r Rule) params() []dialect.Param {
	switch {
	case r.level:
		return []dialect.Param{dialect.LevelParam}
	case r.previousOwner:
		return []dialect.Param{dialect.PreviousOwnerParam}
	}
	return nil
}

// Check reads the script v, which must have the type want, for the current rule.
func (l *Load) Check(v *tree.Value, want *script.Type) (*defs.Script, bool) {
	if l.Rule.broken || l.Blind || l.Full() {
		return nil, false
	}
	program, faults := dialect.Check(strings.Clone(v.Text), want, dialect.Context{
		Names:    l.Names,
		Mod:      v.File.Mod,
		Scope:    l.Rule.Scope,
		Params:   l.Rule.params(),
		Province: l.Provinces.Exists,
		Country:  l.Countries.Exists,
	})
	for _, fault := range faults {
		end := min(fault.End, len(v.Text))
		if !l.Full() && !l.Clashed[ident.Fold(v.Text[min(fault.Start, end):end])] {
			l.Errorf(v.Within(fault.Start, fault.End), "%s%s", fault.Message, l.Rule.note)
		}
	}
	if len(faults) == 0 && !l.Rule.unused {
		checkTags(l, v, program)
	}
	return (*defs.Script)(program), len(faults) == 0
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
	if _, err := shape.ParseNumber(v); err == nil || s.Form != shape.Amount || v.Kind == tree.Number || shape.CommaNumber.MatchString(v.Text) {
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
	Condition         = scriptOf(script.Bool, "a condition in quotes", tree.String, tree.Bool)
	statements        = scriptOf(script.Statements, "a script in quotes", tree.String)
)

func scriptOf(want *script.Type, wanted string, kinds ...tree.Kind) Codec[*defs.Script] {
	return Codec[*defs.Script]{
		Shape: &shape.Shape{Form: shape.Script},
		Read: func(l *Load, v *tree.Value) (*defs.Script, bool) {
			if !l.Expect(v, wanted, kinds...) {
				return nil, false
			}
			return l.Check(v, want)
		},
		show: showScript,
	}
}
