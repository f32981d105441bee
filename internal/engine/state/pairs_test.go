package state

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestPairsAgreeWithAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		holders, capacity := rapid.IntRange(1, 30).Draw(t, "holders"), rapid.IntRange(1, 60).Draw(t, "capacity")
		var p Pairs
		p.Reserve(holders+1, capacity)
		model := make([]map[Row]Slot, holders+1)
		for range 400 {
			h, key := Row(rapid.IntRange(1, holders).Draw(t, "holder")), Row(rapid.IntRange(1, 70).Draw(t, "key"))<<rapid.SampledFrom([]int{0, 20}).Draw(t, "shift")
			if model[h] == nil {
				model[h] = map[Row]Slot{}
			}
			slot := model[h][key]
			require.Equal(t, slot, p.Find(h, key))
			if slot == 0 && p.Len() == p.Cap() {
				slot = Slot(rapid.IntRange(1, capacity).Draw(t, "victim"))
			}
			if slot == 0 {
				model[h][key] = p.Add(h, key)
			} else {
				require.Equal(t, slot, model[p.Holder[slot]][p.Key[slot]])
				delete(model[p.Holder[slot]], p.Key[slot])
				p.Remove(slot)
			}
		}
		for h, want := range model {
			keys, slots := p.Keys(Row(h))
			require.True(t, slices.Equal(slices.Sorted(maps.Keys(want)), keys))
			for i, key := range keys {
				require.Equal(t, want[key], slots[i])
			}
		}
	})
}

func TestChainsAgreeWithAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const items, targets = 12, 4
		var c Chains
		c.Reserve(items, targets)
		var model [items]uint32
		for range 100 {
			item, target := rapid.Uint32Range(1, items-1).Draw(t, "item"), rapid.Uint32Range(0, targets-1).Draw(t, "target")
			c.Unlink(item, model[item])
			c.Link(item, target)
			model[item] = target
			for target := uint32(1); target < targets; target++ {
				var want []Row
				for item, has := range model {
					if has == target {
						want = append(want, Row(item))
					}
				}
				require.ElementsMatch(t, want, c.Append(nil, Row(target)))
				require.Equal(t, len(want), c.Count(target))
			}
		}
	})
}
