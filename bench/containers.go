package bench

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/slotmap"
	"github.com/cadastre-sim/cadastre/slotmap/soa"
)

const (
	maxRows = 1_000_000
)

func measureContainers(ctx context.Context, s *suite) (rows []Row, err error) {
	values, tableRows := 5*s.provinces, min(100*s.provinces, maxRows)
	pool, handles, builtin := slotmap.New[int](values), make([]slotmap.Handle, values), make(map[slotmap.Handle]int, values)
	for value, i := range rand.New(rand.NewPCG(1, 2)).Perm(values) {
		if handles[i], err = pool.Insert(value); err != nil {
			return nil, err
		}
		builtin[handles[i]] = value
	}
	plain := slices.Clone(pool.Values())
	column, structs := sixColumns(tableRows)
	for _, event := range []struct {
		id    string
		count int
		a, b  race.Contender
		judge func(Row) Row
	}{
		{
			"slotmap_lookup", values,
			race.Pass("Lookup, Go map", func() (sum int) {
				for _, h := range handles {
					sum += builtin[h]
				}
				return sum
			}),
			race.Pass("slotmap", func() (sum int) {
				for _, h := range handles {
					sum += *pool.Get(h)
				}
				return sum
			}),
			func(r Row) Row { return r.atLeast(6) },
		},
		{
			"slotmap_sweep", 1,
			race.Pass("Sweep, slotmap", func() int { return total(pool.Values()) }),
			race.Pass("slice", func() int { return total(plain) }),
			func(r Row) Row { return r.atMost(1.05) },
		},
		{
			"soa_sweep", 1,
			race.Pass("One column of six, structs", func() (sum int) {
				for i := range structs {
					sum += structs[i][0]
				}
				return sum
			}),
			race.Pass("soa", func() int { return total(column) }),
			func(r Row) Row { return r.atLeast(2) },
		},
	} {
		times, err := s.race(25, 0.3).Run(ctx, event.a, event.b)
		if err != nil {
			return nil, err
		}
		rows = append(rows, event.judge(timeRatio(event.id, times[0].Each(event.count), times[1].Each(event.count))))
	}
	return rows, nil
}

// sixColumns returns the first column of a table, and the same rows as structs.
func sixColumns(rows int) (first []int, structs [][6]int) {
	var columns [6][]int
	var bound []soa.Column
	for i := range columns {
		bound = append(bound, soa.Col(&columns[i]))
	}
	soa.New(rows, bound...).Resize(rows)
	structs = make([][6]int, rows)
	for i := range rows {
		columns[0][i], structs[i][0] = i%7, i%7
	}
	return columns[0], structs
}

// total stays one function, so that where its loop is placed favours no contender.
//
//go:noinline
func total(values []int) (sum int) {
	for _, v := range values {
		sum += v
	}
	return sum
}
