package savediff

import (
	"bytes"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

func sample(t *testing.T) *snapshot.World {
	data, err := os.ReadFile("../savefile/testdata/format1.save")
	require.NoError(t, err)
	w, err := savefile.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	return w
}

func TestEveryValueCounts(t *testing.T) {
	a, b, tried := sample(t), sample(t), 0
	var visit func(path string, v reflect.Value)
	visit = func(path string, v reflect.Value) {
		old := reflect.ValueOf(v.Interface())
		switch {
		case v.Kind() == reflect.Struct:
			for i := range v.NumField() {
				visit(path+"."+v.Type().Field(i).Name, v.Field(i))
			}
			return
		case v.Kind() == reflect.Slice:
			for i := range v.Len() {
				visit(path, v.Index(i))
			}
			return
		case v.CanInt():
			v.SetInt(v.Int() - 1)
		case v.CanUint():
			v.SetUint(v.Uint() - 1)
		case v.Kind() == reflect.Bool:
			v.SetBool(!v.Bool())
		default:
			v.SetString(v.String() + "x")
		}
		if b.Validate() == nil {
			tried++
			assert.NotEmpty(t, Compare(a, b), path)
		}
		v.Set(old)
	}
	visit("", reflect.ValueOf(b).Elem())
	assert.Greater(t, tried, 60)
}

func TestOrderCountsOnlyWhereItChangesAGame(t *testing.T) {
	a, b := sample(t), sample(t)
	slices.Reverse(b.Mods)
	slices.Reverse(b.Choices)
	slices.Reverse(b.Countries[0].Goods)
	slices.Reverse(b.Provinces[0].Buildings)
	slices.Reverse(b.Provinces[0].Modifiers)
	assert.Empty(t, Compare(a, b))
	slices.Reverse(b.Delayed)
	found := Compare(a, b)
	require.Len(t, found, 1)
	assert.Equal(t, "order of delayed", found[0].Field)

	a = &snapshot.World{Provinces: []snapshot.Province{{ID: "x"}, {ID: "y"}}}
	b = &snapshot.World{Provinces: []snapshot.Province{{ID: "new"}, {ID: "y"}, {ID: "x"}}}
	assert.Equal(t, []Difference{
		{Scope: "world", Field: "order of provinces", A: new("x before y"), B: new("y before x")},
		{Scope: "province", Holder: "new", Field: "exists", B: new("true")},
	}, Compare(a, b))
}
