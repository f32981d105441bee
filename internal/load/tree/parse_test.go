package tree

import (
	"fmt"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/stretchr/testify/require"
)

// agree checks that v has the structure and the strings that the library found.
func agree(t *testing.T, want any, v *Value) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		require.Equal(t, Table, v.Kind)
		require.Len(t, v.Items, len(want))
		for _, item := range v.Items {
			require.Same(t, item, v.Get(item.Key))
			agree(t, want[item.Key], item)
		}
	case []map[string]any:
		agreeLists(t, want, v)
	case []any:
		agreeLists(t, want, v)
	case string:
		require.Equal(t, String, v.Kind)
		require.Equal(t, want, v.Text)
		end := v.Within(len(want), len(want))
		require.Equal(t, int(v.End)-quoteWidth(v.File.text[v.Start:v.End]), int(end.Start))
	case bool:
		require.Equal(t, Bool, v.Kind)
	case int64, float64:
		require.Equal(t, Number, v.Kind)
	default:
		require.Equal(t, Date, v.Kind)
	}
}

func agreeLists[T any](t *testing.T, want []T, v *Value) {
	t.Helper()
	require.Equal(t, List, v.Kind)
	require.Len(t, v.Items, len(want))
	for i, item := range v.Items {
		agree(t, want[i], item)
	}
}

var samples = []string{
	"",
	"a = 1 # c\n'b.c' = -2e-3\n\"\\u00e9\" . d = true\ne = 1979-05-27 07:32:00Z\nf = 07:32:00\ng = +inf\nh = 0xff",
	"[a.b.c]\n[a]\nx.y = 1\nx.z = 2\n[a.x.w]\n[[l]]\n[l.t]\n[[l]]\n[[l.m]]\nk = ''",
	"a = [ # ]\n  [1, 2], { b = { c.d = [] } },\n]\nt = {\n  x = 1, # }\n}",
	"a = \"\"\"\n\"q\" \\\n   [x]\\t\"\"\"\"\"\nb = '''\n''\\n'''''\nc = \"\\\\\"\nd = '\\'\ne = \"\\x41\\e\\U0001F600\"",
	"a=1\nb=1\nc=1\nd=1\ne=1\nf=1\ng=1\nh=1\ni=1\nj=1\nk=1\nl=1\nM=1\nN=1",
	"a = " + strings.Repeat("[", maxNesting) + strings.Repeat("]", maxNesting),
	strings.Repeat("a.", maxKeyParts-1) + strings.Repeat("b", maxKeyBytes) + " = 1",
}

func TestValidFilesParse(t *testing.T) {
	for _, text := range samples {
		require.Empty(t, Parse(&File{}, []byte(text)).Problems, text)
	}
}

func FuzzParseAgreesWithTheLibrary(f *testing.F) {
	for _, text := range samples {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file := &File{}
		document := Parse(file, data)
		for _, p := range document.Problems {
			before, within, after := p.Cut()
			require.Equal(t, strings.Split(file.text, "\n")[p.Line()-1], before+within+after)
		}
		if len(document.Problems) == 0 {
			want := map[string]any{}
			_, err := toml.Decode(file.text, &want)
			require.NoError(t, err)
			agree(t, want, document.Root)
		}
	})
}

func TestLongPathsAreLimited(t *testing.T) {
	var text strings.Builder
	part := strings.Repeat("a", maxKeyBytes)
	text.WriteString("[" + strings.Repeat(part+".", maxKeyParts-1) + part + "]\n")
	for i := range 70_000 {
		fmt.Fprintf(&text, "%d=1\n", i)
	}
	problems := Parse(&File{}, []byte(text.String())).Problems
	require.Len(t, problems, 1)
	require.Contains(t, problems[0].Message, "full paths")
}
