package rules

import (
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Work is counted in units of about a nanosecond, the same on every machine. A tick
// has several seconds' worth, and more in a large world.
const (
	workPerTick   = 1 << 32
	workPerHolder = 20_000

	workPerLookup = 10
	workPerListed = 6
	workPerLink   = 8
	workPerStat   = 20
	workPerWrite  = 40
	workPerEffect = 120
)

// TickFuel returns the limit of work for a tick or a command.
func (w *World) TickFuel() int64 { return workPerTick + workPerHolder*int64(w.Holders()) }

// Holders counts the holders of every scope but the world's.
func (w *World) Holders() int {
	holders := -1
	for _, i := range w.Housed {
		holders += w.Tables[i].Len()
	}
	return holders
}

// Work is that of an operation alone. A stat is charged as it is read.
func (backend) Work(n *script.Node, written bool) int64 {
	switch {
	case written:
		return workPerWrite
	case dialect.FlagsOf(n)&dialect.Writes != 0:
		return workPerEffect
	}
	switch n.Code {
	case dialect.Var, dialect.VarAt, dialect.Single, dialect.Ordered, dialect.DaysLeft, dialect.Holdings, dialect.Has,
		dialect.Level, dialect.Chance, dialect.Random, dialect.Month, dialect.Day:
		return workPerLookup
	case dialect.HasTag, dialect.EntityByID, dialect.FieldAt, dialect.FieldKeys, dialect.ProvinceByID, dialect.CountryByID:
		return 3 * workPerLookup
	}
	return 0
}
