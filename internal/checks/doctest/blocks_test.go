package doctest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const root = "../../.."

// block is fenced text in a page.
type block struct {
	page string
	line int
	// words follow the opening fence.
	words []string
	text  string
}

func (b block) is(kind string) bool { return len(b.words) > 0 && b.words[0] == kind }

func (b block) String() string { return fmt.Sprintf("%s:%d", b.page, b.line) }

func pages(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	require.NoError(t, err)
	nested, err := filepath.Glob(filepath.Join(root, "docs", "*", "*.md"))
	require.NoError(t, err)
	return append(append(paths, nested...), filepath.Join(root, "README.md"))
}

func blocks(t *testing.T) (all []block) {
	t.Helper()
	for _, path := range pages(t) {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		inside := false
		for i, line := range strings.Split(string(text), "\n") {
			if words, fence := strings.CutPrefix(line, "```"); fence {
				if inside = !inside; inside {
					all = append(all, block{page: filepath.Base(path), line: i + 1, words: strings.Fields(words)})
				}
			} else if inside {
				all[len(all)-1].text += line + "\n"
			}
		}
	}
	return all
}
