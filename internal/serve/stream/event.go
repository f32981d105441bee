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
	if c.Province != 0 {
		b = appendField(b, "province", w.Province(c.Province).ID)
	}
	if c.Country != 0 {
		b = appendField(b, "country", w.Country(c.Country).ID)
	}
	if c.Previous != 0 {
		b = appendField(b, "previous", w.Country(c.Previous).ID)
	}
	b = appendField(b, "id", c.ID)
	b = appendField(b, "of", string(c.Of))
	b = appendField(b, "option", c.Option)
	if args := report.EventArguments(w, *c); args != nil {
		object, _ := json.Marshal(args) // A value always encodes.
		b = append(append(b, `,"args":`...), object...)
	}
	switch c.Kind {
	case sim.OwnerChanged, sim.RuleRan, sim.ChoiceMade:
	case sim.News:
		b = appendField(b, "description", report.NewsOf(w, *c))
	case sim.ValueChanged:
		b = appendField(b, "key", w.Show(c.Key).ID)
		b = appendValue(append(b, `,"was":`...), report.ValueOf(w, c.Was))
		b = appendValue(append(b, `,"is":`...), report.ValueOf(w, c.Is))
	default:
		b = append(append(b, `,"old":`...), c.Old.String()...)
		b = append(append(b, `,"new":`...), c.New.String()...)
	}
	return append(appendField(appendField(b, "rule", c.Rule), "rule_kind", string(c.RuleKind)), '}')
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
