package state

// Borders lists each province's neighbours, in ascending order. It never changes.
type Borders struct {
	// The neighbours of p are List[Start[p]:Start[p+1]].
	Start []uint32
	List  []Row
}

// Of returns the neighbours of p.
func (b *Borders) Of(p Row) []Row {
	end := b.Start[p+1]
	return b.List[b.Start[p]:end:end]
}
