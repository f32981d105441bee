package peers

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/puzpuzpuz/xsync/v4"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/sparse/mapper"
)

const (
	mapKeys       = 50_000
	mapOperations = 200_000
)

// concurrentMap costs every contender the same one indirect call.
type concurrentMap struct {
	name  string
	load  func(int32) (int, bool)
	store func(int32, int)
}

func filledMaps() []concurrentMap {
	var ours mapper.Map[int]
	var builtin sync.Map
	other := xsync.NewMap[int32, int]()
	all := []concurrentMap{
		{"mapper", ours.Load, ours.Store},
		{"sync.Map", func(key int32) (int, bool) {
			value, _ := builtin.Load(key)
			n, ok := value.(int)
			return n, ok
		}, func(key int32, value int) { builtin.Store(key, value) }},
		{"xsync", other.Load, other.Store},
	}
	for _, m := range all {
		for key := range int32(mapKeys) {
			m.store(key, int(key))
		}
	}
	return all
}

// raceMaps has each goroutine do the operations, of which one in writeEvery is a
// write. A write stores what the key already has, so that the answers are fixed.
func raceMaps(b *testing.B, goroutines, writeEvery int) {
	keys, r := make([][mapOperations]int32, goroutines), rand.New(rand.NewPCG(1, 1))
	for g := range keys {
		for i := range keys[g] {
			keys[g][i] = r.Int32N(mapKeys)
		}
	}
	var contenders []race.Contender
	for _, m := range filledMaps() {
		contenders = append(contenders, race.Pass(m.name, func() int {
			var total atomic.Int64
			var running sync.WaitGroup
			for g := range keys {
				running.Go(func() {
					sum, untilWrite := 0, writeEvery
					for _, key := range &keys[g] {
						if untilWrite--; untilWrite == 0 {
							m.store(key, int(key))
							untilWrite = writeEvery
						} else {
							value, _ := m.load(key)
							sum += value
						}
					}
					total.Add(int64(sum))
				})
			}
			running.Wait()
			return int(total.Load())
		}))
	}
	compare(b, mapOperations, contenders...)
}

func BenchmarkMapper(b *testing.B) {
	b.Run("load", func(b *testing.B) { raceMaps(b, 1, 0) })
	b.Run("90%_reads", func(b *testing.B) { raceMaps(b, runtime.GOMAXPROCS(0), 10) })
}
