package systems

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// gates keeps a world's rules asleep while their conditions can hold for nobody. It is derived
// from the world, and exact once it is refreshed.
type gates struct {
	// short has, by gate, how many more of those that feed it must open. Above 0, it is shut.
	short []int32
	// awake has, for each list, a bit for each rule whose gate is open.
	awake [][]uint64
	// readings has, by gauge, the value for which its thresholds were last tried.
	readings []fixed.Num
	// written lists the variables that have changed since their gauges were read, and unread says by variable which.
	written []defs.VarID
	unread  []bool
	// doubtful lists other gates that are to be tried again, and doubted says by gate which.
	doubtful []rules.GateID
	doubted  []bool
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
	openMarks(e)
	e.Extremes, g.unread = make([]rules.Extremes, len(r.Vars)), make([]bool, len(r.Vars))
	for id := range r.Vars {
		e.Extremes[id] = rules.Extremes{Least: r.Vars[id].Initial, Most: r.Vars[id].Initial}
	}
	for _, gauge := range r.Gates.Gauges {
		g.readings = append(g.readings, fixed.Num(gauge.Read(e.Frame)))
	}
	g.short, g.changed = make([]int32, len(r.Gates.All)), slices.Repeat([]bool{true}, len(r.Gates.Awake))
	g.doubtful, g.doubted = make([]rules.GateID, 0, len(g.short)), make([]bool, len(g.short))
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
	g.written, g.actions = make([]defs.VarID, 0, len(r.Vars)), make([]defs.ActionID, 0, len(r.Offered))
	for i := range r.Kinds {
		g.items = append(g.items, make([]defs.BuildingID, 0, len(r.Kinds[i].Buildable)))
	}
}

func tryGates(e *Engine, ids ...rules.GateID) {
	for _, id := range ids {
		setGate(e, id, e.Rules.Gates.ShouldOpen(e.Frame, id))
	}
}

// doubtGates has gates tried when they are next needed, and so once for many changes.
func doubtGates(e *Engine, ids ...rules.GateID) {
	for _, id := range ids {
		if g := &e.gates; id != 0 && !g.doubted[id] {
			g.doubted[id], g.doubtful = true, append(g.doubtful, id)
		}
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

// noteVar follows a write to a variable that is Watched.
func noteVar(e *Engine, h state.Row, id defs.VarID, old, now fixed.Num) {
	rule, g := &e.Rules.Vars[id], &e.gates
	if rule.Gate != 0 {
		setGate(e, rule.Gate, e.Varied(id) > 0)
	}
	if rule.Marks != nil && old != now {
		noteMark(e, rule, state.Slot(h), int64(old), false)
		noteMark(e, rule, state.Slot(h), int64(now), true)
	}
	if was := &e.Extremes[id]; rule.Gauges != nil && (rule.Scope == defs.ScopeWorld || now < was.Least || now > was.Most) {
		if was.Least, was.Most = min(was.Least, now), max(was.Most, now); !g.unread[id] {
			g.unread[id], g.written = true, append(g.written, id)
		}
	}
}

// noteCountry follows a country that has been founded, or has gained or lost a holder.
func noteCountry(e *Engine, c state.Row) {
	if gates := e.Rules.Gates.OfCountry; len(gates) > 0 {
		doubtGates(e, gates[e.Tables[defs.ScopeCountry].Hash[c]]...)
	}
}

// noteStock follows a change to some stock of a good.
func noteStock(e *Engine, good defs.GoodID, stock fixed.Num) {
	if gate := e.Rules.Goods[good].Stocked; stock != 0 {
		setGate(e, gate, true)
	} else {
		doubtGates(e, gate)
	}
}

// noteStocks follows the economy, which may change any stock that has an account.
func noteStocks(e *Engine) {
	for _, good := range e.Ledger.Goods {
		doubtGates(e, e.Rules.Goods[good].Stocked)
	}
}

// refreshGates tries the gates that are in doubt, and reads the gauges of the variables that were written.
func refreshGates(e *Engine) {
	for _, id := range e.gates.doubtful {
		e.gates.doubted[id] = false
		tryGates(e, id)
	}
	e.gates.doubtful = e.gates.doubtful[:0]
	for _, id := range e.gates.written {
		e.gates.unread[id] = false
		readGauges(e, e.Rules.Vars[id].Gauges)
	}
	e.gates.written = e.gates.written[:0]
}

// readGauges tries the thresholds that some gauges have reached, passed or left.
func readGauges(e *Engine, gauges []*rules.Gauge) {
	for _, gauge := range gauges {
		was, now := e.gates.readings[gauge.Number], fixed.Num(gauge.Read(e.Frame))
		if now == was {
			continue
		}
		e.gates.readings[gauge.Number] = now
		all := gauge.Thresholds
		i, _ := slices.BinarySearchFunc(all, min(was, now), func(t rules.Threshold, n fixed.Num) int { return cmp.Compare(t.At, n) })
		for ; i < len(all) && all[i].At <= max(was, now); i++ {
			tryGates(e, all[i].Gate)
		}
	}
}

// passDate reads the gauges that a new day may have changed.
func passDate(e *Engine) {
	every := &e.Rules.Gates.Every
	if readGauges(e, every[defs.OnDay]); e.Date.Day() == 1 {
		if readGauges(e, every[defs.OnMonth]); e.Date.Month() == 1 {
			readGauges(e, every[defs.OnYear])
		}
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
