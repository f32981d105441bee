package script

import (
	"fmt"
	"slices"
	"strings"
)

// variable is one that let or a loop declares.
type variable struct {
	name string
	typ  *Type
	// let is its declaration, unless that is a loop's.
	let *syntax
	// wasted says that it has been given a value for no other end, and read that
	// something has used it.
	wasted, read bool
}

// slot returns the innermost variable of that name, or -1.
func (c *checker) slot(name string) int {
	i := len(c.locals) - 1
	for i >= 0 && c.locals[i].name != name {
		i--
	}
	return i
}

func (c *checker) param(name string) int {
	return slices.IndexFunc(c.Params, func(p Param) bool { return p.Name == name })
}

// own returns the variable or parameter of that name, or nil.
func (c *checker) own(name string) *Node {
	if slot := c.slot(name); slot >= 0 {
		c.locals[slot].read = true
		return &Node{Op: OpLocal, Type: c.locals[slot].typ, Value: int64(slot)}
	}
	if slot := c.param(name); slot >= 0 {
		return &Node{Op: OpParam, Type: c.Params[slot].Type, Value: int64(slot), Text: name}
	}
	return nil
}

// declare adds a variable, which lasts until leave cuts c.locals back.
func (c *checker) declare(s *syntax, v variable) int64 {
	if strings.Contains(s.text, ":") {
		c.fail(s.word, "a variable's name has no mod prefix")
	}
	if len(c.locals) == maxLocals {
		c.tooManyVariables(s.word)
		return 0
	}
	v.name = s.text
	c.locals = append(c.locals, v)
	return int64(len(c.locals) - 1)
}

func (c *checker) tooManyVariables(at span) *Node {
	return c.fail(at, "the script is over the limit of %d variables at once", maxLocals)
}

// leave ends the variables from the slot outer on.
func (c *checker) leave(outer int) {
	c.unread = appendUnread(c.unread, c.locals[outer:])
	c.locals = c.locals[:outer]
}

func appendUnread(warnings []Error, variables []variable) []Error {
	for _, v := range variables {
		if v.wasted && !v.read {
			message := fmt.Sprintf("the variable %q is written and never read; let makes a copy, so changing it changes nothing else", v.name)
			warnings = append(warnings, Error{v.let.word.start, v.let.word.end, message})
		}
	}
	return warnings
}

// Unread returns a warning for each variable of do that is written and never read.
// If do is a function's, value is the program that was checked after it, or nil.
func Unread(do, value *Program) []Error {
	if do == nil {
		return nil
	}
	outermost := do.end().variables
	if value != nil && len(value.end().variables) == len(outermost) {
		outermost = value.end().variables
	}
	warnings := appendUnread(slices.Clone(do.end().unread), outermost)
	slices.SortFunc(warnings, byStart)
	return warnings
}

func (c *checker) let(s *syntax) []*Node {
	value := c.single(s.args[0], nil)
	typ := value.Type
	if inferred := c.inferred[s]; typ == None && inferred != nil {
		typ = inferred
	}
	slot := c.declare(s, variable{typ: typ, let: s, wasted: !value.acts()})
	return []*Node{{Op: OpLocal, Type: typ, Value: slot}, value}
}

// infer checks the first value that is assigned to a variable that began as none,
// and gives the variable its type.
func (c *checker) infer(target *Node, s *syntax) *Node {
	value := c.single(s, nil)
	switch v := &c.locals[target.Value]; {
	case value.Type.Nullable:
		target.Type, v.typ, c.inferred[v.let] = value.Type, value.Type, value.Type
	case !value.Type.Fits(None):
		return c.fail(s.span, "%q began as none, which %s cannot be; begin it with a value of that type", v.name, value.Type.Name)
	}
	return value
}
