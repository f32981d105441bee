package snapshot

import "errors"

// Sealed hides a World from users. Package sim defines its Snapshot as this type,
// and package convert looks inside for the project's other packages.
type Sealed struct {
	world *World
	err   error
}

// Seal wraps a world, or the reason why none could be taken.
func Seal(w *World, err error) *Sealed { return &Sealed{w, err} }

// Open returns what was wrapped.
func (s *Sealed) Open() (*World, error) {
	if s == nil || s.world == nil && s.err == nil {
		return nil, errors.New("sim: the snapshot is empty")
	}
	return s.world, s.err
}
