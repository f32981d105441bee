package mods

import (
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// rule is what the scripts of one definition run on and can see.
type rule struct {
	kind  defs.Kind
	scope defs.Scope
	// broken is set when the scope is not known, so that no script can be judged.
	broken        bool
	previousOwner bool
	// unused is set for scripts that will not run here: a template's, or those replaced.
	unused bool
	// id is the definition's string ID, and note what to add to a script's fault.
	id, note string
}

func ruleOf(d *definition) rule {
	r := rule{kind: d.Kind, scope: d.Scope, broken: d.Broken, id: d.ID(), unused: d.Number == 0}
	_, scoped := scopesOf[d.Kind]
	scope, template := d.table.Get("scope"), d.Number == 0
	// A template may leave its scope and its pulse to those that extend it.
	r.broken = r.broken || template && scoped && scope == nil
	r.previousOwner = d.Kind == defs.KindEvent && (mayFollowConquest(d.table) || template && d.table.Get("on") == nil)
	if scope != nil && scope.Turn > 0 {
		r.note = fmt.Sprintf(" (the mod %s set the scope of %s at %s)", scope.File.Mod, r.id, scope.KeySpan)
	} else if scope != nil && d.parent != nil && d.parent.Number != 0 && d.parent.Scope != d.Scope {
		r.note = fmt.Sprintf(" (%s extends %s with another scope, at %s)", r.id, d.parent.ID(), scope.KeySpan)
	}
	return r
}

func (r rule) params() []dialect.Param {
	switch {
	case r.kind == defs.KindBuilding || r.kind == defs.KindModifier:
		return []dialect.Param{dialect.LevelParam}
	case r.previousOwner:
		return []dialect.Param{dialect.PreviousOwnerParam}
	}
	return nil
}

func (l *loader) check(v *tree.Value, want *script.Type) (*defs.Script, bool) {
	if l.rule.broken || l.blind || l.full() {
		return nil, false
	}
	program, faults := dialect.Check(strings.Clone(v.Text), want, dialect.Context{
		Names:    l.names,
		Mod:      v.File.Mod,
		Scope:    l.rule.scope,
		Params:   l.rule.params(),
		Province: l.provinces.exists,
		Country:  l.countries.exists,
	})
	for _, fault := range faults {
		end := min(fault.End, len(v.Text))
		if !l.full() && !l.clashed[ident.Fold(v.Text[min(fault.Start, end):end])] {
			l.errorf(v.Within(fault.Start, fault.End), "%s%s", fault.Message, l.rule.note)
		}
	}
	if len(faults) == 0 && !l.rule.unused {
		l.checkTags(v, program)
	}
	return (*defs.Script)(program), len(faults) == 0
}

func showScript(_ *loader, s *defs.Script) jsonValue {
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
func amount(lo, hi fixed.Num) codec[*defs.Script] {
	s := &shape{form: formAmount, min: lo, max: hi}
	return codec[*defs.Script]{
		shape: s,
		read: func(l *loader, v *tree.Value) (*defs.Script, bool) {
			if v.Prior != nil {
				return l.adjusted(v, s)
			}
			return l.term(v, s)
		},
		show: showScript,
	}
}

// term reads a number as it is written, or if s is an amount's, an expression.
func (l *loader) term(v *tree.Value, s *shape) (*defs.Script, bool) {
	if s.form == formAmount && !l.expect(v, "a number, or an expression in quotes", tree.Number, tree.String) {
		return nil, false
	}
	if _, err := parseNumber(v); err == nil || s.form != formAmount || v.Kind == tree.Number || commaNumber.MatchString(v.Text) {
		n, ok := l.literal(v, s)
		return constant(n), ok
	}
	value, ok := l.check(v, script.Number)
	if !ok {
		return nil, false
	}
	n, isConstant := value.Constant()
	return value, !isConstant || l.inRange(v, s, n)
}

var (
	anyAmount         = amount(fixed.Min, fixed.Max)
	nonNegativeAmount = amount(0, fixed.Max)
	condition         = source(script.Bool, "a condition in quotes", tree.String, tree.Bool)
	statements        = source(script.Statements, "a script in quotes", tree.String)
)

func source(want *script.Type, wanted string, kinds ...tree.Kind) codec[*defs.Script] {
	return codec[*defs.Script]{
		shape: &shape{form: formScript},
		read: func(l *loader, v *tree.Value) (*defs.Script, bool) {
			if !l.expect(v, wanted, kinds...) {
				return nil, false
			}
			return l.check(v, want)
		},
		show: showScript,
	}
}
