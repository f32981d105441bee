package systems

import (
	"runtime"

	"github.com/cadastre-sim/cadastre/internal/engine/crew"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

const (
	// WorthSharing is several times what it costs to wake a thread and wait for it.
	WorthSharing rules.Effort = 150_000
	// effortPerShare keeps the wait for the last share short.
	effortPerShare rules.Effort = 15_000
	// effortPerHolder is more than any but a very slow rule spends on a holder. A
	// world for which even that is not worth sharing gets no threads.
	effortPerHolder rules.Effort = 100
)

const maxShares = 256

// worker is the working space of one thread.
type worker struct {
	frame    *rules.Frame
	accounts accounts
	works    *workBatch
}

// task does one share of a loop, the items from lo to before hi. It may read the
// world, but write only to its worker and to what belongs to its items.
type task func(e *Engine, h *worker, share, lo, hi int)

// team is a world's threads, and the loop that they are running.
type team struct {
	crew    *crew.Crew
	workers []worker
	worth   rules.Effort

	task          task
	items, shares int
	// job is doShare, bound once so that passing it allocates nothing.
	job func(member, share int)
}

// StartWorkers lets ticks use up to that many threads, for loops of at least worth, until
// StopWorkers. More threads than the process may run at once would only slow it down.
func StartWorkers(e *Engine, threads int, worth rules.Effort) {
	StopWorkers(e)
	threads = min(threads, runtime.GOMAXPROCS(0))
	if threads < 2 || rules.Effort(cap(e.picked))*effortPerHolder < worth {
		return
	}
	for len(e.team.workers) < threads {
		e.addWorker()
	}
	e.team.crew, e.team.worth, e.team.job = crew.New(threads), worth, e.doShare
}

// StopWorkers ends a world's threads, if it has any.
func StopWorkers(e *Engine) {
	if e.team.crew != nil {
		e.team.crew.Close()
		e.team.crew = nil
	}
}

// StopBatches has the workers that a world has run only closures, for comparison.
func StopBatches(e *Engine) {
	e.Frame.Registers = nil
	for _, w := range e.team.workers {
		w.frame.Registers = nil
	}
}

func (e *Engine) addWorker() {
	f := e.NewFrame()
	f.Lists = make([]state.Row, 0, workerLists(e, len(e.team.workers)))
	e.AllowBatches(f)
	works := newWorkBatch(len(e.Rules.Formulas))
	e.team.workers = append(e.team.workers, worker{f, newAccounts(e.Ledger.Cap()), works})
}

// workerLists returns the room that a worker's frame needs for lists. All but the first may rehearse statements for the AI.
func workerLists(e *Engine, member int) int {
	if member == 0 {
		return e.Rules.Needs.ReadLists * e.LongestList()
	}
	return e.Rules.Needs.Lists * e.LongestList()
}

// tidy does what reads would otherwise do, so that threads may read at once.
func (e *Engine) tidy() {
	for _, i := range e.Housed {
		e.Tables[i].All()
	}
	e.Provinces.Realms.Settle()
}

// Threads returns how many threads a tick may use.
func Threads(e *Engine) int {
	if e.team.crew == nil {
		return 1
	}
	return e.team.crew.Size()
}

// FrameOf returns the frame in which one of those reads for [ShareReading].
func FrameOf(e *Engine, member int) *rules.Frame {
	if member == 0 {
		return e.Frame
	}
	return e.team.workers[member].frame
}

// ShareReading calls read once for each item, on several threads if the effort is worth it. It may write
// only to what belongs to its member or its item. Fuel is charged as by share.
func ShareReading(e *Engine, items int, effort rules.Effort, read func(member, item int)) {
	// Otherwise it would matter whether a rehearsal, which is not charged for this, came first.
	e.Frame.Fuel -= e.Unsettled.Swap(0)
	t, fuel := &e.team, e.Frame.Fuel
	if t.crew == nil || effort < t.worth || items < 2 {
		for item := range items {
			read(0, item)
		}
		return
	}
	others := t.workers[1:t.crew.Size()]
	for i := range others {
		others[i].frame.Fuel = fuel
	}
	e.tidy()
	t.crew.Run(items, read)
	for i := range others {
		e.Frame.Fuel -= fuel - others[i].frame.Fuel
	}
}

// share runs a task on all the items, and returns the number of shares.
//
// Each worker may use all the fuel that is left, and the engine is then charged for
// the total. So it runs out exactly if one thread would have, and the caller must
// then discard what the task made.
func (e *Engine) share(do task, items int, effort rules.Effort) int {
	t, fuel := &e.team, e.Frame.Fuel
	workers := t.workers
	if t.crew == nil || effort < t.worth || items < 2 {
		workers = workers[:1]
	}
	for i := range workers {
		workers[i].frame.Fuel = fuel
	}
	if t.shares = 1; len(workers) == 1 {
		do(e, &workers[0], 0, 0, items)
	} else {
		e.tidy()
		t.task, t.items = do, items
		t.shares = int(min(max(effort/effortPerShare, rules.Effort(len(workers))), rules.Effort(items), maxShares))
		t.crew.Run(t.shares, t.job)
	}
	for i := range workers {
		e.Frame.Fuel -= fuel - workers[i].frame.Fuel
	}
	return t.shares
}

func (e *Engine) doShare(member, share int) {
	t := &e.team
	t.task(e, &t.workers[member], share, t.start(share), t.start(share+1))
}

// start returns the first item of a share of the latest loop.
func (t *team) start(share int) int { return int(int64(t.items) * int64(share) / int64(t.shares)) }
