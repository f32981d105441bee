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

// allowed lists what each package may import beside the standard library. A name
// that ends in "..." covers all that start with it. Tests may import anything.
var allowed = map[string][]string{
	// Containers, each usable by itself.
	"slotmap":       {},
	"slotmap/soa":   {},
	"sparse":        {"slotmap"},
	"sparse/mapper": {},

	// Leaves that know nothing of the game.
	"defs/fixed":               {},
	"internal/atomicfile":      {},
	"internal/crew":            {},
	"internal/doctest":         {},
	"internal/checks/released": {},
	"internal/ident":           {},
	"internal/layers":          {},
	"internal/testgames":       {},
	"internal/roster":          {"internal/ident"},
	"internal/suggest":         {"internal/ident", "github.com/agnivade/levenshtein"},
	"internal/script":          {"defs/fixed", "internal/ident"},
	"internal/textfile":        {"golang.org/x/text/..."},
	"internal/worldgen":        {xxh3},

	// Definitions, and the loader that makes them.
	"defs":               {"defs/fixed", "internal/ident", "internal/roster", "internal/script", "golang.org/x/text/language"},
	"internal/dialect":   {"defs...", "internal/ident", "internal/script", "internal/suggest"},
	"mods/internal/tree": {"internal/ident", "internal/textfile", toml},
	"mods": {
		"defs...", "mods/internal/...", "internal/dialect", "internal/ident", "internal/roster", "internal/script", "internal/suggest",
		"github.com/Masterminds/semver/v3", "golang.org/x/text/...", xxh3,
	},

	// The simulation.
	"internal/snapshot": {"defs...", "internal/ident"},
	"internal/genesis":  {"defs...", "internal/ident", "internal/snapshot", "internal/worldgen"},
	"internal/state":    {"defs...", "slotmap...", "sparse"},
	"internal/systems": {
		"defs...", "slotmap...", "sparse", "internal/crew", "internal/dialect", "internal/ident", "internal/script",
		"internal/snapshot", "internal/state", "internal/suggest", zerolog, xxh3,
	},
	"sim": {
		"defs...", "slotmap...", "sparse", "internal/dialect", "internal/genesis", "internal/ident", "internal/script",
		"internal/snapshot", "internal/state", "internal/suggest", "internal/systems", zerolog,
	},

	// Saves, which see a world only as a snapshot.
	"internal/savediff": {"defs", "internal/snapshot"},
	"internal/savejson": {"defs...", "internal/ident", "internal/snapshot", "internal/suggest", "internal/textfile"},
	"internal/savefile": {"internal/snapshot", "github.com/klauspost/compress/zstd", xxh3},
	"saves":             {"defs...", "sim", "internal/atomicfile", "internal/savefile", "internal/snapshot", "internal/replay"},
	"internal/replay":   {"defs...", "sim", "internal/ident", "internal/savefile", "internal/snapshot"},
	"internal/release":  {"mods", "sim", xxh3},

	// Front ends.
	"internal/orders":      {"defs/fixed", "sim", "internal/ident", "internal/suggest"},
	"internal/modtest":     {"defs...", "internal/ident", "mods", "saves", "sim", "internal/dialect"},
	"internal/overhaul...": {anything},
	"internal/basegame":    {},
	"mods/examples":        {},
	"internal/scaffold":    {"mods", "internal/ident"},
	"internal/maps/...":    {anything},
	"internal/timeline":    {"defs...", "saves", "sim", "sparse/mapper", "internal/savefile", "internal/snapshot"},
	"internal/stream":      {"defs...", "sim"},
	"internal/watch":       {"github.com/fsnotify/fsnotify"},
	"internal/viewer":      {},
	"internal/server...":   {anything},
	"internal/balance...":  {anything},
	"internal/report":      {"defs...", "sim", "internal/dialect"},
	"internal/cli":         {anything},
	"bench...":             {anything},
	"cmd/cadastre":         {"internal/cli"},
}

// beyondSim is what sim must not reach through any chain of our packages.
var beyondSim = []string{"mods...", toml + "...", "net/http..."}

// graph has each package's imports. Ours are relative to the module.
type graph map[string][]string

func TestImportsFollowTheTable(t *testing.T) {
	g := readGraph(t, os.DirFS("../.."))
	require.Contains(t, g["sparse"], "slotmap", "the source was not read")
	for _, fault := range g.faults() {
		t.Error(fault)
	}
}

func TestFaultsAreFound(t *testing.T) {
	for want, g := range map[string]graph{
		"slotmap may not import sparse":                 {"slotmap": {"fmt", "sparse"}, "sparse": {}},
		"slotmap may not import " + xxh3:                {"slotmap": {xxh3}},
		"internal/new has no row in the table":          {"internal/new": {}},
		"internal/cli imports TOML, but is not in mods": {"internal/cli": {toml}},
		"sim -> defs -> net/http is out of bounds":      {"sim": {"defs"}, "defs": {"net/http"}},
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
			if strings.HasPrefix(imported, toml) && !strings.HasPrefix(pkg+"/", "mods/") {
				faults = append(faults, pkg+" imports TOML, but is not in mods")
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
