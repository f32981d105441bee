package geometry

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"unicode/utf8"
)

// FileName is where a mod keeps its geometry. docs/maps.md gives the format.
const FileName = "map.geometry"

const (
	// The first byte of magic keeps the file from passing for text.
	magic      = "\x89CADGEOM"
	format     = 1
	headerSize = len(magic) + 4

	// maxBody bounds the contents, compressed or not.
	maxBody      = 256 << 20
	maxProvinces = 4_000_000
	maxRings     = 8_000_000
	maxPoints    = 64_000_000
)

// Encode returns the map as a file. It refuses a map that Decode would.
func (m *Map) Encode() ([]byte, error) {
	if err := m.check(); err != nil {
		return nil, fmt.Errorf("cannot store the geometry: %w", err)
	}
	var body []byte
	put := func(n int) { body = binary.AppendUvarint(body, uint64(n)) } //nolint:gosec // none is negative
	put(int(m.Width))
	put(int(m.Height))
	put(len(m.IDs))
	var last Point
	for i, id := range m.IDs {
		put(len(id))
		body = append(body, id...)
		put(len(m.Shapes[i]))
		for _, ring := range m.Shapes[i] {
			put(len(ring))
			for _, p := range ring {
				body = binary.AppendVarint(body, int64(p.X-last.X))
				body = binary.AppendVarint(body, int64(p.Y-last.Y))
				last = p
			}
		}
	}
	file := bytes.NewBuffer(binary.LittleEndian.AppendUint32([]byte(magic), format))
	// A middling level favours speed. The format allows any.
	packer, err := gzip.NewWriterLevel(file, 4)
	if err != nil {
		return nil, err
	}
	_, err = packer.Write(body)
	if err = errors.Join(err, packer.Close()); err != nil {
		return nil, err
	}
	if max(len(body), file.Len()) > maxBody {
		return nil, fmt.Errorf("cannot store the geometry: it is over the limit of %d MiB; simplify the outlines", maxBody>>20)
	}
	return file.Bytes(), nil
}

func (m *Map) check() error {
	if m.Width < 0 || m.Height < 0 || len(m.IDs) != len(m.Shapes) {
		return fmt.Errorf("it is %d by %d, with %d IDs for %d shapes", m.Width, m.Height, len(m.IDs), len(m.Shapes))
	}
	var rings, points int
	for i, shape := range m.Shapes {
		if !utf8.ValidString(m.IDs[i]) {
			return fmt.Errorf("the ID %q is not UTF-8", m.IDs[i])
		}
		rings += len(shape)
		for _, ring := range shape {
			points += len(ring)
			for _, p := range ring {
				if p.X < 0 || p.Y < 0 || p.X > m.Width || p.Y > m.Height {
					return fmt.Errorf("province %q has the point %d, %d, outside %d by %d", m.IDs[i], p.X, p.Y, m.Width, m.Height)
				}
			}
		}
	}
	if len(m.IDs) > maxProvinces || rings > maxRings || points > maxPoints {
		return fmt.Errorf("it has %d provinces, %d rings and %d points, and the limits are %d, %d and %d; simplify the outlines",
			len(m.IDs), rings, points, maxProvinces, maxRings, maxPoints)
	}
	return nil
}

// Decode reads a file that Encode wrote. It checks the checksum first, and each
// count against its limit and the bytes that are left before it allocates.
func Decode(r io.Reader) (*Map, error) {
	header, err := io.ReadAll(io.LimitReader(r, int64(headerSize)))
	if err != nil {
		return nil, err
	}
	if len(header) < headerSize || string(header[:len(magic)]) != magic {
		return nil, errors.New("not a Cadastre geometry file: it does not start as one does; import the map again")
	}
	if found := binary.LittleEndian.Uint32(header[len(magic):]); found != format {
		return nil, fmt.Errorf("the geometry is of format %d and this release reads format %d: it needs a newer Cadastre, or is damaged", found, format)
	}
	var m *Map
	body, err := unpack(r)
	if err == nil {
		m, err = (&cursor{rest: body}).wholeMap()
	}
	if err != nil {
		return nil, fmt.Errorf("the geometry is cut short or damaged: %w; import the map again", err)
	}
	return m, nil
}

// unpack reads to the end, which is where gzip checks its checksum.
func unpack(r io.Reader) ([]byte, error) {
	unpacker, err := gzip.NewReader(io.LimitReader(r, maxBody))
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(unpacker, maxBody+1))
	if len(body) > maxBody {
		return nil, fmt.Errorf("it unpacks to more than the limit of %d MiB", maxBody>>20)
	}
	return body, err
}

// cursor reads a body. After a fault, every read gives 0.
type cursor struct {
	rest []byte
	err  error
}

func (c *cursor) wholeMap() (*Map, error) {
	m := &Map{Width: c.number("size", math.MaxInt32), Height: c.number("size", math.MaxInt32)}
	provinces := c.count("number of provinces", maxProvinces, 2)
	m.IDs, m.Shapes = make([]string, provinces), make([]Shape, provinces)
	var last Point
	rings, points := maxRings, maxPoints
	for i := range provinces {
		length := c.count("length of an ID", maxBody, 1)
		m.IDs[i], c.rest = string(c.rest[:length]), c.rest[length:]
		shape := make(Shape, c.count("number of rings", rings, 1))
		rings -= len(shape)
		for r := range shape {
			shape[r] = make(Ring, c.count("number of points", points, 2))
			points -= len(shape[r])
			for p := range shape[r] {
				last = Point{c.step(last.X, m.Width), c.step(last.Y, m.Height)}
				shape[r][p] = last
			}
		}
		if len(shape) > 0 {
			m.Shapes[i] = shape
		}
	}
	if len(c.rest) > 0 {
		c.fail("%d bytes follow the last province", len(c.rest))
	}
	if c.err != nil {
		return nil, c.err
	}
	return m, m.check()
}

func (c *cursor) fail(format string, args ...any) {
	if c.err == nil {
		c.rest, c.err = nil, fmt.Errorf(format, args...)
	}
}

func (c *cursor) number(what string, limit int) int32 {
	n, size := binary.Uvarint(c.rest)
	if size <= 0 || n > uint64(limit) { //nolint:gosec // no limit is negative
		c.fail("the %s is missing, or over the %d that there is room for", what, limit)
		return 0
	}
	c.rest = c.rest[size:]
	return int32(n) //nolint:gosec // every limit fits
}

// count reads the number of some items that take at least each bytes apiece.
func (c *cursor) count(what string, limit, each int) int {
	n := int(c.number(what, limit))
	if n > len(c.rest)/each {
		c.fail("the %s is %d, but only %d bytes are left", what, n, len(c.rest))
		return 0
	}
	return n
}

// step reads a coordinate, which is stored as a distance from the one before.
func (c *cursor) step(from, limit int32) int32 {
	distance, size := binary.Varint(c.rest)
	if size <= 0 || distance < -int64(from) || distance > int64(limit-from) {
		c.fail("a point is missing, or outside the map")
		return 0
	}
	c.rest = c.rest[size:]
	return from + int32(distance) //nolint:gosec // checked above
}
