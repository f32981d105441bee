package rules

import (
	"cmp"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
)

// GateID numbers the gates from 1.
type GateID int32

// Gate is open while an index may have anybody. A world keeps the gates current, so it never
// looks at a rule whose gate is shut.
type Gate struct {
	// Needs is how many of the gates that feed it must be open. A gate that none feeds needs 1,
	// and the world opens it.
	Needs int32
	Feeds []GateID
	Wakes []Sleeper
}

// Sleeper is a rule's place in one of the lists whose rules sleep.
type Sleeper struct{ List, Position int32 }

// The lists are the events of each pulse, then the actions that are Offered, and then what
// is Buildable of each kind.
const (
	ActionList = int(defs.OnJoin) + 1
	KindLists  = ActionList + 1
)

// Gates is the network of gates.
type Gates struct {
	All []Gate
	// Awake has, for each list, a bit for each rule that has no gate.
	Awake [][]uint64
	// Every has those of the Gauges to read again on each day, month and year.
	Gauges []*Gauge
	Every  [defs.OnYear + 1][]*Gauge
	// OfCountry has, by the hash of a country's ID, the gates that depend on whether it exists and
	// on what it owns.
	OfCountry map[uint64][]GateID
	// indexes is by gate.
	indexes []*index
}

// IsLeaf reports whether the world opens a gate.
func (g *Gates) IsLeaf(id GateID) bool { return g.indexes[id].form <= steady }

// ShouldOpen works out a gate that is a leaf. That of an index that is asked stays open.
func (g *Gates) ShouldOpen(f *Frame, id GateID) bool {
	x := g.indexes[id]
	return x.test != nil || x.estimate(f) > 0
}

// wire gives the indexes of all the lists their gates.
func (c *compiler) wire() {
	g := &c.Gates
	g.All, g.indexes, g.OfCountry = make([]Gate, 1), make([]*index, 1), map[uint64][]GateID{}
	for _, events := range c.Pulses {
		c.wireList(len(events), func(i int) *Plan { return &c.Events[events[i]].Plan })
	}
	c.wireList(len(c.Offered), func(i int) *Plan { return c.Actions[c.Offered[i]].When.Plan })
	for _, kind := range c.Kinds {
		c.wireList(len(kind.Buildable), func(i int) *Plan { return kind.Items[kind.Buildable[i]].When.Plan })
	}
	for _, gauge := range g.Gauges {
		slices.SortStableFunc(gauge.Thresholds, func(a, b Threshold) int { return cmp.Compare(a.At, b.At) })
	}
	for i := range c.Vars {
		v := &c.Vars[i]
		v.Watched = v.Gate != 0 || v.Marks != nil || v.Gauges != nil
	}
	c.compiled = true
}

func (c *compiler) wireList(length int, planAt func(int) *Plan) {
	g, awake := &c.Gates, make([]uint64, (length+63)/64)
	for i := range length {
		if plan := planAt(i); plan == nil || plan.index == nil {
			awake[i/64] |= 1 << (i % 64)
		} else {
			id := c.gateOf(plan.index)
			g.All[id].Wakes = append(g.All[id].Wakes, Sleeper{int32(len(g.Awake)), int32(i)})
		}
	}
	g.Awake = append(g.Awake, awake)
}

func (c *compiler) wireGauge(gauge *Gauge) {
	g := &c.Gates
	gauge.Number, g.Gauges = len(g.Gauges), append(g.Gauges, gauge)
	for pulse, changes := range gauge.every {
		if changes {
			g.Every[pulse] = append(g.Every[pulse], gauge)
		}
	}
	for _, v := range gauge.vars {
		c.Vars[v].Gauges = append(c.Vars[v].Gauges, gauge)
	}
}

func (c *compiler) gateOf(x *index) GateID {
	if x.gate != 0 {
		return x.gate
	}
	g := &c.Gates
	id := GateID(len(g.All))
	x.gate, g.All, g.indexes = id, append(g.All, Gate{Needs: 1}), append(g.indexes, x)
	for _, part := range x.parts {
		from := c.gateOf(part)
		g.All[from].Feeds = append(g.All[from].Feeds, id)
	}
	switch x.form {
	case intersection:
		g.All[id].Needs = int32(len(x.parts))
	case holding:
		c.Source(x.holding).Gate = id
	case varied:
		c.Vars[x.id].Gate = id
	case marked:
		c.Vars[x.id].Marks.Gates[x.mark] = id
	case stocked:
		c.Goods[x.id].Stocked = id
	case named, missing, ownedBy:
		if hash := Identify(x.name).Hash; x.form == ownedBy || x.scope == defs.ScopeCountry {
			g.OfCountry[hash] = append(g.OfCountry[hash], id)
		}
	case living:
		c.Scopes[x.scope].Gate = id
	case steady:
		gauge := x.clause.gauge
		if gauge.Thresholds == nil {
			c.wireGauge(gauge)
		}
		gauge.Thresholds = append(gauge.Thresholds, Threshold{x.clause.threshold, id})
	}
	return id
}
