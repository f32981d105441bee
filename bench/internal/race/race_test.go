package race

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func contender(name string, run func() error, answer ...Part) Contender {
	return Contender{name, func() (Trial, error) {
		return Trial{Run: run, Answer: func() Answer { return answer }}, nil
	}}
}

func idle() error { return nil }

func TestRunRefuses(t *testing.T) {
	right := contender("a", idle, PartOf("sums", []int{1, 2}))
	for want, wrong := range map[string]Contender{
		"b disagrees with a: sums[1] is 3 against 2": contender("b", idle, PartOf("sums", []int{1, 3})),
		"b disagrees with a: 1 sums against 2 sums":  contender("b", idle, PartOf("sums", []int{1})),
		"b disagrees with a: 0 parts against 1":      contender("b", idle),
		"running b: broken":                          contender("b", func() error { return errors.New("broken") }),
	} {
		_, err := Run(t.Context(), 1, right, wrong)
		require.EqualError(t, err, want)
	}
}

func TestRunStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	runs := 0
	_, err := Run(ctx, 5, contender("a", func() error { runs++; cancel(); return nil }))
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, runs)
}

func TestRunInterleavesInChangingOrder(t *testing.T) {
	var order string
	noting := func(name string) Contender { return contender(name, func() error { order += name; return nil }) }
	times, err := Run(t.Context(), 12, noting("a"), noting("b"))
	require.NoError(t, err)
	assert.Len(t, times[1].Seconds, 12)
	assert.Regexp(t, "^(ab|ba){12}$", order)
	assert.NotRegexp(t, "^((ab)+|(ba)+)$", order)
}

func TestRatioIsTakenWithinRounds(t *testing.T) {
	slow, fast := Times{Seconds: []float64{2, 20, 90}}, Times{Seconds: []float64{1, 10, 1}}
	assert.InDelta(t, 2, slow.Over(fast), 0)
	assert.InDelta(t, 20, slow.Median(), 0)
}

func TestHeapIsCounted(t *testing.T) {
	const size = 4 << 20
	hoarder := Contender{"hoarder", func() (Trial, error) {
		var held [2][]byte
		return Trial{Run: func() error {
			for i := range held {
				held[i] = make([]byte, size)
			}
			return nil
		}}, nil
	}}
	bytes, err := Memory(hoarder)
	require.NoError(t, err)
	assert.InEpsilon(t, 2*size, bytes, 0.05)
	n, err := Allocations(hoarder)
	require.NoError(t, err)
	assert.Equal(t, uint64(2), n)
}
