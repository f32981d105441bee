package mapper_test

import (
	"fmt"
	"sync"

	"github.com/cadastre-sim/cadastre/sparse/mapper"
)

func Example() {
	var squares mapper.Map[int32]
	var writers sync.WaitGroup
	for _, n := range []int32{3, -2, 100} {
		writers.Go(func() { squares.Store(n, n*n) })
	}
	writers.Wait()
	for n, square := range squares.All() {
		fmt.Println(n, square)
	}
	// Output:
	// -2 4
	// 3 9
	// 100 10000
}

func ExampleMap_Floor() {
	var eras mapper.Map[string]
	eras.Store(-509, "republic")
	eras.Store(-27, "empire")
	fmt.Println(eras.Floor(-44))
	_, _, ok := eras.Floor(-600)
	fmt.Println(ok)
	// Output:
	// -509 republic true
	// false
}

func ExampleMap_LoadOrStore() {
	var owners mapper.Map[string]
	fmt.Println(owners.LoadOrStore(42, "red"))
	fmt.Println(owners.LoadOrStore(42, "blue"))
	// Output:
	// red false
	// red true
}
