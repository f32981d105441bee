package rules

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// leastSheaved is the fewest bonuses that a sheaf is made for.
const leastSheaved = 16

// Sheaf is the linked bonuses in one column of a stat that come to the same for all who read a row
// of it. Their links at a row are kept together, as a bundle's are, and remember their total.
type Sheaf struct {
	// Key stands in place of a bonus's index in the key of a bundle.
	Key   int32
	reads reading
}

// bindSheaves gives their sheaves to the bonuses that many holders read, that have no
// where, and that compete with none but others of the sheaf.
func (c *compiler) bindSheaves() {
	type column struct {
		stat   defs.StatID
		column state.Column
	}
	fits := func(b *Bonus) bool {
		return b.Linked && b.Where == nil && (b.Column == state.Realm || b.Column == state.Place || b.Pass == ToWorld)
	}
	columnOf, open := map[int32]state.Column{}, make([]bool, c.groups+1)
	for i := range c.Bonuses {
		if b := &c.Bonuses[i]; b.group != 0 {
			other, met := columnOf[b.group]
			columnOf[b.group], open[b.group] = b.Column, open[b.group] || !fits(b) || met && other != b.Column
		}
	}
	members := map[column][]*Bonus{}
	for i := range c.Bonuses {
		if b := &c.Bonuses[i]; fits(b) && !open[b.group] {
			members[column{b.Stat, b.Column}] = append(members[column{b.Stat, b.Column}], b)
		}
	}
	for _, bonuses := range members {
		if len(bonuses) >= leastSheaved {
			sheaf := &Sheaf{Key: ^bonuses[0].Index}
			for _, b := range bonuses {
				b.Sheaf = sheaf
			}
		}
	}
}

// addSheaf adds the bonuses of the sheaf that a link stands for.
func (t *tally) addSheaf(f *Frame, sheaf *Sheaf, link *state.Link) {
	c := &f.Host
	stamp, ok := c.stampOf(&sheaf.reads, link)
	if !ok {
		t.gather(f, link.Sibling)
		return
	}
	bundle := c.Bundles.Find(sheaf.Key, link.Row)
	weights := &bundle.Kept
	if c.Aside {
		weights = &bundle.Aside
		weighSheaf(f, weights, link.Sibling, stamp)
	} else if bundle.Whole.Load() != stamp {
		refreshSheaf(f, bundle, link.Sibling, stamp)
	}
	t.Add, t.Percent = t.Add.Plus(weights.Sum), t.Percent.Plus(weights.Percent)
}

// refreshSheaf is as refresh is for a bundle.
func refreshSheaf(f *Frame, bundle *state.Bundle, first int32, stamp uint64) {
	bundle.Mutex.Lock()
	defer bundle.Mutex.Unlock()
	if bundle.Whole.Load() != stamp {
		weighSheaf(f, &bundle.Kept, first, stamp)
		bundle.Whole.Store(bundle.Kept.Stamp)
	}
}

func weighSheaf(f *Frame, weights *state.Weights, first int32, stamp uint64) {
	if weights.Stamp == stamp {
		return
	}
	defer repay(f, lend(f))
	height := int32(len(f.Host.winners))
	t := tally{first: height, own: height}
	t.gather(f, first)
	f.Host.popWinners(height)
	if *weights = (state.Weights{Sum: t.Add, Percent: t.Percent}); f.Fuel >= 0 {
		weights.Stamp = stamp
	}
}
