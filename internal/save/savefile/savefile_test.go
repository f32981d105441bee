package savefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/save/savediff"
	"github.com/cadastre-sim/cadastre/internal/save/savejson"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// firstSample reads the JSON that the first release exported from testdata/format1.save.
func firstSample(t testing.TB) *snapshot.World {
	text, err := os.ReadFile("testdata/format1.json")
	require.NoError(t, err)
	w, _, err := savejson.Import("format1.json", bytes.NewReader(text))
	require.NoError(t, err)
	return w
}

// sample has something in every section.
func sample(t testing.TB) *snapshot.World {
	w := firstSample(t)
	w.Own(snapshot.Terrains).Add(1, w.Name("a:sea"), 1)
	armies := w.AddScope("a:army")
	armies.Rows++
	armies.Column(snapshot.ID).SetText(1, "first")
	armies.Column(snapshot.Vars).Add(1, w.Name("a:men"), 5)
	w.Own(snapshot.Delayed).Column(snapshot.Subject).SetValue(1, snapshot.Value{Form: snapshot.Holder, Of: 3, N: 1})
	return w
}

func encoded(t testing.TB, w *snapshot.World) []byte {
	t.Helper()
	file, err := Encode(w)
	require.NoError(t, err)
	return file
}

func bodyOf(t testing.TB, w *snapshot.World) []byte {
	t.Helper()
	body, err := encodeBody(w, maxMemory)
	require.NoError(t, err)
	return body
}

func refusal(file []byte) error {
	_, err := Decode(bytes.NewReader(file))
	return err
}

func TestRoundTrip(t *testing.T) {
	for name, w := range map[string]*snapshot.World{"empty": snapshot.New(), "sample": sample(t), "larger than the window": chain(100_000)} {
		t.Run(name, func(t *testing.T) {
			got, err := Decode(iotest.HalfReader(bytes.NewReader(encoded(t, w))))
			require.NoError(t, err)
			assert.True(t, bytes.Equal(bodyOf(t, w), bodyOf(t, got)))
			if name == "sample" {
				assert.Empty(t, savediff.Compare(w, got))
			}
		})
	}
}

func TestFormat1StillOpens(t *testing.T) {
	file, err := os.ReadFile("testdata/format1.save")
	require.NoError(t, err)
	got, err := Decode(bytes.NewReader(file))
	require.NoError(t, err)
	assert.Empty(t, savediff.Compare(firstSample(t), got))
	body, err := saveEnvelope.unseal(bytes.NewReader(file))
	require.NoError(t, err)
	assert.Equal(t, body, bodyOf(t, got), "the sections of format 1 are written as they were")
}

func TestEveryFlipAndCutIsRefused(t *testing.T) {
	file := encoded(t, sample(t))
	for i := range file {
		require.Error(t, refusal(file[:i]), "cut at %d", i)
		for bit := range 8 {
			file[i] ^= 1 << bit
			require.Error(t, refusal(file), "bit %d of byte %d", bit, i)
			file[i] ^= 1 << bit
		}
	}
	require.NoError(t, refusal(file))
}

func TestRefusalsGiveTheCause(t *testing.T) {
	file, body := encoded(t, sample(t)), bodyOf(t, sample(t))
	// edited overwrites bytes and then mends the checksum.
	edited := func(at int, data ...byte) []byte {
		changed := slices.Clone(file[:len(file)-checksumSize])
		copy(changed[at:], data)
		return le.AppendUint64(changed, xxh3.Hash(changed))
	}
	sealed := func(body string) []byte {
		file, err := saveEnvelope.seal([]byte(body))
		require.NoError(t, err)
		return file
	}
	const start = "NAME\x01\x00WRLD\x06\x00\x00\x00\x00\x00\x00"
	empty := string(bodyOf(t, snapshot.New()))
	impossible := sample(t)
	impossible.Provinces().Column(snapshot.Owner).Set(2, 3)
	for _, c := range []struct {
		want string
		file []byte
	}{
		{"it is empty", nil},
		{"starts with zeros", make([]byte, len(file))},
		{"not a Cadastre save", []byte("hello\n")},
		{"cut short", file[:5]},
		{"cut short", file[:len(file)-1]},
		{"goes on past", slices.Concat(file, []byte{0})},
		{"checksum", slices.Concat(file[:len(file)-checksumSize], make([]byte, checksumSize))},
		{"format 2", edited(formatAt, 2)},
		{"no format 0", edited(formatAt, 0)},
		{"limit of 512 MiB", edited(packedAt+7, 0xff)},
		{"limit of 512 MiB", edited(unpackedAt+4, 1)},
		{"cut short", edited(packedAt+3, 0x1f)},
		{"does not decompress to", edited(unpackedAt+3, 0x1f)},
		{"does not decompress to", edited(unpackedAt, 1, 0)},
		{"does not decompress:", edited(headerSize, 0)},
		{`"GEOM" that this release does not know`, sealed(string(body) + "GEOM\x00")},
		{`"NAME" is out of place`, sealed(string(body) + "NAME\x01\x00")},
		{`"PROV" is out of place`, sealed(start + "PROV\x01\x00")},
		{`"CTRY" is missing`, sealed(start)},
		{`"NA" is cut short`, sealed("NA")},
		{`"NAME" is cut short`, sealed("NAME\x7f\x00")},
		{`a field "mood" of form 1 that this release does not know`, sealed(empty + "TABL\x11\x01\x08province\x01\x04mood\x01")},
		{`the field "name" is there twice`, sealed(empty + "TABL\x17\x01\x08province\x02\x04name\x09\x04name\x09")},
		{`scope 0 is "army", not "province"`, sealed(empty + "TABL\x07\x01\x04army\x00")},
		{"1 bytes are left over", sealed("NAME\x02\x00\x00")},
		{"a length of 268435455 does not fit", sealed(start + "CTRY\x04\xff\xff\xff\x7f")},
		{"a flag is 2", sealed(start + "CTRY\x08\x01\x00\x00\x00\x02\x00\x00\x00")},
		{"too large for its field", sealed(start + "CTRY\x0c\x01\x00\x00\xff\xff\xff\xff\x7f\x00\x00\x00\x00")},
		{"no name 4 in a table of 0", sealed("NAME\x01\x00WRLD\x08\x00\x00\x00\x00\x00\x01\x04\x00")},
		{`province "p2" (entry 2): owner is 3`, sealed(string(bodyOf(t, impossible)))},
	} {
		t.Run(c.want, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			err := refusal(c.file)
			runtime.ReadMemStats(&after)
			require.ErrorContains(t, err, c.want)
			assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(4*window), "a claimed size was believed")
		})
	}
	_, err := Encode(impossible)
	require.ErrorContains(t, err, "owner is 3")
}

