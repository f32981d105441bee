package sparse_test

import (
	"fmt"
	"log"

	"github.com/cadastre-sim/cadastre/sparse"
)

type (
	Province uint32
	Building uint16
)

const (
	Farm Building = iota + 1
	Mine
	Fort
)

func Example() {
	levels, err := sparse.New[Province, Building, int](sparse.Config{
		Holders:  10_000,
		Types:    500,
		Capacity: sparse.CapacityFor(10_000, 5, 125),
	})
	if err != nil {
		log.Fatal(err)
	}
	_, _ = levels.Add(42, Mine, 3)
	_, _ = levels.Add(42, Farm, 1)
	_, _ = levels.Add(7, Farm, 2)

	fmt.Println(levels.Has(42, Fort), *levels.Find(42, Mine))
	fmt.Println(levels.Get(42), levels.Filter(Farm))
	fmt.Println(levels.Select(sparse.Query[Building]{All: []Building{Farm}, None: []Building{Mine}}))
	// Output:
	// false 3
	// [1 2] [7 42]
	// [7]
}

// A loop over a result may change the store.
func ExampleStore_Filter() {
	levels, _ := sparse.New[Province, Building, int](sparse.Config{Holders: 10, Types: 3, Capacity: 10})
	_, _ = levels.Add(8, Farm, 1)
	_, _ = levels.Add(2, Farm, 4)

	for _, p := range levels.Filter(Farm) {
		level, _ := levels.Remove(p, Farm)
		_, _ = levels.Add(p, Fort, level)
	}
	fmt.Println(levels.Filter(Farm), levels.Filter(Fort))
	levels.NextFrame()
	// Output: [] [2 8]
}

func ExampleStore_All() {
	levels, _ := sparse.New[Province, Building, int](sparse.Config{Holders: 10, Types: 3, Capacity: 10})
	mine, _ := levels.Add(8, Mine, 1)

	for key, level := range levels.All() {
		if key.Type == Mine {
			*level++
		}
	}
	key, level := levels.Lookup(mine)
	fmt.Println(key.Holder, *level)
	// Output: 8 2
}
