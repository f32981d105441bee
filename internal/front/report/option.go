package report

import (
	"errors"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

// Verdict says whether a command would be accepted now, or why not.
type Verdict struct {
	Allowed bool            `json:"allowed"`
	Code    sim.RefusalCode `json:"code,omitempty"`
	Reason  string          `json:"reason,omitempty"`
	// Hint is what the mod tells a player whose condition fails.
	Hint string `json:"hint,omitempty"`
	// Text is a sentence for a player, and Parts are its pieces.
	Text  string           `json:"text,omitempty"`
	Parts sim.RefusalParts `json:"parts,omitzero"`
}

func verdictOn(w *sim.World, c sim.Command) Verdict {
	if refusal, ok := errors.AsType[*sim.Refusal](w.Check(c)); ok {
		return verdictOf(refusal)
	}
	return Verdict{Allowed: true}
}

func verdictOf(refusal *sim.Refusal) Verdict {
	return Verdict{Code: refusal.Code, Reason: refusal.Message, Hint: refusal.Hint, Text: refusal.Text, Parts: refusal.Parts}
}

// Option is a command that a country could give.
type Option struct {
	Command sim.Order `json:"command"`
	// Name is that of the definition. A cancel has that of what is on order.
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Kind is set where the command's building is of a declared kind.
	Kind defs.Kind            `json:"kind,omitempty"`
	Cost map[string]fixed.Num `json:"cost"`
	// Days is nil except for a build, and a move that has a route.
	Days *int `json:"days,omitempty"`
	// Effects are what it yields or does.
	Effects []sim.Consequence `json:"effects"`
	// Refund is what a cancel gives back.
	Refund map[string]fixed.Num `json:"refund,omitzero"`
	// Route has the provinces that a move would enter, and Arrives the day of the last.
	Route   []string   `json:"route,omitzero"`
	Arrives *defs.Date `json:"arrives,omitempty"`
	// Params are an action's. Until Command has an argument for each, it is refused and has no cost.
	Params []Param `json:"params,omitempty"`
	// HolderName is that of who would act, among the offers for a target.
	HolderName string `json:"holder_name,omitempty"`
	// Besides is what would still refuse a build that is refused as busy.
	Besides *Verdict `json:"besides,omitempty"`
	Verdict
}

// orderOn starts a command of the country c about a holder.
func orderOn(w *sim.World, c sim.CountryID, h sim.Holder) sim.Order {
	return sim.Order{Country: w.Country(c).ID, Province: w.Province(h.Province).ID, Entity: w.EntityID(h.Entity)}
}

func optionOf(w *sim.World, order sim.Order, name string) Option {
	option := Option{Command: order, Name: name, Verdict: verdictOn(w, order)}
	// These fail only on what is unknown, which the verdict then has.
	cost, _ := w.Cost(order)
	outlook, _ := w.Outlook(order)
	option.Cost, option.Effects = goodsOf(w, cost), append([]sim.Consequence{}, outlook.Effects...)
	switch {
	case outlook.Besides != nil:
		option.Besides = new(verdictOf(outlook.Besides))
	case order.Type == "cancel":
		option.Refund = goodsOf(w, outlook.Refund)
	case order.Type == "move" && option.Allowed:
		option.Route, option.Arrives = ProvinceIDs(w, outlook.Route), &outlook.Arrives
	}
	return option
}

func goodsOf(w *sim.World, amounts []defs.Held[defs.GoodID, fixed.Num]) map[string]fixed.Num {
	goods := map[string]fixed.Num{}
	for _, amount := range amounts {
		goods[w.Set().Goods.Get(amount.ID).ID] = amount.Value
	}
	return goods
}

// Options lists what c might do with a holder, which may be itself. For each kind that the
// holder has in levels, that is to build, cancel and demolish; then come the actions.
func Options(w *sim.World, c sim.CountryID, h sim.Holder) []Option {
	set, scope, options := w.Set(), ScopeOf(h), []Option{}
	if scope == defs.ScopeProvince {
		buildings := defs.DeclaredKind{Header: defs.Header{ID: string(defs.KindBuilding)}, CanBuild: true, CanCancel: true, CanDemolish: true}
		options = heldOptions(w, c, h, buildings, set.Buildings)
	}
	for _, kind := range set.Declared.All() {
		if kind.Held && kind.Scope == scope {
			options = append(options, heldOptions(w, c, h, kind, kind.Definitions)...)
		}
	}
	for id, a := range set.Actions.All() {
		if a.Scope == scope {
			options = append(options, actionOption(w, c, h, id, ""))
		}
	}
	return options
}

// MoveOption describes sending an entity of c to a province.
func MoveOption(w *sim.World, c sim.CountryID, x sim.Entity, p sim.ProvinceID) Option {
	order := orderOn(w, c, sim.Holder{Province: p, Entity: x})
	order.Type = "move"
	option := optionOf(w, order, NameOf(w, sim.Holder{Province: p}))
	if days, err := w.Days(order); err == nil && option.Allowed {
		option.Days = &days
	}
	return option
}

func heldOptions[ID ~uint16](w *sim.World, c sim.CountryID, h sim.Holder, kind defs.DeclaredKind, items defs.Registry[ID, defs.Building]) (options []Option) {
	held, declared := w.Held(defs.Kind(kind.ID)), defs.Kind(kind.ID) != defs.KindBuilding
	offer := func(verb string, item defs.Building) *Option {
		order, key := orderOn(w, c, h), kind.ID+"."+item.ID
		if order.Type = verb; declared || verb != "cancel" {
			order.Building = item.ID
		}
		option := optionOf(w, order, w.Set().Text(key, item.Name))
		if option.Description = w.Description(key, h, sim.Arguments{}); declared {
			option.Kind = defs.Kind(kind.ID)
		}
		options = append(options, option)
		return &options[len(options)-1]
	}
	for _, item := range items.All() {
		if kind.CanBuild {
			option := offer("build", item)
			days, _ := w.Days(option.Command) // It fails as the cost does.
			option.Days = &days
		}
	}
	// Buildings have a cancel even with no order, unless it would stop work of another kind.
	ordered, _ := held.Ordered(h)
	if ordered != 0 && kind.CanCancel || !declared && !worksOnDeclared(w, h) {
		offer("cancel", items.Get(ID(ordered)))
	}
	for _, id := range held.Get(h) {
		if kind.CanDemolish {
			offer("demolish", items.Get(ID(id)))
		}
	}
	return options
}

func worksOnDeclared(w *sim.World, h sim.Holder) bool {
	for _, kind := range w.Set().Declared.All() {
		if id, _ := w.Held(defs.Kind(kind.ID)).Ordered(h); id != 0 {
			return true
		}
	}
	return false
}
