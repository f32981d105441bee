package cli

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/sim"
)

// tracer logs each firing of some rules, and what it changed.
type tracer struct {
	game  *game
	rules map[string]bool
	// early has the changes of start events, which come before the world exists.
	early []sim.Change
}

func newTracer(g *game, set *defs.Set, names []string) (*tracer, error) {
	t, known := &tracer{game: g, rules: map[string]bool{}}, dialect.NamesOf(set)
	for _, name := range names {
		// An event may share its name with the modifier that it adds; both are meant.
		kinds, found := []defs.Kind{defs.KindEvent, defs.KindAction, defs.KindBuilding, defs.KindModifier}, false
		for _, kind := range kinds {
			if entry, err := known.Resolve("", name, kind); err == nil {
				t.rules[entry.ID()], found = true, true
			}
		}
		if !found {
			_, err := known.Resolve("", name, kinds...)
			return nil, err
		}
	}
	return t, nil
}

func (t *tracer) observe(c sim.Change) {
	switch {
	case !t.rules[c.Rule]:
	case t.game.World == nil:
		t.early = append(t.early, c)
	default:
		t.write(c)
	}
}

// catchUp logs what happened while the world was being made.
func (t *tracer) catchUp() {
	for _, c := range t.early {
		t.write(c)
	}
	t.early = nil
}

func (t *tracer) write(c sim.Change) {
	g := t.game
	line := g.log.Info().Str("rule", c.Rule).Stringer("date", g.Date())
	for _, field := range [][2]string{
		{"province", g.Province(c.Province).ID}, {"country", g.Country(c.Country).ID},
		{"previous", g.Country(c.Previous).ID}, {"option", c.Option},
	} {
		if field[1] != "" {
			line.Str(field[0], field[1])
		}
	}
	if c.Kind == sim.RuleRan {
		line.Msg("fired")
		return
	}
	if line.Str("kind", string(c.Kind)); c.ID != "" {
		line.Str("id", c.ID)
	}
	if c.Kind != sim.OwnerChanged && c.Kind != sim.ChoiceMade {
		line.RawJSON("old", []byte(c.Old.String())).RawJSON("new", []byte(c.New.String()))
	}
	line.Msg("changed")
}
