package script

import (
	"fmt"
	"slices"
)

// These limits bound the height of a tree, and so the stack that it takes to
// check, compile and run.
const (
	maxNesting = 32
	maxTokens  = 200_000
)

type form uint8

const (
	formNumber form = iota
	formText
	formWord   // true, false, none or this
	formName   // of args[0], if there is one
	formCall   // args[0] is a formName
	formBinder // text in args[0], perhaps where args[1]
	formIndex  // args[0] is a formName, and args[1] its key
	formNamed  // the argument text = args[0]
	formPart   // text, and perhaps a value
	formUnary
	formBinary
	formBlock
	formLet // text = args[0]
	formAssign
	formFor // a formBinder and a block
	formIf
)

// syntax is a node before its names are resolved.
type syntax struct {
	form form
	text string
	args []*syntax
	span
	// word is where text stands.
	word span
}

// parser stops at its first fault: it then sees only the end of the source, so
// every rule unwinds by itself.
type parser struct {
	source   string
	next     token
	previous token
	fault    *Error
	nesting  int
	tokens   int
	// multiline is set where a line break does not end a statement.
	multiline bool
}

func (s *syntax) isBareName() bool { return s.form == formName && len(s.args) == 0 }

// parse reads the whole source by one rule.
func parse(source string, multiline bool, rule func(*parser) *syntax) (*syntax, *Error) {
	p := &parser{source: source, multiline: multiline}
	p.advance()
	tree := rule(p)
	if p.next.kind != tokenEnd {
		p.expected("the end of the script")
	}
	return tree, p.fault
}

func (p *parser) fail(at span, message string) {
	if p.fault == nil {
		p.fault = &Error{at.start, at.end, message}
	}
	p.next = token{kind: tokenEnd, span: p.next.span}
}

func (p *parser) advance() token {
	p.previous = p.next
	if p.fault != nil {
		return p.previous
	}
	p.next = scan(p.source, p.next.end)
	if p.tokens++; p.tokens > maxTokens {
		p.fail(p.next.span, fmt.Sprintf("the script is over the limit of %d words and symbols", maxTokens))
	} else if p.next.kind == tokenFault {
		p.fail(p.next.span, p.next.text)
	}
	return p.previous
}

func (p *parser) at(symbols ...string) bool {
	return p.next.kind == tokenSymbol && slices.Contains(symbols, p.next.text)
}

// continues is at, for a symbol that carries on the current statement.
func (p *parser) continues(symbols ...string) bool {
	return p.at(symbols...) && (p.multiline || !p.next.startsLine || p.at("and", "or"))
}

func (p *parser) accept(symbol string) bool {
	found := p.at(symbol)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) require(symbol string) {
	if !p.accept(symbol) {
		p.expected(fmt.Sprintf("%q", symbol))
	}
}

func (p *parser) expected(what string) {
	at, written := p.next.span, p.source[p.next.start:p.next.end]
	switch {
	case p.next.kind == tokenEnd:
		p.fail(span{p.previous.end, p.previous.end}, "expected "+what+", but the script ends")
	case p.atDecimalComma():
		p.fail(at, "this looks like a decimal comma; write a point, as in 0.5")
	case p.at("=") && p.previous.text == "/":
		p.fail(at, `there is no "/="; write x = x / y`)
	case p.at("="):
		p.fail(at, "expected "+what+`, found "="; to compare, write "=="`)
	default:
		p.fail(at, fmt.Sprintf("expected %s, found %.40q", what, written))
	}
}

func (p *parser) atDecimalComma() bool {
	return p.at(",") && p.previous.kind == tokenNumber && p.previous.end == p.next.start &&
		p.next.end < len(p.source) && isDigit(p.source[p.next.end])
}

// nested parses what a bracket or a prefix encloses.
func (p *parser) nested(multiline bool, inner func()) {
	if p.nesting++; p.nesting > maxNesting {
		p.fail(p.previous.span, fmt.Sprintf("the script is nested deeper than the limit of %d", maxNesting))
	}
	outer := p.multiline
	p.multiline = multiline
	inner()
	p.multiline = outer
	p.nesting--
}

// finish makes a node that runs from start to the last token read.
func (p *parser) finish(f form, word token, start int, args ...*syntax) *syntax {
	return &syntax{f, word.text, args, span{start, max(start, p.previous.end)}, word.span}
}

func (p *parser) name() token {
	if p.next.kind != tokenName {
		p.expected("a name")
	}
	return p.advance()
}

func (p *parser) statements() *syntax {
	first := p.next
	var list []*syntax
	for p.next.kind != tokenEnd && !p.at("}") {
		if p.accept(";") {
			continue
		}
		list = append(list, p.statement())
		if !p.next.startsLine && p.next.kind != tokenEnd && !p.at(";", "}") {
			p.expected(`a new line or ";"`)
		}
	}
	return p.finish(formBlock, first, first.start, list...)
}

