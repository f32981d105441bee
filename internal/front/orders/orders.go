// Package orders reads a commands file: JSON lines, each a command with the tick
// at which it applies.
package orders

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rs/zerolog"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
	"github.com/cadastre-sim/cadastre/sim"
)

// maxFaults keeps a file that is something else from flooding the screen.
const maxFaults = 20

// Timed is a command that applies once the world has played Tick days.
type Timed struct {
	sim.Order
	Tick int64
	Line int
}

// LogRefusal warns that the command was refused.
func (t Timed) LogRefusal(log zerolog.Logger, refusal *sim.Refusal) {
	line := log.Warn().Int("line", t.Line).Int64("tick", t.Tick).Str("code", string(refusal.Code)).Str("reason", refusal.Message).Str("text", refusal.Text)
	if refusal.Hint != "" {
		line.Str("hint", refusal.Hint)
	}
	line.Msg("a command was refused")
}

// Parse reads decoded text, and returns its commands by tick and then by line.
// The error has a line, starting "name:line:", for each bad one. A command that is
// well formed also goes to check, which may find fault with its names.
func Parse(name, text string, check func(sim.Order) error) ([]Timed, error) {
	var list []Timed
	var faults []error
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || strings.HasPrefix(line, "//") {
			continue
		}
		if len(list) == 0 && (line[0] == '[' || line == "{") {
			// Every line of such a file would be a fault.
			return nil, fmt.Errorf("%s:%d: error: expected one JSON object on each line, but this starts a list "+
				"or an object of several lines; give each command one line, with no brackets or commas around it", name, number)
		}
		timed, err := parseLine(line)
		if err == nil {
			err = check(timed.Order)
		}
		if err != nil {
			if faults = append(faults, fmt.Errorf("%s:%d: error: %w", name, number, err)); len(faults) == maxFaults {
				break
			}
		}
		timed.Line = number
		list = append(list, timed)
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	slices.SortStableFunc(list, func(a, b Timed) int { return cmp.Compare(a.Tick, b.Tick) })
	return list, nil
}

func parseLine(line string) (t Timed, err error) {
	tick := ""
	fields := map[string]*string{"tick": &tick}
	for _, field := range verbs.Fields {
		fields[field.Name] = field.In((*verbs.Order)(&t.Order))
	}
	if err := readObject(line, fields); err != nil {
		return t, err
	}
	if tick == "" {
		return t, errors.New(`the command needs "tick", the number of days played before it applies`)
	}
	n, err := fixed.Parse(strings.TrimSpace(tick))
	if err != nil || n < 0 || n.Floor() != n {
		return t, fmt.Errorf(`"tick" is a whole number from 0, not %s`, tick)
	}
	t.Tick = n.Int()
	return t, t.Validate()
}

// readObject fills fields from one object. It goes token by token, because
// decoding to a struct would let a repeated key pass. A number stands for its text.
func readObject(line string, fields map[string]*string) error {
	decoder := json.NewDecoder(strings.NewReader(line))
	if first, err := decoder.Token(); err != nil || first != json.Delim('{') {
		return malformed(line, errors.New("it does not start with {"))
	}
	seen := map[string]bool{}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return malformed(line, err)
		}
		written, _ := token.(string)
		key := ident.Fold(written)
		var value json.RawMessage
		if err = decoder.Decode(&value); err != nil {
			return malformed(line, err)
		}
		switch field := fields[key]; {
		case field == nil:
			return fmt.Errorf("unknown key %q%s", written, suggest.Hint(key, maps.Keys(fields)))
		case seen[key]:
			return fmt.Errorf("the key %q is there twice", key)
		default:
			seen[key] = true
			if err := readValue(value, key, field); err != nil {
				return err
			}
		}
	}
	if _, err := decoder.Token(); err != nil {
		return malformed(line, err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return malformed(line, errors.New("something follows the closing }"))
	}
	return nil
}

func readValue(value json.RawMessage, key string, field *string) error {
	switch first := value[0]; {
	case slices.ContainsFunc(verbs.Fields, func(f verbs.Field) bool { return f.Name == key && f.Object }):
		return (*verbs.Args)(field).UnmarshalJSON(value)
	case slices.ContainsFunc(verbs.Fields, func(f verbs.Field) bool { return f.Name == key && f.Flag }):
		if err := (*verbs.Flag)(field).UnmarshalJSON(value); err != nil {
			return fmt.Errorf("%q: %w", key, err)
		}
		return nil
	case first == '"' || first == 'n':
		return json.Unmarshal(value, field)
	case first == '-' || '0' <= first && first <= '9':
		*field = string(value)
		return nil
	}
	return fmt.Errorf("%q takes text or a number", key)
}

var (
	trailingComma = regexp.MustCompile(`(,\s*}|}\s*,)$`)
	decimalComma  = regexp.MustCompile(`:\s*\d+,\d`)
	notANumber    = regexp.MustCompile(`:\s*-?(NaN|Infinity)\b`)
)

// malformed names the likely cause of a line that is not JSON.
func malformed(line string, err error) error {
	cause := err.Error()
	switch {
	case strings.ContainsAny(line, "“”„‘’"):
		cause = `it has curly quotes; use straight ones, "`
	case strings.ContainsRune(line, '\u00a0'):
		cause = "it has a non-breaking space; use an ordinary one"
	case strings.ContainsRune(line, 0):
		cause = "it has zero bytes, as UTF-16 without a byte order mark does; save the file as UTF-8"
	case strings.HasPrefix(line, "```"):
		cause = "this is a Markdown code fence; delete the line"
	case trailingComma.MatchString(line):
		cause = "it has a comma after its last value; delete that"
	case decimalComma.MatchString(line):
		cause = "a number in it has a comma; write digits only"
	case notANumber.MatchString(line):
		cause = "it has NaN or Infinity, which is not a number"
	case strings.HasPrefix(line, "{'"):
		cause = `it has single quotes; use double ones, "`
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		cause = "it ends before its closing }"
	}
	return fmt.Errorf("expected one JSON object on each line, but %s", strings.Replace(cause, "invalid character", "found", 1))
}
