package crew

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The counters are plain, so the race detector also checks that members never
// overlap, and that the caller sees what they wrote.
func TestEveryShareIsDoneOnce(t *testing.T) {
	const size = 4
	c := New(size)
	defer c.Close()
	for round := range 500 {
		done, byMember := make([]int, round%9), make([]int, size)
		c.Run(len(done), func(member, share int) {
			done[share]++
			byMember[member]++
		})
		for share, times := range done {
			require.Equal(t, 1, times, "round %d, share %d", round, share)
		}
		require.Equal(t, len(done), byMember[0]+byMember[1]+byMember[2]+byMember[3])
	}
}

func TestAllMembersWorkAtOnce(t *testing.T) {
	const size = 3
	c := New(size)
	defer c.Close()
	var arrived sync.WaitGroup
	arrived.Add(size)
	members := make([]int, size)
	c.Run(size, func(member, share int) {
		members[share] = member
		arrived.Done()
		arrived.Wait()
	})
	assert.ElementsMatch(t, []int{0, 1, 2}, members)
}
