package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// leastRemembered is the fewest members for which a bundle's weights are worth looking up.
const leastRemembered = 8

// addBundle adds the bonuses of the bundle that a link stands for.
func (t *tally) addBundle(f *Frame, b *Bonus, link *state.Link) {
	weights, known := recall(f, b, link)
	if !known {
		t.gather(f, link.Sibling)
		return
	}
	f.This, f.Fuel = int64(t.receiver), f.Fuel-f.Rate*b.work
	switch {
	case !Passes(f, b.Where):
	case b.group == 0:
		*t.Term(b.Percent) = t.Term(b.Percent).Plus(weights.Sum)
	case weights.Ties > 0:
		t.compete(&f.Host, b, weights.Best)
	}
}

// stampOf returns a number that grows with each write of the topics that all the members behind
// a link read, or false if what they come to is not to be remembered.
func (c *Context) stampOf(reads *reading, link *state.Link) (stamp uint64, ok bool) {
	// Within a search for a route, travel_days reads otherwise.
	if link.Scale < leastRemembered || c.Writes == nil || c.router.busy && reads.has(Anything) || c.Trial != nil && c.Trial.sways(c.Rules, reads.wide) {
		return 0, false
	}
	stamp = 1 + c.Writes[Afresh]
	for _, topic := range reads.wide {
		stamp += c.Writes[topic]
	}
	return stamp, true
}

// recall returns what a bundle's members come to in a frame, or false if they are to be weighed one by one.
func recall(f *Frame, b *Bonus, link *state.Link) (weights state.Weights, known bool) {
	c, trial := &f.Host, f.Host.Trial
	stamp, ok := c.stampOf(&b.reads, link)
	if !ok {
		return weights, false
	}
	bundle := c.Bundles.Find(b.Index, link.Row)
	if c.Trial = nil; c.Aside {
		weights = weighAside(f, b, bundle, link.Sibling, stamp)
	} else {
		if bundle.Whole.Load() != stamp {
			refresh(f, b, bundle, link.Sibling, stamp)
		}
		weights = bundle.Kept
	}
	if c.Trial = trial; trial != nil {
		trial.amend(f, b, link.Row, &weights)
	}
	return weights, b.group == 0 || !weights.Lost
}

// weightOf works out the source's side of a link.
func weightOf(f *Frame, b *Bonus, member *state.Link) (n fixed.Num, met bool) {
	f.Fuel -= f.Rate * b.work
	f.This, f.Params[0] = int64(f.Host.Tables[b.Route.From].Ref(member.Source)), int64(member.Scale)
	if !Passes(f, b.When) {
		return 0, false
	}
	return b.Of(f).Mul(member.Scale), true
}

func weighAside(f *Frame, b *Bonus, bundle *state.Bundle, first int32, stamp uint64) (weights state.Weights) {
	if bundle.Aside.Stamp == stamp {
		return bundle.Aside
	}
	defer repay(f, lend(f))
	links := f.Host.Links.All
	for i := first; i != 0; i = links[i].Next {
		if n, met := weightOf(f, b, &links[i]); met {
			weights.Put(n)
		}
	}
	if weights.Stamp = stamp; f.Fuel >= 0 {
		bundle.Aside = weights
	}
	return weights
}

// refresh weighs the members that are unweighed, or all if the stamp is new. Of the threads that need
// it, one does it and is charged, so that the total of fuel is the same however many there are.
// Stats depend on each other in no circle, and so neither do the locks.
func refresh(f *Frame, b *Bonus, bundle *state.Bundle, first int32, stamp uint64) {
	bundle.Mutex.Lock()
	defer bundle.Mutex.Unlock()
	if bundle.Whole.Load() == stamp {
		return
	}
	defer repay(f, lend(f))
	links, kept := f.Host.Links.All, &bundle.Kept
	all := kept.Stamp != stamp
	if all {
		*kept = state.Weights{Stamp: stamp}
	}
	for i := first; i != 0 && (all || links[i].Standing == state.Unweighed); i = links[i].Next {
		member, met := &links[i], false
		member.Standing = state.Unmet
		if member.Weight, met = weightOf(f, b, member); met {
			member.Standing = state.Counted
			kept.Put(member.Weight)
		}
	}
	if b.group != 0 && kept.Lost {
		*kept = state.Weights{Stamp: stamp}
		for i := first; i != 0; i = links[i].Next {
			if f.Fuel -= f.Rate * workPerLink; links[i].Standing == state.Counted {
				kept.Put(links[i].Weight)
			}
		}
	}
	if f.Fuel < 0 {
		kept.Stamp = 0
	}
	bundle.Whole.Store(kept.Stamp)
}

// loan is a frame's fuel, and its count of what is used once, before something that is to be remembered.
type loan struct{ own, once int64 }

// lend starts such work, until repay is given the result. A forecast, which has little fuel, gets a tick's for
// it. So what it foresees does not depend on what has been read before.
func lend(f *Frame) loan {
	before := loan{f.Fuel, f.Once}
	if f.Host.forecast != nil {
		f.Fuel = workPerTick
	}
	return before
}

func repay(f *Frame, before loan) {
	if f.Host.forecast != nil && f.Fuel >= 0 {
		f.Host.forecast.lent += workPerTick - f.Fuel
		f.Fuel = before.own
	}
	f.Once = before.once + before.own - f.Fuel
}

// sways reports whether the trial may change any of some topics.
func (t *Trial) sways(r *Rules, topics []Topic) bool {
	for i := t.first; i < t.end; i++ {
		if tried := &r.Bonuses[i]; slices.Contains(topics, r.Topics.Column(tried.Stat, tried.Column)) {
			return true
		}
	}
	return slices.Contains(topics, Anything)
}

// amend takes out of a bundle's weights the members that the trial replaces, and weighs
// again those that read a stat of their source which it changes.
func (t *Trial) amend(f *Frame, b *Bonus, row state.Row, weights *state.Weights) {
	c := &f.Host
	again := func(source state.Row) {
		for i := c.Tables[b.Route.From].Links[source]; i != 0; i = c.Links.All[i].Sibling {
			member := &c.Links.All[i]
			if member.Bonus != b.Index || member.Row != row {
				continue
			}
			c.Trial = nil
			if n, met := weightOf(f, b, member); met {
				weights.Take(n)
			}
			if c.Trial = t; !t.replaces(member) {
				if n, met := weightOf(f, b, member); met {
					weights.Put(n)
				}
			}
		}
	}
	own := t.first <= b.Index && b.Index < t.end
	if own {
		again(t.source)
	}
	read := func(x tried) bool { return b.ReadsOfSource(c.Rules.Topics.Column(x.bonus.Stat, x.bonus.Column)) }
	for i, x := range t.tried {
		if read(x) && (!own || x.row != t.source) && !slices.ContainsFunc(t.tried[:i], func(y tried) bool { return y.row == x.row && read(y) }) {
			again(x.row)
		}
	}
}
