// Package pdx reads what the files of Paradox games have in common: their script
// syntax, their dates, and a mod's folder, which no name can lead out of.
package pdx

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// maxDepth bounds the stack of whoever walks the nodes. Real files reach about 20.
	maxDepth = 200
	// maxNodes bounds the memory that one file takes.
	maxNodes = 2_000_000
)

// Node is `Key Op Text`, `Key Op Text { Block }`, or a bare value or block, whose Key is "".
// The Text of a block is its tag as written, such as rgb or RANGE, or "".
// Quotes are removed, case is kept, and Op is "" in `Key { Block }`.
type Node struct {
	Key, Op, Text string
	Block         []Node
	IsBlock       bool
	Line          int
}

// SyntaxError is a fault in a script.
type SyntaxError struct {
	Line    int
	Problem string
	// Whole is set if the rest of the text was read in spite of it.
	Whole bool
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }

// Parse reads a script in linear time. It replaces each @variable by its value, and
// forgives spare closing braces, missing values, commas and semicolons.
//
// An error is a *SyntaxError, and comes with all that could be read. A block that is
// never closed ends with the text, and a string that is never closed with its line.
func Parse(text string) ([]Node, error) {
	p := parser{scanner: scanner{rest: text, line: 1}, variables: map[string]string{}}
	for range p.ahead {
		p.take()
	}
	nodes := p.block(0)
	if p.fault != nil {
		return nodes, p.fault
	}
	return nodes, nil
}

type parser struct {
	scanner
	ahead     [2]token
	variables map[string]string
	count     int
}

func (p *parser) take() token {
	t := p.ahead[0]
	p.ahead = [2]token{p.ahead[1], p.scan()}
	return t
}

// stop gives up on the rest of the text.
func (p *parser) stop(line int, problem string) {
	p.fault = &SyntaxError{Line: line, Problem: problem}
	p.rest, p.ahead = "", [2]token{}
}

// block reads nodes up to the brace that closes them, which it leaves.
func (p *parser) block(depth int) []Node {
	var nodes []Node
	for {
		switch next := p.ahead[0]; {
		case next.kind == end, next.kind == closing && depth > 0:
			return nodes
		case next.kind == closing:
			p.take()
		case next.kind == operator:
			p.note(next.line, fmt.Sprintf("%q has no key before it", next.text))
			p.take()
		case p.count == maxNodes:
			p.stop(next.line, fmt.Sprintf("more than the limit of %d entries", maxNodes))
		default:
			p.count++
			if n := p.node(depth); strings.HasPrefix(n.Key, "@") && !n.IsBlock {
				p.variables[n.Key] = n.Text
			} else {
				nodes = append(nodes, n)
			}
		}
	}
}

func (p *parser) node(depth int) Node {
	n := Node{Line: p.ahead[0].line}
	switch first, second := p.ahead[0], p.ahead[1]; {
	case first.kind == opening:
	case second.kind == operator:
		n.Key, n.Op = p.take().text, p.take().text
		for p.ahead[0].kind == operator {
			p.take()
		}
	case first.kind == word && !first.tag() && (second.kind == opening || second.tag() && p.opensNext()):
		n.Key = p.take().text
	}
	// What has an operator after it is the next key, and this one's value is missing.
	if value := p.ahead[0]; (value.kind == word || value.kind == quoted) && p.ahead[1].kind != operator {
		n.Text = p.take().text
		if known, ok := p.variables[n.Text]; ok && value.kind == word {
			n.Text = known
		}
		if !value.tag() {
			return n
		}
	}
	if p.ahead[0].kind != opening {
		return n
	}
	line := p.take().line
	if depth == maxDepth {
		p.stop(line, fmt.Sprintf("blocks are nested more than %d deep", maxDepth))
	}
	n.IsBlock, n.Block = true, p.block(depth+1)
	if p.take().kind != closing {
		p.note(line, `this "{" is never closed`)
	}
	return n
}

// opensNext reports whether a brace opens after the tokens that are ahead.
func (p *parser) opensNext() bool {
	s := p.scanner
	s.skipSpace()
	return strings.HasPrefix(s.rest, "{")
}

// tags are the words that say what kind of block follows.
var tags = []string{"rgb", "hsv", "hsv360", "hex", "list", "range"}

func (t token) tag() bool {
	return t.kind == word && slices.ContainsFunc(tags, func(tag string) bool { return strings.EqualFold(tag, t.text) })
}
