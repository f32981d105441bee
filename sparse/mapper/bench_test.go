package mapper

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
)

const benchKeys = 50_000

// contender is a map that holds a pointer to each of its keys.
type contender struct {
	load  func(key int32) *int32
	store func(key *int32)
}

func newMapper() contender {
	var m Map[*int32]
	return contender{
		load:  func(key int32) *int32 { value, _ := m.Load(key); return value },
		store: func(key *int32) { m.Store(*key, key) },
	}
}

func newSyncMap() contender {
	var m sync.Map
	return contender{
		load:  func(key int32) *int32 { value, _ := m.Load(key); return value.(*int32) },
		store: func(key *int32) { m.Store(*key, key) },
	}
}

// compare runs each map on consecutive keys and on keys from all of int32, both in
// random order.
func compare(b *testing.B, run func(b *testing.B, c contender, keys []int32)) {
	dice := rand.New(rand.NewPCG(1, 1))
	var consecutive, scattered []int32
	for _, i := range dice.Perm(benchKeys) {
		consecutive, scattered = append(consecutive, int32(i)), append(scattered, int32(dice.Uint32()))
	}
	one := func(name string, c contender, keys []int32) {
		b.Run(name, func(b *testing.B) {
			for _, i := range dice.Perm(benchKeys) {
				c.store(&keys[i])
			}
			b.ReportAllocs()
			b.ResetTimer()
			run(b, c, keys)
		})
	}
	one("consecutive/mapper", newMapper(), consecutive)
	one("consecutive/sync.Map", newSyncMap(), consecutive)
	one("scattered/mapper", newMapper(), scattered)
	one("scattered/sync.Map", newSyncMap(), scattered)
}

func BenchmarkLoad(b *testing.B) {
	compare(b, func(b *testing.B, c contender, keys []int32) {
		for i := 0; b.Loop(); i++ {
			if key := keys[i%benchKeys]; *c.load(key) != key {
				b.Fatal("wrong value for", key)
			}
		}
	})
}

func BenchmarkNineReadsInTen(b *testing.B) {
	compare(b, func(b *testing.B, c contender, keys []int32) {
		var seeds atomic.Uint64
		b.RunParallel(func(pb *testing.PB) {
			for dice := rand.NewPCG(seeds.Add(1), 1); pb.Next(); {
				roll := dice.Uint64()
				if key := &keys[uint32(roll)%benchKeys]; roll>>32%10 == 0 {
					c.store(key)
				} else if *c.load(*key) != *key {
					b.Error("wrong value for", *key)
				}
			}
		})
	})
}
