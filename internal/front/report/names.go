package report

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
)

// Names finds definitions as a user names them from outside any mod: by string ID,
// or by a bare name that only one mod defines. Its errors suggest a near miss. Any
// number of goroutines may share it.
type Names struct {
	set   *defs.Set
	table *dialect.Names
}

// NamesOf returns the names of set, in constant time.
func NamesOf(set *defs.Set) Names {
	return Names{set, dialect.NamesOf(set)}
}

// Holding returns the building, province modifier or trade good that name means.
func (n Names) Holding(name string) (Holding, error) {
	e, err := n.table.Resolve("", name, defs.KindBuilding, defs.KindModifier, defs.KindGood)
	if err != nil {
		return Holding{}, err
	}
	if e.Scope != defs.ScopeProvince {
		return Holding{}, fmt.Errorf("%s is a country modifier, which no province has; "+
			"ask a country, with the expression country(\"ID\").has(%[1]s)", e.ID())
	}
	return Holding{e.Kind, e.Number}, nil
}

// Holdings is [Names.Holding] for several names.
func (n Names) Holdings(names []string) ([]Holding, error) {
	holdings := make([]Holding, len(names))
	for i, name := range names {
		var err error
		if holdings[i], err = n.Holding(name); err != nil {
			return nil, err
		}
	}
	return holdings, nil
}
