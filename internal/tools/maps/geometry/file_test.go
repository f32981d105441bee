package geometry

import (
	"bytes"
	"compress/gzip"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// stored is what testdata/format1.geometry holds. That file is never written again.
var stored = &Map{
	Width: 1000, Height: 600, IDs: []string{"1", "Málaga", "nowhere"},
	Shapes: []Shape{
		{{{0, 0}, {1000, 0}, {1000, 600}, {0, 600}}, {{10, 10}, {20, 10}, {10, 20}}},
		{{{10, 10}, {20, 10}, {10, 20}}},
		nil,
	},
}

func TestFormat1StillOpens(t *testing.T) {
	old, err := os.ReadFile("testdata/format1.geometry")
	require.NoError(t, err)
	fresh, err := stored.Encode()
	require.NoError(t, err)
	for _, file := range [][]byte{old, fresh} {
		m, err := Decode(bytes.NewReader(file))
		require.NoError(t, err)
		assert.Equal(t, stored, m)
	}
}

func TestDamageNeverGivesAnotherMap(t *testing.T) {
	file, err := stored.Encode()
	require.NoError(t, err)
	for i := range file {
		_, err := Decode(bytes.NewReader(file[:i]))
		require.Error(t, err, "cut at %d", i)
		changed := bytes.Clone(file)
		changed[i] ^= 0x10
		// Some bytes of gzip's own header mean nothing.
		if m, err := Decode(bytes.NewReader(changed)); err == nil {
			require.Equal(t, stored, m, "changed at %d", i)
		}
	}
	_, err = Decode(bytes.NewReader(append(file, 0)))
	require.Error(t, err)
}

func TestBadBodiesAreRefused(t *testing.T) {
	for body, want := range map[string]string{
		"\x09\x09\xff\xff\xff\x7f":          "number of provinces is missing, or over the 4000000",
		"\x09\x09\x01\x01a\x01\xff\xff\x7f": "only 0 bytes are left",
		"\x09\x09\x01\x01a\x01\x01\x14\x00": "outside the map",
		"\x09\x09\x01\x01\xff\x00":          "not UTF-8",
		"\x09\x09\x00\x00":                  "follow the last province",
	} {
		file := bytes.NewBufferString(magic + "\x01\x00\x00\x00")
		packer := gzip.NewWriter(file)
		_, err := packer.Write([]byte(body))
		require.NoError(t, err)
		require.NoError(t, packer.Close())
		_, err = Decode(file)
		require.ErrorContains(t, err, want)
	}
	_, err := Decode(bytes.NewBufferString(magic + "\x02\x00\x00\x00"))
	require.ErrorContains(t, err, "needs a newer Cadastre")
}
