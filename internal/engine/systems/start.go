package systems

import (
	"runtime"
	"sync"
	"time"
	"weak"

	"github.com/rs/zerolog"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Setup is how a world runs, apart from what it holds.
type Setup struct {
	Log zerolog.Logger
	// Clock, if set, has the world's ticks timed.
	Clock func() time.Time
	// Native names the rules that are written in Go.
	Native []string
}

// Start returns an engine with no holders. The caller sets the calendar, fills in the
// table of each scope with [state.NewTable] or [state.NewEntityTable], and
// the columns of Provinces and Countries;
// calls [Allocate]; puts in what the holders have; and calls [Finish].
func Start(set *defs.Set, setup Setup) *Engine {
	e := &Engine{log: setup.Log, starting: true, native: len(setup.Native) > 0}
	if setup.Clock == nil {
		e.Rules = RulesOf(set)
	} else {
		e.Rules = rules.Compile(set, statements{}, true)
		e.Profile = profile.New(e.Rules.Sites, setup.Clock, setup.Native)
	}
	e.Tables = make([]state.Table, len(e.Rules.Scopes))
	for scope := int(defs.ScopeWorld) + 1; scope < len(e.Tables); scope++ {
		e.Tables[scope] = state.NewEntityTable(0, nil)
	}
	e.Tables[defs.ScopeWorld] = state.NewTable(1, func(int) (string, string) { return "world", "world" })
	return e
}

// Finish ends the making of a world.
func Finish(e *Engine) {
	likely := rules.Foresee(e.Frame, false)
	o := &outlook{e: e, likely: likely}
	foresee(o)
	trimVars(e, likely)
	e.reserveQueues()
	fitWorks(o)
	fitLinks(o)
	fitCells(e)
	fitLedger(e, likely)
	startCounting(e)
	e.starting, e.shares, e.choicesPassed = false, nil, true
}

// compiled remembers the rules of each set for as long as a world uses them.
var compiled = struct {
	sync.Mutex
	bySet map[weak.Pointer[defs.Set]]weak.Pointer[rules.Rules]
}{bySet: map[weak.Pointer[defs.Set]]weak.Pointer[rules.Rules]{}}

// RulesOf returns the rules of set. Worlds that are alive at once share them.
func RulesOf(set *defs.Set) *rules.Rules {
	compiled.Lock()
	defer compiled.Unlock()
	key := weak.Make(set)
	if r := compiled.bySet[key].Value(); r != nil {
		return r
	}
	r := rules.Compile(set, statements{}, false)
	compiled.bySet[key] = weak.Make(r)
	runtime.AddCleanup(r, forget, key)
	return r
}

func forget(key weak.Pointer[defs.Set]) {
	compiled.Lock()
	defer compiled.Unlock()
	if compiled.bySet[key].Value() == nil {
		delete(compiled.bySet, key)
	}
}
