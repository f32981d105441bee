package paradox

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"

	"golang.org/x/image/bmp"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

const (
	// maxPixels admits 16,384 x 8,192, which takes 512 MiB decoded.
	maxPixels = 1 << 27
	// maxSide bounds the decoders' buffers for a row.
	maxSide = 1 << 16
	// lfsPointer starts what Git LFS leaves in place of a file.
	lfsPointer = "version https:"
)

// Where a BMP file keeps the facts that messages need, and the length that holds them all.
const (
	bmpDataOffset  = 10
	bmpInfoLength  = 14
	bmpWidth       = 18
	bmpHeight      = 22
	bmpDepth       = 28
	bmpCompression = 30
	bmpHeader      = 54
)

// readPicture decodes a BMP or a PNG, told apart by content.
func (s *source) readPicture(progress atlas.Progress) (image.Image, error) {
	file, err := s.root.Open(s.picture)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	picture, err := decode(bufio.NewReaderSize(&meter{source: file, size: info.Size(), progress: progress}, 1<<18))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.root.Path(s.picture), err)
	}
	return picture, nil
}

func decode(source *bufio.Reader) (image.Image, error) {
	head, err := source.Peek(bmpHeader)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case bytes.HasPrefix(head, []byte(lfsPointer)):
		return nil, errors.New(`this is a Git LFS pointer, not the picture; fetch the picture with "git lfs pull"`)
	case !bytes.HasPrefix(head, []byte("BM")) && !bytes.HasPrefix(head, []byte("\x89PNG")):
		return nil, unreadable("this is neither a BMP nor a PNG")
	case err != nil:
		return nil, damaged(io.ErrUnexpectedEOF)
	case head[0] == 'B':
		return decodeBMP(source, bytes.Clone(head))
	}
	// A PNG starts with the chunk that gives its size.
	if string(head[12:16]) != "IHDR" {
		return nil, unreadable("the PNG has no header")
	}
	if err := checkSize(int64(binary.BigEndian.Uint32(head[16:])), int64(binary.BigEndian.Uint32(head[20:]))); err != nil {
		return nil, err
	}
	picture, err := png.Decode(source)
	if err != nil {
		return nil, damaged(err)
	}
	return picture, nil
}

func decodeBMP(source *bufio.Reader, head []byte) (image.Image, error) {
	number := func(at int) int64 { return int64(int32(binary.LittleEndian.Uint32(head[at:]))) }
	depth := binary.LittleEndian.Uint16(head[bmpDepth:])
	if number(bmpInfoLength) < bmpHeader-bmpInfoLength {
		return nil, unreadable("a BMP with an OS/2 header cannot be read")
	}
	if err := checkSize(number(bmpWidth), max(number(bmpHeight), -number(bmpHeight))); err != nil {
		return nil, err
	}
	compression := number(bmpCompression)
	if compression == 1 || compression == 2 {
		return nil, unreadable("a palette BMP with RLE compression cannot be read")
	}
	var stream io.Reader = source
	if offset := number(bmpDataOffset); depth == 24 && compression == 0 && offset >= bmpHeader {
		// The decoder refuses padding or a palette before the pixels, which editors
		// do write. Nothing there matters at this depth, so it is cut out.
		if _, err := source.Discard(int(offset)); err != nil {
			return nil, damaged(err)
		}
		binary.LittleEndian.PutUint32(head[bmpDataOffset:], bmpHeader)
		binary.LittleEndian.PutUint32(head[bmpInfoLength:], bmpHeader-bmpInfoLength)
		stream = io.MultiReader(bytes.NewReader(head), source)
	}
	picture, err := bmp.Decode(stream)
	switch {
	case errors.Is(err, bmp.ErrUnsupported) && depth <= 8:
		return nil, unreadable("the palette of this BMP cannot be read")
	case errors.Is(err, bmp.ErrUnsupported):
		return nil, unreadable(fmt.Sprintf("this kind of %d-bit BMP cannot be read", depth))
	case err != nil:
		return nil, damaged(err)
	}
	return picture, nil
}

func checkSize(width, height int64) error {
	if width <= 0 || height <= 0 {
		return unreadable(fmt.Sprintf("the picture gives its size as %d x %d", width, height))
	}
	if width > maxSide || height > maxSide || width*height > maxPixels {
		return fmt.Errorf("the picture is %d x %d, and the limit is %d pixels (16384 x 8192) and %d a side; scale it down without smoothing (nearest neighbour)", width, height, maxPixels, maxSide)
	}
	return nil
}

func unreadable(why string) error {
	return errors.New(why + "; save the picture as a 24-bit uncompressed BMP or as a PNG")
}

func damaged(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the picture is cut short; copy or save it again")
	}
	return unreadable(fmt.Sprintf("the picture is damaged (%v)", err))
}

// meter reports how much of a file has been read, in KiB.
type meter struct {
	source     io.Reader
	done, size int64
	progress   atlas.Progress
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.source.Read(p)
	m.done += int64(n)
	m.progress("reading the picture", int(m.done>>10)+1, int(m.size>>10)+1)
	return n, err
}
