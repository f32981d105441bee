package doctest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/front/cli"
)

var shellWord = regexp.MustCompile(`'([^']*)'|(\S+)`)

func runConsole(t *testing.T, b block) {
	t.Helper()
	commands := strings.Split("\n"+b.text, "\n$ cadastre ")
	require.Empty(t, commands[0], "%s must start with a cadastre command", b)
	for _, command := range commands[1:] {
		line, shown, _ := strings.Cut(command, "\n")
		var args []string
		for _, word := range shellWord.FindAllStringSubmatch(line, -1) {
			args = append(args, word[1]+word[2])
		}
		output, status := cadastre(args...)
		assert.Equal(t, slices.Contains(b.words, "fails"), status != 0, "%s: %s exited with %d:\n%s", b, line, status, output)
		assert.True(t, matches(shown, output), "%s: %s printed:\n%s", b, line, output)
	}
}

func cadastre(args ...string) (output string, status int) {
	var stdout, stderr strings.Builder
	status = cli.Main(args, &stdout, &stderr)
	return stdout.String() + stderr.String(), status
}

// matches reports whether output is what a page shows, given its "..." gaps.
func matches(shown, output string) bool {
	pattern := `\A`
	for line := range strings.Lines(shown) {
		if line = strings.TrimSuffix(line, "\n"); line == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, `.*`) + `\n`
		}
	}
	return regexp.MustCompile(pattern + `\z`).MatchString(output)
}

func TestShownOutputMatches(t *testing.T) {
	for _, c := range []struct {
		shown, output string
		want          bool
	}{
		{"1.5", "1.5\n", true},
		{"1.5", "125\n", false},
		{"a", "a\nb\n", false},
		{"took ...", "took 3ms\n", true},
		{"took ...", "took 3ms\nmore\n", false},
		{"a\n...\nd\n", "a\nb\nc\nd\n", true},
		{"a\n...\nd\n", "a\nb\nc\n", false},
	} {
		assert.Equal(t, c.want, matches(c.shown, c.output), "%q against %q", c.shown, c.output)
	}
}
