package layers

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	module   = "github.com/cadastre-sim/cadastre/"
	toml     = "github.com/BurntSushi/toml"
	zerolog  = "github.com/rs/zerolog"
	xxh3     = "github.com/zeebo/xxh3"
	anything = "..."
)

// loading is what the later steps of a load may import.
var loading = []string{"defs...", "internal/lang/...", "internal/load/...", "internal/text/..."}

// reading is what the engine needs to read a world, and playing to give it commands.
var (
	reading = []string{
		"defs...", "internal/engine/luck", "internal/engine/profile", "internal/engine/state", "internal/lang/...", "internal/text/...", xxh3,
	}
	playing = append([]string{"internal/engine/rules", "internal/engine/systems"}, reading...)
)

// allowed lists what each package may import beside the standard library. A name
// that ends in "..." covers all that start with it. Tests may import anything.
var allowed = map[string][]string{
	// Containers, each usable by itself.
	"slotmap":       {},
	"slotmap/soa":   {},
	"sparse":        {"slotmap"},
	"sparse/mapper": {},

	// Leaves that know nothing of the game.
	"defs/fixed":                {},
	"internal/save/atomicfile":  {"github.com/rogpeppe/go-internal/robustio"},
	"internal/engine/crew":      {},
	"internal/checks/doctest":   {},
	"internal/checks/released":  {},
	"internal/text/ident":       {},
	"internal/checks/layers":    {},
	"internal/checks/testgames": {},
	"internal/load/roster":      {"internal/text/ident"},
	"internal/text/suggest":     {"internal/text/ident", "github.com/agnivade/levenshtein"},
	"internal/lang/annex":       {},
	"internal/lang/vector":      {"defs/fixed"},
	"internal/lang/script":      {"defs/fixed", "internal/lang/vector", "internal/text/ident"},
	"internal/text/textfile":    {"golang.org/x/text/..."},
	"internal/text/term":        {"github.com/rivo/uniseg"},
	"internal/engine/worldgen":  {xxh3},

	// Definitions, and the loader that makes them.
	"defs":                   {"defs/fixed", "internal/text/ident", "internal/load/roster", "internal/lang/annex", "internal/lang/script", "golang.org/x/text/language"},
	"internal/lang/dialect":  {"defs...", "internal/lang/annex", "internal/text/ident", "internal/lang/script", "internal/text/suggest"},
	"internal/load/tree":     {"internal/text/ident", "internal/text/textfile", toml},
	"internal/load/diag":     {"internal/load/tree", "internal/text/..."},
	"internal/load/source":   {"internal/load/diag", "internal/load/tree", "internal/text/...", "golang.org/x/text/..."},
	"internal/load/shape":    {"defs...", "internal/load/diag", "internal/load/tree", "internal/text/..."},
	"internal/load/compose":  {"defs...", "internal/lang/dialect", "internal/load/diag", "internal/load/shape", "internal/load/tree", "internal/text/..."},
	"internal/load/digest":   {"defs", "internal/lang/...", "internal/text/ident", xxh3},
	"internal/load/decode":   loading,
	"internal/load/manifest": append(loading, "github.com/Masterminds/semver/v3"),
	"internal/load/locale":   loading,
	"internal/load/suite":    append(loading, "internal/engine/verbs"),
	"internal/load/lint":     loading,
	"internal/load/schema":   loading,
	"internal/load":          loading,
	"mods":                   {"defs", "internal/load...", "internal/text/ident", "internal/text/suggest", "internal/text/term"},

	// The simulation.
	"internal/save/snapshot":  {"defs...", "internal/text/ident"},
	"internal/engine/genesis": {"defs...", "internal/text/ident", "internal/save/snapshot", "internal/engine/worldgen"},
	"internal/engine/mirror":  {},
	"internal/engine/luck":    {"defs/fixed"},
	"internal/engine/profile": {"defs"},
	"internal/engine/state":   {"defs...", "slotmap...", "sparse", "internal/text/ident", xxh3},
	"internal/engine/rules":   reading,
	"internal/engine/systems": append([]string{"slotmap...", "sparse", "internal/engine/crew", "internal/engine/mirror", "internal/engine/rules", "internal/engine/worldgen", zerolog}, reading...),
	"internal/engine/persist": append([]string{"internal/save/snapshot"}, playing...),
	"internal/engine/verbs":   playing,
	"internal/engine/wording": append([]string{"internal/engine/rules", "internal/engine/verbs"}, reading...),
	"internal/engine/ai":      append([]string{"internal/engine/verbs"}, playing...),
	"sim":                     {"defs...", "sparse", "internal/engine/...", "internal/lang/...", "internal/save/snapshot", "internal/text/...", zerolog},

	// Saves, which see a world only as a snapshot.
	"internal/save/savediff": {"defs", "internal/save/snapshot"},
	"internal/save/savejson": {"defs...", "internal/text/ident", "internal/save/snapshot", "internal/text/suggest", "internal/text/textfile"},
	"internal/save/savefile": {"defs", "internal/engine/verbs", "internal/save/snapshot", "github.com/klauspost/compress/zstd", xxh3},
	"saves":                  {"defs...", "sim", "internal/save/atomicfile", "internal/save/savefile", "internal/save/convert", "internal/save/replay", "internal/save/snapshot"},
	"internal/save/convert":  {"sim", "internal/lang/annex", "internal/save/snapshot"},
	"internal/save/replay":   {"defs...", "sim", "internal/engine/verbs", "internal/lang/dialect", "internal/save/convert", "internal/save/savefile", "internal/save/snapshot"},
	"internal/tools/release": {"mods", "sim", xxh3},

	// Front ends.
	"internal/front/private":      {"defs", "sim", "internal/engine/ai", "internal/lang/annex"},
	"internal/front/orders":       {zerolog, "defs/fixed", "sim", "internal/text/ident", "internal/text/suggest", "internal/engine/verbs"},
	"internal/tools/modtest":      {"defs...", "internal/text/ident", "mods", "saves", "sim", "internal/lang/dialect", "internal/engine/verbs"},
	"internal/checks/overhaul...": {anything},
	"internal/checks/basegame":    {},
	"internal/checks/expansions":  {},
	"mods/examples":               {},
	"internal/tools/scaffold":     {"mods", "internal/text/ident"},
	"sim/outlines":                {"sim", "internal/load/manifest", "internal/tools/maps/layout"},
	"internal/tools/maps/...":     {anything},
	"internal/serve/timeline":     {"defs...", "saves", "sim", "sparse/mapper", "internal/save/savefile", "internal/save/convert", "internal/engine/verbs"},
	"internal/serve/stream":       {"internal/front/private", "internal/front/report", "defs...", "sim"},
	"internal/serve/watch":        {"internal/tools/maps/geometry", "github.com/fsnotify/fsnotify"},
	"internal/serve/viewer":       {},
	"internal/serve/server...":    {anything},
	"internal/tools/balance...":   {anything},
	"internal/front/report":       {"saves", "internal/front/private", "internal/text/ident", "internal/text/suggest", "internal/engine/rules", "defs...", "sim", "internal/lang/dialect"},
	"internal/front/cli":          {anything},
	"bench...":                    {anything},
	"internal/serve/host":         {"defs", "mods", "saves", "sim", "internal/load/source", "internal/serve/server", "internal/text/..."},
	"cmd/libcadastre...":          {"internal/serve/host"},
	"cmd/cadastre-wasm...":        {"internal/serve/host"},
	"cmd/cadastre":                {"internal/front/cli"},
}

