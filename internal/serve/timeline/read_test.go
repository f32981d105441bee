package timeline

import (
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/sim"
)

func TestReadErrors(t *testing.T) {
	empty := New(ample)
	defer empty.Close()
	first, last := empty.Range()
	assert.Equal(t, []int64{0, -1, 0}, []int64{first, last, empty.Bytes()})
	require.ErrorIs(t, empty.Read(t.Context(), 0, nil), ErrOutOfRange)

	g := newGame(t, rules(t, ""), ample)
	for _, tick := range []int64{math.MinInt64, 1 << 32, math.MaxInt64} {
		require.ErrorIs(t, g.Read(t.Context(), tick, nil), ErrOutOfRange)
	}
	require.Equal(t, io.EOF, g.Read(t.Context(), 0, func(*sim.World) error { return io.EOF }))
	for range maxReaders + 1 {
		require.Panics(t, func() { _ = g.Read(t.Context(), 0, func(*sim.World) error { panic("in the reader") }) })
	}
	g.verify(0)

	g.NoteCommand(0, sim.Order{Type: "cancel", Country: "red", Province: "p1"})
	err := g.Read(t.Context(), 0, nil)
	require.ErrorContains(t, err, "the replay differs from the game: a command of tick 0 is refused")
	assert.NotErrorAs(t, err, new(*sim.Refusal))
}

// countdown is a context that ends when it has been asked often enough.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

// sparseGame has 200 ticks and no further snapshot.
func sparseGame(t *testing.T) *game {
	g := newGame(t, rules(t, ""), ample)
	g.dueTick = math.MaxInt64
	for range 200 {
		g.command()
		g.play(1)
	}
	return g
}

func TestACancelledReplayIsTakenUpAgain(t *testing.T) {
	g := sparseGame(t)
	require.ErrorIs(t, g.Read(&countdown{t.Context(), 51}, 200, nil), context.Canceled)
	require.Equal(t, int64(50), g.cursors.idle[0].world.Ticks())
	require.NoError(t, g.Read(&countdown{t.Context(), 151}, 200, g.matches(200)))
}

func TestALongReplayLeavesSnapshots(t *testing.T) {
	g := sparseGame(t)
	g.verify(200)
	assert.Equal(t, []int64{100, 200 - interval}, g.snapshots())
	for tick := int64(199); tick > 190; tick-- {
		require.NoError(t, g.Read(&countdown{t.Context(), interval}, tick, g.matches(tick)))
		assert.LessOrEqual(t, len(g.cursors.idle), maxReaders)
	}
}

// The bubble fails the test if a goroutine is stuck in it, or outlives it.
func TestStuckReadersCancellingAndClose(t *testing.T) {
	set := rules(t, "")
	synctest.Test(t, func(t *testing.T) {
		g := begin(t, New(ample), set)
		release := make(chan struct{})
		lent := make(chan *sim.World, maxReaders)
		read := func(ctx context.Context) <-chan error {
			result := make(chan error, 1)
			go func() { result <- g.Read(ctx, 0, func(w *sim.World) error { lent <- w; <-release; return nil }) }()
			synctest.Wait()
			return result
		}
		ctx, cancel := context.WithCancel(t.Context())
		one, two, cancelled, waiting := read(t.Context()), read(t.Context()), read(ctx), read(t.Context())

		for range 2 * interval {
			require.NoError(t, g.tick())
			synctest.Wait()
		}
		assert.Equal(t, []int64{interval, 2 * interval}, g.snapshots(), "the game and the keeper go on")

		cancel()
		require.ErrorIs(t, <-cancelled, context.Canceled)
		release <- struct{}{}
		require.NoError(t, <-one)
		first, second, third := <-lent, <-lent, <-lent
		assert.Same(t, first, third, "the world goes to the read that waited")

		late := read(t.Context())
		g.Close()
		g.Close()
		require.ErrorIs(t, <-late, ErrClosed)
		close(release)
		require.NoError(t, errors.Join(<-two, <-waiting))
		require.ErrorIs(t, <-read(t.Context()), ErrClosed)
		require.ErrorIs(t, second.Tick(), sim.ErrClosed)
	})
}

func TestReadersBesideTheGame(t *testing.T) {
	const budget = 48 << 10
	sets := editions(t)
	tl := New(budget)
	defer tl.Close()
	tl.interval = 4
	g := begin(t, tl, sets[0])
	require.NoError(t, g.tick())

	ctx, stop := context.WithCancel(t.Context())
	var readers sync.WaitGroup
	defer readers.Wait()
	defer stop()
	var reads atomic.Int64
	progress := make(chan struct{}, 1)
	for reader := range uint64(4) {
		readers.Go(func() {
			for dice := rand.New(rand.NewPCG(reader, 1)); ctx.Err() == nil; {
				first, last := g.Range()
				tick := first + dice.Int64N(max(last-first, 0)+1)
				read := g.matches(tick)
				if tick >= last {
					// The present is still taking commands, so it has no one checksum.
					read = func(*sim.World) error { return nil }
				}
				if err := g.Read(ctx, tick, read); err == nil {
					reads.Add(1)
				} else if now, _ := g.Range(); ctx.Err() == nil && (now <= tick || !errors.Is(err, ErrOutOfRange)) {
					t.Error(err)
				}
				select {
				case progress <- struct{}{}:
				default:
				}
			}
		})
	}
	for tick := range 300 {
		g.command()
		if tick%23 == 0 {
			g.reload(sets[tick%len(sets)])
		}
		require.NoError(t, g.tick())
		<-progress
	}
	stop()
	readers.Wait()
	assert.Greater(t, reads.Load(), int64(100))
	require.Eventually(t, func() bool {
		first, _ := g.Range()
		return first > 0 && g.Bytes() <= budget
	}, time.Minute, time.Millisecond)
}
