package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/lang/vector"
)

func (k backend) Items(list *script.Node, bare bool) script.Items[Context, state.Row] {
	id, keys := defs.VarID(list.Value), list.Code == dialect.VarKeys
	if list.Code != dialect.Neighbors && (!keys || IsEntity(k.rules.Vars[id].Key)) {
		return nil
	}
	return func(f *Frame, holders *vector.Vector, lanes vector.Lanes, skip int, out *vector.Register, places *vector.Vector) (int, vector.Lanes, int) {
		switch {
		case !keys:
			return listNeighbors(f.Host.World, holders, lanes, skip, out)
		case bare:
			return listSlots(&f.Host.Values[id].Pairs, holders, lanes, skip, places)
		}
		return listKeys(&f.Host.Values[id].Pairs, holders, lanes, skip, out, places)
	}
}

func listKeys(pairs *state.Pairs, holders *vector.Vector, lanes vector.Lanes, skip int, out *vector.Register, places *vector.Vector) (n int, _ vector.Lanes, _ int) {
	_, _, _ = holders[0], out.Vector[0], places[0]
	for at, lane := range lanes {
		keys, slots := pairs.Keys(state.Row(holders[lane]))
		slots = slots[:len(keys)]
		for k := uint(skip); k < uint(len(keys)); k++ {
			if uint(n) >= vector.Width {
				return n, lanes[at:], int(k)
			}
			out.Vector[n], out.Selected[n], places[n] = int64(keys[k]), lane, int64(slots[k])
			n++
		}
		skip = 0
	}
	return n, nil, 0
}

func listSlots(pairs *state.Pairs, holders *vector.Vector, lanes vector.Lanes, skip int, places *vector.Vector) (n int, _ vector.Lanes, _ int) {
	_, _ = holders[0], places[0]
	for at, lane := range lanes {
		slots := pairs.Slots(state.Row(holders[lane]))[skip:]
		some := slots[:min(len(slots), vector.Width-n)]
		for k, slot := range some {
			places[uint8(n+k)] = int64(slot)
		}
		if n += len(some); len(some) < len(slots) {
			return n, lanes[at:], skip + len(some)
		}
		skip = 0
	}
	return n, nil, 0
}

func listNeighbors(w *World, holders *vector.Vector, lanes vector.Lanes, skip int, out *vector.Register) (n int, _ vector.Lanes, _ int) {
	for at, lane := range lanes {
		for k, p := range w.Provinces.Borders.Of(state.Row(holders[lane]))[skip:] {
			if n == vector.Width {
				return n, lanes[at:], skip + k
			}
			out.Vector[n], out.Selected[n] = int64(p), lane
			n++
		}
		skip = 0
	}
	return n, nil, 0
}

// isEntryOf reports whether n is the entry of this that a loop has come to, as in "for k in x { x[k] }".
func isEntryOf(loop, n *script.Node) bool {
	if loop == nil || !isOwn(n, dialect.VarAt) {
		return false
	}
	keys, key := loop.Args[0], n.Args[1]
	return isOwn(keys, dialect.VarKeys) && keys.Value == n.Value && key.Op == script.OpLocal && key.Value == loop.Value
}

// SlotsOf returns the kernel of the slots that n reads or writes, if it is the entry that the loop around it has come to.
func SlotsOf(b Batch, n *script.Node) Kernel {
	if loop, slots := b.Turn(); isEntryOf(loop, n) {
		return slots
	}
	return nil
}

func (backend) entries(b Batch, n *script.Node) Kernel {
	id := defs.VarID(n.Value)
	if slots := SlotsOf(b, n); slots != nil {
		at := b.Register()
		return func(f *Frame, r script.Registers, lanes vector.Lanes) *vector.Vector {
			vector.Gather(&r[at].Vector, slots(f, r, lanes), lanes, f.Host.Values[id].Value)
			return &r[at].Vector
		}
	}
	return binary(b, n.Args[0], n.Args[1], func(f *Frame, out, holders, keys *vector.Vector, lanes vector.Lanes) {
		for _, i := range lanes {
			out[i] = f.Host.Value(state.Row(holders[i]), id, state.Row(keys[i]))
		}
	})
}
