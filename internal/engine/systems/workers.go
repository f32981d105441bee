package systems

import (
	"runtime"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/crew"
)

// Effort is a rough forecast of some work, in nanoseconds. It decides only whether
// the work is shared between threads, and so never a result.
type Effort int64

const (
	// WorthSharing is several times what it costs to wake a thread and wait for it.
	WorthSharing Effort = 150_000
	// effortPerShare keeps the wait for the last share short.
	effortPerShare Effort = 15_000
	// effortPerHolder is more than any but a very slow rule spends on a holder. A
	// world for which even that is not worth sharing gets no threads.
	effortPerHolder Effort = 100
)

const (
	maxShares = 256
	// cacheLine is padding that keeps two hands from writing to one line.
	cacheLine = 128
)

// hand is the working space of one thread.
type hand struct {
	frame *frame
	books books
}

// task does one share of a loop, the items from lo to before hi. It may read the
// world, but write only to its hand and to what belongs to its items.
type task func(e *Engine, h *hand, share, lo, hi int)

// team is a world's threads, and the loop that they are running.
type team struct {
	crew  *crew.Crew
	hands []hand
	worth Effort

	task          task
	items, shares int
	// job is doShare, bound once so that passing it allocates nothing.
	job func(member, share int)
}

// Hire lets ticks use up to that many threads, for loops of at least worth, until
// Dismiss. More threads than the process may run at once would only slow it down.
func Hire(e *Engine, workers int, worth Effort) {
	Dismiss(e)
	workers = min(workers, runtime.GOMAXPROCS(0))
	if workers < 2 || Effort(len(e.Sequence))*effortPerHolder < worth {
		return
	}
	for len(e.team.hands) < workers {
		e.addHand()
	}
	e.team.crew, e.team.worth, e.team.job = crew.New(workers), worth, e.doShare
}

// Dismiss ends a world's threads, if it has any.
func Dismiss(e *Engine) {
	if e.team.crew != nil {
		e.team.crew.Close()
		e.team.crew = nil
	}
}

func (e *Engine) addHand() {
	winners := make([]winner, 0, 2*e.Rules.groups+cacheLine/16)
	e.team.hands = append(e.team.hands, hand{&frame{Rate: 1, Host: context{Engine: e, winners: winners}}, newBooks(len(e.Ledger.Goods))})
}

// openGoods brings goods into use. It allocates if any is new.
func (e *Engine) openGoods(goods ...defs.GoodID) {
	e.Ledger.Open(goods...)
	for i := range e.team.hands {
		e.team.hands[i].books = newBooks(len(e.Ledger.Goods))
	}
}

// share runs a task on all the items, and returns the number of shares.
//
// Each hand may use all the fuel that is left, and the engine is then charged for
// the total. So it runs out exactly if one thread would have, and the caller must
// then discard what the task made.
func (e *Engine) share(do task, items int, effort Effort) int {
	t, fuel := &e.team, e.frame.Fuel
	hands := t.hands
	if t.crew == nil || effort < t.worth || items < 2 {
		hands = hands[:1]
	}
	for i := range hands {
		hands[i].frame.Fuel = fuel
	}
	if t.shares = 1; len(hands) == 1 {
		do(e, &hands[0], 0, 0, items)
	} else {
		t.task, t.items = do, items
		t.shares = int(min(max(effort/effortPerShare, Effort(len(hands))), Effort(items), maxShares))
		t.crew.Run(t.shares, t.job)
	}
	for i := range hands {
		e.frame.Fuel -= fuel - hands[i].frame.Fuel
	}
	return t.shares
}

func (e *Engine) doShare(member, share int) {
	t := &e.team
	t.task(e, &t.hands[member], share, t.start(share), t.start(share+1))
}

// start returns the first item of a share of the latest loop.
func (t *team) start(share int) int { return int(int64(t.items) * int64(share) / int64(t.shares)) }
