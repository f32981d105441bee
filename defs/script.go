package defs

import (
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Script is an amount, a condition or a list of statements, checked at load. A
// field that a mod left out is nil.
type Script script.Program

// String returns the script as it was written, or "" for nil.
func (s *Script) String() string {
	if s == nil {
		return ""
	}
	return (*script.Program)(s).Source()
}

// Constant returns the value of an amount that depends on nothing.
func (s *Script) Constant() (fixed.Num, bool) {
	if s == nil {
		return 0, false
	}
	root := (*script.Program)(s).Root()
	if root.Op != script.OpConst || root.Type != script.Number {
		return 0, false
	}
	return fixed.Num(root.Value), true
}
