package slotmap

import (
	"math/rand/v2"
	"slices"
	"testing"
)

const benchLen = 50_000

// benchPool returns a full pool of ones, and its handles in random order.
func benchPool() (*Map[int], []Handle) {
	m, handles := New[int](benchLen), make([]Handle, benchLen)
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(benchLen) {
		handles[i], _ = m.Insert(1)
	}
	return m, handles
}

// measure times a pass that must sum every value.
func measure(b *testing.B, name string, pass func() int) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			if got := pass(); got != benchLen {
				b.Fatalf("got %d, want %d", got, benchLen)
			}
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/benchLen, "ns/op")
	})
}

func BenchmarkLookup(b *testing.B) {
	m, handles := benchPool()
	builtin := make(map[Handle]int, benchLen)
	for h, v := range m.All() {
		builtin[h] = *v
	}
	measure(b, "slotmap", func() (sum int) {
		for _, h := range handles {
			sum += *m.Get(h)
		}
		return sum
	})
	measure(b, "map", func() (sum int) {
		for _, h := range handles {
			sum += builtin[h]
		}
		return sum
	})
}

func BenchmarkSweep(b *testing.B) {
	m, _ := benchPool()
	plain := slices.Clone(m.Values())
	measure(b, "slotmap", func() (sum int) {
		for _, v := range m.Values() {
			sum += v
		}
		return sum
	})
	measure(b, "slice", func() (sum int) {
		for _, v := range plain {
			sum += v
		}
		return sum
	})
}

func BenchmarkRemoveInsert(b *testing.B) {
	m, handles := benchPool()
	measure(b, "slotmap", func() (sum int) {
		for i, h := range handles {
			v, _ := m.Remove(h)
			handles[i], _ = m.Insert(v)
			sum += v
		}
		return sum
	})
}
