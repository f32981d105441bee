package savefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"
)

const (
	// The first byte of magic keeps a save from passing for text.
	magic  = "\x89CADSAVE"
	format = 1

	formatAt     = len(magic)
	packedAt     = formatAt + 4
	unpackedAt   = packedAt + 8
	headerSize   = unpackedAt + 8
	checksumSize = 8

	// maxBody bounds the sections, compressed or not.
	maxBody = 512 << 20
	// maxMemory bounds the records that they stand for.
	maxMemory = 1536 << 20
	// window is how far back zstd may refer, and so what its decoder holds.
	window = 4 << 20
)

// envelope is a kind of file. All kinds have one header, of the same size.
type envelope struct {
	noun, magic string
	format      uint32
}

var saveEnvelope = envelope{"save", magic, format}

var le = binary.LittleEndian

func (e envelope) checkSize(size uint64) error {
	if size > maxBody {
		return fmt.Errorf("%d bytes of contents are over a %s's limit of %d MiB", size, e.noun, maxBody>>20)
	}
	return nil
}

// seal compresses body, and puts the header before it and the checksum after.
func (e envelope) seal(body []byte) ([]byte, error) {
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(window),
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false))
	if err != nil {
		return nil, err
	}
	file := packer.EncodeAll(body, make([]byte, headerSize, headerSize+len(body)/2))
	packed := len(file) - headerSize
	if err := errors.Join(packer.Close(), e.checkSize(uint64(max(packed, len(body))))); err != nil {
		return nil, err
	}
	copy(file, e.magic)
	le.PutUint32(file[formatAt:], e.format)
	le.PutUint64(file[packedAt:], uint64(packed))
	le.PutUint64(file[unpackedAt:], uint64(len(body)))
	return le.AppendUint64(file, xxh3.Hash(file)), nil
}

// unseal returns the body of a file. Its buffers grow with the bytes that arrive,
// never with the sizes that the file claims.
func (e envelope) unseal(r io.Reader) ([]byte, error) {
	header, err := io.ReadAll(io.LimitReader(r, int64(headerSize)))
	if err != nil {
		return nil, err
	}
	if err := e.checkHeader(header); err != nil {
		return nil, err
	}
	size := int64(headerSize) + int64(le.Uint64(header[packedAt:])) + checksumSize
	file, err := io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(header), r), size+1))
	if err != nil {
		return nil, err
	}
	end := len(file) - checksumSize
	switch {
	case int64(len(file)) < size:
		return nil, fmt.Errorf("the %s is cut short or damaged: it has %d bytes and should have %d", e.noun, len(file), size)
	case int64(len(file)) > size:
		return nil, fmt.Errorf("the %s is damaged: it goes on past the %d bytes that it should have", e.noun, size)
	case xxh3.Hash(file[:end]) != le.Uint64(file[end:]):
		return nil, fmt.Errorf("the %s is damaged: its checksum does not match", e.noun)
	}
	body, err := unpack(file[headerSize:end], int64(le.Uint64(header[unpackedAt:])))
	if err != nil {
		return nil, fmt.Errorf("the %s is damaged: %w", e.noun, err)
	}
	return body, nil
}

func (e envelope) checkHeader(header []byte) error {
	switch {
	case len(header) == 0:
		return fmt.Errorf("not a Cadastre %s: it is empty", e.noun)
	case bytes.Count(header, []byte{0}) == len(header):
		return fmt.Errorf("not a Cadastre %s, or one that was wiped: it starts with zeros", e.noun)
	case !strings.HasPrefix(e.magic, string(header[:min(len(header), len(e.magic))])):
		return fmt.Errorf("not a Cadastre %s: it does not start as one does", e.noun)
	case len(header) < headerSize:
		return fmt.Errorf("the %s is cut short: it has only %d bytes", e.noun, len(header))
	}
	switch found := le.Uint32(header[formatAt:]); {
	case found > e.format:
		return fmt.Errorf("the %s is of format %d and this release reads format %d: it needs a newer Cadastre, or is damaged", e.noun, found, e.format)
	case found == 0:
		return fmt.Errorf("the %s is damaged: there is no format 0", e.noun)
	}
	if err := e.checkSize(max(le.Uint64(header[packedAt:]), le.Uint64(header[unpackedAt:]))); err != nil {
		return fmt.Errorf("the %s is damaged or too large: %w", e.noun, err)
	}
	return nil
}

func unpack(packed []byte, size int64) ([]byte, error) {
	// With a concurrency of 1 the decoder starts no goroutine.
	unpacker, err := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window))
	if err != nil {
		return nil, err
	}
	defer unpacker.Close()
	body, err := io.ReadAll(io.LimitReader(unpacker, size+1))
	if err != nil {
		return nil, fmt.Errorf("it does not decompress: %w", err)
	}
	if int64(len(body)) != size {
		return nil, fmt.Errorf("it does not decompress to the %d bytes that its header gives", size)
	}
	return body, nil
}
