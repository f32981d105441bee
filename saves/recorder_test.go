package saves_test

import (
	"bytes"
	"fmt"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/saves"
	"github.com/cadastre-sim/cadastre/sim"
)

func ExampleRecorder() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	set, _, err := mods.Load(mods.Base())
	check(err)
	w, err := sim.New(set, sim.Options{Seed: 1})
	check(err)
	defer w.Close()

	recorder, err := saves.NewRecorder(w, "my game 1.0")
	check(err)
	check(w.Tick())
	check(recorder.NoteTick())

	// WriteFile does the same with a path.
	var recording bytes.Buffer
	fmt.Println(recorder.Write(&recording))
	// Output: <nil>
}

func TestAMissedTickEndsARecording(t *testing.T) {
	set, _, err := mods.Load(testgames.Game("iron"))
	require.NoError(t, err)
	w, err := sim.New(set, sim.Options{})
	require.NoError(t, err)
	defer w.Close()
	recorder, err := saves.NewRecorder(w, "test")
	require.NoError(t, err)

	require.NoError(t, w.Tick())
	require.NoError(t, recorder.NoteTick())
	require.NoError(t, w.Tick())
	require.ErrorContains(t, recorder.NoteCommand(sim.Order{}), "ends at tick 1")
	require.ErrorContains(t, recorder.NoteTick(), "ends at tick 1")

	var file bytes.Buffer
	require.NoError(t, recorder.Write(&file))
	recording, err := savefile.DecodeRecording(&file)
	require.NoError(t, err)
	assert.Equal(t, int64(1), recording.Last.Tick)
}

func TestANoteIsNoChange(t *testing.T) {
	var changes []sim.Change
	w, err := sim.New(game(t), sim.Options{OnChange: func(c sim.Change) { changes = append(changes, c) }})
	require.NoError(t, err)
	defer w.Close()
	recorder, err := saves.NewRecorder(w, "test")
	require.NoError(t, err)
	require.NoError(t, w.Tick())
	changes = nil
	require.NoError(t, recorder.NoteTick())
	require.NoError(t, recorder.NoteCommand(sim.Order{}))
	assert.Empty(t, changes)
}

func TestANoteInTheMiddleOfATickIsRefused(t *testing.T) {
	var recorder *saves.Recorder
	var refusals []error
	w, err := sim.New(game(t), sim.Options{Rules: []sim.Rule{{Name: "notes", Run: func(*sim.World, *sim.Effects) {
		refusals = []error{recorder.NoteTick(), recorder.NoteCommand(sim.Order{})}
	}}}})
	require.NoError(t, err)
	defer w.Close()
	recorder, err = saves.NewRecorder(w, "test")
	require.NoError(t, err)
	require.NoError(t, w.Tick())
	assert.Equal(t, []error{sim.ErrBusy, sim.ErrBusy}, refusals)
	require.NoError(t, recorder.NoteTick())
}
