package lint

import (
	"maps"
	"math"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// impossible says why a building's condition can hold in no game at all, or returns "".
func (t *linter) impossible(when *defs.Script) string {
	n := rootOf(when)
	switch {
	case n == nil:
		return ""
	case n.Op == script.OpConst && n.Value == 0:
		return "its condition is always false"
	case contradicts(n):
		return "its condition contradicts itself"
	}
	allowed, lands, wastes := terrainsFor(n, true), 0, 0
	for id := range allowed.listed {
		switch terrain := t.Set.Terrains.Get(id); {
		case terrain.Sea:
		case terrain.Impassable:
			wastes++
		default:
			lands++
		}
	}
	switch {
	case !allowed.except && len(allowed.listed) == 0:
		return "its condition is false on every terrain"
	case allowed.except && lands > 0 && lands == t.lands:
		return "its condition rules out every terrain that is land"
	case !allowed.except && lands == 0 && wastes > 0:
		return "its condition needs impassable land, where nothing is built"
	case !allowed.except && lands == 0:
		return "its condition needs sea, where nothing is built"
	}
	return ""
}

// terrainSet is the terrains listed, or all except those.
type terrainSet struct {
	listed map[defs.TerrainID]bool
	except bool
}

func (s terrainSet) inverse() terrainSet { return terrainSet{s.listed, !s.except} }

// meet returns what is in both sets, and uses them up. It walks only the shorter list.
func (s terrainSet) meet(long terrainSet) terrainSet {
	if len(s.listed) > len(long.listed) {
		s, long = long, s
	}
	switch {
	case !s.except:
		maps.DeleteFunc(s.listed, func(id defs.TerrainID, _ bool) bool { return long.listed[id] == long.except })
		return s
	case long.except:
		maps.Copy(long.listed, s.listed)
	default:
		for id := range s.listed {
			delete(long.listed, id)
		}
	}
	return long
}

// terrainsFor returns the terrains of the rule's own province on which n may come out as want.
func terrainsFor(n *script.Node, want bool) terrainSet {
	switch n.Op {
	case script.OpConst:
		return terrainSet{except: (n.Value != 0) == want}
	case script.OpNot:
		return terrainsFor(n.Args[0], !want)
	case script.OpAnd, script.OpOr:
		a, b := terrainsFor(n.Args[0], want), terrainsFor(n.Args[1], want)
		if (n.Op == script.OpAnd) == want {
			return a.meet(b)
		}
		return a.inverse().meet(b.inverse()).inverse()
	case script.OpEqual, script.OpNotEqual:
		for i, side := range n.Args {
			if other := n.Args[1-i]; isHost(side, dialect.Terrain) && side.Args[0].Op == script.OpThis && other.Op == script.OpConst && other.Value != 0 {
				return terrainSet{map[defs.TerrainID]bool{defs.TerrainID(other.Value): true}, (n.Op == script.OpEqual) != want}
			}
		}
	default:
	}
	return terrainSet{except: true}
}

// interval is the numbers from lo to hi, as raw fixed-point values.
type interval struct{ lo, hi int64 }

// bounded returns the number that the condition n compares with a constant, and
// where that number must lie for n to come out as want. has(x) bounds level(x).
func bounded(n *script.Node, want bool) (subject *script.Node, within interval, ok bool) {
	switch {
	case n.Op == script.OpNot:
		return bounded(n.Args[0], !want)
	case isHost(n, dialect.Has) && want:
		return n, interval{1, math.MaxInt64}, true
	case isHost(n, dialect.Has):
		return n, interval{0, 0}, true
	case !n.IsComparison() || n.Args[0].Type != script.Number:
		return nil, within, false
	}
	subject, limit, below := n.Args[0], n.Args[1], fixed.Num(-1)
	if subject.Op == script.OpConst {
		subject, limit, below = limit, subject, 1
	}
	if limit.Op != script.OpConst || limit.Value == math.MinInt64 || limit.Value == math.MaxInt64 {
		return nil, within, false
	}
	within = interval{limit.Value, limit.Value}
	less, more := script.Holds(n.Op, below, 0) == want, script.Holds(n.Op, -below, 0) == want
	if script.Holds(n.Op, 0, 0) != want {
		within = interval{limit.Value + 1, limit.Value - 1}
	}
	if less {
		within.lo = math.MinInt64
	}
	if more {
		within.hi = math.MaxInt64
	}
	return subject, within, true
}

// contradicts reports whether n joins with "and" bounds on one of its province's own
// numbers that no value meets.
func contradicts(n *script.Node) bool {
	type reading struct {
		code  dialect.Op
		of    *script.Type
		value int64
	}
	bounds := map[reading]interval{}
	for _, clause := range n.Clauses() {
		subject, within, ok := bounded(clause, true)
		if !ok || subject.Op != script.OpHost || len(subject.Args) == 0 || subject.Args[0].Op != script.OpThis {
			continue
		}
		read := reading{code: subject.Code, value: subject.Value}
		if isHolding(subject) {
			read = reading{dialect.Level, subject.Args[1].Type, subject.Args[1].Value}
		} else if len(subject.Args) > 1 {
			continue
		}
		if earlier, seen := bounds[read]; seen {
			within = interval{max(within.lo, earlier.lo), min(within.hi, earlier.hi)}
		}
		if bounds[read] = within; within.lo > within.hi {
			return true
		}
	}
	return false
}

// positive reports whether the amount n, which may be nil, is sure to be above 0.
func positive(n *script.Node) bool {
	switch {
	case n == nil:
		return false
	case n.Op == script.OpConst:
		return n.Value > 0
	case n.Op == script.OpAdd, n.Op == script.OpMul:
		return positive(n.Args[0]) && positive(n.Args[1])
	}
	return n.Op == script.OpParam && n.Text == dialect.LevelParam.Name
}

func isZero(s *defs.Script) bool {
	n := rootOf(s)
	return n != nil && n.Op == script.OpConst && n.Value == 0
}

func isHost(n *script.Node, op dialect.Op) bool { return n.Op == script.OpHost && n.Code == op }

// isHolding reports whether n is has(x) or level(x) of a definition named outright.
func isHolding(n *script.Node) bool {
	return (isHost(n, dialect.Has) || isHost(n, dialect.Level)) && n.Args[1].Op == script.OpConst
}

func rootOf(s *defs.Script) *script.Node {
	if s == nil {
		return nil
	}
	return (*script.Program)(s).Root()
}