func TestReadErrorsAreNotCalledDamage(t *testing.T) {
	errCable, file := errors.New("cable pulled"), encoded(t, sample(t))
	for _, at := range []int{3, headerSize + 3} {
		_, err := Decode(io.MultiReader(bytes.NewReader(file[:at]), iotest.ErrReader(errCable)))
		assert.Equal(t, errCable, err)
	}
}

func TestWritingAndReadingShareTheMemoryLimit(t *testing.T) {
	w := firstSample(t)
	body, fits := bodyOf(t, w), 0
	const most = 2000
	for memory := range uint64(most) {
		_, writing := encodeBody(w, memory)
		_, reading := decodeBody(body, memory)
		if writing == nil {
			require.NoError(t, reading)
			fits++
		} else {
			require.ErrorIs(t, reading, errTooLarge)
		}
	}
	assert.Positive(t, fits)
	assert.Less(t, fits, most/2)
}

// The body is fuzzed, since no mutation of a whole file gets past the checksum.
func FuzzBody(f *testing.F) {
	f.Add(bodyOf(f, sample(f)))
	f.Add(bodyOf(f, snapshot.New()))
	f.Fuzz(func(t *testing.T, body []byte) {
		w, err := decodeBody(body, maxMemory)
		if err != nil || w.Validate() != nil {
			return
		}
		again, err := decodeBody(bodyOf(t, w), maxMemory)
		require.NoError(t, err)
		require.Empty(t, savediff.Compare(w, again))
	})
}

// chain returns n provinces, each with five buildings, a modifier, a trade good
// and up to six neighbours.
func chain(n int) *snapshot.World {
	w := snapshot.New()
	w.Countries().Rows = 1
	w.Countries().Column(snapshot.ID).SetText(1, "c")
	names := make([]int64, 500)
	for i := range names {
		names[i] = w.Name("base:type" + strconv.Itoa(i))
	}
	t := w.Provinces()
	t.Rows = n
	for p := range t.All() {
		luck := xxh3.HashString(strconv.Itoa(p - 1))
		t.Column(snapshot.ID).SetText(p, strconv.Itoa(p))
		t.Column(snapshot.Name).SetText(p, fmt.Sprintf("%x", luck>>24))
		t.Column(snapshot.Owner).Set(p, 1)
		t.Column(snapshot.Terrain).Set(p, w.Name("base:plains"))
		t.Column(snapshot.Development).Set(p, int64(fixed.FromInt(int64(luck%20))))
		t.Column(snapshot.Modifiers).Add(p, names[luck%499], 1, int64(luck%365))
		t.Column(snapshot.TradeGoods).Add(p, names[luck%31], int64(fixed.One))
		for k := range uint64(5) {
			t.Column(snapshot.Buildings).Add(p, names[k*100+luck>>(8*k)%100], 1)
		}
		for _, step := range []int{-100, -99, -1, 1, 99, 100} {
			if p+step >= 1 && p+step <= n {
				t.Column(snapshot.Neighbors).Add(p, int64(p+step))
			}
		}
	}
	return w
}

func BenchmarkCodec(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		w := chain(n)
		file := encoded(b, w)
		b.Run(fmt.Sprint("encode/", n), func(b *testing.B) {
			for b.Loop() {
				encoded(b, w)
			}
			b.ReportMetric(float64(len(file)), "file-bytes")
		})
		b.Run(fmt.Sprint("decode/", n), func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, refusal(file))
			}
		})
	}
}
