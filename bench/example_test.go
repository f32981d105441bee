package bench_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cadastre-sim/cadastre/bench"
)

func ExampleRun() {
	report, err := bench.Run(context.Background(), bench.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(report)
}

func ExampleReport_String() {
	fmt.Print(bench.Report{Provinces: 100, Types: 30, Go: "go1.26", Platform: "linux/amd64", CPUs: 2, Tables: []bench.Table{
		{Title: "Time", Rows: []bench.Row{{
			Name: "a / b", Value: 1.5, Sides: []float64{0.003, 0.002}, Unit: "seconds",
			Target: &bench.Target{Bound: "at most", Limit: 1.05},
		}}},
		{Title: "Allocations", Rows: []bench.Row{{Name: "a", Target: &bench.Target{Bound: "at most", Met: true}}}},
	}})
	// Output:
	// 100 provinces, 30 building types; go1.26, linux/amd64, 2 CPUs
	//
	// Time
	//   a / b  3 ms / 2 ms       1.50  at most 1.05  MISSED
	//
	// Allocations
	//   a                           0  at most 0     met
}
