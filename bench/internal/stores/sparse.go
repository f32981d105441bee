package stores

import "github.com/cadastre-sim/cadastre/sparse"

// marginPercent is the room that the store has beyond five instances a holder.
const marginPercent = 125

type sparseStore struct {
	store *sparse.Store[uint32, uint16, Payload]
}

// NewSparse returns the product's store. It panics if it refuses any of the workload.
func NewSparse(w *Workload) Store { return newSparse(w, false) }

// NewLean returns it as a world has it: without handles, which no rival has either.
func NewLean(w *Workload) Store { return newSparse(w, true) }

func newSparse(w *Workload, lean bool) Store {
	capacity := max(sparse.CapacityFor(w.Holders, 5, marginPercent), len(w.Instances))
	store, err := sparse.New[uint32, uint16, Payload](sparse.Config{Holders: w.Holders, Types: w.Types, Capacity: capacity, Lean: lean})
	if err != nil {
		panic(err)
	}
	return sparseStore{store}
}

func (s sparseStore) Add(k Key) {
	if _, err := s.store.Add(k.Holder, k.Type, Payload{1}); err != nil {
		panic(err)
	}
}

func (s sparseStore) Has(keys []Key) (hits int) {
	for _, k := range keys {
		hits += One(s.store.Has(k.Holder, k.Type))
	}
	return hits
}

func (s sparseStore) Get(holders []uint32) (sum int) {
	for _, h := range holders {
		for _, typ := range s.store.Get(h) {
			sum += int(typ)
		}
	}
	return sum
}

func (s sparseStore) Filter(types []uint16) (sum int) {
	for _, typ := range types {
		sum += DigestOf(s.store.Filter(typ))
	}
	return sum
}

func (s sparseStore) Sweep() (sum int) {
	for _, payload := range s.store.All() {
		sum += int(payload[0])
	}
	return sum
}

func (s sparseStore) Change(changes []Change) {
	for _, c := range changes {
		payload, _ := s.store.Remove(c.Holder, c.Type)
		if _, err := s.store.Add(c.Holder, c.To, payload); err != nil {
			panic(err)
		}
	}
}

func (s sparseStore) NextFrame() { s.store.NextFrame() }

// One counts a hit without a branch.
func One(hit bool) int {
	if hit {
		return 1
	}
	return 0
}
