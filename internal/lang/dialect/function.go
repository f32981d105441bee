package dialect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// maxExpansionPerLoad bounds the memory that calls take in all of a game's scripts.
const maxExpansionPerLoad = 4_000_000

// loading is the state of the functions while a loader checks them.
type loading struct {
	check func(Entry) (defs.Function, bool)
	// done has nil for a function with faults.
	done map[uint16]*defs.Function
	// waiting lists those being checked, each of which calls the next.
	waiting  []Entry
	expanded int
}

// LoadFunctions makes n get each function from check, once, when it is first needed.
// That may be in the middle of checking another script. The result of check is false
// if the function has faults. From then on, one goroutine uses n at a time.
func (n *Names) LoadFunctions(check func(Entry) (defs.Function, bool)) {
	n.loading = &loading{check: check, done: map[uint16]*defs.Function{}}
}

// Function returns a numbered function, checked, or false if it has faults.
func (n *Names) Function(e Entry) (defs.Function, bool) {
	fn, err := n.function(e)
	return fn, err == nil
}

func (n *Names) function(e Entry) (defs.Function, error) {
	l := n.loading
	if l == nil {
		return n.functions.Get(defs.FunctionID(e.Number)), nil
	}
	if i := slices.IndexFunc(l.waiting, func(w Entry) bool { return w.Number == e.Number }); i >= 0 {
		circle := append(ids(l.waiting[i:]), e.ID())
		return defs.Function{}, fmt.Errorf("a function may not call itself, but these go in a circle: %s", strings.Join(circle, " -> "))
	}
	if _, done := l.done[e.Number]; !done {
		if len(l.waiting) > script.MaxCallDepth {
			return defs.Function{}, script.ErrCallDepth
		}
		l.waiting = append(l.waiting, e)
		fn, ok := l.check(e)
		if l.waiting, l.done[e.Number] = l.waiting[:len(l.waiting)-1], nil; ok {
			l.done[e.Number] = &fn
		}
	}
	if fn := l.done[e.Number]; fn != nil {
		return *fn, nil
	}
	return defs.Function{}, script.ErrReported
}

// count adds a program, which may be nil, to what a load has expanded.
func (n *Names) count(p *script.Program) {
	if n.loading != nil && p != nil {
		n.loading.expanded += p.Expanded()
	}
}

// Own takes the calls of what mods define.
func (r *resolver) Own(use script.Use, args *script.Args) (*script.Node, error) {
	if _, isHolder := ScopeOf(use.Holder.Type); !isHolder {
		return nil, nil
	}
	e, err := r.Names.Resolve(r.Mod, use.Name, defs.KindFunction)
	switch {
	case isMissing(err):
		return r.entityByID(use, args)
	case err != nil:
		return nil, err
	case e.Broken:
		return nil, script.ErrReported
	}
	fn, err := r.Names.function(e)
	switch l := r.Names.loading; {
	case err != nil:
		return nil, err
	case fn.Do == nil && fn.Value == nil:
		return nil, script.ErrReported
	case fn.Do != nil && !use.Acting:
		return nil, fmt.Errorf("the function %q has a do, so it works only in statements, such as an event's do", use.Name)
	case l != nil && l.expanded > maxExpansionPerLoad:
		return nil, fmt.Errorf("the calls in all scripts expand to more than the limit of %d operations", maxExpansionPerLoad)
	}
	return r.inline(use, args, fn)
}

func (r *resolver) inline(use script.Use, args *script.Args, fn defs.Function) (*script.Node, error) {
	callee := script.Function{Do: (*script.Program)(fn.Do), Value: (*script.Program)(fn.Value)}
	if holder := r.Names.holder(fn.Scope); holder == WorldType {
		callee.This = theWorld()
	} else if holder != use.Holder.Type {
		fact := fmt.Sprintf("the function %q works on %s", use.Name, holder.Name)
		use.Name += "(...)"
		return nil, wrongHolder(use, holder, fact)
	}
	var usage []string
	for _, p := range r.Names.Params(fn.Params) {
		callee.Params, usage = append(callee.Params, p.Type), append(usage, p.Name+": "+noun(p.Type.ID))
	}
	callee.Usage = use.Name + "(" + strings.Join(usage, ", ") + ")"
	return args.Inline(use.Holder, callee)
}

// Inlined gives an argument that has turned out to be a constant the treatment that
// it would have had if it had been written in place.
func (r *resolver) Inlined(n *script.Node) (*script.Node, error) {
	if len(n.Args) < 2 {
		return n, nil
	}
	holder, subject := n.Args[0].Type, n.Args[1]
	switch {
	case n.Code == StockAt:
		return stockAt(n), nil
	case n.Code == TravelDays && r.Move:
		return nil, errTravelInMove
	case builtins[n.Code].kinds == nil:
	case isOnNone(n):
		return script.Nothing(n), nil
	case subject.Type.Wider != nil && subject.Type.Scope != holder.Scope:
		return nil, fmt.Errorf("this call would use %s with %s on %s", builtins[n.Code].name, subject.Type.Name, holder.Name)
	case subject.Op == script.OpConst && n.Code == Fire && len(r.Names.params[uint16(subject.Value)]) > max(0, len(n.Args)-3):
		return nil, errors.New("this call would fire an event that has parameters, which only fire(event, name = value) can give")
	}
	return n, nil
}
