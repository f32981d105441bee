package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Work is counted in units of about a nanosecond, the same on every machine. A tick
// has several seconds' worth, and more in a large world.
const (
	workPerTick   = 1 << 32
	workPerHolder = 20_000

	workPerLookup = 10
	workPerLink   = 8
	workPerStat   = 20
	workPerWrite  = 40
	workPerEffect = 120
	// A conquest also slides part of the list of all provinces.
	workPerConquest  = 500
	provincesPerWork = 16
)

func tickFuel(e *Engine) int64 {
	return workPerTick + workPerHolder*int64(len(e.All(defs.ScopeProvince))+len(e.All(defs.ScopeCountry)))
}

// Work is that of an operation alone. A stat is charged as it is read.
func (backend) Work(n *script.Node, written bool) int64 {
	switch {
	case written:
		return workPerWrite
	case n.Type == script.Statements:
		return workPerEffect
	}
	switch n.Code {
	case dialect.Var, dialect.Has, dialect.Level, dialect.Chance, dialect.Random, dialect.Month, dialect.Day:
		return workPerLookup
	case dialect.HasTag, dialect.ProvinceByID, dialect.CountryByID:
		return 3 * workPerLookup
	}
	return 0
}

// WorkDone returns how much of its limit the latest tick or command has used.
func WorkDone(e *Engine) int64 { return tickFuel(e) - e.frame.Fuel }
