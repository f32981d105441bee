package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// usual returns the value that n has for every holder outside an index. So "level(a) +
// level(b) > 2" is false unless a holder has one of the two.
func (p *planner) usual(n *script.Node) (value int64, unless *index) {
	if p.steps--; p.steps < 0 {
		return 0, nil
	}
	switch n.Op {
	case script.OpConst:
		return n.Value, either()
	case script.OpHost:
		return p.usualRead(n)
	case script.OpLet:
		return p.usual(p.expand(n))
	case script.OpAnd, script.OpOr, script.OpNot:
		if x := p.where(n, true); x != nil {
			return 0, x
		}
		return 1, p.where(n, false)
	case script.OpChoose:
		a, unlessA := p.usual(n.Args[1])
		b, unlessB := p.usual(n.Args[2])
		if a == b && unlessA != nil && unlessB != nil {
			return a, either(unlessA, unlessB)
		}
		return b, either(p.where(n.Args[0], true), unlessB)
	case script.OpLen:
		return 0, p.withSome(n.Args[0], nil)
	case script.OpAny, script.OpCount:
		return 0, p.withSome(n.Args[0], p.where(bodyOf(n), true))
	case script.OpAll:
		return 1, p.withSome(n.Args[0], p.where(bodyOf(n), false))
	case script.OpSum:
		if value, unless = p.usual(bodyOf(n)); value != 0 {
			unless = nil
		}
		return 0, p.withSome(n.Args[0], unless)
	}
	if !isArithmetic(n) {
		return 0, nil
	}
	constant, parts := *n, make([]*index, len(n.Args))
	constant.Args = slices.Clone(n.Args)
	for i, arg := range n.Args {
		if value, parts[i] = p.usual(arg); n.Op == script.OpMul && value == 0 && parts[i] != nil {
			return 0, parts[i]
		}
		constant.Args[i] = literal(arg.Type, value)
	}
	return p.compute(&constant), either(parts...)
}

func (p *planner) usualRead(n *script.Node) (int64, *index) {
	// Through none, everything reads as 0.
	if value, unless := p.usualOfHolder(n); value == 0 || isThere(n.Args[0]) {
		return value, unless
	}
	return 0, nil
}

// byCases plans a clause with a read that is usually its default, but 0 through none, such as
// "owner.skill > 5". It tries both.
func (p *planner) byCases(n *script.Node, want bool) *index {
	read, value, unless := p.twofold(n)
	if read == nil {
		return nil
	}
	given := func(value int64) *index {
		return p.where(substitute(n, read, literal(read.Type, value)), want)
	}
	if unless = either(unless, given(0)); unless == nil {
		return nil
	}
	return either(unless, given(value))
}

// twofold finds such a read among the operands of arithmetic.
func (p *planner) twofold(n *script.Node) (read *script.Node, value int64, unless *index) {
	p.steps--
	if n.Op == script.OpHost && !isThere(n.Args[0]) {
		if value, unless = p.usualOfHolder(n); value != 0 && unless != nil {
			return n, value, unless
		}
	}
	for i := 0; isArithmetic(n) && i < len(n.Args) && read == nil; i++ {
		read, value, unless = p.twofold(n.Args[i])
	}
	if read == nil {
		return nil, 0, nil
	}
	return read, value, unless
}

