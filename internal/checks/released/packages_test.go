package released

import (
	"bytes"
	"encoding/json"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// module is the packages that a user's program can import.
type module struct {
	path   string
	public []*types.Package
}

func readModule(t *testing.T, dir string) (m module) {
	t.Helper()
	var errs bytes.Buffer
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-deps", "-json=ImportPath,Name,Dir,Export,DepOnly,Module", "./...")
	list.Dir, list.Stderr = dir, &errs
	out, err := list.Output()
	require.NoError(t, err, errs.String())

	var public []string
	exports := map[string]string{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p struct {
			ImportPath, Name, Dir, Export string
			DepOnly                       bool
			Module                        struct{ Path string }
		}
		require.NoError(t, decoder.Decode(&p))
		if exports[p.ImportPath] = p.Export; p.DepOnly {
			continue
		}
		// Reading the folder tells go test to run again when a file in it changes.
		_, err := os.ReadDir(p.Dir)
		require.NoError(t, err)
		if m.path = p.Module.Path; p.Name != "main" && !slices.Contains(strings.Split(p.ImportPath, "/"), "internal") {
			public = append(public, p.ImportPath)
		}
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, path := range slices.Sorted(slices.Values(public)) {
		p, err := compiled.Import(path)
		require.NoError(t, err)
		m.public = append(m.public, p)
	}
	return m
}

// local returns the path of a package within the module, if it is there.
func (m module) local(p *types.Package) (string, bool) {
	if p == nil {
		return "", false
	}
	return strings.CutPrefix(p.Path(), m.path+"/")
}
