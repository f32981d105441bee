package sparse

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

type payload [2]int64

var sink int

// world is the same instances in a store and in two baselines.
type world struct {
	store  *Store[province, building, payload]
	types  int
	dense  []byte    // holders × types
	slices [][]entry // by holder, ascending
	keys   []testKey // every instance, shuffled
	probes []testKey // a power of two of them, half of which hit
}

type entry struct {
	typ     building
	payload payload
}

// newWorld gives each holder 0 to 10 types, drawn evenly.
func newWorld(b *testing.B, holders, types int, baselines bool) *world {
	rng := rand.New(rand.NewPCG(1, 2))
	s, err := New[province, building, payload](Config{Holders: holders, Types: types, Capacity: CapacityFor(holders, 5, 125)})
	if err != nil {
		b.Fatal(err)
	}
	w := &world{store: s, types: types}
	for h := range province(holders) {
		for n := rng.IntN(11); len(s.Get(h)) < n; {
			k := testKey{h, building(1 + rng.IntN(types))}
			if _, err := s.Add(h, k.Type, payload{1}); err == nil {
				w.keys = append(w.keys, k)
			}
		}
	}
	rng.Shuffle(len(w.keys), func(i, j int) { w.keys[i], w.keys[j] = w.keys[j], w.keys[i] })
	for w.probes = slices.Clone(w.keys[:1<<14]); len(w.probes) < 1<<15; {
		if k := (testKey{province(rng.IntN(holders)), building(1 + rng.IntN(types))}); !s.Has(k.Holder, k.Type) {
			w.probes = append(w.probes, k)
		}
	}
	rng.Shuffle(len(w.probes), func(i, j int) { w.probes[i], w.probes[j] = w.probes[j], w.probes[i] })
	if baselines {
		w.dense, w.slices = make([]byte, holders*types), make([][]entry, holders)
		for h := range province(holders) {
			for _, t := range s.Get(h) {
				w.dense[int(h)*types+int(t)-1] = 1
				w.slices[h] = append(w.slices[h], entry{t, payload{1}})
			}
		}
	}
	return w
}

// measure times a pass of n operations, whose answer must be want.
func measure(b *testing.B, name string, n, want int, pass func() int) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			if got := pass(); got != want {
				b.Fatalf("got %d, want %d", got, want)
			}
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(n), "ns/op")
	})
}

func one(ok bool) int {
	if ok {
		return 1
	}
	return 0
}

func BenchmarkHas(b *testing.B) {
	w := newWorld(b, 10_000, 500, true)
	n := len(w.probes)
	measure(b, "store", n, n/2, func() (hits int) {
		for _, k := range w.probes {
			hits += one(w.store.Has(k.Holder, k.Type))
		}
		return hits
	})
	measure(b, "dense", n, n/2, func() (hits int) {
		for _, k := range w.probes {
			hits += int(w.dense[int(k.Holder)*w.types+int(k.Type)-1])
		}
		return hits
	})
	measure(b, "slices", n, n/2, func() (hits int) {
		for _, k := range w.probes {
			hits += one(slices.ContainsFunc(w.slices[k.Holder], func(e entry) bool { return e.typ == k.Type }))
		}
		return hits
	})
}

func BenchmarkGet(b *testing.B) {
	w := newWorld(b, 10_000, 500, true)
	want := 0
	for _, k := range w.keys {
		want += int(k.Type)
	}
	order := rand.New(rand.NewPCG(3, 4)).Perm(len(w.slices))
	measure(b, "store", len(order), want, func() (sum int) {
		for _, h := range order {
			for _, t := range w.store.Get(province(h)) {
				sum += int(t)
			}
		}
		return sum
	})
	measure(b, "slices", len(order), want, func() (sum int) {
		for _, h := range order {
			for _, e := range w.slices[h] {
				sum += int(e.typ)
			}
		}
		return sum
	})
}

func BenchmarkFilter(b *testing.B) {
	w := newWorld(b, 10_000, 500, true)
	everyType := func() (n int) {
		for t := range building(w.types) {
			n += len(w.store.Filter(t + 1))
		}
		return n
	}
	measure(b, "uncached", w.types, len(w.keys), func() int {
		w.store.NextFrame()
		return everyType()
	})
	measure(b, "cached", w.types, len(w.keys), everyType)
	var dst []province
	measure(b, "dense", w.types, len(w.keys), func() (n int) {
		for t := range w.types {
			dst = dst[:0]
			for h := range w.slices {
				if w.dense[h*w.types+t] != 0 {
					dst = append(dst, province(h))
				}
			}
			n += len(dst)
		}
		return n
	})
}

func BenchmarkSweep(b *testing.B) {
	w := newWorld(b, 10_000, 500, true)
	measure(b, "store", 1, len(w.keys), func() (sum int) {
		for _, p := range w.store.All() {
			sum += int(p[0])
		}
		return sum
	})
	measure(b, "slices", 1, len(w.keys), func() (sum int) {
		for _, row := range w.slices {
			for i := range row {
				sum += int(row[i].payload[0])
			}
		}
		return sum
	})
}

func forEachSize(b *testing.B, run func(b *testing.B, w *world)) {
	for _, holders := range []int{10_000, 1_000_000} {
		for _, types := range []int{30, 500} {
			b.Run(fmt.Sprintf("holders=%d/types=%d", holders, types), func(b *testing.B) {
				run(b, newWorld(b, holders, types, false))
			})
		}
	}
}

// churn replaces the i'th instance with one of another type on the same holder.
func (w *world) churn(b *testing.B, i int) {
	k := &w.keys[i%len(w.keys)]
	p, ok := w.store.Remove(k.Holder, k.Type)
	if !ok {
		b.Fatalf("%v is missing", *k)
	}
	for {
		k.Type = building(1 + (uint32(k.Type)+6)%uint32(w.types))
		if _, err := w.store.Add(k.Holder, k.Type, p); err == nil {
			return
		}
	}
}

func BenchmarkRemoveAdd(b *testing.B) {
	forEachSize(b, func(b *testing.B, w *world) {
		for i := 0; b.Loop(); i++ {
			w.churn(b, i)
		}
	})
}

// BenchmarkAppendFilter lists every type after 100 changes.
func BenchmarkAppendFilter(b *testing.B) {
	forEachSize(b, func(b *testing.B, w *world) {
		var dst []province
		for i := 0; b.Loop(); i++ {
			for j := range 100 {
				w.churn(b, 100*i+j)
			}
			for t := range building(w.types) {
				dst = w.store.AppendFilter(dst[:0], t+1)
			}
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(len(w.keys)), "ns/match")
	})
}

func BenchmarkSelect(b *testing.B) {
	s := newWorld(b, 10_000, 500, false).store
	q := Query[building]{Any: []building{1, 2, 3}, None: []building{4}}
	b.Run("uncached", func(b *testing.B) {
		for b.Loop() {
			s.NextFrame()
			sink = len(s.Select(q))
		}
	})
	b.Run("cached", func(b *testing.B) {
		for b.Loop() {
			sink = len(s.Select(q))
		}
	})
}
