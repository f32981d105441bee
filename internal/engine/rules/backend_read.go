package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// These are the commonest reads: owners and variables. Each has closures for its usual
// holders, and for being compared, since a call costs more than the read does.

// ownerOf is not inlined, since Go would then inline nothing into its closures.
//
//go:noinline
func ownerOf(of *script.Node, holder *subject) Value {
	if scope := holder.scope; of.Op == script.OpThis && !holder.stale {
		return func(f *Frame) int64 { return int64(f.Host.Tables[scope].Owner[state.Row(f.This)]) }
	}
	return func(f *Frame) int64 { return int64(f.Host.Tables[holder.scope].Owner[holder.row(f, holder.Of(f))]) }
}

func isOwner(n *script.Node) bool { return n.Op == script.OpHost && n.Code == dialect.Owner }

func (b backend) variable(n *script.Node, holder *subject) Value {
	id, of := defs.VarID(n.Value), n.Args[0]
	scope, slot := holder.scope, uint8(of.Value)
	switch {
	case !b.rules.Vars[id].Dense:
		return func(f *Frame) int64 { return int64(f.Host.Var(holder.row(f, holder.Of(f)), id)) }
	case of.Op == script.OpThis && !holder.stale:
		return func(f *Frame) int64 { return f.Host.denseVar(state.Row(f.This), id) }
	case of.Op == script.OpLocal && !holder.stale:
		return func(f *Frame) int64 { return f.Host.denseVar(state.Row(f.Local(slot)), id) }
	case of.Op == script.OpLocal:
		return func(f *Frame) int64 { return f.Host.denseVar(f.Host.livingRow(scope, f.Local(slot)), id) }
	case isOwner(of):
		owned := b.subject(of, 0)
		return func(f *Frame) int64 {
			return f.Host.denseVar(f.Host.Tables[owned.scope].Owner[owned.row(f, owned.Of(f))], id)
		}
	}
	return func(f *Frame) int64 { return f.Host.denseVar(holder.row(f, holder.Of(f)), id) }
}

// livingRow returns the row of a reference to an entity, or 0 if that has been destroyed.
func (w *World) livingRow(scope defs.Scope, ref int64) state.Row {
	if w.Tables[scope].Generation[state.Row(ref)] != uint32(ref>>32) {
		return 0
	}
	return state.Row(ref)
}

// entry reads a keyed variable.
func (b backend) entry(n *script.Node, holder *subject) Value {
	id, key := defs.VarID(n.Value), b.subject(n, 1)
	initial, of, at := int64(b.rules.Vars[id].Initial), n.Args[0], n.Args[1]
	switch slot := uint8(at.Value); {
	case of.Op == script.OpThis && at.Op == script.OpLocal && !holder.stale && !key.stale:
		return func(f *Frame) int64 {
			return f.Host.Values[id].At(state.Row(f.This), state.Row(f.Local(slot)), initial)
		}
	case isOwner(of):
		owned := b.subject(of, 0)
		return func(f *Frame) int64 {
			c := f.Host.Tables[owned.scope].Owner[owned.row(f, owned.Of(f))]
			return f.Host.Values[id].At(c, key.row(f, key.Of(f)), initial)
		}
	}
	return func(f *Frame) int64 {
		h, k := holder.row(f, holder.Of(f)), key.row(f, key.Of(f))
		return f.Host.Values[id].At(h, k, initial)
	}
}

func (b backend) isDense(n *script.Node) bool {
	return n.Code == dialect.Var && b.rules.Vars[n.Value].Dense
}

func (b backend) Within(n *script.Node, lo, hi int64) Test {
	switch {
	case isOwn(n, dialect.Development):
		return func(f *Frame) bool { return script.Within(int64(f.Host.Provinces.Development[f.This]), lo, hi) }
	case n.Code == dialect.Terrain:
		holder := b.subject(n, 0)
		return func(f *Frame) bool { return script.Within(int64(f.Host.Provinces.Terrain[holder.Of(f)]), lo, hi) }
	case isOwner(n):
		holder := b.subject(n, 0)
		return func(f *Frame) bool {
			return script.Within(int64(f.Host.Tables[holder.scope].Owner[holder.row(f, holder.Of(f))]), lo, hi)
		}
	case b.isDense(n):
		holder, id := b.subject(n, 0), defs.VarID(n.Value)
		return func(f *Frame) bool { return script.Within(f.Host.denseVar(holder.row(f, holder.Of(f)), id), lo, hi) }
	}
	return nil
}

func (b backend) Equal(n, other *script.Node, want bool) Test {
	if !isOwner(n) && !b.isDense(n) {
		return nil
	}
	holder, id, value := b.subject(n, 0), defs.VarID(n.Value), b.rules.Compiler().Operand(other)
	if isOwner(n) {
		return func(f *Frame) bool {
			owner := int64(f.Host.Tables[holder.scope].Owner[holder.row(f, holder.Of(f))])
			return (owner == value.Of(f)) == want
		}
	}
	return func(f *Frame) bool {
		n := f.Host.denseVar(holder.row(f, holder.Of(f)), id)
		return (n == value.Of(f)) == want
	}
}
