package released

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	checkout = flag.String("checkout", "../../..", "the `folder` of the module whose API is read")
	listTo   = flag.String("list", "", "write its API to this `file`")
)

func everything(string) bool { return true }

// broken returns the lines of a release's list that no longer hold, and what is new
// under their keys.
func broken(released []string, m module) (lost, instead []string) {
	keys := map[string]bool{}
	for _, line := range released {
		keys[keyOf(line)] = true
	}
	now := surfaceOf(m, func(key string) bool { return keys[key] })
	lost = without(released, now)
	return lost, slices.DeleteFunc(without(now, released), func(line string) bool {
		return !slices.ContainsFunc(lost, func(old string) bool { return keyOf(old) == keyOf(line) })
	})
}

func keyOf(line string) string {
	key, _, _ := strings.Cut(line, ": ")
	return key
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

func TestAPIOfEachRelease(t *testing.T) {
	m := readModule(t, *checkout)
	if *listTo != "" {
		require.NoError(t, os.WriteFile(*listTo, []byte(strings.Join(surfaceOf(m, everything), "\n")+"\n"), 0o666))
	}
	eachRelease(t, func(t *testing.T, old, _ func(string) string) {
		list, err := os.ReadFile(old("api.txt"))
		require.NoError(t, err)
		if lost, instead := broken(strings.Split(strings.TrimSpace(string(list)), "\n"), m); len(lost) > 0 {
			t.Errorf("the release had\n%s\n\nand in its place is\n%s", strings.Join(lost, "\n"), strings.Join(instead, "\n"))
		}
	})
}

const sample = `package p

import "m/internal/a"

type ID = a.ID
type view[T any] struct{ Size T }
func (view[T]) Has(ID) bool { return true }
type View struct{ view[int] }
type Order struct{ Name string "json" }
func (Order) resolve() {}
func (Order) Check() {}
type Command interface{ resolve() }
type Sink interface{ Put() }
func Find(name string) a.Hidden { return a.Hidden{} }
const Limit = 3
var Default ID
`

func sampleModule(t *testing.T, edits ...string) module {
	t.Helper()
	const internal = "package a\ntype ID uint32\ntype Hidden struct{ N int }\n"
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"go.mod":              {Data: []byte("module m\ngo 1.26\n")},
		"internal/a/a.go":     {Data: []byte(internal)},
		"internal/moved/a.go": {Data: []byte(internal + "type Sink interface{ Put() }\n")},
		"p/p.go":              {Data: []byte(strings.NewReplacer(edits...).Replace(sample))},
	}))
	return readModule(t, dir)
}

func TestBreaksAreFound(t *testing.T) {
	released := surfaceOf(sampleModule(t), everything)
	for want, edits := range map[string][]string{
		"p.Default: var p.ID":                          {"var Default ID", ""},
		"p.Find: func(string) (<p.Find>)":              {"name string", "name string, more ...int"},
		"p.Order: comparable":                          {`"json" }`, `"json"; args []int }`},
		"p.Order.Name: field string json":              {`"json"`, `"other"`},
		"p.Order.Name: key of a literal":               {"type Order struct{", "type Order struct{ inner }\ntype inner struct{"},
		"p.Order.Check: method func()":                 {"(Order) Check", "(*Order) Check"},
		"p.Order: implements p.Command":                {"func (Order) resolve() {}", ""},
		"p.View.Has: method func(p.ID) (bool)":         {"Has(", "has("},
		"p.View.Size: field int":                       {"view[int]", "view[uint]"},
		"p.Sink: type interface{Put func()}":           {"Put()", "Put(); Close()"},
		"p.Limit: const untyped int = 3":               {"= 3", "= 4"},
		"p.ID: type uint32":                            {"= a.ID", "uint64"},
		"<p.Find>.N: field int":                        {"a.Hidden", "hidden", "const", "type hidden struct{}\nconst"},
		"p.View.Has: pointer method func(p.ID) (bool)": {"= a.ID", "uint32", "Has(ID)", "Has(a.ID)"},
	} {
		lost, _ := broken(released, sampleModule(t, edits...))
		assert.Contains(t, lost, want)
	}
}

func TestWhatNoProgramSeesIsNoBreak(t *testing.T) {
	released := surfaceOf(sampleModule(t), everything)
	for change, edits := range map[string][]string{
		"an internal package moves":  {"internal/a", "internal/moved"},
		"an alias becomes a type":    {"= a.ID", "uint32"},
		"a type becomes an alias":    {"internal/a", "internal/moved", "interface{ Put() }", "= a.Sink"},
		"an embedded type changes":   {"view[T any]", "base[T, U any]", "view[T]", "base[T, U]", "view[int]", "base[int, ID]"},
		"a parameter is renamed":     {"name string", "id string"},
		"names and fields are added": {"const", "type A = a.ID\nvar B a.Hidden\nconst", `"json" }`, `"json"; Args string }`},
	} {
		lost, _ := broken(released, sampleModule(t, edits...))
		assert.Empty(t, lost, change)
	}
}
