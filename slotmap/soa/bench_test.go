package soa

import "testing"

func BenchmarkSweepOneColumnOfSix(b *testing.B) {
	const rows = 1_000_000
	var columns [6][]int64
	var bound []Column
	for i := range columns {
		bound = append(bound, Col(&columns[i]))
	}
	New(rows, bound...).Resize(rows)
	structs := make([]struct{ a, _, _, _, _, _ int64 }, rows)
	for i := range rows {
		columns[0][i], structs[i].a = 1, 1
	}
	measure := func(name string, pass func() int64) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if got := pass(); got != rows {
					b.Fatalf("got %d, want %d", got, rows)
				}
			}
		})
	}
	measure("soa", func() (sum int64) {
		for _, v := range columns[0] {
			sum += v
		}
		return sum
	})
	measure("structs", func() (sum int64) {
		for i := range structs {
			sum += structs[i].a
		}
		return sum
	})
}

func BenchmarkKeyedChurn(b *testing.B) {
	const rows = 10_000
	b.Run("soa", func(b *testing.B) {
		var column []int64
		table := NewKeyed[uint32](rows, Col(&column))
		for key := uint32(0); b.Loop(); key++ {
			table.Remove(key - rows)
			row, err := table.Add(key)
			if err != nil {
				b.Fatal(err)
			}
			column[row] = 1
		}
	})
	b.Run("map", func(b *testing.B) {
		builtin := make(map[uint32]int64, rows)
		for key := uint32(0); b.Loop(); key++ {
			delete(builtin, key-rows)
			builtin[key] = 1
		}
	})
}
