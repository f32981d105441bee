package cli

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"cadastre": func() { os.Exit(Main(os.Args[1:], os.Stdout, os.Stderr)) },
	})
}

// TestScripts runs testdata/*.txtar, each in a folder that has the test games.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			for _, name := range []string{"taxes", "iron", "plague", "crown", "march"} {
				if err := os.CopyFS(filepath.Join(env.WorkDir, name), testgames.Game(name)); err != nil {
					return err
				}
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"unhex": unhex,
			"exits": exits, "field": field, "keep": keep, "counties": counties,
		},
	})
}

// exits runs "exits STATUS PROGRAM ARG...", which must fail with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); fmt.Sprint(err) != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// field runs "field PATH OP VALUE" on the last JSON printed. OP is ==, !=, < or >.
func field(ts *testscript.TestScript, _ bool, args []string) {
	got, op, want := lookUp(ts, args[0]), args[1], args[2]
	number := func(text string) float64 {
		n, err := strconv.ParseFloat(text, 64)
		ts.Check(err)
		return n
	}
	holds := op == "==" && got == want || op == "!=" && got != want ||
		op == "<" && number(got) < number(want) || op == ">" && number(got) > number(want)
	if !holds {
		ts.Fatalf("%s is %s, want %s %s", args[0], got, op, want)
	}
}

// keep runs "keep PATH VARIABLE", which remembers a field.
func keep(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[1], lookUp(ts, args[0]))
}

// lookUp returns as compact JSON the value at a path of keys and indexes, such as
// "dormant.0.id". The path "." is the whole value.
func lookUp(ts *testscript.TestScript, path string) string {
	value := json.RawMessage(ts.ReadFile("stdout"))
	for key := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		if i, err := strconv.Atoi(key); err == nil && json.Unmarshal(value, &list) == nil && i < len(list) {
			value = list[i]
		} else if json.Unmarshal(value, &object) == nil && object[key] != nil {
			value = object[key]
		} else {
			ts.Fatalf("%s: there is no %q", path, key)
		}
	}
	compact, err := json.Marshal(value)
	ts.Check(err)
	return string(compact)
}

// counties writes a base, "counties", with 30 building types and a mod, "overhaul",
// with 470 more. It works out the state's gold after a year without the engine, and
// puts it in $GOLD_30 and $GOLD_500.
func counties(ts *testscript.TestScript, _ bool, _ []string) {
	const provinces, baseTypes, allTypes, months = 600, 30, 500, 12
	var base, overhaul strings.Builder
	base.WriteString("[terrain.land]\n[good.gold]\n[country.state]\nai = false\n" +
		"[stat.tax]\nbase = \"development\"\npays = \"gold\"\n")
	rules := [...]string{
		"bonuses = [{ stat = \"tax\", add = %d }]",
		"bonuses = [{ stat = \"tax\", add = %d, on = \"neighbors\" }]",
		"produces = { gold = %d }",
	}
	worth := func(building int) int { return 1 + building%7 }
	for b := range allTypes {
		file := &base
		if b >= baseTypes {
			file = &overhaul
		}
		fmt.Fprintf(file, "[building.b%d]\nmax_level = 3\n"+rules[b%3]+"\n", b, worth(b))
	}
	// The provinces form a ring, so a bonus to neighbours is paid twice.
	yield := func(building, level int) int { return worth(building) * level * [...]int{1, 2, 1}[building%3] }
	var monthly, extra int
	for p := range provinces {
		development, level := 1+p%11, 1+p%3
		old, added := p*7%baseTypes, baseTypes+p*13%(allTypes-baseTypes)
		fmt.Fprintf(&base, "[province.%05d]\nowner = \"state\"\ndevelopment = %d\nneighbors = [\"%05d\"]\nbuildings = { b%d = %d }\n",
			p, development, (p+1)%provinces, old, level)
		fmt.Fprintf(&overhaul, "[province.%05d]\nbuildings = { b%d = %d }\n", p, added, level)
		monthly += development + yield(old, level)
		extra += yield(added, level)
	}
	ts.Check(os.CopyFS(ts.MkAbs("counties"), testgames.Mod("counties", base.String())))
	ts.Check(os.CopyFS(ts.MkAbs("overhaul"), testgames.Mod("overhaul", overhaul.String())))
	ts.Setenv("GOLD_30", strconv.Itoa(months*monthly))
	ts.Setenv("GOLD_500", strconv.Itoa(months*(monthly+extra)))
}

// unhex FILE turns a file of hexadecimal digits into the bytes that they spell.
func unhex(ts *testscript.TestScript, _ bool, args []string) {
	data, err := hex.DecodeString(strings.TrimSpace(ts.ReadFile(args[0])))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o600))
}
