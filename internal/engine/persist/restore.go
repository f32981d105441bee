package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// restorer puts a snapshot's records into a world, or into its dormant state.
type restorer struct {
	e *Engine
	translator
	// held are the modifiers that have yet to be placed.
	held []heldModifier
	// seas says which of the saved terrains were sea.
	seas map[string]bool
}

func newRestorer(e *Engine) *restorer { return &restorer{e: e, translator: newTranslator(e.Rules.Set)} }

// countVars counts the saved variables that go in each sparse store.
func (r *restorer) countVars(s *snapshot.World) (provinces, countries int) {
	count := func(saved []snapshot.Quantity) (n int) {
		for _, q := range saved {
			if rule := &r.e.Rules.vars[r.vars.peek(q.ID)]; rule.id != "" && !rule.dense {
				n++
			}
		}
		return n
	}
	for i := range s.Provinces {
		provinces += count(s.Provinces[i].Vars)
	}
	for i := range s.Countries {
		countries += count(s.Countries[i].Vars)
	}
	return provinces, countries
}

func (r *restorer) restore(s *snapshot.World) {
	e, d := r.e, &r.e.dormant
	*d = newDormant(s.Date)
	r.compareMods(s.Mods, e.Rules.Set.Mods)
	r.openGoods(s)
	r.seas = s.Seas()
	for i := range s.Countries {
		r.country(state.Holder(i+1), &s.Countries[i])
	}
	for i := range s.Provinces {
		r.province(state.Holder(i+1), &s.Provinces[i])
	}
	r.placeModifiers()
	d.vars = r.variables(defs.ScopeWorld, state.TheWorld, s.Vars)
	for _, saved := range s.Constructions {
		r.construction(saved)
	}
	for _, saved := range s.Delayed {
		r.delayed(saved)
	}
	for _, saved := range s.Choices {
		r.choice(saved)
	}
	e.choicesPassed = true
	d.rolls = r.rolls(s.Rolls)
}

// leftOver restores each record, and returns those that restore did not take.
func leftOver[T any](records []T, restore func(T) bool) (left []T) {
	for _, record := range records {
		if !restore(record) {
			left = append(left, record)
		}
	}
	return left
}

// openGoods brings every good that is held into use, in one go.
func (r *restorer) openGoods(s *snapshot.World) {
	var held []defs.GoodID
	seen := make([]bool, len(r.e.Rules.goods))
	note := func(goods []snapshot.Quantity) {
		for _, q := range goods {
			if id := r.goods.peek(q.ID); id != 0 && !seen[id] {
				held, seen[id] = append(held, id), true
			}
		}
	}
	for i := range s.Countries {
		note(s.Countries[i].Goods)
	}
	for i := range s.Provinces {
		note(s.Provinces[i].Goods)
	}
	r.e.openGoods(held...)
}

func (r *restorer) country(h state.Holder, saved *snapshot.Country) {
	e, c := r.e, state.CountryID(h)
	left := holdings{
		modifiers: r.timed(defs.ScopeCountry, h, saved.Modifiers),
		vars:      r.variables(defs.ScopeCountry, h, saved.Vars),
		goods: leftOver(saved.Goods, func(q snapshot.Quantity) bool {
			id := r.goods.number(q.ID)
			if id != 0 {
				SetStock(e, c, id, e.Ledger.Holding(c, id).Add(q.Value))
			}
			return id != 0
		}),
	}
	e.dormant.keep(defs.ScopeCountry, h, left)
}

func (r *restorer) province(p state.ProvinceID, saved *snapshot.Province) {
	e := r.e
	var left holdings
	terrain := defs.TerrainID(0)
	if saved.Terrain != "" {
		if terrain = r.terrains.number(saved.Terrain); terrain == 0 {
			left.terrain = saved.Terrain
		}
	}
	sea := e.Rules.terrains[terrain].sea
	if e.Provinces.Terrain[p] = terrain; terrain == 0 {
		sea = r.seas[saved.Terrain]
		e.Provinces.Terrain[p] = e.Rules.standIns[sea]
	}
	if e.Provinces.Sea[p] = sea; left.terrain != "" {
		e.dormant.terrains[left.terrain] = sea
	}
	if e.Rules.terrains[terrain].sea && (saved.Owner != 0 || len(saved.Buildings) > 0) {
		r.note(e.Rules.terrains[terrain].id, "is sea now; the provinces keep their owners and buildings")
	}
	left.buildings = leftOver(saved.Buildings, func(b snapshot.Building) bool { return r.building(p, b) })
	left.goods = leftOver(saved.Goods, func(q snapshot.Quantity) bool { return r.tradeGood(p, q) })
	left.modifiers = r.timed(defs.ScopeProvince, p, saved.Modifiers)
	left.vars = r.variables(defs.ScopeProvince, p, saved.Vars)
	e.dormant.keep(defs.ScopeProvince, p, left)
}

const merged = "had two instances in one holder after a rename; the higher stays"

