// Package mapper is a concurrent, ordered map from int32 to any value. It takes no
// lock, so a goroutine that stalls holds up no other, and it gives memory back as
// keys are deleted.
//
// [Map.Load], [Map.Store], [Map.Swap], [Map.LoadOrStore] and [Map.LoadAndDelete]
// are linearizable. [Map.Len], [Map.Floor] and [Map.All] are exact when no write is
// under way, and each says what it promises otherwise.
//
// # Design
//
// The map is a trie over a key's eight hexadecimal digits. A leaf holds the values
// of 16 consecutive keys, and a branch holds 16 nodes. A node knows the digits that
// its keys share, so a branch is made only where keys part.
//
// All that changes in a node is one atomic pointer to an immutable array, and a
// write swaps in a copy. Taking the last entry from a node swaps in nil instead,
// which marks the node dead for good: a racing write to it fails, where it would
// otherwise vanish with the node. Any writer that meets a dead node unlinks it and
// starts again. Only dead nodes are unlinked, so a live one is always in the trie.
//
// Nodes and arrays are left to the garbage collector. Reusing them would let a
// stale compare-and-swap succeed.
//
// # Cost
//
// A Load visits at most eight nodes, and neither retries nor allocates. A write
// allocates a copy of one leaf, which has room for 16 values: store large values
// by pointer. Writers to one leaf contend, and one of them always succeeds.
//
// The map suits keys that come in runs, such as ticks or IDs. A key with no other
// near it has a leaf to itself, and is slower to reach than in a hash table.
package mapper