// beyondSim is what sim must not reach through any chain of our packages.
var beyondSim = []string{"mods...", "internal/load/tree", toml + "...", "net/http..."}

// graph has each package's imports. Ours are relative to the module.
type graph map[string][]string

func TestImportsFollowTheTable(t *testing.T) {
	g := readGraph(t, os.DirFS("../../.."))
	require.Contains(t, g["sparse"], "slotmap", "the source was not read")
	for _, fault := range g.faults() {
		t.Error(fault)
	}
}

func TestFaultsAreFound(t *testing.T) {
	for want, g := range map[string]graph{
		"slotmap may not import sparse":                          {"slotmap": {"fmt", "sparse"}, "sparse": {}},
		"slotmap may not import " + xxh3:                         {"slotmap": {xxh3}},
		"internal/new has no row in the table":                   {"internal/new": {}},
		"internal/front/cli imports TOML, but is not the parser": {"internal/front/cli": {toml}},
		"sim -> defs -> net/http is out of bounds":               {"sim": {"defs"}, "defs": {"net/http"}},
	} {
		assert.Equal(t, []string{want}, g.faults())
	}
}

func (g graph) faults() (faults []string) {
	for _, pkg := range slices.Sorted(maps.Keys(g)) {
		row, listed := rowOf(pkg)
		if !listed {
			faults = append(faults, pkg+" has no row in the table")
			continue
		}
		for _, imported := range g[pkg] {
			_, ours := g[imported]
			first, _, _ := strings.Cut(imported, "/")
			if standard := !ours && !strings.Contains(first, "."); !standard && !covers(row, imported) {
				faults = append(faults, fmt.Sprintf("%s may not import %s", pkg, imported))
			}
			if strings.HasPrefix(imported, toml) && pkg != "internal/load/tree" {
				faults = append(faults, pkg+" imports TOML, but is not the parser")
			}
		}
	}
	g.walk([]string{"sim"}, map[string]bool{}, func(chain []string) {
		if covers(beyondSim, chain[len(chain)-1]) {
			faults = append(faults, strings.Join(chain, " -> ")+" is out of bounds")
		}
	})
	return faults
}

// walk visits one chain of imports to each package that the end of chain reaches.
func (g graph) walk(chain []string, seen map[string]bool, visit func([]string)) {
	visit(chain)
	for _, imported := range g[chain[len(chain)-1]] {
		if !seen[imported] {
			seen[imported] = true
			g.walk(append(chain, imported), seen, visit)
		}
	}
}

func rowOf(pkg string) ([]string, bool) {
	for pattern, row := range allowed {
		if covers([]string{pattern}, pkg) {
			return row, true
		}
	}
	return nil, false
}

func covers(patterns []string, pkg string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		prefix, open := strings.CutSuffix(pattern, "...")
		return pkg == pattern || open && strings.HasPrefix(pkg, prefix)
	})
}

// readGraph parses the source itself, so that it sees the files of every platform,
// and so that go test knows to run again when one changes.
func readGraph(t *testing.T, root fs.FS) graph {
	g := graph{}
	require.NoError(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(root, name)
		require.NoError(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		require.NoError(t, err)
		imports := g[path.Dir(name)]
		for _, spec := range file.Imports {
			imported, err := strconv.Unquote(spec.Path.Value)
			require.NoError(t, err)
			imports = append(imports, strings.TrimPrefix(imported, module))
		}
		slices.Sort(imports)
		g[path.Dir(name)] = slices.Compact(imports)
		return nil
	}))
	return g
}
