package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Class says which sort of store has a [Holding].
type Class uint8

// The classes.
const (
	Items Class = iota
	Modifiers
	TradeGoods
)

// Holding is a definition that holders have.
type Holding struct {
	Class Class
	Scope defs.Scope
	// Kind is that of an item.
	Kind uint16
	ID   uint16
}

// Item returns the holding as an item, which it must be.
func (x Holding) Item() state.Item { return state.Item{Kind: x.Kind, ID: defs.BuildingID(x.ID)} }

// HoldingOf returns what the subject of has(x) and the like is. The ID is that of a constant.
func (r *Rules) HoldingOf(call *script.Node) Holding {
	scope, _ := dialect.ScopeOf(call.Args[0].Type)
	x := Holding{Scope: scope, ID: uint16(call.Args[1].Value)}
	switch kind := dialect.KindOf(call.Args[1].Type); kind {
	case defs.KindModifier:
		x.Class = Modifiers
	case defs.KindGood:
		x.Class = TradeGoods
	default:
		x.Kind, _ = r.KindNamed(kind)
	}
	return x
}

// KindNamed returns the index in Kinds of a kind that is held.
func (r *Rules) KindNamed(name defs.Kind) (uint16, bool) {
	i := slices.IndexFunc(r.Kinds, func(k Kind) bool { return k.Name == name })
	return uint16(i), i >= 0
}

// Source returns the rule of a holding.
func (r *Rules) Source(x Holding) *Source {
	switch x.Class {
	case Items:
		return &r.Item(x.Item()).Source
	case Modifiers:
		return &r.Modifiers[x.ID].Source
	}
	return &r.Goods[x.ID].Source
}

// Count returns the number of holders that have x.
func (w *World) Count(x Holding) int {
	switch x.Class {
	case Items:
		return w.Held[x.Kind].Count(defs.BuildingID(x.ID))
	case Modifiers:
		return w.Tables[x.Scope].Modifiers.Count(defs.ModifierID(x.ID))
	}
	return w.Provinces.TradeGoods.Count(defs.GoodID(x.ID))
}

// AppendHolders appends the holders that have x, in the order in which they were made.
func (w *World) AppendHolders(rows []state.Row, x Holding) []state.Row {
	start := len(rows)
	rows = w.appendFilter(rows, x)
	if t := &w.Tables[x.Scope]; t.Mortal() {
		t.Sort(rows[start:])
	}
	return rows
}

func (w *World) appendFilter(rows []state.Row, x Holding) []state.Row {
	w.filtering.Lock()
	defer w.filtering.Unlock()
	switch x.Class {
	case Items:
		return w.Held[x.Kind].AppendFilter(rows, defs.BuildingID(x.ID))
	case Modifiers:
		return w.Tables[x.Scope].Modifiers.AppendFilter(rows, defs.ModifierID(x.ID))
	}
	return w.Provinces.TradeGoods.AppendFilter(rows, defs.GoodID(x.ID))
}

// EachSource visits all that a holder has, with its level, stacks or yield.
func (w *World) EachSource(scope defs.Scope, h state.Row, visit func(source *Source, scale fixed.Num)) {
	r := w.Rules
	for _, kind := range w.Tables[scope].Kinds {
		store := &w.Held[kind]
		for i, id := range store.Get(h) {
			visit(&r.Kinds[kind].Items[id].Source, Whole(store.At(h, i).Level))
		}
	}
	modifiers := &w.Tables[scope].Modifiers
	for i, id := range modifiers.Get(h) {
		visit(&r.Modifiers[id].Source, Whole(modifiers.At(h, i).Stacks))
	}
	if entity := r.Scopes[scope].Entity; entity != nil && h != 0 {
		visit(&entity.Source, fixed.One)
	}
	if scope == defs.ScopeProvince {
		visit(&r.Terrains[w.Provinces.Terrain[h]].Source, fixed.One)
		goods := &w.Provinces.TradeGoods
		for i, id := range goods.Get(h) {
			visit(&r.Goods[id].Source, *goods.At(h, i))
		}
	}
}

func (w *World) hasTag(scope defs.Scope, h state.Row, tag int32) (found bool) {
	w.EachSource(scope, h, func(source *Source, _ fixed.Num) { found = found || slices.Contains(source.tags, tag) })
	return found
}