func (p *parser) block() (block *syntax) {
	p.require("{")
	p.nested(false, func() { block = p.statements() })
	p.require("}")
	return block
}

func (p *parser) statement() *syntax {
	first := p.next
	switch {
	case p.accept("let"):
		name := p.name()
		p.require("=")
		return p.finish(formLet, name, first.start, p.expression())
	case p.accept("for"):
		return p.finish(formFor, first, first.start, p.binder(), p.block())
	case p.accept("if"):
		args := []*syntax{p.expression(), p.block()}
		if p.accept("else") {
			if p.at("if") {
				args = append(args, p.statement())
			} else {
				args = append(args, p.block())
			}
		}
		return p.finish(formIf, first, first.start, args...)
	}
	target := p.expression()
	if p.continues("=", "+=", "-=", "*=") {
		return p.finish(formAssign, p.advance(), first.start, target, p.expression())
	}
	return target
}

func (p *parser) binder() *syntax {
	name := p.name()
	p.require("in")
	args := []*syntax{p.expression()}
	if p.next.kind == tokenName && p.next.text == "where" {
		p.advance()
		args = append(args, p.expression())
	}
	return p.finish(formBinder, name, name.start, args...)
}

// precedence lists the binary operators, loosest first.
var precedence = [][]string{{"or"}, {"and"}, {"==", "!=", "<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"}}

const comparisons = 2

func (p *parser) expression() *syntax { return p.binary(0) }

func (p *parser) binary(level int) *syntax {
	switch {
	case level == comparisons && p.at("not"):
		return p.prefix(level)
	case level == len(precedence) && p.at("-", "+", "not"):
		return p.prefix(level)
	case level == len(precedence):
		return p.postfix()
	}
	left := p.binary(level + 1)
	for p.continues(precedence[level]...) {
		left = p.finish(formBinary, p.advance(), left.start, left, p.binary(level+1))
		if level == comparisons && p.continues(precedence[level]...) {
			p.fail(p.next.span, `comparisons do not chain; join two with "and"`)
		}
	}
	return left
}

func (p *parser) prefix(level int) *syntax {
	operator := p.advance()
	var operand *syntax
	p.nested(p.multiline, func() { operand = p.binary(level) })
	return p.finish(formUnary, operator, operator.start, operand)
}

func (p *parser) postfix() *syntax {
	node := p.primary()
	for {
		switch {
		case p.continues("."):
			p.advance()
			node = p.finish(formName, p.name(), node.start, node)
		case node.form == formName && node.end == node.word.end && p.continues("("):
			node = p.call(node)
		case node.form == formName && node.end == node.word.end && p.continues("["):
			node = p.index(node)
		default:
			return node
		}
	}
}

func (p *parser) index(name *syntax) *syntax {
	var key *syntax
	p.require("[")
	p.nested(true, func() { key = p.expression() })
	p.require("]")
	return p.finish(formIndex, token{text: name.text, span: name.word}, name.start, name, key)
}

// argument takes "name = value" only for fire. Elsewhere that is a slip for "==".
func (p *parser) argument(callee string) *syntax {
	switch after := scan(p.source, p.next.end); {
	case after.kind != tokenSymbol:
	case after.text == "in":
		return p.binder()
	case after.text == "=" && callee == "fire":
		name := p.name()
		p.advance()
		return p.finish(formNamed, name, name.start, p.expression())
	}
	return p.expression()
}

func (p *parser) call(callee *syntax) *syntax {
	args := []*syntax{callee}
	p.require("(")
	p.nested(true, func() {
		for !p.at(")") && p.next.kind != tokenEnd {
			args = append(args, p.argument(callee.text))
			if !p.accept(",") {
				break
			}
		}
	})
	p.require(")")
	return p.finish(formCall, token{text: callee.text, span: callee.word}, callee.start, args...)
}

func (p *parser) primary() (node *syntax) {
	first := p.next
	switch {
	case first.kind == tokenNumber:
		return p.finish(formNumber, p.advance(), first.start)
	case first.kind == tokenText:
		return p.finish(formText, p.advance(), first.start)
	case first.kind == tokenName:
		return p.finish(formName, p.advance(), first.start)
	case p.at("true", "false", "none", "this"):
		return p.finish(formWord, p.advance(), first.start)
	case p.accept("if"):
		return p.call(p.finish(formName, first, first.start))
	case p.accept("("):
		p.nested(true, func() { node = p.expression() })
		p.require(")")
		node.span = span{first.start, max(first.start, p.previous.end)}
		return node
	}
	p.expected("a value")
	return p.finish(formWord, first, first.start)
}
