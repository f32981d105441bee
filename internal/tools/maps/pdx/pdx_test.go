package pdx

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sketch writes each node as key, operator, [text] and {block}.
func sketch(nodes []Node) string {
	var parts []string
	for _, n := range nodes {
		part := n.Key + n.Op
		if n.Text != "" {
			part += "[" + n.Text + "]"
		}
		if n.IsBlock {
			part += "{" + sketch(n.Block) + "}"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

var scripts = []struct{ text, want, fault string }{
	{"a=1 # b = 2\nc = \"x # {y}\"", "a=[1] c=[x # {y}]", ""},
	{"a<1 b>=2 c!=3 d?=e f==g", "a<[1] b>=[2] c!=[3] d?=[e] f==[g]", ""},
	{"c = rgb { 1, 2, 3 } d = HSV{0.1} e = RANGE\n{ 1 2 }", "c=[rgb]{[1] [2] [3]} d=[HSV]{[0.1]} e=[RANGE]{[1] [2]}", ""},
	{"a = b { c } { { } }", "a=[b] {[c]} {{}}", ""},
	{"a { 1 } b LIST { 2 } c list", "a{[1]} b[LIST]{[2]} [c] [list]", ""},
	{`@n = 5 a = { @n @m "@n" } b = @[ n + 1 ]`, "a={[5] [@m] [@n]} b=[@[ n + 1 ]]", ""},
	{"a =\nb = 1; c = { d = }", "a= b=[1] c={d=}", ""},
	{`a = "say \"hi\"" b = "map\"`, `a=[say "hi"] b=[map\]`, ""},
	{"a = \"two\nlines\"\n= 1", "a= two\nlines=[1]", ""},
	{"} a = {1}} \ufeffb\u00a0= Köln", "a={[1]} b=[Köln]", ""},
	{"\na = { b = { 1 }\nc = 2", "a={b={[1]} c=[2]}", `line 2: this "{" is never closed`},
	{"a = \"open\nb = \"x\"", "a=[open] b=[x]", "line 1: this quote is never closed"},
	{"a = \"x\ny\" { = 1 }", "a=[x\ny] {[1]}", `line 2: "=" has no key before it`},
}

func TestParse(t *testing.T) {
	for _, tt := range scripts {
		nodes, err := Parse(tt.text)
		assert.Equal(t, tt.want, sketch(nodes))
		if tt.fault == "" {
			require.NoError(t, err, tt.text)
		} else {
			require.EqualError(t, err, tt.fault)
		}
	}
}

func TestDepthIsBounded(t *testing.T) {
	nodes, err := Parse("a = 1\n" + strings.Repeat("{", 1<<20))
	assert.Equal(t, &SyntaxError{Line: 2, Problem: "blocks are nested more than 200 deep"}, err)
	assert.Equal(t, "1", nodes[0].Text)
}

func FuzzParse(f *testing.F) {
	for _, tt := range scripts {
		f.Add(tt.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line := 1
		var check func([]Node)
		check = func(nodes []Node) {
			for _, n := range nodes {
				require.GreaterOrEqual(t, n.Line, line)
				line = n.Line
				check(n.Block)
			}
		}
		nodes, _ := Parse(text)
		check(nodes)
		require.LessOrEqual(t, line, 1+strings.Count(text, "\n"))
	})
}

func TestParseDate(t *testing.T) {
	for text, want := range map[string]Date{
		"1444.11.11": {1444, 11, 11}, "1936.1.1.12": {1936, 1, 1}, "1444-11-02": {1444, 11, 2}, "-50.2.30": {-50, 2, 30},
		"1444": {}, "1444.13.1": {}, "1.1.x": {}, "": {},
	} {
		got, ok := ParseDate(text)
		assert.Equal(t, want, got, text)
		assert.Equal(t, !want.IsZero(), ok, text)
	}
	assert.Equal(t, -1, Date{1444, 2, 9}.Compare(Date{1444, 11, 1}))
}

func TestFolder(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"far.txt", "mod/History/b.TXT", "mod/History/deep/a.txt", "mod/History/._b.txt", "mod/History/c.csv"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(name), 0o644))
	}
	for link, target := range map[string]string{"out.txt": "far.txt", "up": ".", "loop": "mod/History", "in.txt": "mod/History/c.csv"} {
		require.NoError(t, os.Symlink(filepath.Join(dir, target), filepath.Join(dir, "mod", "History", link)))
	}
	f, err := Open(filepath.Join(dir, "mod"))
	require.NoError(t, err)
	defer func() { require.NoError(t, f.Close()) }()

	assert.Equal(t, []string{"History/b.TXT", "History/deep/a.txt", "History/in.txt"}, f.Files("history", ".txt"))
	assert.Equal(t, []string{"History/out.txt", "History/up"}, f.Refused())
	text, _, err := f.Text(`HISTORY\in.txt`)
	require.NoError(t, err)
	assert.Equal(t, "mod/History/c.csv", text)
	for _, name := range []string{"../far.txt", `history\..\..\far.txt`, filepath.Join(dir, "far.txt"), "c:far.txt", "history/out.txt", "history/up/far.txt"} {
		_, _, err := f.Text(name)
		require.ErrorIs(t, err, ErrOutside, name)
	}
	_, _, err = f.Text("history")
	require.ErrorContains(t, err, "not a regular file")
}
