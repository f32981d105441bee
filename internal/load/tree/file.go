package tree

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/text/textfile"
)

// File is the text of one file of a mod, as UTF-8 with "\n" line ends.
type File struct {
	// Mod is the ID of the mod, and Path the slash path within it.
	Mod, Path string
	// Folder is what messages put before Path.
	Folder string
	// Order is the file's place among all the files of a load.
	Order int

	text  string
	lines []int32 // the offset at which each line starts
}

// Span is a range of bytes in a file.
type Span struct {
	File       *File
	Start, End int32
}

// Problem is a fault in a file.
type Problem struct {
	Span
	Message string
	Warning bool
}

// setText decodes data, and returns the flaw in its encoding, if any.
func (f *File) setText(data []byte) (flaw *textfile.Flaw) {
	f.text, flaw = textfile.Read(data)
	f.lines = make([]int32, 1, strings.Count(f.text, "\n")+1)
	for i := range len(f.text) {
		if f.text[i] == '\n' {
			f.lines = append(f.lines, int32(i+1))
		}
	}
	return flaw
}

func (f *File) span(start, end int) Span {
	start = min(max(start, 0), len(f.text))
	return Span{f, int32(start), int32(min(max(start, end), len(f.text)))}
}

// Line returns the line on which s starts, from 1, or 0 for a file not parsed.
func (s Span) Line() int {
	line, exact := slices.BinarySearch(s.File.lines, s.Start)
	if exact {
		line++
	}
	return line
}

// Cut splits the first line of s into what is before, within and after s.
func (s Span) Cut() (before, within, after string) {
	line := s.Line()
	if line == 0 {
		return "", "", ""
	}
	text, end := s.File.text, int32(len(s.File.text))
	if line < len(s.File.lines) {
		end = s.File.lines[line] - 1
	}
	return text[s.File.lines[line-1]:s.Start], text[s.Start:min(s.End, end)], text[min(s.End, end):end]
}

// String returns "path:line".
func (s Span) String() string { return fmt.Sprintf("%s:%d", s.File.Path, s.Line()) }
