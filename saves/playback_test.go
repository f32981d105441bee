package saves_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

func orFatal(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// recorded has a command and then three days, and the checksum at their end.
func recorded(opts sim.Options) (*defs.Set, []byte, sim.Checksum) {
	set, _, err := mods.Load(testgames.Game("march"))
	orFatal(err)
	w, err := sim.New(set, opts)
	orFatal(err)
	defer w.Close()
	recorder, err := saves.NewRecorder(w, "my game 1.0")
	orFatal(err)
	order, err := w.OrderOf(sim.Act{Country: 1, Province: 1, Action: 1})
	orFatal(err)
	orFatal(errors.Join(w.Apply(order), recorder.NoteCommand(order)))
	for range 3 {
		orFatal(errors.Join(w.Tick(), recorder.NoteTick()))
	}
	var file bytes.Buffer
	orFatal(recorder.Write(&file))
	return set, file.Bytes(), w.Checksum()
}

func ExamplePlayback() {
	set, file, _ := recorded(sim.Options{})

	playback, _, err := saves.NewPlayback(bytes.NewReader(file), set, sim.Options{})
	orFatal(err)
	defer playback.Close()
	for err == nil {
		err = playback.Step() // a game would draw playback.World() here
	}
	fmt.Println(playback.World().Date(), err)
	// Output: 1000-01-04 EOF
}

func ExampleReadInfo() {
	set, _, err := mods.Load(testgames.Game("march"))
	orFatal(err)
	w, err := sim.New(set, sim.Options{})
	orFatal(err)
	defer w.Close()
	var save bytes.Buffer
	orFatal(saves.Write(&save, w))

	info, err := saves.ReadInfo(&save)
	orFatal(err)
	fmt.Println(info.Date, info.Mods[0].ID, info.Players)
	// Output: 1000-01-01 march [red blue green]
}

func TestAPlaybackNeedsTheRulesThatGaveCommands(t *testing.T) {
	opts := sim.Options{Rules: []sim.Rule{{Name: "regent", Run: func(w *sim.World, do *sim.Effects) {
		if w.Ticks() == 2 {
			require.NoError(t, do.Apply(sim.Act{Country: 1, Province: sim.ProvinceID(do.Random(1, 2)), Action: 1}))
		}
	}}}}
	set, file, end := recorded(opts)

	var same *saves.Playback
	opts.OnChange = func(sim.Change) { assert.ErrorIs(t, same.Step(), sim.ErrBusy) }
	same, _, err := saves.NewPlayback(bytes.NewReader(file), set, opts)
	require.NoError(t, err)
	defer same.Close()
	for range 5 {
		require.NoError(t, same.Step())
	}
	require.ErrorIs(t, same.Step(), io.EOF)
	assert.Equal(t, end, same.World().Checksum())

	other, _, err := saves.NewPlayback(bytes.NewReader(file), set, sim.Options{})
	require.NoError(t, err)
	for range 3 {
		require.NoError(t, other.Step())
	}
	var difference *saves.Difference
	require.ErrorAs(t, other.Step(), &difference)
	assert.Equal(t, int64(2), difference.Tick)
	assert.Contains(t, difference.Parts, "stocks")
	other.Close()
	require.ErrorIs(t, other.Step(), io.EOF)
}

func TestAPlaybackRefusesWhatItCannotPlay(t *testing.T) {
	set, file, _ := recorded(sim.Options{})
	_, _, err := saves.NewPlayback(bytes.NewReader(file[:len(file)-1]), set, sim.Options{})
	require.Error(t, err)
	_, _, err = saves.NewPlayback(bytes.NewReader(file), nil, sim.Options{})
	require.ErrorContains(t, err, "nil")
}
