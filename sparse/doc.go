// Package sparse stores who has what, at a cost that follows what exists and
// not what is defined.
//
// A holder (a province, say) has at most one instance of each type (a kind of
// building), and an instance carries a payload. Holders count from 0. Types
// count from 1, because type 0 means none.
//
//   - To size and make a store: [Config], [CapacityFor], [New], [Store.Grow].
//   - To change it: [Store.Add], [Store.Remove], and before many of them
//     [Store.Prefetch].
//   - To ask about a holder: [Store.Has], [Store.Find], [Store.Get], [Store.At].
//   - To ask about types: [Store.Count], [Store.Filter], [Store.AppendFilter],
//     [Store.Select], and once a frame [Store.NextFrame].
//   - To reach instances directly: [Store.All], [Store.Lookup].
//
// # Design
//
// Payloads are contiguous in a pool, and a [slotmap.Map] keeps their handles.
// Each holder has a row: its types in ascending order, and where their payloads
// are. The first eight types are
// the row's head, 16 bytes that Has compares as two words. Each type has a
// roster: its holders in ascending order. A short one is changed in place. A long
// one is followed by a log of changes, which is merged in when it fills or the
// type is filtered.
//
// Rows and rosters are blocks in two arenas. A block that outgrows its place
// moves to the top, and an arena that runs out is compacted in place, so any
// arrangement of Cap instances fits and writes take amortised time.
//
// # Concurrency
//
// Has, Find, Get, At, Count, Lookup, All, Len, Cap and Prefetch only read, so any
// number of goroutines may call them at once. Every other method, the filters
// included, needs the store to itself.
package sparse
