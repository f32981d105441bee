package manifest

import (
	"io/fs"

	"github.com/cadastre-sim/cadastre/internal/load/decode"
)

// Summary is what a manifest says, for one who chooses among mods.
type Summary struct {
	ID, Name, Version, Description string
	Requires, After, Conflicts     []string
}

// Summarize reads as much as it can, and leaves faults for a load to report.
func Summarize(fsys fs.FS) Summary {
	m := Read(decode.New(), fsys, 0)
	return Summary{m.ID, m.Name, m.Version, m.description, idsOf(m.requires), idsOf(m.after), idsOf(m.conflicts)}
}

func idsOf(relations []relation) []string {
	ids := make([]string, len(relations))
	for i, r := range relations {
		ids[i] = r.id
	}
	return ids
}
