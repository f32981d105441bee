package digest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func sumOf[T any](items ...T) string {
	d := New()
	for _, item := range items {
		Add(d, "thing", item)
	}
	return d.Sum()
}

func TestOnlyWhatIsUsedCounts(t *testing.T) {
	type before struct{ Days int }
	type after struct {
		Hint  string
		Days  int
		Limit int
		Lists []int
	}
	assert.Equal(t, sumOf(before{3}), sumOf(after{Days: 3, Lists: []int{}}))
	assert.NotEqual(t, sumOf(after{Days: 3}), sumOf(after{Limit: 3}))
	assert.NotEqual(t, sumOf(before{}), sumOf(before{}, before{}))
	assert.Equal(t, New().Sum(), sumOf[before]())
}
