package savefile

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

func firstRecording(t testing.TB) ([]byte, *Recording) {
	file, err := os.ReadFile("testdata/format1.replay")
	require.NoError(t, err)
	r, err := DecodeRecording(bytes.NewReader(file))
	require.NoError(t, err)
	return file, r
}

// Every release must open this file. Never make it again.
func TestRecordingOfFormat1Opens(t *testing.T) {
	_, r := firstRecording(t)
	assert.Contains(t, r.Release, " engine ")
	assert.Equal(t, "iron", r.Mods[0].ID)
	assert.NotEmpty(t, r.Hash)
	assert.Equal(t, "p1", r.Start.Provinces().Column(snapshot.ID).Text(1))
	assert.Equal(t, int64(40), r.Last.Tick)

	stocks := slices.Index(r.Parts, "stocks")
	orders, stockChanges, last := map[int64]verbs.Order{}, []int64{}, uint64(0)
	for step := range r.Steps() {
		if step.Kind == Commanded {
			orders[step.Tick] = step.Order
		}
		if step.Sums[stocks] != last {
			stockChanges, last = append(stockChanges, step.Tick), step.Sums[stocks]
		}
	}
	assert.Equal(t, map[int64]verbs.Order{
		5: {Type: "build", Country: "red", Province: "p4", Building: "iron:mine"},
		6: {Type: "build", Country: "red", Province: "p4", Building: "iron:smelter"},
	}, orders)
	assert.Equal(t, []int64{0, 5, 31}, stockChanges)
}

func TestEveryDamagedByteOfARecordingIsRefused(t *testing.T) {
	file, _ := firstRecording(t)
	for i := range file {
		flipped := slices.Clone(file)
		flipped[i] ^= 1 << (i % 8)
		for _, bad := range [][]byte{flipped, file[:i]} {
			_, err := DecodeRecording(bytes.NewReader(bad))
			require.ErrorContains(t, err, "recording", "byte %d", i)
		}
	}
	file[formatAt] = 2
	_, err := DecodeRecording(bytes.NewReader(file))
	assert.ErrorContains(t, err, "needs a newer Cadastre")
}

func TestImpossibleStepsAreRefused(t *testing.T) {
	_, r := firstRecording(t)
	for want, steps := range map[string]string{
		"step 1: a number is cut short":        "",
		"step 1: the first step":               "\x01\x00",
		"step 2: the first step":               "\x00\x00\x00\x00",
		"no kind of step 9":                    "\x00\x00\x09",
		"a command of tick 3 stands at tick 0": "\x00\x00\x02\x06",
		"a part that is not named":             "\x00\x80\x80\x01",
		"step 2: a number is cut short":        "\x00\x00\x01\x01abc",
		"a length of 127 does not fit":         "\x00\x00\x02\x00\x7f",
	} {
		_, err := decodeRecording(slices.Concat(r.body[:r.stepsAt], []byte(steps)))
		assert.ErrorContains(t, err, want)
	}
}

// FuzzRecording starts behind the envelope, whose checksum would stop every change.
func FuzzRecording(f *testing.F) {
	_, first := firstRecording(f)
	f.Add(first.body)
	f.Fuzz(func(t *testing.T, body []byte) {
		r, err := decodeRecording(body)
		if err != nil {
			return
		}
		again, err := NewRecording(r.Origin)
		require.NoError(t, err)
		for step := range r.Steps() {
			require.NoError(t, again.Add(step))
		}
		decoded, err := decodeRecording(again.body)
		require.NoError(t, err)
		require.Equal(t, r.Last, decoded.Last)
	})
}

func TestACommandKeepsEveryField(t *testing.T) {
	_, r := firstRecording(t)
	var orders []verbs.Order
	for _, field := range verbs.Fields {
		step := Step{Kind: Commanded, Tick: r.Last.Tick}
		*field.In(&step.Order) = field.Name
		require.NoError(t, r.Add(&step))
		orders = append(orders, step.Order)
	}
	again, err := decodeRecording(r.body)
	require.NoError(t, err)
	var got []verbs.Order
	for step := range again.Steps() {
		if step.Kind == Commanded {
			got = append(got, step.Order)
		}
	}
	assert.Equal(t, orders, got[2:])
	_, err = decodeRecording(bytes.Replace(r.body, []byte("\x04args\x04"), []byte("\x04mood\x04"), 1))
	assert.ErrorContains(t, err, `field "mood" that this release does not know`)
}
