package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Effort is a rough forecast of some work, in nanoseconds. It decides only whether
// the work is shared between threads, and so never a result.
type Effort int64

// Rough figures from profiles of the base game.
const (
	effortPerNode Effort = 2
	// A stat is read by following links and running scripts, or from totals alone.
	effortPerStat  Effort = 40
	effortPerTotal Effort = 4
	effortPerRoll  Effort = 2
	turnsPerLoop          = 8
	mostEffort     Effort = 1 << 20
)

// effortOf forecasts one run of an expression.
func effortOf(n *script.Node) Effort {
	effort := effortPerNode
	for _, arg := range n.Args {
		effort += effortOf(arg)
	}
	switch {
	case n.Op == script.OpHost && n.Code == dialect.Stat:
		effort += effortPerStat
	case script.OpAny <= n.Op && n.Op <= script.OpSum:
		effort *= turnsPerLoop
	}
	return min(effort, mostEffort)
}

// forecast sets the effort of reading a stat, once all its bonuses are known.
func (r *Stat) forecast() {
	if r.Effort += effortPerTotal; r.Linked != [state.Columns]bool{} {
		r.Effort += effortPerStat
	}
}

// effortOfPicking forecasts an event's test of one candidate.
func effortOfPicking(d defs.Event, chance Amount) (effort Effort) {
	if d.When != nil {
		effort = effortOf(root(d.When))
	}
	if chance.Computed != nil {
		return effortPerRoll + effort + effortOf(root(d.Chance))
	}
	return effortPerRoll + effort*Effort(min(chance.Constant, fixed.One))/Effort(fixed.One)
}
