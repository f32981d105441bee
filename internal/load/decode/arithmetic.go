package mods

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// maxOperands bounds the adds and multiplies on one expression, each of which nests it.
const maxOperands = 256

// adjust applies add or multiply to a field of holder. Outside data the result
// waits until decoding, when the scope of any expression is known.
func (l *loader) adjust(d *definition, e edit, holder *tree.Value, path string) bool {
	last := e.last()
	old := holder.Get(last.key)
	if old == nil && last.fallback != "" {
		old = &tree.Value{Span: e.value.Span, Key: last.key, KeySpan: last.at, Kind: tree.Number, Text: last.fallback}
	}
	if old == nil {
		l.lacks(d, e, len(e.path)-1, holder)
		return false
	}
	next := *e.value
	if last.shape.form == formFree {
		a, err := parseNumber(old)
		if err != nil || old.Kind != tree.Number {
			l.mismatch(d, e, len(e.path), old, "a number of at most five places")
			return false
		}
		b, _ := parseNumber(e.value) // suits has read it
		result := a.Add(b)
		if e.op == opMultiply {
			result = a.Mul(b)
		}
		next.Kind, next.Text = tree.Number, result.String()
	} else {
		next.Prior, next.Multiply = old, e.op == opMultiply
		if e.byTag {
			l.sweeping[next.Span] = true
		}
	}
	holder.Put(&next)
	d.record(e, path)
	return true
}

// adjusted works out a value that patches have added to or multiplied. Only the
// end result is held within the range, and the patch that last took it out is blamed.
func (l *loader) adjusted(v *tree.Value, s *shape) (*defs.Script, bool) {
	var operands []*tree.Value
	for ; v.Prior != nil; v = v.Prior {
		operands = append(operands, v)
	}
	result, ok := l.term(v, s)
	loose := &shape{form: formNumber, min: fixed.Min, max: fixed.Max}
	if s.form == formAmount {
		loose.form = formAmount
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
		if s.form == formWhole {
			n = fixed.FromInt(n.Int())
			result = constant(n)
		}
		switch {
		case !isConstant:
			if culprit, nesting = nil, nesting+1; nesting > maxOperands {
				l.errorf(operand.Span, "this is over the limit of %d adds and multiplies on one expression", maxOperands)
				ok = false
			}
		case s.min <= n && n <= s.max:
			culprit = nil
		case culprit == nil:
			culprit = operand
		}
	}
	if !ok || culprit == nil {
		return result, ok
	}
	n, _ := result.Constant()
	held := min(max(n, s.min), s.max)
	if s.form == formWhole {
		return constant(held), true
	}
	// Two mods that each work alone must load together.
	foreseeable := !slices.ContainsFunc(operands, func(o *tree.Value) bool {
		return l.sweeping[o.Span] || o.File.Mod != culprit.File.Mod || v.Turn > 0 && v.File.Mod != o.File.Mod
	})
	const fault = "this patch takes %s of %s out of range: it must be %s, not %s"
	switch {
	case l.blamed[culprit.Span]: // once, though a tag may match many
	case foreseeable:
		l.errorf(culprit.Span, fault, culprit.Key, l.rule.id, s.bounds(), n)
	default:
		l.warnf(culprit.Span, fault+", so it is held at %s", culprit.Key, l.rule.id, s.bounds(), n, held)
	}
	l.blamed[culprit.Span] = l.blamed[culprit.Span] || foreseeable || l.sweeping[culprit.Span]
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
