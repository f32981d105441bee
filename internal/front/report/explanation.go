package report

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/sim"
)

// The reasons for which a bonus is not counted.
const (
	Unmet     = "unmet"
	Outranked = "outranked"
)

// Explanation shows how a stat comes to its value.
type Explanation struct {
	Holder string    `json:"holder"`
	Stat   string    `json:"stat"`
	Value  fixed.Num `json:"value"`
	Base   fixed.Num `json:"base"`
	// Min and Max are nil where the stat has no bound.
	Min     *fixed.Num `json:"min,omitempty"`
	Max     *fixed.Num `json:"max,omitempty"`
	Bonuses []Bonus    `json:"bonuses"`
}

// Bonus is one bonus that reaches a stat. It has either Add or Percent.
type Bonus struct {
	Source string `json:"source"`
	Holder string `json:"holder"`
	// Scope is that of Holder.
	Scope   string     `json:"scope"`
	Add     *fixed.Num `json:"add,omitempty"`
	Percent *fixed.Num `json:"percent,omitempty"`
	Counted bool       `json:"counted"`
	Reason  string     `json:"reason,omitempty"`
}

// HolderStat is one stat of one holder.
type HolderStat struct {
	holder sim.Holder
	stat   defs.StatID
}

// FindStat finds a stat, and then a holder of its scope.
func FindStat(w *sim.World, holder, stat string) (HolderStat, error) {
	entry, err := dialect.NamesOf(w.Set()).Resolve("", stat, defs.KindStat)
	if err != nil {
		return HolderStat{}, err
	}
	s := HolderStat{stat: defs.StatID(entry.Number)}
	if s.holder, err = FindHolder(w, entry.Scope, holder); err != nil {
		return s, fmt.Errorf("%s is a %s stat, and %w", entry.ID(), w.Set().ScopeName(entry.Scope), err)
	}
	return s, nil
}

// Explain explains the stat as it is in w now.
func (s HolderStat) Explain(w *sim.World) Explanation {
	stat, told := w.Set().Stats.Get(s.stat), w.Explain(s.holder, s.stat)
	x := Explanation{Holder: IDOf(w, s.holder), Stat: stat.ID, Value: told.Value, Base: told.Base, Bonuses: []Bonus{}}
	if stat.Min != fixed.Min {
		x.Min = &stat.Min
	}
	if stat.Max != fixed.Max {
		x.Max = &stat.Max
	}
	for _, b := range told.Bonuses {
		bonus := Bonus{
			Source: b.Source, Holder: IDOf(w, b.Holder), Scope: w.Set().ScopeName(ScopeOf(b.Holder)),
			Add: &b.Value, Counted: !b.Unmet && !b.Outranked,
		}
		if b.Percent {
			bonus.Add, bonus.Percent = nil, &b.Value
		}
		if b.Unmet {
			bonus.Reason = Unmet
		} else if b.Outranked {
			bonus.Reason = Outranked
		}
		x.Bonuses = append(x.Bonuses, bonus)
	}
	return x
}
