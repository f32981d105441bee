package stream

import (
	"encoding/json"
	"strconv"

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

func appendTick(b []byte, w *sim.World, changes []sim.Change) []byte {
	b = strconv.AppendInt(append(b, `{"tick":`...), w.Ticks(), 10)
	b = appendField(b, "date", w.Date().String())
	b = append(b, `,"changes":[`...)
	for i := range changes {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendChange(b, w, &changes[i])
	}
	return append(b, "]}"...)
}

func appendChange(b []byte, w *sim.World, c *sim.Change) []byte {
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
	b = appendField(b, "option", c.Option)
	if c.Kind != sim.OwnerChanged && c.Kind != sim.RuleRan && c.Kind != sim.ChoiceMade {
		b = append(append(b, `,"old":`...), c.Old.String()...)
		b = append(append(b, `,"new":`...), c.New.String()...)
	}
	return append(appendField(appendField(b, "rule", c.Rule), "rule_kind", string(c.RuleKind)), '}')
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
