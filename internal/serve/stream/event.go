package stream

import (
	"encoding/json"
	"strconv"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

// Events are written by hand, not by reflection, because this runs on the world's
// goroutine for every change.

const endOfEvent = "\n\n"

func appendID(b []byte, run string, seq uint64) []byte {
	b = append(append(append(b, "id: "...), run...), '-')
	return strconv.AppendUint(b, seq, 10)
}

// appendHead writes an event up to where its data starts.
func appendHead(b []byte, run string, seq uint64, name string) []byte {
	b = append(appendID(b, run, seq), "\nevent: "...)
	return append(append(b, name...), "\ndata: "...)
}

func appendReason(b []byte, reason string) []byte {
	return append(appendString(append(b, `{"reason":`...), reason), '}')
}

func appendTick(b []byte, w *sim.World, changes []byte) []byte {
	b = strconv.AppendInt(append(b, `{"tick":`...), w.Ticks(), 10)
	b = appendField(b, "date", w.Date().String())
	return append(append(append(b, `,"changes":[`...), changes...), "]}"...)
}

// appendChange adds to a list of changes that has no brackets.
func appendChange(b []byte, w *sim.World, c *sim.Change) []byte {
	if len(b) > 0 {
		b = append(b, ',')
	}
	b = appendString(append(b, `{"kind":`...), string(c.Kind))
	put := func(name, text string) { b = appendField(b, name, text) }
	report.Places(w, c, put)
	put("id", c.ID)
	put("of", string(c.Of))
	put("option", c.Option)
	if args := report.EventArguments(w, c); args != nil {
		object, _ := json.Marshal(args) // A value always encodes.
		b = append(append(b, `,"args":`...), object...)
	}
	if put(report.Wording(w, c)); c.Kind == sim.ValueChanged {
		put("key", w.Show(c.Key).ID)
		b = appendValue(append(b, `,"was":`...), report.ValueOf(w, c.Was))
		b = appendValue(append(b, `,"is":`...), report.ValueOf(w, c.Is))
	} else if report.HasAmounts(c.Kind) {
		b = append(append(b, `,"old":`...), c.Old.String()...)
		b = append(append(b, `,"new":`...), c.New.String()...)
	}
	if c.Kind == sim.ModifierChanged {
		b = strconv.AppendInt(append(b, `,"days":`...), int64(daysLeft(w, c)), 10)
	}
	return append(appendField(appendField(b, "rule", c.Rule), "rule_kind", string(c.RuleKind)), '}')
}

// daysLeft is 0 for a modifier that is permanent, or gone.
func daysLeft(w *sim.World, c *sim.Change) int {
	for m := range w.ModifiersOf(sim.Holder{Province: c.Province, Country: c.Country, Entity: c.Entity}) {
		if w.Set().Modifiers.Get(m.ID).ID == c.ID {
			return m.Days
		}
	}
	return 0
}

func appendValue(b []byte, v report.Value) []byte {
	text, _ := v.MarshalJSON() // A value always encodes.
	return append(b, text...)
}

// appendField writes a member that is not its object's first, unless it is empty.
func appendField(b []byte, name, value string) []byte {
	if value == "" {
		return b
	}
	b = append(append(append(b, `,"`...), name...), `":`...)
	return appendString(b, value)
}

func appendString(b []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(s) // A string always encodes.
			return append(b, quoted...)
		}
	}
	return append(append(append(b, '"'), s...), '"')
}
