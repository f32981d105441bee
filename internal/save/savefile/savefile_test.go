package savefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

func sample() *snapshot.World {
	w := firstSample()
	w.Terrains = []snapshot.Terrain{{ID: "a:sea", Sea: true}, {ID: "a:hills"}}
	return w
}

// firstSample is the world in testdata/format1.save.
func firstSample() *snapshot.World {
	quantity := func(id string, value fixed.Num) []snapshot.Quantity {
		return []snapshot.Quantity{{ID: id, Value: value}}
	}
	return &snapshot.World{
		Seed: math.MaxUint64, Date: 527_374, Tick: 40, Halted: "event a:loop ran away",
		Mods: []snapshot.Mod{{ID: "a", Version: "1.2.0"}, {ID: "b", Version: "0.1.0"}},
		Countries: []snapshot.Country{{
			ID: "red", Name: "Rød \"land\"\n", Color: 0xcc2211, AI: true,
			Goods:     []snapshot.Quantity{{ID: "a:gold", Value: fixed.Max}, {ID: "a:ore", Value: fixed.Min}},
			Modifiers: []snapshot.Modifier{{ID: "b:peace", Stacks: 2, Days: 7}},
			Vars:      quantity("b:fame", -150_000),
		}, {ID: "blue"}},
		Provinces: []snapshot.Province{{
			ID: "p1", Name: "Málaga", Owner: 2, Terrain: "a:hills", Development: 1_050_000, Neighbors: []uint32{2, 3},
			Buildings: []snapshot.Building{{ID: "a:mine", Level: defs.MaxLevel}, {ID: "a:farm", Level: 1}},
			Modifiers: []snapshot.Modifier{{ID: "a:plague", Stacks: 3, Days: defs.MaxDays}, {ID: "a:shrine", Stacks: 1}},
			Goods:     quantity("a:ore", 150_000), Vars: quantity("a:unrest", 1),
		}, {ID: "p2", Neighbors: []uint32{1}}, {ID: "海", Terrain: "a:sea", Neighbors: []uint32{1}}},
		Vars:          quantity("a:era", 300_000),
		Constructions: []snapshot.Construction{{Province: 1, Building: "a:mill", Days: 12, Paid: quantity("a:gold", 9_000_000)}},
		Delayed: []snapshot.Pending{
			{Event: "a:revolt", Holder: snapshot.Holder{Scope: defs.ScopeCountry, Number: 2}, Days: 5, Previous: 1},
			{Event: "a:comet", Holder: snapshot.Holder{Scope: defs.ScopeWorld}, Days: 5},
		},
		Choices: []snapshot.Pending{
			{Event: "b:heir", Holder: snapshot.Holder{Scope: defs.ScopeCountry, Number: 1}, Days: 30, Previous: 2},
			{Event: "a:outbreak", Holder: snapshot.Holder{Number: 3}, Days: 1},
		},
		Rolls: []snapshot.Rolls{{Rule: "event a:revolt", Holder: snapshot.Holder{Scope: defs.ScopeCountry, Number: 1}, Count: math.MaxUint32}},
	}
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

// A field that the snapshot gains fails here until the sample, and so the format, has it.
func TestSampleUsesEveryField(t *testing.T) {
	var walk func(path string, v reflect.Value)
	walk = func(path string, v reflect.Value) {
		require.False(t, v.IsZero(), path)
		if v.Kind() == reflect.Slice {
			walk(path, v.Index(0))
		} else if v.Kind() == reflect.Struct {
			for i := range v.NumField() {
				walk(path+"."+v.Type().Field(i).Name, v.Field(i))
			}
		}
	}
	walk("World", reflect.ValueOf(*sample()))
}

func TestRoundTrip(t *testing.T) {
	for name, w := range map[string]*snapshot.World{"empty": {}, "sample": sample(), "larger than the window": chain(100_000)} {
		t.Run(name, func(t *testing.T) {
			got, err := Decode(iotest.HalfReader(bytes.NewReader(encoded(t, w))))
			require.NoError(t, err)
			assert.True(t, reflect.DeepEqual(w, got))
		})
	}
}

func TestFormat1StillOpens(t *testing.T) {
	file, err := os.ReadFile("testdata/format1.save")
	require.NoError(t, err)
	got, err := Decode(bytes.NewReader(file))
	require.NoError(t, err)
	assert.Equal(t, firstSample(), got)
}

func TestEveryFlipAndCutIsRefused(t *testing.T) {
	file := encoded(t, sample())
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
	file, body := encoded(t, sample()), bodyOf(t, sample())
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
	impossible := sample()
	impossible.Provinces[1].Owner = 3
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
	errCable, file := errors.New("cable pulled"), encoded(t, sample())
	for _, at := range []int{3, headerSize + 3} {
		_, err := Decode(io.MultiReader(bytes.NewReader(file[:at]), iotest.ErrReader(errCable)))
		assert.Equal(t, errCable, err)
	}
}

func TestWritingAndReadingShareTheMemoryLimit(t *testing.T) {
	w := sample()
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
	f.Add(bodyOf(f, sample()))
	f.Add(bodyOf(f, &snapshot.World{}))
	f.Fuzz(func(t *testing.T, body []byte) {
		w, err := decodeBody(body, maxMemory)
		if err != nil || w.Validate() != nil {
			return
		}
		again, err := decodeBody(bodyOf(t, w), maxMemory)
		require.NoError(t, err)
		require.Equal(t, w, again)
	})
}

// chain returns n provinces, each with five buildings, a modifier, a trade good
// and up to six neighbours.
func chain(n int) *snapshot.World {
	w := &snapshot.World{Countries: []snapshot.Country{{ID: "c"}}, Provinces: make([]snapshot.Province, n)}
	names := make([]string, 500)
	for i := range names {
		names[i] = "base:type" + strconv.Itoa(i)
	}
	for i := range w.Provinces {
		luck := xxh3.HashString(strconv.Itoa(i))
		p := snapshot.Province{
			ID: strconv.Itoa(i + 1), Name: fmt.Sprintf("%x", luck>>24), Owner: 1, Terrain: "base:plains", Development: fixed.FromInt(int64(luck % 20)),
			Modifiers: []snapshot.Modifier{{ID: names[luck%499], Stacks: 1, Days: int32(luck % 365)}},
			Goods:     []snapshot.Quantity{{ID: names[luck%31], Value: fixed.One}},
		}
		for k := range uint64(5) {
			p.Buildings = append(p.Buildings, snapshot.Building{ID: names[k*100+luck>>(8*k)%100], Level: 1})
		}
		for _, step := range []int{-100, -99, -1, 1, 99, 100} {
			if i+step >= 0 && i+step < n {
				p.Neighbors = append(p.Neighbors, uint32(i+step+1))
			}
		}
		w.Provinces[i] = p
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