// usualOfHolder is usual for a read, if its holder is not none.
func (p *planner) usualOfHolder(n *script.Node) (int64, *index) {
	holder := n.Args[0]
	switch n.Code {
	case dialect.Has, dialect.Level, dialect.DaysLeft:
		if x := p.rules.HoldingOf(n); n.Args[1].Op == script.OpConst && x.ID != 0 {
			return 0, p.through(holder, p.holders(x))
		}
	case dialect.HasTag:
		return 0, p.through(holder, p.anySource(sourceKey{scope: scopeOf(holder), tag: n.Text}))
	case dialect.Var:
		return int64(p.rules.Vars[n.Value].Initial), p.through(holder, p.leaf(indexKey{form: varied, id: uint16(n.Value)}))
	case dialect.VarAt:
		return int64(p.rules.Vars[n.Value].Initial), p.through(holder, p.withKey(defs.VarID(n.Value), n.Args[1]))
	case dialect.Stock:
		return 0, p.leaf(indexKey{form: stocked, id: uint16(n.Value)})
	case dialect.StockAt:
		if good := n.Args[1]; good.Op == script.OpConst && good.Value != 0 {
			return 0, p.leaf(indexKey{form: stocked, id: uint16(good.Value)})
		}
	case dialect.Stat:
		d, base, constant := p.rules.Set.Stats.Get(defs.StatID(n.Value)), fixed.Num(0), true
		if d.Base != nil {
			base, constant = d.Base.Constant()
		}
		if constant {
			return int64(min(max(base, d.Min), d.Max)), wrap(existing, Route{}, p.anySource(sourceKey{stat: defs.StatID(n.Value)}))
		}
	}
	return 0, nil
}

// withSome returns an index of the holders whose list has an item that is in another.
func (p *planner) withSome(list *script.Node, items *index) *index {
	if list.Op != script.OpHost {
		return nil
	}
	var filled *index
	switch list.Code {
	case dialect.VarKeys:
		filled = p.through(list.Args[0], p.leaf(indexKey{form: varied, id: uint16(list.Value)}))
	case dialect.Inverse:
		items = both(items, p.leaf(indexKey{form: varied, id: uint16(list.Value)}))
	}
	scope, ofHolders := dialect.ScopeOf(list.Type.Item)
	if !ofHolders {
		return filled
	}
	if items == nil {
		items = p.living(scope)
	}
	return both(filled, p.through(list, items))
}

// sourceKey names the sources that have a tag, in a scope, or else a bonus to a stat.
type sourceKey struct {
	tag   string
	scope defs.Scope
	stat  defs.StatID
}

// anySource returns the union of the holders of some sources.
func (p *planner) anySource(key sourceKey) *index {
	if p.sources[key] == nil {
		var parts []*index
		for _, source := range p.rules.sources()[key] {
			parts = append(parts, p.leaf(source))
		}
		p.sources[key] = either(parts...)
	}
	return p.sources[key]
}

// listSources finds the sources for every key.
func (r *Rules) listSources() map[sourceKey][]indexKey {
	sources := map[sourceKey][]indexKey{}
	give := func(source indexKey, bonuses []defs.Bonus) {
		for _, b := range bonuses {
			sources[sourceKey{stat: b.Stat}] = append(sources[sourceKey{stat: b.Stat}], source)
		}
	}
	hold := func(x Holding, tags []string, bonuses []defs.Bonus) {
		source := indexKey{form: holding, holding: x}
		give(source, bonuses)
		for _, tag := range tags {
			key := sourceKey{tag: tag, scope: x.Scope}
			sources[key] = append(sources[key], source)
		}
	}
	for id, d := range r.Set.Buildings.All() {
		hold(Holding{Items, defs.ScopeProvince, 0, uint16(id)}, d.Tags, d.Bonuses)
	}
	for _, kind := range r.Set.Declared.All() {
		if index, held := r.KindNamed(defs.Kind(kind.ID)); held {
			for id, d := range kind.Definitions.All() {
				hold(Holding{Items, kind.Scope, index, uint16(id)}, d.Tags, d.Bonuses)
			}
		}
	}
	for id, d := range r.Set.Modifiers.All() {
		hold(Holding{Modifiers, d.Scope, 0, uint16(id)}, d.Tags, d.Bonuses)
	}
	for id, d := range r.Set.Goods.All() {
		hold(Holding{TradeGoods, defs.ScopeProvince, 0, uint16(id)}, d.Tags, d.Bonuses)
	}
	for id, d := range r.Set.Terrains.All() {
		give(indexKey{form: ofTerrain, id: uint16(id)}, d.Bonuses)
	}
	for _, d := range r.Set.Entities.All() {
		give(indexKey{form: living, scope: d.Scope}, d.Bonuses)
	}
	return sources
}
