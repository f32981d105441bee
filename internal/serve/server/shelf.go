package server

import (
	"sync"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/saves"
)

// shelf remembers what each save holds, so that a list reads only those that have changed.
type shelf struct {
	// writing is held from the look for a save of some name until that name is written.
	writing sync.Mutex

	mu    sync.Mutex
	known map[string]saveEntry
}

// describe fills in what the entries' files hold.
func (s *shelf) describe(store saveStore, entries []saveEntry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := map[string]saveEntry{}
	for i, entry := range entries {
		if old := s.known[entry.Name]; old.SaveInfo != nil && old.Bytes == entry.Bytes && old.Modified.Equal(entry.Modified) {
			entry = old
		} else if info, err := infoOf(store, entry.Name); err != nil {
			entry.Error = err.Error()
		} else {
			entry.SaveInfo = new(report.SaveInfoOf(info))
		}
		entries[i], known[entry.Name] = entry, entry
	}
	s.known = known
}

func infoOf(store saveStore, name string) (saves.Info, error) {
	file, err := store.open(name)
	if err != nil {
		return saves.Info{}, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	return saves.ReadInfo(file)
}
