package systems

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// countBundles returns the most bundles and sheaves that some bonuses can make.
func countBundles(e *Engine, bonuses []rules.Bonus) (n int64) {
	for i := range bonuses {
		b := &bonuses[i]
		n += int64(only(b.Bundled, 1)+only(b.Sheaf != nil, 1)) * int64(rowsOf(e, b.Stat, b.Column))
	}
	return n
}

// fitBundles leaves room for the bundles that are expected, within two for each holder, and
// for as many again as there are. Each needs a link too.
func fitBundles(e *Engine, expected int64) {
	e.Bundles.Reserve(max(int(min(expected, int64(2*e.allRoom()))), 2*e.Bundles.Len()))
}

// startCounting has a world that has been made count its writes, if any bonus needs that.
func startCounting(e *Engine) {
	if topics := len(e.Rules.Topics.Local); topics > 0 {
		e.Writes = make([]uint64, topics)
	}
}

// wrote must go with every write of what a script can read, with no read between the two.
// The holder is 0 if the write is not to any one.
func wrote(e *Engine, topic rules.Topic, scope defs.Scope, h state.Row) {
	if e.Writes != nil {
		countWrite(e, topic, scope, h)
	}
}

// wroteAll has every bundle worked out afresh.
func wroteAll(e *Engine) { wrote(e, rules.Afresh, defs.ScopeWorld, 0) }

// wroteHolding is wrote for an item or a modifier.
func wroteHolding(e *Engine, source *rules.Source, scope defs.Scope, h state.Row) {
	if e.Writes != nil {
		countWrite(e, e.Rules.Topics.Source(source), scope, h)
		countWrite(e, rules.AnyHolding, scope, h)
	}
}

// wroteBonus is wrote for a row of a bonus's column.
func wroteBonus(e *Engine, b *rules.Bonus, row state.Row) {
	if e.Writes == nil {
		return
	}
	if b.Column != state.Own {
		row = 0
	}
	countWrite(e, e.Rules.Topics.Column(b.Stat, b.Column), e.Rules.Stats[b.Stat].Scope, row)
}

func countWrite(e *Engine, topic rules.Topic, scope defs.Scope, h state.Row) {
	e.Writes[topic]++
	e.Writes[rules.Anything]++
	links := e.Tables[scope].Links
	if !e.Rules.Topics.Local[topic] || links == nil || scope == defs.ScopeCountry || scope == defs.ScopeWorld {
		return
	}
	for i := links[h]; i != 0; i = e.Links.All[i].Sibling {
		if b := &e.Rules.Bonuses[e.Links.All[i].Bonus]; b.ReadsOfSource(topic) {
			unweigh(e, b, i)
		}
	}
}

// unweigh has a member of a bundle weighed again when that is next read.
func unweigh(e *Engine, b *rules.Bonus, i int32) {
	member := &e.Links.All[i]
	bundle := e.Bundles.Find(b.Index, member.Row)
	bundle.Withdraw(member)
	e.Links.Promote(&e.Links.All[bundle.Link].Sibling, i)
}

// join adds a link to the bundle or the sheaf that has a key at its row, which it starts if need be.
func join(e *Engine, b *rules.Bonus, key int32, l state.Link) int32 {
	bundles := &e.Bundles
	bundle := bundles.Find(key, l.Row)
	if bundle == nil {
		all, add := state.Link{Bonus: b.Index, Row: l.Row}, link
		if key != b.Index {
			all.Standing, add = state.Sheaf, linkRow
		}
		place := add(e, b, all)
		if bundles.Len() == bundles.Cap() {
			bundles.Reserve(e.grow(&bundles.Pool, bundles.Len()))
		}
		i, _ := bundles.Add(state.NewKey(uint32(key), l.Row)) // it is absent, and there is room
		bundle = &bundles.All[i]
		bundle.Link = place
	}
	roomForLink(e)
	bundle.Withdraw(&l)
	all := &e.Links.All[bundle.Link]
	all.Scale++
	return e.Links.Push(&all.Sibling, l)
}

// part undoes join. A bundle or a sheaf goes with its last member.
func part(e *Engine, b *rules.Bonus, key, i int32) {
	row := e.Links.All[i].Row
	bundle := e.Bundles.Find(key, row)
	bundle.Withdraw(&e.Links.All[i])
	place := bundle.Link
	all := &e.Links.All[place]
	e.Links.Remove(&all.Sibling, i)
	if all.Scale--; all.Scale > 0 {
		return
	}
	if e.Bundles.Remove(state.NewKey(uint32(key), row)); key == b.Index {
		unlink(e, b, place)
	} else {
		unlinkRow(e, b, place)
	}
}
