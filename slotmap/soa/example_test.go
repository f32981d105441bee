package soa_test

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/slotmap/soa"
)

func ExampleTable() {
	var provinces struct {
		Name        []string
		Development []int
	}
	table := soa.New(100, soa.Col(&provinces.Name), soa.Col(&provinces.Development))
	table.Resize(3)
	copy(provinces.Name, []string{"Kent", "Essex", "Devon"})
	provinces.Development[2] = 7

	table.Delete(0)
	fmt.Println(provinces.Name, provinces.Development)
	// Output: [Essex Devon] [0 7]
}

func ExampleKeyed() {
	var daysLeft []int
	sites := soa.NewKeyed[uint32](100, soa.Col(&daysLeft))
	for _, province := range []uint32{4711, 12} {
		if row, err := sites.Add(province); err == nil {
			daysLeft[row] = 90
		}
	}
	sites.Remove(4711)

	row, ok := sites.Index(12)
	fmt.Println(sites.Keys(), daysLeft[row], ok)
	// Output: [12] 90 true
}
