package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// A saved construction or choice whose place is taken waits among the dormant ones,
// and resumes as soon as the place is free. So a load finds nothing to resume that
// the running world has not, and saving changes no game.

// heldWork is a construction that is not under way.
type heldWork struct {
	snapshot.Construction
	// building is 0 if the definition is missing. Otherwise the work waits, and its
	// cost is split into the goods that are defined and those that are missing.
	building defs.BuildingID
	paid     []Quantity
	missing  []snapshot.Quantity
}

// heldChoice is a choice that is not on offer. It waits if key is not 0.
type heldChoice struct {
	snapshot.Pending
	key state.Key
}

func startWork(e *Engine, work *heldWork) {
	p := state.ProvinceID(work.Province)
	for _, q := range work.paid {
		if paid := e.Constructions.Paid.Find(p, q.ID); paid != nil {
			*paid = paid.Add(q.Value)
		} else {
			put(e, poolPayments, e.Constructions.Paid, p, q.ID, q.Value)
		}
	}
	if work.missing != nil {
		e.dormant.paid[p] = work.missing
	}
	openConstruction(e, p, work.building, work.Days)
}

// resumeWork starts the first work that waits for a province, which must be free.
func resumeWork(e *Engine, p state.ProvinceID) {
	d := &e.dormant
	if d.waitingWork[p] == 0 {
		return
	}
	i := slices.IndexFunc(d.constructions, func(w heldWork) bool { return w.building != 0 && w.Province == uint32(p) })
	work := d.constructions[i]
	d.constructions = slices.Delete(d.constructions, i, i+1)
	d.waitingWork[p]--
	startWork(e, &work)
}

// resumeChoice offers the first choice that waits for a key, which must be free.
func resumeChoice(e *Engine, key state.Key) {
	d := &e.dormant
	if d.waitingChoices[key] == 0 {
		return
	}
	i := slices.IndexFunc(d.choices, func(c heldChoice) bool { return c.key == key })
	choice, ev := d.choices[i], &e.Rules.events[key.First()]
	d.choices = slices.Delete(d.choices, i, i+1)
	d.waitingChoices[key]--
	openChoice(e, key, choice.Days, state.CountryID(choice.Previous))
	e.choicesPassed = true
	e.tell(ChoiceOffered, ev.scope, state.Holder(key.Second()), ev.id, 0, whole(choice.Days))
}

// sumWaitingWork hashes the work that waits, since it decides what happens next.
func sumWaitingWork(e *Engine) (sum uint64) {
	places := map[uint32]uint64{}
	for _, work := range e.dormant.constructions {
		if work.building == 0 {
			continue
		}
		places[work.Province]++
		hash := record(mix(e.hash(defs.ScopeProvince, state.Holder(work.Province)), places[work.Province]), e.Rules.buildings[work.building].hash, work.Days)
		sum += hash
		for _, q := range work.paid {
			sum += record(hash, e.Rules.goods[q.ID].hash, q.Value)
		}
	}
	return sum
}

func sumWaitingChoices(e *Engine) (sum uint64) {
	places := map[state.Key]uint64{}
	for _, choice := range e.dormant.choices {
		if choice.key == 0 {
			continue
		}
		places[choice.key]++
		ev := &e.Rules.events[choice.key.First()]
		hash := record(mix(e.hash(ev.scope, state.Holder(choice.key.Second())), places[choice.key]), ev.hash, choice.Days)
		sum += mix(hash, e.countryHash(state.CountryID(choice.Previous)))
	}
	return sum
}
