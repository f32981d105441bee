package slotmap_test

import (
	"fmt"
	"strings"

	"github.com/cadastre-sim/cadastre/slotmap"
)

func Example() {
	armies := slotmap.New[string](2)
	north, _ := armies.Insert("north")
	south, _ := armies.Insert("south")
	_, err := armies.Insert("east")
	fmt.Println(err)

	armies.Remove(north)
	fmt.Println(armies.Get(north) == nil, *armies.Get(south))
	// Output:
	// slotmap: the pool is full
	// true south
}

// A loop over All may remove the value that it is visiting.
func ExampleMap_All() {
	strengths := slotmap.New[int](4)
	for _, men := range []int{0, 500, 900, 0} {
		_, _ = strengths.Insert(men)
	}
	for h, men := range strengths.All() {
		if *men == 0 {
			strengths.Remove(h)
		}
	}
	fmt.Println(strengths.Values())
	// Output: [900 500]
}

func ExampleMap_Sort() {
	goods := slotmap.New[string](2)
	wool, _ := goods.Insert("wool")
	_, _ = goods.Insert("iron")
	goods.Sort(strings.Compare)
	fmt.Println(goods.Values(), *goods.Get(wool))
	// Output: [iron wool] wool
}
