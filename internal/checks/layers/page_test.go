package layers

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheArchitecturePageMatchesTheTree(t *testing.T) {
	root := os.DirFS("../../..")
	page, err := fs.ReadFile(root, "docs/architecture.md")
	require.NoError(t, err)

	_, packages, _ := strings.Cut(string(page), "\n## Packages\n")
	packages, _, _ = strings.Cut(packages, "\n## ")
	for pkg := range readGraph(t, root) {
		if !strings.Contains(packages, "`"+pkg+"`") {
			t.Errorf("docs/architecture.md lacks %s under Packages", pkg)
		}
	}

	paths := regexp.MustCompile("`((?:bench|cmd|defs|docs|internal|mods|sim)/[^`]+)`").FindAllSubmatch(page, -1)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		_, err := fs.Stat(root, string(path[1]))
		assert.NoError(t, err, "docs/architecture.md names what is not there")
	}
}
