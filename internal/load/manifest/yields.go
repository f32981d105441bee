package manifest

import (
	"slices"

	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// yielded is a name that a mod gives up to other mods.
type yielded struct {
	name string
	at   tree.Span
}

var ownName = decode.Codec[yielded]{
	Shape: decode.Identifier.Shape,
	Read: func(l *decode.Load, v *tree.Value) (yielded, bool) {
		name, ok := decode.Identifier.Read(l, v)
		return yielded{name, v.Span}, ok
	},
}

// CheckYields reports each name that m yields but does not define. It comes after decoding.
func (m *Mod) CheckYields(l *decode.Load) {
	if len(m.yields) == 0 || l.Blind {
		return
	}
	defined := l.NamesIn(m.ID)
	for _, y := range m.yields {
		if _, found := slices.BinarySearch(defined, y.name); !found {
			l.Errorf(y.at, "this mod defines nothing named %q, so it cannot yield the name%s", y.name, suggest.Hint(y.name, slices.Values(defined)))
		}
	}
}
