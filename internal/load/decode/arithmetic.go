package decode

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// maxOperands bounds the adds and multiplies on one expression, each of which nests it.
const maxOperands = 256

// adjusted works out a value that patches have added to or multiplied. Only the
// end result is held within the range, and the patch that last took it out is blamed.
func (l *Load) adjusted(v *tree.Value, s *shape.Shape) (*defs.Script, bool) {
	var operands []*tree.Value
	for ; v.Prior != nil; v = v.Prior {
		operands = append(operands, v)
	}
	result, ok := l.term(v, s)
	loose := &shape.Shape{Form: shape.Number, Min: fixed.Min, Max: fixed.Max}
	if s.Form == shape.Amount {
		loose.Form = shape.Amount
	}
	var culprit *tree.Value
	nesting := 0
	for _, operand := range slices.Backward(operands) {
		by, valid := l.term(operand, loose)
		if ok = ok && valid; !ok {
			continue
		}
		op := script.OpAdd
		if operand.Multiply {
			op = script.OpMul
		}
		result = (*defs.Script)(script.Combine(op, (*script.Program)(result), (*script.Program)(by)))
		n, isConstant := result.Constant()
		if s.Form == shape.Whole {
			n = fixed.FromInt(n.Int())
			result = constant(n)
		}
		switch {
		case !isConstant:
			if culprit, nesting = nil, nesting+1; nesting > maxOperands {
				l.Errorf(operand.Span, "this is over the limit of %d adds and multiplies on one expression", maxOperands)
				ok = false
			}
		case s.Min <= n && n <= s.Max:
			culprit = nil
		case culprit == nil:
			culprit = operand
		}
	}
	if !ok || culprit == nil {
		return result, ok
	}
	n, _ := result.Constant()
	held := min(max(n, s.Min), s.Max)
	if s.Form == shape.Whole {
		return constant(held), true
	}
	// Two mods that each work alone must load together.
	foreseeable := !slices.ContainsFunc(operands, func(o *tree.Value) bool {
		return l.Sweeping[o.Span] || o.File.Mod != culprit.File.Mod || v.Turn > 0 && v.File.Mod != o.File.Mod
	})
	const fault = "this patch takes %s of %s out of range: it must be %s, not %s"
	switch {
	case l.blamed[culprit.Span]: // once, though a tag may match many
	case foreseeable:
		l.Errorf(culprit.Span, fault, culprit.Key, l.Rule.id, s.Bounds(), n)
	default:
		l.Warnf(culprit.Span, fault+", so it is held at %s", culprit.Key, l.Rule.id, s.Bounds(), n, held)
	}
	l.blamed[culprit.Span] = l.blamed[culprit.Span] || foreseeable || l.Sweeping[culprit.Span]
	return constant(held), !foreseeable
}

// lastPatched returns whichever value a patch wrote last, or else a. It is the
// one to blame when the two disagree. Only b may be nil.
func lastPatched(a, b *tree.Value) *tree.Value {
	if b != nil && b.Turn > a.Turn {
		return b
	}
	return a
}
