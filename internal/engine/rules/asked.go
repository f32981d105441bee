package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// alternative is where for one side of an "or". If no index narrows it, and it reads only the
// world or the owner, it is asked once or once a country whenever the index is listed.
func (p *planner) alternative(n *script.Node, want bool) *index {
	x := p.where(n, want)
	if !p.asking || x.isNobody() || x.narrows() || x != nil && x.form == steady || p.steps < 0 {
		return x
	}
	if !want {
		n = negated(n)
	}
	for _, clause := range n.Clauses() {
		if clause.Op != script.OpOr { // whose sides have been asked
			x = both(x, p.asked(clause))
		}
	}
	return x
}

func (p *planner) asked(clause *script.Node) *index {
	// The size keeps a short list from being narrowed at the cost of asking every country.
	const countries = 32
	if mentions(clause, script.OpParam) {
		return nil
	}
	if !readsThis(clause) {
		return &index{indexKey: indexKey{form: askedOnce}, test: p.rules.Compiler().Test(clause), size: 1}
	}
	for n := range clause.All() {
		if !isOwn(n, dialect.Owner) {
			continue
		}
		if rewritten := forOwner(clause); rewritten != nil {
			return &index{indexKey: indexKey{form: askedOfOwner, scope: scopeOf(n.Args[0])}, test: p.rules.Compiler().Test(rewritten), size: countries}
		}
		break
	}
	return nil
}

// ask tries the test of an index for a country, or for none.
func (x *index) ask(f *Frame, country state.Row) bool {
	this := f.This
	f.This = int64(country)
	holds := x.test(f)
	f.This = this
	return holds
}

// countAsked is estimate for the form askedOfOwner. There is no list of those that nobody owns.
func (x *index) countAsked(f *Frame) (n int) {
	if x.ask(f, 0) {
		return everybody
	}
	for _, c := range f.Host.All(defs.ScopeCountry) {
		if x.ask(f, c) {
			n += CountTargets(f, Owned(x.scope), c)
		}
	}
	return n
}

// pushOwned puts what a country has of a scope on the frame's stack of lists.
func pushOwned(f *Frame, scope defs.Scope, country state.Row) {
	top := len(f.Lists)
	owned := Targets(f, Owned(scope), country)
	f.Lists = append(f.Lists[:top], owned...)
}
