package rules

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// open says which definition's scripts come next.
func (c *compiler) open(kind defs.Kind, id string) {
	s := profile.Site{Kind: kind, ID: id}
	c.current = s
	if c.site = c.siteOf[s]; c.site == 0 && c.timed {
		c.site = profile.SiteID(len(c.Sites))
		c.Sites, c.siteOf[s] = append(c.Sites, s), c.site
	}
}

// charged is an expression that belongs to the open definition.
func charged[T int64 | bool](c *compiler, compute func(*Frame) T) func(*Frame) T {
	if !c.timed || compute == nil {
		return compute
	}
	site := c.site
	return func(f *Frame) T {
		outer := f.Host.Profile.Enter(site)
		result := compute(f)
		f.Host.Profile.Leave(outer)
		return result
	}
}

func root(s *defs.Script) *script.Node { return (*script.Program)(s).Root() }

// isOwn reports whether n is the given operation on the rule's own holder.
func isOwn(n *script.Node, op dialect.Op) bool {
	return n.Op == script.OpHost && n.Code == op && n.Args[0].Op == script.OpThis
}

func (c *compiler) amount(s *defs.Script, otherwise fixed.Num) Amount {
	if s == nil {
		return Amount{Constant: otherwise}
	}
	if n, ok := s.Constant(); ok {
		return Amount{Constant: n}
	}
	return Amount{Computed: charged(c, c.Compiler().Value(c.note(s)))}
}

func (c *compiler) work(s *defs.Script) int64 {
	if s == nil {
		return 0
	}
	return c.Compiler().Work(root(s))
}

func (c *compiler) condition(s *defs.Script) Condition {
	if s == nil {
		return Condition{}
	}
	return Condition{Holds: charged(c, c.Compiler().Test(c.note(s))), Source: (*script.Program)(s)}
}

func (c *compiler) statements(s *defs.Script) Step {
	if s == nil {
		return nil
	}
	do, site := c.Compiler().Body(c.note(s)), c.site
	if !c.timed {
		return do
	}
	return func(f *Frame) {
		outer := f.Host.Profile.Enter(site)
		do(f)
		f.Host.Profile.Leave(outer)
	}
}

func (c *compiler) params(declared []defs.Param) (params []Param) {
	for _, d := range declared {
		p := Param{Param: d}
		if d.List != nil {
			choices := c.Compiler().Choices(c.note(d.List))
			p.Has, p.Each = choices.Has, choices.Each
		} else if d.Type.Kind != "" {
			c.sortByID(d.Type.Kind)
		}
		params = append(params, p)
	}
	return params
}

// sortByID makes the list that [Rules.ByID] returns.
func (c *compiler) sortByID(kind defs.Kind) {
	if c.byID[kind] != nil {
		return
	}
	headers := c.Headers(kind)
	for i := range headers {
		c.byID[kind] = append(c.byID[kind], defs.DefID(i+1))
	}
	slices.SortFunc(c.byID[kind], func(a, b defs.DefID) int { return cmp.Compare(headers[a-1].ID, headers[b-1].ID) })
}
