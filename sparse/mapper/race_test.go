package mapper

import (
	"iter"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/anishathalye/porcupine"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// crowded are few keys, which share leaves and part at several depths, so that
// nodes are for ever being made, split and pruned.
var crowded = []int32{0, 1, 0x10, 0x11, 0x100, 0x1_0000, 0x100_0000, -1, -0x11, math.MinInt32}

var register = porcupine.Model{
	Partition: func(history []porcupine.Operation) (byKey [][]porcupine.Operation) {
		byKey = make([][]porcupine.Operation, len(crowded))
		for _, op := range history {
			i := slices.Index(crowded, op.Input.(call).key)
			byKey[i] = append(byKey[i], op)
		}
		return byKey
	},
	Init: func() any { return entry{} },
	Step: func(before, input, output any) (bool, any) {
		want, after := input.(call).specified(before.(entry))
		return want == output.(entry), after
	},
}

// trial is a few clients' random calls on a few keys of one map.
type trial struct {
	Map[int]
	seed  uint64
	dice  *rand.Rand
	keys  []int32
	clock atomic.Int64
	logs  [4][]porcupine.Operation
}

func newTrial(seed uint64) *trial {
	tr := &trial{seed: seed, dice: rand.New(rand.NewPCG(seed, 0))}
	for _, i := range tr.dice.Perm(len(crowded))[:2+seed%4] {
		tr.keys = append(tr.keys, crowded[i])
	}
	return tr
}

func (tr *trial) record(client int, c call) {
	began := tr.clock.Add(1)
	got := c.on(&tr.Map)
	tr.logs[client] = append(tr.logs[client], porcupine.Operation{
		ClientId: client, Input: c, Call: began, Output: got, Return: tr.clock.Add(1),
	})
}

func (tr *trial) play(client, calls int) {
	dice := rand.New(rand.NewPCG(tr.seed, uint64(client)+1))
	for i := range calls {
		// Extra deletions keep the nodes near to empty.
		v := min(verb(dice.IntN(int(verbs)+2)), loadAndDelete)
		tr.record(client, call{v, tr.keys[dice.IntN(len(tr.keys))], 1 + client*calls + i})
	}
}

// judge empties the map, which brings a lost write to light, and checks the history.
func (tr *trial) judge(t *testing.T) {
	tr.pause = nil
	left := pairsOf(&tr.Map)
	for _, key := range tr.keys {
		tr.record(0, call{verb: load, key: key})
	}
	require.True(t, porcupine.CheckOperations(register, slices.Concat(tr.logs[:]...)), "seed %d is not linearizable", tr.seed)
	requireTidy(t, &tr.Map)
	for _, p := range left {
		tr.LoadAndDelete(p.key)
	}
	require.Nil(t, tr.root.Load(), "seed %d", tr.seed)
}

// coroutine returns a function that runs work up to the map's next pause, and
// reports whether there is more.
func coroutine(m *Map[int], work func()) (resume func() bool) {
	var pause func()
	next, _ := iter.Pull(func(yield func(struct{}) bool) {
		pause = func() { yield(struct{}{}) }
		m.pause = pause
		work()
	})
	return func() bool {
		m.pause = pause
		_, more := next()
		m.pause = nil
		return more
	}
}

// The seed picks who takes each atomic step, so a failure repeats.
func TestLinearizableInSeededSchedules(t *testing.T) {
	for seed := range uint64(1500) {
		tr := newTrial(seed)
		var clients []func() bool
		for client := range tr.logs {
			clients = append(clients, coroutine(&tr.Map, func() { tr.play(client, 10) }))
		}
		for i := 0; len(clients) > 0; {
			if tr.dice.IntN(1+int(seed%5)) == 0 || i == len(clients) {
				i = tr.dice.IntN(len(clients))
			}
			if !clients[i]() {
				clients = slices.Delete(clients, i, i+1)
			}
		}
		tr.judge(t)
	}
}

func TestLinearizableOnThreads(t *testing.T) {
	for seed := range uint64(40) {
		tr := newTrial(seed)
		if seed%2 == 0 {
			tr.pause = runtime.Gosched
		}
		var clients sync.WaitGroup
		for client := range tr.logs {
			clients.Go(func() { tr.play(client, 300) })
		}
		clients.Wait()
		tr.judge(t)
	}
}

// With a lock, or with a wait for a dead node to go, this would never end.
func TestAStalledWriterHoldsUpNobody(t *testing.T) {
	for seed := range uint64(400) {
		tr := newTrial(seed / 40)
		stalled := coroutine(&tr.Map, func() { tr.play(0, 30) })
		for range seed%40 + 1 {
			require.True(t, stalled())
		}
		tr.play(1, 30)
		for more := true; more; {
			more = stalled()
		}
		tr.judge(t)
	}
}

// Each writer has keys of its own, in nodes that the others fill and empty.
func TestChurnLosesNoWriteAndLeavesNoNode(t *testing.T) {
	for _, stride := range []int32{1, 7, 0x10, 0x1001} {
		m := Map[int]{pause: runtime.Gosched}
		var writers sync.WaitGroup
		for writer := range int32(4) {
			writers.Go(func() {
				for round := range 1000 {
					key := (int32(round%3-1)*4 + writer) * stride
					_, loaded := m.LoadOrStore(key, round)
					value, ok := m.LoadAndDelete(key)
					if !assert.True(t, !loaded && ok && value == round, "key %d in round %d", key, round) {
						return
					}
				}
			})
		}
		writers.Wait()
		require.Nil(t, m.root.Load())
		require.Zero(t, m.size.Load())
	}
}

func TestReadersBesideWritersMissNoSteadyKey(t *testing.T) {
	var m Map[int]
	steady := []int32{-0x2000, -2, 2, 0x120, 0x200_0000}
	for _, key := range steady {
		m.Store(key, int(key))
	}
	var done atomic.Bool
	var writer sync.WaitGroup
	defer writer.Wait()
	defer done.Store(true)
	writer.Go(func() {
		for dice := rand.New(rand.NewPCG(1, 1)); !done.Load(); {
			key := crowded[dice.IntN(len(crowded))]
			call{[]verb{store, loadAndDelete}[dice.IntN(2)], key, int(key)}.on(&m)
		}
	})
	for range 1000 {
		var kept []int32
		previous := math.Inf(-1)
		for key, value := range m.All() {
			require.True(t, float64(key) > previous && value == int(key), "%d: %d after %v", key, value, previous)
			if previous = float64(key); slices.Contains(steady, key) {
				kept = append(kept, key)
			}
		}
		require.Equal(t, steady, kept)
		for _, key := range steady {
			require.Equal(t, entry{int(key), true}, call{verb: load, key: key}.on(&m))
			found, value, ok := m.Floor(key + 0x20)
			require.True(t, ok && key <= found && found <= key+0x20 && value == int(found), "found %d above %d", found, key)
		}
	}
}
