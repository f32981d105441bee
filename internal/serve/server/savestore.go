package server

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"sync"
	"time"
)

// saveStore keeps saves by name. Each method refuses a name that [checkName] does.
type saveStore interface {
	// list gives each save's name, size and time, in the order of their names.
	list() ([]saveEntry, error)
	has(name string) (bool, error)
	open(name string) (io.ReadCloser, error)
	write(name string, data []byte) error
	remove(name string) error
}

// memorySaves is the store of a game that has no disk.
type memorySaves struct {
	mu    sync.Mutex
	saves map[string]memorySave
}

type memorySave struct {
	data     []byte
	modified time.Time
}

// newMemorySaves leaves out the files whose names no save could have, as a folder's list does.
func newMemorySaves(files map[string][]byte) *memorySaves {
	m := &memorySaves{saves: map[string]memorySave{}}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		_ = m.write(SaveName{file}.name(), files[file]) // Only the name can be at fault.
	}
	return m
}

func (m *memorySaves) list() ([]saveEntry, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	list := []saveEntry{}
	for _, name := range slices.Sorted(maps.Keys(m.saves)) {
		list = append(list, saveEntry{Name: name, Bytes: int64(len(m.saves[name].data)), Modified: m.saves[name].modified})
	}
	return list, nil
}

func (m *memorySaves) has(name string) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	_, found := m.saves[name]
	return found, checkName(name)
}

// find needs the lock.
func (m *memorySaves) find(name string) ([]byte, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	save, found := m.saves[name]
	if !found {
		return nil, noSave(name)
	}
	return save.data, nil
}

func (m *memorySaves) open(name string) (io.ReadCloser, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	data, err := m.find(name)
	return io.NopCloser(bytes.NewReader(data)), err
}

func (m *memorySaves) write(name string, data []byte) error {
	if err := checkName(name); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	// The shelf knows a new save by its time, and a browser's clock is coarse.
	modified := time.Now().UTC()
	if last := m.saves[name].modified; !modified.After(last) {
		modified = last.Add(time.Nanosecond)
	}
	m.saves[name] = memorySave{data, modified}
	return nil
}

func (m *memorySaves) remove(name string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	_, err := m.find(name)
	delete(m.saves, name)
	return err
}
