package savefile

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// This file is format 1 of recordings. Files of it exist: a change needs a new
// format number, and must leave this one readable.

var recordingEnvelope = envelope{"recording", "\x89CADPLAY", 1}

const (
	// maxParts is the number of bits in the mask of a step.
	maxParts = 64
	// maxRecorded leaves room for zstd's framing of what does not compress.
	maxRecorded = maxBody - 1<<20
	sumSize     = 8
)

// Origin is all that a recording says before its steps.
type Origin struct {
	Release string
	Mods    []snapshot.Mod
	// Hash is that of the mods' content.
	Hash string
	// Parts names the sums of each step.
	Parts []string
	Start *snapshot.World
}

// StepKind says what happened in a step.
type StepKind uint8

// The first step, and no other, is Started.
const (
	Started StepKind = iota
	Ticked
	Commanded
	// withFields is how a file has a Commanded step with more than the first fields.
	withFields
)

// firstFields is the number of [verbs.Fields] that a Commanded step has.
const firstFields = 7

// Step is one thing that happened to a world, and the world after it.
type Step struct {
	Kind  StepKind
	Tick  int64
	Order verbs.Order
	// Sums has a hash for each of the origin's Parts.
	Sums [maxParts]uint64
}

// Recording is an origin and steps. The steps stay encoded, so it takes no more
// memory than its body and its start.
type Recording struct {
	Origin
	// Last is the latest step.
	Last Step
	body []byte
	// stepsAt is where the steps begin in body.
	stepsAt int
}

// NewRecording returns a recording with no step yet.
func NewRecording(origin Origin) (*Recording, error) {
	save, err := Encode(origin.Start)
	if err != nil {
		return nil, err
	}
	c, start := &coder{memory: maxMemory}, string(save)
	c.origin(&origin, &start)
	return &Recording{Origin: origin, body: c.data, stepsAt: len(c.data)}, c.err
}

// Add appends a step, unless that would take the recording over its limit.
func (r *Recording) Add(step *Step) error {
	c := coder{data: r.body, memory: maxMemory}
	c.step(step, &r.Last, len(r.Parts))
	if c.err != nil || len(c.data) > maxRecorded {
		return fmt.Errorf("the recording is at its limit of %d MiB, and ends at tick %d", maxBody>>20, r.Last.Tick)
	}
	r.body, r.Last = c.data, *step
	return nil
}

// Encode returns the file.
func (r *Recording) Encode() ([]byte, error) { return recordingEnvelope.seal(r.body) }

// Steps yields each step. The step is overwritten by the next.
func (r *Recording) Steps() iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		// The steps were either checked by DecodeRecording or written by Add.
		_ = r.walk(yield)
	}
}

// DecodeRecording reads and checks one recording, which must be all that in holds.
func DecodeRecording(in io.Reader) (*Recording, error) {
	body, err := recordingEnvelope.unseal(in)
	if err != nil {
		return nil, err
	}
	r, err := decodeRecording(body)
	if err != nil {
		return nil, fmt.Errorf("the recording is malformed: %w", err)
	}
	return r, nil
}

func decodeRecording(body []byte) (r *Recording, err error) {
	r = &Recording{body: body}
	// The start is as large as a body at most, and the rest of an origin is small.
	c, start := &coder{reading: true, data: body, memory: maxBody}, ""
	if c.origin(&r.Origin, &start); c.err != nil {
		return nil, c.err
	}
	if n := len(r.Parts); n == 0 || n > maxParts || len(slices.Compact(slices.Sorted(slices.Values(r.Parts)))) != n {
		return nil, fmt.Errorf("it must name from 1 to %d parts of the state, each once", maxParts)
	}
	if r.Start, err = Decode(strings.NewReader(start)); err != nil {
		return nil, fmt.Errorf("its start: %w", err)
	}
	r.stepsAt = len(body) - len(c.data)
	return r, r.walk(func(step *Step) bool {
		r.Last = *step
		return true
	})
}

func (r *Recording) walk(yield func(*Step) bool) error {
	c := &coder{reading: true, data: r.body[r.stepsAt:], memory: maxMemory}
	step := &Step{Tick: r.Start.Tick}
	for n := 0; n == 0 || len(c.data) > 0; n++ {
		if c.step(step, step, len(r.Parts)); c.err == nil && (step.Kind == Started) != (n == 0) {
			c.fail(errors.New("the first step, and no other, must be the start"))
		}
		if c.err != nil {
			return fmt.Errorf("step %d: %w", n+1, c.err)
		}
		if !yield(step) {
			break
		}
	}
	return nil
}

func (c *coder) origin(o *Origin, start *string) {
	c.text(&o.Release)
	c.mods(&o.Mods)
	c.text(&o.Hash)
	list(c, &o.Parts, footprint{1, 16}, (*coder).text)
	c.text(start)
}

// step codes how s differs from last. To read, pass the last step as both.
func (c *coder) step(s, last *Step, parts int) {
	if c.reading {
		s.Order = verbs.Order{}
	}
	kind := s.Kind
	if slices.ContainsFunc(verbs.Fields[firstFields:], func(f verbs.Field) bool { return *f.In(&s.Order) != "" }) {
		kind = withFields
	}
	if unsigned(c, &kind); c.reading {
		s.Kind = min(kind, Commanded)
	}
	switch kind {
	case Started:
	case Ticked:
		if c.reading {
			s.Tick++
		}
	case Commanded, withFields:
		tick, o := s.Tick, &s.Order
		if signed(c, &tick); tick != last.Tick {
			c.fail(fmt.Errorf("a command of tick %d stands at tick %d", tick, last.Tick))
		}
		for _, field := range verbs.Fields[:firstFields] {
			c.text(field.In(o))
		}
		if kind == withFields {
			c.laterFields(o)
		}
	default:
		c.fail(fmt.Errorf("there is no kind of step %d", kind))
	}
	c.sums(s.Sums[:parts], last.Sums[:parts])
}

// laterFields codes, by name, those after the first fields that a command has.
func (c *coder) laterFields(o *verbs.Order) {
	later := verbs.Fields[firstFields:]
	var given [][2]string
	for _, field := range later {
		if value := *field.In(o); value != "" {
			given = append(given, [2]string{field.Name, value})
		}
	}
	list(c, &given, footprint{2, 32}, func(c *coder, pair *[2]string) {
		c.text(&pair[0])
		c.text(&pair[1])
		i := slices.IndexFunc(later, func(f verbs.Field) bool { return f.Name == pair[0] })
		switch {
		case i < 0:
			c.fail(fmt.Errorf("a command has a field %.80q that this release does not know: it needs a newer Cadastre", pair[0]))
		case c.reading:
			*later[i].In(o) = pair[1]
		}
	})
}

// sums codes a mask of those that changed, and then only those.
func (c *coder) sums(sums, last []uint64) {
	var changed uint64
	for i := range sums {
		if sums[i] != last[i] {
			changed |= 1 << i
		}
	}
	if unsigned(c, &changed); changed>>len(sums) != 0 {
		c.fail(errors.New("it has the checksum of a part that is not named"))
	}
	for i := range sums {
		switch {
		case changed&(1<<i) == 0:
		case !c.reading:
			c.data = le.AppendUint64(c.data, sums[i])
		case len(c.data) < sumSize:
			c.fail(errNumber)
		default:
			sums[i], c.data = le.Uint64(c.data), c.data[sumSize:]
		}
	}
}
