package stores

import "github.com/cadastre-sim/cadastre/bench/internal/race"

// Operation is something to time on any store.
type Operation struct {
	// ID is for programs, and Name for people.
	ID, Name string
	// Count is how many of it one pass does.
	Count int
	pass  func(*Entrant) int
}

// Entrant is a filled store, and how far it has come through the changes. Entrants
// that are compared must be in the same races.
type Entrant struct {
	Name    string
	Store   Store
	changed int
}

// Enter fills an empty store.
func (w *Workload) Enter(name string, s Store) *Entrant {
	return &Entrant{Name: name, Store: w.Fill(s)}
}

// Contenders returns a contender for each entrant.
func (o Operation) Contenders(entrants ...*Entrant) []race.Contender {
	contenders := make([]race.Contender, len(entrants))
	for i, e := range entrants {
		contenders[i] = race.Pass(e.Name, func() int { return o.pass(e) })
	}
	return contenders
}

// Operations lists those on which stores are compared.
func (w *Workload) Operations() []Operation {
	return []Operation{w.Frame(), w.Has(), w.Get(), w.Filter(), w.Sweep(), w.Change()}
}

// Has looks up instances in random order.
func (w *Workload) Has() Operation {
	return Operation{"has", "Has", len(w.probes), func(e *Entrant) int { return e.Store.Has(w.probes) }}
}

// Get reads every holder's types, in random order.
func (w *Workload) Get() Operation {
	return Operation{"get", "Get", frames * w.Holders, func(e *Entrant) (sum int) {
		for _, order := range &w.orders {
			sum += e.Store.Get(order)
		}
		return sum
	}}
}

// Filter lists types' holders with nothing cached.
func (w *Workload) Filter() Operation {
	return Operation{"filter", "Filter", frames * frameTypes, func(e *Entrant) (sum int) {
		for frame := range frames {
			e.Store.NextFrame()
			sum += e.Store.Filter(w.filters[frame*frameFilters:][:frameTypes])
		}
		return sum
	}}
}

// CachedFilter lists the same types again and again in one frame.
func (w *Workload) CachedFilter() Operation {
	const repeats = 200
	return Operation{"filter_cached", "Filter, cached", repeats * frameFilters, func(e *Entrant) (sum int) {
		for range repeats {
			sum += e.Store.Filter(w.filters[:frameFilters])
		}
		return sum
	}}
}

// Sweep visits every instance.
func (w *Workload) Sweep() Operation {
	return Operation{"sweep", "Sweep", 1, func(e *Entrant) int { return e.Store.Sweep() }}
}

// Change removes an instance and adds another. Its lookups at the end, which show
// that the changes were made, are a hundredth as many.
func (w *Workload) Change() Operation {
	n := len(w.changes) / 3
	return Operation{"change", "Remove + add", max(1, n), func(e *Entrant) int {
		w.change(e, n)
		return e.Store.Has(w.probes[:min(1+n/100, len(w.probes))])
	}}
}

// Frame mixes them all, as a game's frame would.
func (w *Workload) Frame() Operation {
	return Operation{"frame", "Frame", frames, func(e *Entrant) (sum int) {
		for frame := range frames {
			s := e.Store
			s.NextFrame()
			sum += s.Has(w.probes[frame*frameProbes:][:frameProbes])
			sum += s.Get(w.orders[frame])
			sum += s.Filter(w.filters[frame*frameFilters:][:frameFilters])
			sum += s.Sweep()
			w.change(e, frameChanges)
		}
		return sum
	}}
}

// change makes the next n changes, starting over after the last.
func (w *Workload) change(e *Entrant, n int) {
	for n > 0 && len(w.changes) > 0 {
		batch := w.changes[e.changed:min(e.changed+n, len(w.changes))]
		e.Store.Change(batch)
		e.changed, n = (e.changed+len(batch))%len(w.changes), n-len(batch)
	}
}
