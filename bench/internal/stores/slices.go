package stores

import "slices"

type entry struct {
	typ     uint16
	payload Payload
}

// row is a holder's instances, ascending by type.
type row []entry

// seek returns where typ is or would go.
func (r row) seek(typ uint16) int {
	i := 0
	for i < len(r) && r[i].typ < typ {
		i++
	}
	return i
}

func (r row) has(typ uint16) bool {
	for i := range r {
		if r[i].typ == typ {
			return true
		}
	}
	return false
}

func (r row) sumTypes() (sum int) {
	for i := range r {
		sum += int(r[i].typ)
	}
	return sum
}

func (r row) sumPayloads() (sum int) {
	for i := range r {
		sum += int(r[i].payload[0])
	}
	return sum
}

func (r row) with(typ uint16, payload Payload) row {
	return slices.Insert(r, r.seek(typ), entry{typ, payload})
}

func (r row) changed(c Change) row {
	i := r.seek(c.Type)
	payload := r[i].payload
	return append(r[:i], r[i+1:]...).with(c.To, payload)
}

// Slices is a slice for each holder.
type Slices struct {
	rows []row
	cache
}

// NewSlices returns an empty store.
func NewSlices(w *Workload) *Slices { return &Slices{make([]row, w.Holders), newCache(w)} }

// Add is part of [Store], as the other methods are.
func (s *Slices) Add(k Key) { s.rows[k.Holder] = s.rows[k.Holder].with(k.Type, Payload{1}) }

// Has scans the holder's slice.
func (s *Slices) Has(keys []Key) (hits int) {
	for _, k := range keys {
		hits += One(s.rows[k.Holder].has(k.Type))
	}
	return hits
}

// Get reads the holder's slice.
func (s *Slices) Get(holders []uint32) (sum int) {
	for _, h := range holders {
		sum += s.rows[h].sumTypes()
	}
	return sum
}

// Filter scans every slice.
func (s *Slices) Filter(types []uint16) int {
	return s.filter(types, func(list []uint32, typ uint16) []uint32 {
		for h, r := range s.rows {
			if r.has(typ) {
				list = append(list, uint32(h))
			}
		}
		return list
	})
}

// Sweep reads every slice.
func (s *Slices) Sweep() (sum int) {
	for _, r := range s.rows {
		sum += r.sumPayloads()
	}
	return sum
}

// Change keeps each slice in order.
func (s *Slices) Change(changes []Change) {
	for _, c := range changes {
		s.rows[c.Holder] = s.rows[c.Holder].changed(c)
	}
	s.NextFrame()
}
