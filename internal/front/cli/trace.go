package cli

import (
	"github.com/rs/zerolog"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/sim"
)

// tracer logs each firing of some rules, what it changed, and its own lines of log.
type tracer struct {
	game  *game
	rules map[string]bool
	// early writes the lines of start events, which come before the world exists.
	early []func()
}

func newTracer(g *game, set *defs.Set, names []string) (*tracer, error) {
	t, known := &tracer{game: g, rules: map[string]bool{}}, dialect.NamesOf(set)
	for _, name := range names {
		// An event may share its name with the modifier that it adds; both are meant.
		kinds, found := []defs.Kind{defs.KindEvent, defs.KindAction, defs.KindBuilding, defs.KindModifier, dialect.AnyHeld}, false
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
	if t.rules[c.Rule] {
		t.note(c)
	}
}

// note is apart from observe so that only a change that is traced goes on the heap.
func (t *tracer) note(c sim.Change) { t.soon(func() { t.write(c) }) }

func (t *tracer) log(rule, text string) {
	if t.rules[rule] {
		t.soon(func() { t.begin(rule).Str("text", text).Msg("logged") })
	}
}

func (t *tracer) soon(write func()) {
	if t.game.World == nil {
		t.early = append(t.early, write)
	} else {
		write()
	}
}

// catchUp logs what happened while the world was being made.
func (t *tracer) catchUp() {
	for _, write := range t.early {
		write()
	}
	t.early = nil
}

func (t *tracer) begin(rule string) *zerolog.Event {
	return t.game.log.Info().Str("rule", rule).Stringer("date", t.game.Date())
}

func (t *tracer) write(c sim.Change) {
	g, line := t.game.World, t.begin(c.Rule)
	put := func(name, text string) {
		if text != "" {
			line.Str(name, text)
		}
	}
	report.Places(g, &c, put)
	if put("option", c.Option); c.Kind == sim.RuleRan {
		line.Msg("fired")
		return
	}
	put("kind", string(c.Kind))
	put("id", c.ID)
	put("of", string(c.Of))
	if args := report.EventArguments(g, &c); args != nil {
		line.Interface("args", args)
	}
	if put(report.Wording(g, &c)); c.Kind == sim.ValueChanged {
		put("key", g.Show(c.Key).ID)
		line.Interface("was", report.ValueOf(g, c.Was)).Interface("is", report.ValueOf(g, c.Is))
	} else if report.HasAmounts(c.Kind) {
		line.RawJSON("old", []byte(c.Old.String())).RawJSON("new", []byte(c.New.String()))
	}
	line.Msg("changed")
}
