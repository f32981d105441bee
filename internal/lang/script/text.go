package script

import "strings"

// parseText reads text with values in braces, as a formPart for each value and one for the rest.
func parseText(text string) ([]*syntax, *Error) {
	var parts []*syntax
	var literal strings.Builder
	tokens := 0
	for i := 0; i < len(text); i++ {
		if rest := text[i:]; strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}") {
			i++
		} else if rest[0] == '{' {
			p := &parser{source: text, multiline: true, tokens: tokens, next: token{span: span{i, i + 1}}}
			p.advance()
			value := p.expression()
			if !p.at("}") {
				p.expected(`"}"`)
			}
			if p.fault != nil {
				p.fault.Message += `; for a brace itself, write "{{"`
				return nil, p.fault
			}
			parts = append(parts, &syntax{form: formPart, text: literal.String(), args: []*syntax{value}})
			literal.Reset()
			i, tokens = p.next.start, p.tokens
			continue
		}
		literal.WriteByte(text[i])
	}
	if literal.Len() > 0 {
		parts = append(parts, &syntax{form: formPart, text: literal.String()})
	}
	return parts, nil
}

// part checks a formPart. Its value is pure, since whether it is shown must change nothing.
func (c *checker) part(s *syntax) *Node {
	n := &Node{Op: OpText, Type: Text, Text: s.text}
	acting := c.acting
	c.acting = false
	for _, value := range s.args {
		n.Args = append(n.Args, c.single(value, nil))
	}
	c.acting = acting
	return n
}

// Part is a literal, and then a value unless that is nil.
type Part struct {
	Literal string
	Value   *Program
}

// CheckText checks text in which {EXPRESSION} stands for a value, and {{ or }} for
// a brace. Each value's source is the whole text.
func CheckText(text string, env Env) ([]Part, []Error) {
	trees, fault := parseText(text)
	if fault != nil {
		return nil, []Error{*fault}
	}
	whole, faults := check(text, env, false, func(c *checker) *Node {
		n := &Node{Op: OpBlock, Type: Text}
		for _, tree := range trees {
			n.Args = append(n.Args, c.part(tree))
		}
		return n
	})
	if faults != nil {
		return nil, faults
	}
	parts, expanded := make([]Part, len(trees)), whole.expanded
	for i, n := range whole.root.Args {
		if parts[i].Literal = n.Text; n.Args != nil {
			parts[i].Value = &Program{root: n.Args[0], source: text, expanded: expanded}
			expanded = 0
		}
	}
	return parts, nil
}

// Template checks argument i, which must be text in quotes as [CheckText] takes it,
// and returns an OpText for each part. The result is false after a fault.
func (a *Args) Template(i int) ([]*Node, bool) {
	text, ok := a.Text(i)
	if !ok {
		return nil, false
	}
	c := a.checker
	offsets := offsetsOf(text, c.source, a.list[i].word.start+1)
	trees, fault := parseText(text)
	if fault != nil {
		c.fail(span{offsets[fault.Start], offsets[fault.End]}, "%s", fault.Message)
		return nil, false
	}
	parts := make([]*Node, len(trees))
	for i, tree := range trees {
		tree.relocate(offsets)
		parts[i] = c.part(tree)
	}
	return parts, true
}

// offsetsOf returns where each byte of text, and its end, stands in the source that
// has it with escapes from start on.
func offsetsOf(text, source string, start int) []int {
	offsets := make([]int, len(text)+1)
	for i := range offsets {
		offsets[i] = start
		if start++; i < len(text) && isEscape(source[start-1:]) {
			start++
		}
	}
	return offsets
}

func (s *syntax) relocate(offsets []int) {
	s.span, s.word = span{offsets[s.start], offsets[s.end]}, span{offsets[s.word.start], offsets[s.word.end]}
	for _, arg := range s.args {
		arg.relocate(offsets)
	}
}
