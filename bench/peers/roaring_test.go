package peers

import (
	"testing"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/bench/internal/stores"
)

// bitmaps is a bitmap of holders for each type. It has no payloads, which a sweep
// takes to be 1, and a bitmap is its own filter.
type bitmaps []*roaring.Bitmap

func newBitmaps(w *stores.Workload) bitmaps {
	b := make(bitmaps, w.Types+1)
	for i := range b {
		b[i] = roaring.New()
	}
	return b
}

func (b bitmaps) Add(k stores.Key) { b[k.Type].Add(k.Holder) }

func (b bitmaps) Has(keys []stores.Key) (hits int) {
	for _, k := range keys {
		hits += stores.One(b[k.Type].Contains(k.Holder))
	}
	return hits
}

func (b bitmaps) Get(holders []uint32) (sum int) {
	for _, h := range holders {
		for typ, bitmap := range b {
			sum += typ * stores.One(bitmap.Contains(h))
		}
	}
	return sum
}

func (b bitmaps) Filter(types []uint16) (sum int) {
	for _, typ := range types {
		if bitmap := b[typ]; !bitmap.IsEmpty() {
			sum += stores.Digest(int(bitmap.GetCardinality()), bitmap.Minimum(), bitmap.Maximum())
		}
	}
	return sum
}

func (b bitmaps) Sweep() (sum int) {
	for _, bitmap := range b {
		bitmap.Iterate(func(uint32) bool { sum++; return true })
	}
	return sum
}

func (b bitmaps) Change(changes []stores.Change) {
	for _, c := range changes {
		b[c.Type].Remove(c.Holder)
		b[c.To].Add(c.Holder)
	}
}

func (bitmaps) NextFrame() {}

// both is a slice for each holder, and a bitmap for each type to filter with.
type both struct {
	*stores.Slices
	bitmaps bitmaps
}

func (b both) Add(k stores.Key) {
	b.Slices.Add(k)
	b.bitmaps.Add(k)
}

func (b both) Filter(types []uint16) int { return b.bitmaps.Filter(types) }

func (b both) Change(changes []stores.Change) {
	b.Slices.Change(changes)
	b.bitmaps.Change(changes)
}

func BenchmarkStore(b *testing.B) {
	w := stores.NewWorkload(standard.NewPlan(standard.Modded, provinces))
	for _, rival := range []struct {
		name  string
		store func() stores.Store
	}{
		{"slices+roaring", func() stores.Store { return both{stores.NewSlices(w), newBitmaps(w)} }},
		{"roaring", func() stores.Store { return newBitmaps(w) }},
	} {
		entrants := []*stores.Entrant{w.Enter("store", stores.NewSparse(w)), w.Enter(rival.name, rival.store())}
		for _, op := range w.Operations() {
			b.Run(rival.name+"/"+op.ID, func(b *testing.B) { compare(b, op.Count, op.Contenders(entrants...)...) })
		}
	}
}
