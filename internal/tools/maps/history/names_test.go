package history

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

func TestANameInAList(t *testing.T) {
	const others = "\n A:0 \"$B|Y$ Bay\"\n B:0 \"§YGreen§!\"\n LOOP:0 \"$LOOP$$LOOP$$LOOP$\"\n"
	for _, c := range []struct {
		rest, want string
		warns      bool
	}{
		{rest: `12 "Plain" # was "Other"`, want: "Plain"},
		{rest: `"The "Rock" of \"Ages\""`, want: `The "Rock" of "Ages"`},
		{rest: `0 "Pier #4: North\nside"`, want: "Pier #4: North side"},
		{rest: `0 "£gold£ #bold Mint#!"`, want: "Mint"},
		{rest: `0 "New $A$"`, want: "New Green Bay"},
		{rest: `0 "=1+1 <b>[Root.GetName] $5 or $6, £5"`, want: "=1+1 <b>[Root.GetName] $5 or $6, £5"},
		{rest: "0 \"a\x1bb\"", want: "a b"},
		{rest: `0 "New $GONE$"`, want: "New $GONE$", warns: true},
		{rest: `0 "$LOOP$"`, warns: true},
		{rest: `0 "` + strings.Repeat("é", maxText) + `"`, warns: true},
		{rest: `0 "Open`, warns: true},
		{rest: `0 “Curly”`, warns: true},
	} {
		a := mod{"localisation/a.yml": "\ufeffl_english: # names\r\n PROV1:" + c.rest + others}.read(t, "", "1")
		assert.Equal(t, c.want, a.Provinces[0].Name, c.rest)
		assert.Equal(t, c.warns, strings.Contains(strings.Join(a.Warnings, "\n"), "localisation/a.yml:2"), c.rest)
	}
}

func TestWhichFileWins(t *testing.T) {
	a := mod{
		"localisation/a_l_english.yml":         "l_english:\n PROV1:0 \"a\"\n PROV2:0 \"a\"\n #PROV3:0 \"a\"",
		"localisation/b_l_english.yml":         " PROV1:0 \"b\"\n PROV3:0 \"b\"\nl_klingon:\n PROV4:0 \"b\"",
		"localisation/replace/c_l_english.yml": "l_english:\n PROV2:0 \"c\"",
	}.read(t, "")
	assert.Equal(t, []string{"a", "c", "b", ""}, each(a, name))
}

func TestATableFollowsItsHeader(t *testing.T) {
	a := mod{"localisation/a.csv": "#CODE;GERMAN;ENGLISH;;RUSSIAN;x\nPROV1;\"Eins;\";One;no;Один;x\nPROV2;\"Zwei;Two;;x,,,\nPROV3,Drei,Three"}.read(t, "")
	assert.Equal(t, atlas.Names{"de": "Eins;", "en": "One", "ru": "Один"}, a.Provinces[0].Names)
	assert.Equal(t, atlas.Names{"de": `"Zwei`, "en": "Two"}, a.Provinces[1].Names)
	assert.Contains(t, strings.Join(a.Warnings, "\n"), "localisation/a.csv:4")

	a = mod{"localisation/a.csv": "CODE;FRENCH;x\nPROV1;Un;x", "localisation/b.csv": "ENGLISH;CODE\nOne;PROV1"}.read(t, "")
	assert.Equal(t, atlas.Names{"fr": "Un"}, a.Provinces[0].Names)
	assert.Equal(t, []string{"tables whose first column is not CODE, left out (1): localisation/b.csv:1"}, a.Warnings)
}

// BenchmarkNames reads 5,000 names from among more and more other text. A steady rate shows linear time.
func BenchmarkNames(b *testing.B) {
	for _, files := range []int{10, 100} {
		b.Run(fmt.Sprint(files, "MB"), func(b *testing.B) {
			var ids []string
			var names strings.Builder
			for i := range 5000 {
				ids = append(ids, fmt.Sprint(i+1))
				fmt.Fprintf(&names, " PROV%d:0 \"Name %d\"\n", i+1, i)
			}
			m := mod{"localisation/names_l_english.yml": names.String()}
			for i := range files {
				m[fmt.Sprintf("localisation/%d_l_english.yml", i)] = strings.Repeat(" event.1.desc:0 \""+strings.Repeat("word ", 16)+"$\"\n", 10_000)
			}
			root := m.write(b)
			b.SetBytes(int64(files) * 1e6)
			for b.Loop() {
				assert.Equal(b, "Name 0", readRoot(b, root, "", ids).Provinces[0].Name)
			}
		})
	}
}
