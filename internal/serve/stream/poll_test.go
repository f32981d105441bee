package stream

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type polled struct {
	Events []struct{ Data struct{ Reason string } }
	Next   string
	More   bool
}

func poll(t *testing.T, h *Hub, after string) (page polled) {
	data, err := h.Poll(after, 1000, View{})
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &page), string(data))
	return page
}

func TestAPageIsBoundedInBytes(t *testing.T) {
	h := NewHub(1)
	h.KeepFromHere()
	for range 5 {
		h.Resync(strings.Repeat("x", pageBytes/3))
	}
	first := poll(t, h, "")
	second := poll(t, h, first.Next)
	assert.Equal(t, []int{3, 2}, []int{len(first.Events), len(second.Events)})
	assert.Equal(t, []bool{true, false}, []bool{first.More, second.More})
}

func TestAPollTooFarBehindIsToldSo(t *testing.T) {
	for _, kept := range []bool{false, true} {
		h := NewHub(1)
		if h.ring.budget = 1000; kept {
			h.KeepFromHere()
		}
		first := poll(t, h, now).Next
		for range 50 {
			h.Notify()
		}
		page := poll(t, h, first)
		require.Len(t, page.Events, 1)
		assert.Equal(t, reasonExpired, page.Events[0].Data.Reason)
		h.Resync("later")
		assert.Equal(t, "later", poll(t, h, page.Next).Events[0].Data.Reason)
	}
}
