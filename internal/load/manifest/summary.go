package manifest

import (
	"io/fs"

	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Summary is what a manifest says, for one who chooses among mods.
type Summary struct {
	ID, Name, Version, Description string
	Requires, After, Conflicts     []string
	// Ranges has the versions that will do, for those of Requires that name any.
	Ranges map[string]string
}

// Summarize reads as much as it can, and leaves faults for a load to report.
func Summarize(fsys fs.FS) Summary {
	summary, _ := Examine(fsys)
	return summary
}

// Examine is Summarize with the manifest's own faults.
func Examine(fsys fs.FS) (Summary, []tree.Problem) {
	l := decode.New()
	m, ranges := Read(l, fsys, 0), map[string]string{}
	for _, r := range m.requires {
		if r.versions != nil {
			ranges[r.id] = r.versions.String()
		}
	}
	return Summary{m.ID, m.Name, m.Version, m.description, idsOf(m.requires), idsOf(m.after), idsOf(m.conflicts), ranges}, l.Sorted()
}

func idsOf(relations []relation) []string {
	ids := make([]string, len(relations))
	for i, r := range relations {
		ids[i] = r.id
	}
	return ids
}
