package savediff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

type field struct{ name, id string }

// fields is all that one holder has, as text.
type fields map[field]string

func (f fields) lookUp(key field) *string {
	if value, ok := f[key]; ok {
		return &value
	}
	return nil
}

// text leaves out an empty value.
func (f fields) text(name, value string) {
	if value != "" {
		f[field{name: name}] = value
	}
}

// side is one of the worlds, indexed for comparing.
type side struct {
	*snapshot.World
	// scopes and ids are by the scope's ID.
	scopes map[string]uint32
	ids    map[string][]string
	// records are the items of the world's lists that are about a holder.
	records map[snapshot.Value]lists
	// due has the delayed events of each day, in order.
	due map[int64][]string
}

// lists has the items that share a key, in order.
type lists map[field][]string

func newSide(w *snapshot.World) *side {
	s := &side{w, map[string]uint32{}, map[string][]string{}, map[snapshot.Value]lists{}, map[int64][]string{}}
	for i, scope := range w.Scopes {
		s.scopes[scope.ID] = uint32(i)
		for row := range scope.All() {
			s.ids[scope.ID] = append(s.ids[scope.ID], w.HolderID(snapshot.Value{Of: uint32(i), N: int64(row)}))
		}
	}
	for _, f := range snapshot.FieldsIn(snapshot.InWorld) {
		if i := subjectOf(f); i >= 0 {
			s.distribute(w.Own(f), i)
		}
	}
	return s
}

func subjectOf(f *snapshot.Field) int {
	return slices.IndexFunc(f.Items, func(part *snapshot.Field) bool { return part.Subject })
}

// distribute gives each item of one of the world's lists to its subject.
func (s *side) distribute(c *snapshot.Column, subject int) {
	items := slices.Collect(c.All())
	if c.Field == snapshot.Delayed {
		days, texts := c.Column(snapshot.Due), make([]string, c.Rows+1)
		for _, item := range items {
			event, text := s.item(c, item)
			_, rest, _ := strings.Cut(text, ",")
			texts[item] = text
			s.due[days.Int(item)] = append(s.due[days.Int(item)], event+" for "+s.cell(&c.Columns[subject], item)+rest)
		}
		slices.SortFunc(items, func(a, b int) int {
			return cmp.Or(cmp.Compare(days.Int(a), days.Int(b)), cmp.Compare(texts[a], texts[b]))
		})
	}
	for _, item := range items {
		holder := c.Columns[subject].Value(item)
		if s.records[holder] == nil {
			s.records[holder] = lists{}
		}
		s.add(s.records[holder], c, item)
	}
}

func (s *side) add(to lists, c *snapshot.Column, item int) {
	id, text := s.item(c, item)
	to[field{c.Name, id}] = append(to[field{c.Name, id}], cmp.Or(text, "true"))
}

// item words the key of an item, and the rest of it.
func (s *side) item(c *snapshot.Column, item int) (id, text string) {
	for i := range c.Columns {
		switch part := &c.Columns[i]; {
		case part.Subject:
		case !part.Required && part.Blank(item):
			text += part.Unset
		case i < c.Key && id == "":
			id = s.cell(part, item)
		case i < c.Key:
			id += "[" + s.cell(part, item) + "]"
		case part.Form == snapshot.List:
			var all []string
			for inner := range part.Of(item) {
				id, text := s.item(part, inner)
				all = append(all, ", "+part.Name+" "+strings.TrimSpace(id+" "+text))
			}
			if part.Key > 0 {
				slices.Sort(all)
			}
			text += strings.Join(all, "")
		default:
			text += fmt.Sprintf(cmp.Or(part.Phrase, ", "+part.Name+" %s"), s.cell(part, item))
		}
	}
	return id, strings.TrimLeft(text, ", ")
}

func (s *side) cell(c *snapshot.Column, row int) string {
	switch v := c.Value(row); {
	case c.Form == snapshot.Text:
		return c.Text(row)
	case c.Form == snapshot.Days:
		return inDays(v.N)
	case c.Form == snapshot.Anyone:
		return strings.TrimSpace(s.Scopes[v.Of].ID + " " + s.Format(v))
	case c.Form == snapshot.Any && v.Form == snapshot.Holder:
		return s.Scopes[v.Of].ID + "/" + s.Format(v)
	case c.Form == snapshot.Any && v.Form == snapshot.Definition:
		return s.Names[v.Of] + "/" + s.Format(v)
	default:
		return s.Format(v)
	}
}

func (s *side) holder(scope string, row int) fields {
	f, own, columns := fields{}, lists{}, s.Scopes[s.scopes[scope]].Columns
	for i := range columns {
		switch c := &columns[i]; {
		case c.Field == snapshot.Terrains || subjectOf(c.Field) >= 0 || !c.Required && c.Blank(row):
		case c.Form == snapshot.List:
			for item := range c.Of(row) {
				s.add(own, c, item)
			}
		default:
			f.text(c.Name, s.cell(c, row))
		}
	}
	for key, texts := range own {
		if key.id != "" {
			slices.Sort(texts) // they differ in type, so only one can be live
		}
		f[key] = strings.Join(texts, "; ")
	}
	for key, texts := range s.records[snapshot.Value{Form: snapshot.Holder, Of: s.scopes[scope], N: int64(row)}] {
		f[key] = strings.Join(texts, "; ")
	}
	return f
}

func (s *side) world() fields {
	f := s.holder(world, 1)
	f.text("seed", fmt.Sprint(s.Seed))
	f.text("date", s.Date.String())
	f.text("tick", fmt.Sprint(s.Tick))
	f.text("halted", s.Halted)
	for _, m := range s.Mods {
		f[field{"mods", m.ID}] = m.Version
	}
	return f
}

func (s *side) seas() map[string]bool {
	seas := map[string]bool{}
	for terrain, sea := range s.Seas() {
		seas[s.Names[terrain]] = sea
	}
	return seas
}
