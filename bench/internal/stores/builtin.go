package stores

import "slices"

// builtin is a Go map from holder to slice.
type builtin struct {
	rows map[uint32]row
	cache
}

// NewMap returns an empty store.
func NewMap(w *Workload) Store { return &builtin{make(map[uint32]row, w.Holders), newCache(w)} }

func (m *builtin) Add(k Key) { m.rows[k.Holder] = m.rows[k.Holder].with(k.Type, Payload{1}) }

func (m *builtin) Has(keys []Key) (hits int) {
	for _, k := range keys {
		hits += One(m.rows[k.Holder].has(k.Type))
	}
	return hits
}

func (m *builtin) Get(holders []uint32) (sum int) {
	for _, h := range holders {
		sum += m.rows[h].sumTypes()
	}
	return sum
}

func (m *builtin) Filter(types []uint16) int {
	return m.filter(types, func(list []uint32, typ uint16) []uint32 {
		for h, r := range m.rows {
			if r.has(typ) {
				list = append(list, h)
			}
		}
		slices.Sort(list)
		return list
	})
}

func (m *builtin) Sweep() (sum int) {
	for _, r := range m.rows {
		sum += r.sumPayloads()
	}
	return sum
}

func (m *builtin) Change(changes []Change) {
	for _, c := range changes {
		m.rows[c.Holder] = m.rows[c.Holder].changed(c)
	}
	m.NextFrame()
}
