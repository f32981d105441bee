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

var le = binary.LittleEndian

func checkSize(size uint64) error {
	if size > maxBody {
		return fmt.Errorf("%d bytes of contents are over a save's limit of %d MiB", size, maxBody>>20)
	}
	return nil
}

// seal compresses body, and puts the header before it and the checksum after.
func seal(body []byte) ([]byte, error) {
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(window),
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false))
	if err != nil {
		return nil, err
	}
	file := packer.EncodeAll(body, make([]byte, headerSize, headerSize+len(body)/2))
	packed := len(file) - headerSize
	if err := errors.Join(packer.Close(), checkSize(uint64(max(packed, len(body))))); err != nil {
		return nil, err
	}
	copy(file, magic)
	le.PutUint32(file[formatAt:], format)
	le.PutUint64(file[packedAt:], uint64(packed))
	le.PutUint64(file[unpackedAt:], uint64(len(body)))
	return le.AppendUint64(file, xxh3.Hash(file)), nil
}

// unseal returns the body of a file. Its buffers grow with the bytes that arrive,
// never with the sizes that the file claims.
func unseal(r io.Reader) ([]byte, error) {
	header, err := io.ReadAll(io.LimitReader(r, int64(headerSize)))
	if err != nil {
		return nil, err
	}
	if err := checkHeader(header); err != nil {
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
		return nil, fmt.Errorf("the save is cut short or damaged: it has %d bytes and should have %d", len(file), size)
	case int64(len(file)) > size:
		return nil, fmt.Errorf("the save is damaged: it goes on past the %d bytes that it should have", size)
	case xxh3.Hash(file[:end]) != le.Uint64(file[end:]):
		return nil, errors.New("the save is damaged: its checksum does not match")
	}
	body, err := unpack(file[headerSize:end], int64(le.Uint64(header[unpackedAt:])))
	if err != nil {
		return nil, fmt.Errorf("the save is damaged: %w", err)
	}
	return body, nil
}

func checkHeader(header []byte) error {
	switch {
	case len(header) == 0:
		return errors.New("not a Cadastre save: it is empty")
	case bytes.Count(header, []byte{0}) == len(header):
		return errors.New("not a Cadastre save, or one that was wiped: it starts with zeros")
	case !strings.HasPrefix(magic, string(header[:min(len(header), len(magic))])):
		return errors.New("not a Cadastre save: it does not start as one does")
	case len(header) < headerSize:
		return fmt.Errorf("the save is cut short: it has only %d bytes", len(header))
	}
	switch found := le.Uint32(header[formatAt:]); {
	case found > format:
		return fmt.Errorf("the save is of format %d and this release reads format %d: it needs a newer Cadastre, or is damaged", found, format)
	case found == 0:
		return errors.New("the save is damaged: there is no format 0")
	}
	if err := checkSize(max(le.Uint64(header[packedAt:]), le.Uint64(header[unpackedAt:]))); err != nil {
		return fmt.Errorf("the save is damaged or too large: %w", err)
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
