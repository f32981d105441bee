package savejson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// Export returns w, which must be valid, as indented JSON. It refuses text that is
// not UTF-8, which JSON would alter.
func Export(w *snapshot.World) ([]byte, error) {
	e := exporter{world: w}
	d := document{
		Format: formatName, Version: version,
		Seed: seed(w.Seed), Date: date(w.Date), Tick: w.Tick, Halted: e.text(w.Halted),
		Mods:      written(w.Mods, func(m snapshot.Mod) mod { return mod{e.text(m.ID), e.text(m.Version)} }),
		Vars:      e.quantities(w.Vars),
		Sea:       written(w.Terrains, func(t snapshot.Terrain) entry[bool] { return entry[bool]{e.text(t.ID), t.Sea} }),
		Countries: written(w.Countries, e.country),
		Provinces: written(w.Provinces, e.province),
		Constructions: written(w.Constructions, func(c snapshot.Construction) construction {
			return construction{e.provinceAt(c.Province), e.text(c.Building), c.Days, e.quantities(c.Paid)}
		}),
		Delayed: written(w.Delayed, e.pending),
		Choices: written(w.Choices, e.pending),
		Rolls: written(w.Rolls, func(r snapshot.Rolls) rolls {
			return rolls{e.text(r.Rule), reference{id: r.Holder.Scope.String()}, reference{id: w.HolderID(r.Holder)}, r.Count}
		}),
	}
	if e.err != nil {
		return nil, e.err
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(d)
	return out.Bytes(), err
}

// written converts a list. An empty one stays a list, where nil would be null.
func written[From, To any](list []From, convert func(From) To) []To {
	out := make([]To, len(list))
	for i := range list {
		out[i] = convert(list[i])
	}
	return out
}

type exporter struct {
	world *snapshot.World
	err   error
}

func (e *exporter) text(s string) string {
	if e.err == nil && !utf8.ValidString(s) {
		e.err = fmt.Errorf("the text %.80q is not UTF-8, so JSON cannot hold it", s)
	}
	return s
}

func (e *exporter) provinceAt(position uint32) reference {
	return reference{id: e.world.Provinces[position-1].ID}
}

func (e *exporter) quantities(list []snapshot.Quantity) table[number] {
	return written(list, func(q snapshot.Quantity) entry[number] { return entry[number]{e.text(q.ID), number(q.Value)} })
}

func (e *exporter) modifiers(list []snapshot.Modifier) table[modifier] {
	return written(list, func(m snapshot.Modifier) entry[modifier] {
		return entry[modifier]{e.text(m.ID), modifier{m.Stacks, m.Days}}
	})
}

func (e *exporter) country(c snapshot.Country) country {
	return country{
		ID: e.text(c.ID), Name: e.text(c.Name), Color: color(c.Color), AI: c.AI,
		Goods: e.quantities(c.Goods), Modifiers: e.modifiers(c.Modifiers), Vars: e.quantities(c.Vars),
	}
}

func (e *exporter) province(p snapshot.Province) province {
	return province{
		ID: e.text(p.ID), Name: e.text(p.Name), Owner: reference{id: e.world.CountryID(p.Owner)},
		Terrain: e.text(p.Terrain), Development: number(p.Development), Neighbors: written(p.Neighbors, e.provinceAt),
		Buildings: written(p.Buildings, func(b snapshot.Building) entry[int32] { return entry[int32]{e.text(b.ID), b.Level} }),
		Modifiers: e.modifiers(p.Modifiers), Goods: e.quantities(p.Goods), Vars: e.quantities(p.Vars),
	}
}

func (e *exporter) pending(p snapshot.Pending) pending {
	return pending{
		Event: e.text(p.Event), Scope: reference{id: p.Holder.Scope.String()}, Holder: reference{id: e.world.HolderID(p.Holder)},
		Days: p.Days, Previous: reference{id: e.world.CountryID(p.Previous)},
	}
}
