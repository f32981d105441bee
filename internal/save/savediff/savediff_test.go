package savediff

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/save/savejson"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// edited returns the sample after an edit of its JSON, whose keys end up sorted.
func edited(t *testing.T, edit func(lists map[string][]json.RawMessage)) *snapshot.World {
	data, err := os.ReadFile("../savefile/testdata/format1.json")
	require.NoError(t, err)
	var document map[string]any
	require.NoError(t, json.Unmarshal(data, &document))
	lists := map[string][]json.RawMessage{}
	require.Error(t, json.Unmarshal(data, &lists), "the keys that are no lists are passed over")
	edit(lists)
	for key, list := range lists {
		if list != nil {
			document[key] = list
		}
	}
	data, err = json.Marshal(document)
	require.NoError(t, err)
	w, _, err := savejson.Import("a.json", strings.NewReader(string(data)))
	require.NoError(t, err)
	return w
}

func TestWording(t *testing.T) {
	a, b := edited(t, func(map[string][]json.RawMessage) {}), edited(t, func(lists map[string][]json.RawMessage) {
		for _, key := range []string{"constructions", "delayed", "rolls"} {
			lists[key] = lists[key][:0]
		}
		lists["provinces"][0] = json.RawMessage(`{"id": "p1", "development": 0, "neighbors": ["p2", "海"]}`)
	})
	var lines []string
	for _, d := range Compare(a, b) {
		lines = append(lines, strings.Join(strings.Fields(d.Scope+" "+d.Holder+" "+d.Field+" "+d.ID), " ")+": "+*d.A)
	}
	assert.Subset(t, lines, []string{
		"world delayed a:comet: in 5 days", "country blue delayed a:revolt: in 5 days, previous owner red",
		"country red rolls event a:revolt: 4294967295", "province p1 constructions: a:mill in 12 days, paid a:gold 90",
		"province p1 modifiers a:plague: x3, 36500000 days left", "province p1 modifiers a:shrine: x1, permanent",
		"province p1 buildings a:farm: 1", "province p1 owner: blue", "province p1 development: 10.5",
	})
}

func TestOrderCountsOnlyWhereItChangesAGame(t *testing.T) {
	a := edited(t, func(map[string][]json.RawMessage) {})
	for key, want := range map[string][]Difference{
		"mods": {}, "choices": {},
		"countries": {{Scope: "world", Field: "order of countries", A: new("red before blue"), B: new("blue before red")}},
		"provinces": {{Scope: "world", Field: "order of provinces", A: new("p1 before 海"), B: new("海 before p1")}},
		"delayed": {{
			Scope: "world", Field: "order of delayed", ID: "in 5 days",
			A: new("a:revolt for country blue previous owner red before a:comet for world"), B: new("a:comet for world before a:revolt for country blue previous owner red"),
		}},
	} {
		assert.Equal(t, want, Compare(a, edited(t, func(lists map[string][]json.RawMessage) { slices.Reverse(lists[key]) })))
	}
	assert.Equal(t, []Difference{{Scope: "province", Holder: "new", Field: "exists", B: new("true")}},
		Compare(a, edited(t, func(lists map[string][]json.RawMessage) {
			lists["provinces"] = slices.Insert(lists["provinces"], 0, json.RawMessage(`{"id": "new", "development": 0}`))
		})))
}
