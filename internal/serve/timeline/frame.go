package timeline

import (
	"bytes"
	"sync/atomic"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/save/convert"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/sim"
)

// frame is a snapshot that can be restored both before and after it is packed.
type frame struct {
	tick int64
	// made is the tick that the game had reached when the frame was made.
	made int64
	form atomic.Pointer[form]
}

// form has a copy or its packed bytes. A copy is stuck if the save format refused it.
type form struct {
	copied *sim.Snapshot
	stuck  bool
	packed []byte
}

func newFrame(w *sim.World, made int64) *frame {
	f := &frame{tick: w.Ticks(), made: made}
	f.form.Store(&form{copied: w.Snapshot()})
	return f
}

// pack reports whether the frame is packed. A world over the limits of a save
// stays a copy.
func (f *frame) pack() bool {
	old := f.form.Load()
	if old.copied == nil || old.stuck {
		return !old.stuck
	}
	var packed []byte
	copied, err := convert.FromSim(old.copied)
	if err == nil {
		packed, err = savefile.Encode(copied)
	}
	if err != nil {
		f.form.Store(&form{copied: old.copied, stuck: true})
		return false
	}
	// The encoder's buffer has room to spare.
	f.form.Store(&form{packed: bytes.Clone(packed)})
	return true
}

func (f *frame) bytes() int64 {
	// What a stuck copy holds is not known, but a save's limit is the least it can be.
	const stuckBytes = 512 << 20
	form := f.form.Load()
	if form.stuck {
		return stuckBytes
	}
	return keyBytes + int64(cap(form.packed))
}

func (f *frame) restore(set *defs.Set) (*sim.World, error) {
	form := f.form.Load()
	copied := form.copied
	if copied == nil {
		decoded, err := savefile.Decode(bytes.NewReader(form.packed))
		if err != nil {
			return nil, err
		}
		copied = convert.ToSim(decoded)
	}
	w, _, err := sim.Restore(set, copied, sim.Options{})
	return w, err
}