func (r *restorer) building(p state.ProvinceID, saved snapshot.Building) bool {
	id := r.buildings.number(saved.ID)
	if id == 0 {
		return false
	}
	rule, present := &r.e.Rules.buildings[id], Level(r.e, p, id)
	if present > 0 {
		r.note(rule.id, merged)
	}
	if saved.Level > rule.maxLevel {
		r.note(rule.id, "stands above its max_level, and keeps its levels")
	}
	if saved.Level > present {
		setLevel(r.e, p, id, saved.Level)
	}
	return true
}

func (r *restorer) tradeGood(p state.ProvinceID, saved snapshot.Quantity) bool {
	id := r.goods.number(saved.ID)
	if id == 0 {
		return false
	}
	if r.e.TradeGoods.Has(p, id) {
		r.note(r.e.Rules.goods[id].id, merged)
		saved.Value = max(saved.Value, Yield(r.e, p, id))
	}
	setYield(r.e, p, id, saved.Value)
	return true
}

// fits reports whether a definition has the scope that a record was saved with.
func (r *restorer) fits(savedID string, saved, defined defs.Scope) bool {
	if saved != defined {
		r.note(savedID, "has the scope "+defined.String()+" now; what was saved with the scope "+saved.String()+" is dormant")
	}
	return saved == defined
}

func (r *restorer) variables(scope defs.Scope, h state.Holder, vars []snapshot.Quantity) []snapshot.Quantity {
	var written []defs.VarID
	return leftOver(vars, func(saved snapshot.Quantity) bool {
		id := r.vars.number(saved.ID)
		rule := &r.e.Rules.vars[id]
		if id == 0 || !r.fits(saved.ID, scope, rule.scope) {
			return false
		}
		if saved.Value < rule.min || saved.Value > rule.max {
			r.note(rule.id, "is outside its min and max, and keeps its value until the next write")
		}
		if r.vars.renames {
			if slices.Contains(written, id) {
				r.note(rule.id, merged)
				saved.Value = max(saved.Value, Var(r.e, h, id))
			}
			written = append(written, id)
		}
		storeVar(r.e, h, id, saved.Value)
		return true
	})
}

func (r *restorer) construction(saved snapshot.Construction) {
	d, p := &r.e.dormant, state.ProvinceID(saved.Province)
	work := heldWork{Construction: saved, building: r.buildings.number(saved.Building)}
	if work.building == 0 {
		d.constructions = append(d.constructions, work)
		return
	}
	work.missing = leftOver(saved.Paid, func(q snapshot.Quantity) bool {
		good := r.goods.number(q.ID)
		if good != 0 {
			work.paid = append(work.paid, Quantity{ID: good, Value: q.Value})
		}
		return good != 0
	})
	if !constructing(r.e, p) {
		startWork(r.e, &work)
		return
	}
	r.note(saved.Building, "was being built in a province that is now busy; that work waits until the province is free")
	work.Building = r.e.Rules.buildings[work.building].id
	d.constructions = append(d.constructions, work)
	d.waitingWork[p]++
	if _, ok := d.paid[p]; !ok {
		d.paid[p] = nil // so that resuming allocates nothing
	}
}

func rowOf(h snapshot.Holder) state.Holder { return max(state.Holder(h.Number), state.TheWorld) }

func (r *restorer) event(saved snapshot.Pending) (defs.EventID, bool) {
	id := r.events.number(saved.Event)
	return id, id != 0 && r.fits(saved.Event, saved.Holder.Scope, r.e.Rules.events[id].scope)
}

func (r *restorer) delayed(saved snapshot.Pending) {
	if id, ok := r.event(saved); ok {
		schedule(r.e, rowOf(saved.Holder), id, max(1, saved.Days))
		return
	}
	r.e.Fired++
	r.e.dormant.delayed = append(r.e.dormant.delayed, queued{saved, r.e.Fired})
}

func (r *restorer) choice(saved snapshot.Pending) {
	d := &r.e.dormant
	id, ok := r.event(saved)
	switch key := state.NewKey(id, rowOf(saved.Holder)); {
	case !ok:
		d.choices = append(d.choices, heldChoice{Pending: saved})
	case choosing(r.e, id, rowOf(saved.Holder)):
		r.note(saved.Event, "has two choices pending for one holder; the second waits until the first is made")
		saved.Event = r.e.Rules.events[id].id
		d.choices = append(d.choices, heldChoice{saved, key})
		d.waitingChoices[key]++
	default:
		openChoice(r.e, key, saved.Days, state.CountryID(saved.Previous))
	}
}

// rolls restores today's counts. A renamed rule has new luck, so starts from none.
func (r *restorer) rolls(rolls []snapshot.Rolls) []snapshot.Rolls {
	if len(rolls) == 0 {
		return nil
	}
	lucky := r.e.Rules.lucky
	numbers := make(map[string]ruleID, len(lucky))
	for i, rule := range lucky {
		numbers[rule.id] = ruleID(i)
	}
	return leftOver(rolls, func(saved snapshot.Rolls) bool {
		id, ok := numbers[ident.Fold(saved.Rule)]
		if ok = ok && lucky[id].scope == saved.Holder.Scope; ok {
			storeRolls(r.e, state.NewKey(id, rowOf(saved.Holder)), saved.Count)
		}
		return ok
	})
}
