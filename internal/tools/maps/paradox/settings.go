package paradox

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

const settingsFile = "default.map"

// script is the top level of a file such as default.map, with its keys in lower case.
type script struct {
	name  string
	nodes []pdx.Node
}

// readScript warns of faults in the syntax, which the games too read past. It does not
// warn of the encoding, since only comments stray from ASCII.
func (s *source) readScript(file string) (*script, error) {
	text, _, err := s.root.Text(file)
	if err != nil {
		return nil, err
	}
	read := &script{name: path.Base(file)}
	if strings.HasPrefix(text, lfsPointer) {
		s.notes.Remark(read.name + `: this is a Git LFS pointer, so its lists are missing; fetch the file with "git lfs pull"`)
		return read, nil
	}
	nodes, err := pdx.Parse(text)
	if fault, ok := errors.AsType[*pdx.SyntaxError](err); ok {
		outcome := "the rest of the file is not read"
		if fault.Whole {
			outcome = "check what follows it"
		}
		s.notes.Remark(fmt.Sprintf("%s:%d: %s; %s", read.name, fault.Line, fault.Problem, outcome))
	}
	read.add(nodes)
	return read, nil
}

// add appends nodes. A list holds no keys, so one that does has lost its closing
// brace, and the rest of it belongs to the top level.
func (c *script) add(nodes []pdx.Node) {
	for _, n := range nodes {
		n.Key = foldID(n.Key)
		_, listed := mapLists[n.Key]
		var rest []pdx.Node
		if end := slices.IndexFunc(n.Block, func(item pdx.Node) bool { return item.Op != "" }); end > 0 || end == 0 && listed {
			n.Block, rest = n.Block[:end], n.Block[end:]
		}
		c.nodes = append(c.nodes, n)
		c.add(rest)
	}
}

// value returns the last entry with a key and no block, or the zero Node.
func (c *script) value(key string) pdx.Node {
	for _, n := range slices.Backward(c.nodes) {
		if n.Key == key && !n.IsBlock {
			return n
		}
	}
	return pdx.Node{}
}

func (c *script) cite(text string, line int) string {
	return fmt.Sprintf("%s at %s:%d", pdx.Quote(text), c.name, line)
}

func (s *source) readSettings() (err error) {
	s.settings = &script{name: settingsFile}
	if file, ok := s.root.Find(path.Join(s.dir, settingsFile)); ok {
		s.settings, err = s.readScript(file)
	}
	return err
}

// wraps reports whether default.map joins the left and right edges.
func (s *source) wraps() bool {
	entry := s.settings.value("wrap_x")
	switch strings.ToLower(entry.Text) {
	case "yes", "true":
		s.read = append(s.read, "wrap_x from "+s.settings.name+", which joins the left and right edges")
		return true
	case "no", "false":
	default:
		if entry.Key != "" {
			s.notes.Remark("wrap_x is " + s.settings.cite(entry.Text, entry.Line) + ", taken as no; write yes or no")
		}
	}
	return false
}

// notePictures lists the files that default.map names for the look of the map.
func (s *source) notePictures() {
	var files []string
	for _, key := range []string{"rivers", "heightmap", "topology", "positions", "ports"} {
		name, _ := ownName(s.settings.value(key).Text)
		if file := s.file(name); file != "" {
			files = append(files, path.Base(file))
		}
	}
	if len(files) > 0 {
		s.passedOver = append(s.passedOver, strings.Join(files, ", "))
	}
}
