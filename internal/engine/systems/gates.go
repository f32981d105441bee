package systems

import (
	"math/bits"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
)

// gates keeps a world's rules asleep while their conditions can hold for nobody. It is derived
// from the world, and exact once it is refreshed.
type gates struct {
	// short has, by gate, how many more of those that feed it must open. Above 0, it is shut.
	short []int32
	// awake has, for each list, a bit for each rule whose gate is open.
	awake [][]uint64
	// written lists the world's variables that have changed since their readers were tried.
	written []defs.VarID
	// appointment is the next of the calendar.
	appointment int
	// version counts the changes to the lists of commands, and changed says which of the lists
	// below are to be made again.
	version uint64
	changed []bool
	items   [][]defs.BuildingID
	actions []defs.ActionID
}

// openGates works the gates out for a world whose holders have nothing yet.
func openGates(e *Engine) {
	r, g := e.Rules, &e.gates
	g.short, g.changed = make([]int32, len(r.Gates.All)), slices.Repeat([]bool{true}, len(r.Gates.Awake))
	for _, words := range r.Gates.Awake {
		g.awake = append(g.awake, slices.Clone(words))
	}
	for id := range r.Gates.All {
		g.short[id] = r.Gates.All[id].Needs
	}
	for id := rules.GateID(1); int(id) < len(g.short); id++ {
		if r.Gates.IsLeaf(id) {
			tryGates(e, id)
		}
	}
	g.written, g.actions = make([]defs.VarID, 0, len(r.Scopes[defs.ScopeWorld].Dense)), make([]defs.ActionID, 0, len(r.Offered))
	for i := range r.Kinds {
		g.items = append(g.items, make([]defs.BuildingID, 0, len(r.Kinds[i].Buildable)))
	}
}

func tryGates(e *Engine, ids ...rules.GateID) {
	for _, id := range ids {
		setGate(e, id, e.Rules.Gates.ShouldOpen(e.Frame, id))
	}
}

// setGate opens or shuts a gate that none feeds, unless it is 0.
func setGate(e *Engine, id rules.GateID, open bool) {
	if id != 0 && open != (e.gates.short[id] == 0) {
		feedGate(e, id, open)
	}
}

// feedGate tells a gate that one that feeds it has opened or shut.
func feedGate(e *Engine, id rules.GateID, open bool) {
	g := &e.gates
	if open {
		if g.short[id]--; g.short[id] != 0 {
			return
		}
	} else if g.short[id]++; g.short[id] != 1 {
		return
	}
	gate := &e.Rules.Gates.All[id]
	for _, s := range gate.Wakes {
		if g.awake[s.List][s.Position/64] ^= 1 << (s.Position % 64); int(s.List) >= rules.ActionList {
			g.changed[s.List] = true
			g.version++
		}
	}
	for _, next := range gate.Feeds {
		feedGate(e, next, open)
	}
}

// noteVar follows a write to a variable that some gate depends on.
func noteVar(e *Engine, id defs.VarID) {
	rule := &e.Rules.Vars[id]
	if rule.Gate != 0 {
		setGate(e, rule.Gate, e.Varied(id) > 0)
	}
	if len(rule.Readers) > 0 && !slices.Contains(e.gates.written, id) {
		e.gates.written = append(e.gates.written, id)
	}
}

// refreshGates tries the clauses that read the variables that were written.
func refreshGates(e *Engine) {
	for _, id := range e.gates.written {
		tryGates(e, e.Rules.Vars[id].Readers...)
	}
	e.gates.written = e.gates.written[:0]
}

// passDate tries the clauses that a new day may have changed.
func passDate(e *Engine) {
	all := &e.Rules.Gates
	if tryGates(e, all.Every[defs.OnDay]...); e.Date.Day() == 1 {
		if tryGates(e, all.Every[defs.OnMonth]...); e.Date.Month() == 1 {
			tryGates(e, all.Every[defs.OnYear]...)
		}
	}
	for next := &e.gates.appointment; *next < len(all.Calendar) && all.Calendar[*next].Date <= e.Date; *next++ {
		tryGates(e, all.Calendar[*next].Gate)
	}
}

// nextAwake returns the position of the first event from i on that could match, and that
// is in the mask unless that is nil. It returns -1 if there is none.
func nextAwake(e *Engine, pulse defs.Pulse, mask []uint64, i int) int {
	refreshGates(e)
	for words := e.gates.awake[pulse]; i/64 < len(words) && e.Halt == nil; i += 64 - i%64 {
		word := words[i/64]
		if mask != nil {
			word &= mask[i/64]
		}
		if word >>= i % 64; word != 0 {
			return i + bits.TrailingZeros64(word)
		}
	}
	return -1
}

// Offers lists those of a kind's Buildable whose condition could hold for somebody. The list
// is good until the world changes.
func Offers(e *Engine, kind uint16) []defs.BuildingID {
	return awakeOf(e, rules.KindLists+int(kind), e.Rules.Kinds[kind].Buildable, &e.gates.items[kind])
}

// OfferedActions is Offers for the actions that the AI may take.
func OfferedActions(e *Engine) []defs.ActionID {
	return awakeOf(e, rules.ActionList, e.Rules.Offered, &e.gates.actions)
}

// OffersVersion changes whenever one of those lists does.
func OffersVersion(e *Engine) uint64 {
	refreshGates(e)
	return e.gates.version
}

func awakeOf[ID ~uint16](e *Engine, list int, all []ID, known *[]ID) []ID {
	if refreshGates(e); e.gates.changed[list] {
		e.gates.changed[list], *known = false, (*known)[:0]
		for i, word := range e.gates.awake[list] {
			for ; word != 0; word &= word - 1 {
				*known = append(*known, all[64*i+bits.TrailingZeros64(word)])
			}
		}
	}
	return *known
}
