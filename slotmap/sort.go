package slotmap

import "sort"

// Sort puts Values in the ascending order of cmp, which follows the convention
// of [slices.SortFunc]. Equal values keep their order, and handles stay good.
func (m *Map[T]) Sort(cmp func(a, b T) int) {
	sort.Stable(sorter[T]{m, cmp})
}

type sorter[T any] struct {
	*Map[T]
	cmp func(a, b T) int
}

func (s sorter[T]) Less(i, j int) bool { return s.cmp(s.values[i], s.values[j]) < 0 }

func (s sorter[T]) Swap(i, j int) {
	s.values[i], s.values[j] = s.values[j], s.values[i]
	s.owners[i], s.owners[j] = s.owners[j], s.owners[i]
	s.slots[s.owners[i]].index = uint32(i)
	s.slots[s.owners[j]].index = uint32(j)
}
