package stores

import "slices"

// indexed is a slice for each holder, and an ascending list of holders for each type.
type indexed struct {
	*Slices
	holders [][]uint32
}

// NewIndexed returns an empty store.
func NewIndexed(w *Workload) Store { return &indexed{NewSlices(w), make([][]uint32, w.Types+1)} }

func (x *indexed) Add(k Key) {
	x.Slices.Add(k)
	x.list(k)
}

func (x *indexed) list(k Key) {
	i, _ := slices.BinarySearch(x.holders[k.Type], k.Holder)
	x.holders[k.Type] = slices.Insert(x.holders[k.Type], i, k.Holder)
}

// Filter copies a list, as the store does, so that a loop over it could write.
func (x *indexed) Filter(types []uint16) int {
	return x.filter(types, func(list []uint32, typ uint16) []uint32 { return append(list, x.holders[typ]...) })
}

func (x *indexed) Change(changes []Change) {
	for _, c := range changes {
		x.rows[c.Holder] = x.rows[c.Holder].changed(c)
		from := x.holders[c.Type]
		i, _ := slices.BinarySearch(from, c.Holder)
		x.holders[c.Type] = append(from[:i], from[i+1:]...)
		x.list(Key{c.Holder, c.To})
	}
	x.NextFrame()
}
