package saves

import (
	"io"
	"iter"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/save/replay"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/sim"
)

// Playback plays a recording again, a step at a time. It belongs to one goroutine, as its world does.
type Playback struct {
	recording *savefile.Recording
	world     *sim.World
	next      func() (*savefile.Step, bool)
	stop      func()
}

// Difference is the error of a step after which a world is not as it was recorded. It has
// the Tick, the Parts of [sim.Checksum] that differ, the Command if the step was one, and
// the text of any Failure that the step met.
type Difference = replay.Difference

// NewPlayback checks a whole recording, and makes its starting world as [Read] would. A recording
// holds no Go code, so opts needs the Rules that the game had. The caller closes the playback.
func NewPlayback(in io.Reader, set *defs.Set, opts sim.Options) (*Playback, sim.Report, error) {
	recording, err := savefile.DecodeRecording(in)
	if err != nil {
		return nil, sim.Report{}, err
	}
	w, report, err := replay.Start(recording, set, opts)
	if err != nil {
		return nil, sim.Report{}, err
	}
	if err := replay.Comparable(recording, w); err != nil {
		w.Close()
		return nil, sim.Report{}, err
	}
	p := &Playback{recording: recording, world: w}
	p.next, p.stop = iter.Pull(recording.Steps())
	return p, report, nil
}

// World returns the world that is being played, to read or save between steps.
func (p *Playback) World() *sim.World { return p.world }

// Step plays the next tick or command; the first step only compares the start. The error is
// [io.EOF] after the last step or Close, [sim.ErrBusy] in the middle of a step, or else a
// *[Difference], after which play may go on. A refusal or a halt that is as recorded is no error.
func (p *Playback) Step() error {
	if err := convert.Busy(p.world); err != nil {
		return err
	}
	step, ok := p.next()
	if !ok {
		return io.EOF
	}
	var outcome replay.Outcome
	if outcome.Take(p.recording, step, p.world); outcome.Difference != nil {
		return outcome.Difference
	}
	return nil
}

// Close ends the playback, and closes its world.
func (p *Playback) Close() {
	p.stop()
	p.world.Close()
}
