package mirror

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type column struct{ of *[]int }

type sample struct {
	own          int
	front, back  []int
	empty, unset []int
	bound        any
	self         *sample
	one, same    *int
	lists        map[string][]int
	hook         func()
}

func newPolicy() *Policy {
	return &Policy{Own: map[reflect.Type][]string{reflect.TypeFor[sample](): {"own"}}, Blank: []reflect.Type{reflect.TypeFor[func()]()}}
}

func TestACopyKeepsAliasesAndSharesNothing(t *testing.T) {
	arena := []int{1, 2, 3, 4, 5, 6}
	from := &sample{own: 1, front: arena[:2:4], back: arena[3:], empty: []int{}, one: new(7), hook: func() {}}
	from.self, from.same, from.bound, from.lists = from, from.one, column{&from.back}, map[string][]int{"a": arena[1:2:2]}
	spare := make([]int, 9)
	to, policy := &sample{own: 2, unset: spare, lists: map[string][]int{"old": nil}}, newPolicy()
	new(Copier).Copy(policy, Pair(to, from))

	require.Nil(t, Overlap(policy, to, from))
	assert.Equal(t, 2, to.own)
	assert.Nil(t, to.hook)
	assert.Nil(t, to.unset)
	assert.Equal(t, []int{}, to.empty)
	assert.Equal(t, []int{1, 2, 3, 4}, to.front[:cap(to.front)])
	assert.Equal(t, []int{4, 5, 6}, to.back)
	assert.Equal(t, map[string][]int{"a": {2}}, to.lists)
	assert.Same(t, &spare[0], &to.front[0])
	assert.Same(t, &to.front[:4][3], &to.back[0])
	assert.Same(t, &to.front[1], &to.lists["a"][0])
	assert.Same(t, to, to.self)
	assert.Same(t, to.one, to.same)
	assert.Same(t, &to.back, to.bound.(column).of)

	to.one = &arena[5]
	assert.Equal(t, reflect.TypeFor[int](), Overlap(policy, to, from))
}

func TestAFunctionThatThePolicyForgetsIsAPanic(t *testing.T) {
	assert.PanicsWithValue(t, "mirror: the policy does not say how to copy the func() in mirror.sample", func() {
		new(Copier).Copy(&Policy{}, Pair(&sample{}, &sample{}))
	})
}
