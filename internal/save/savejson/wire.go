// Package savejson turns a snapshot into JSON that a person can read and edit, and
// back. docs/saves.md describes the format.
package savejson

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// This file is version 1. A key marked omitempty or omitzero may be left out of a
// file, and every other is required.

const (
	formatName = "cadastre-save"
	version    = 1
)

type document struct {
	Format        string         `json:"format"`
	Version       uint32         `json:"version"`
	Seed          seed           `json:"seed"`
	Date          date           `json:"date"`
	Tick          int64          `json:"tick"`
	Halted        string         `json:"halted,omitempty"`
	Mods          []mod          `json:"mods"`
	Vars          table[number]  `json:"vars,omitempty"`
	Sea           table[bool]    `json:"sea,omitempty"`
	Countries     []country      `json:"countries"`
	Provinces     []province     `json:"provinces"`
	Constructions []construction `json:"constructions,omitempty"`
	Delayed       []pending      `json:"delayed,omitempty"`
	Choices       []pending      `json:"choices,omitempty"`
	Rolls         []rolls        `json:"rolls,omitempty"`
}

type mod struct {
	ID      string `json:"id"`
	Version string `json:"version"`
}

type country struct {
	ID        string          `json:"id"`
	Name      string          `json:"name,omitempty"`
	Color     color           `json:"color"`
	AI        bool            `json:"ai"`
	Goods     table[number]   `json:"goods,omitempty"`
	Modifiers table[modifier] `json:"modifiers,omitempty"`
	Vars      table[number]   `json:"vars,omitempty"`
}

type province struct {
	ID          string          `json:"id"`
	Name        string          `json:"name,omitempty"`
	Owner       reference       `json:"owner,omitzero"`
	Terrain     string          `json:"terrain,omitempty"`
	Development number          `json:"development"`
	Neighbors   []reference     `json:"neighbors,omitempty"`
	Buildings   table[int32]    `json:"buildings,omitempty"`
	Modifiers   table[modifier] `json:"modifiers,omitempty"`
	Goods       table[number]   `json:"goods,omitempty"`
	Vars        table[number]   `json:"vars,omitempty"`
}

type modifier struct {
	Stacks int32 `json:"stacks"`
	Days   int32 `json:"days,omitempty"`
}

type construction struct {
	Province reference     `json:"province"`
	Building string        `json:"building"`
	Days     int32         `json:"days"`
	Paid     table[number] `json:"paid,omitempty"`
}

type pending struct {
	Event    string    `json:"event"`
	Scope    reference `json:"scope"`
	Holder   reference `json:"holder,omitzero"`
	Days     int32     `json:"days"`
	Previous reference `json:"previous_owner,omitzero"`
}

type rolls struct {
	Rule   string    `json:"rule"`
	Scope  reference `json:"scope"`
	Holder reference `json:"holder,omitzero"`
	Count  uint32    `json:"count"`
}

// table is an object that keeps the order of its keys.
type table[V any] []entry[V]

type entry[V any] struct {
	id    string
	value V
}

func (t table[V]) MarshalJSON() ([]byte, error) {
	out := bytes.NewBufferString("{")
	encoder := json.NewEncoder(out)
	for i, e := range t {
		if i > 0 {
			out.WriteByte(',')
		}
		if err := encoder.Encode(e.id); err != nil {
			return nil, err
		}
		out.WriteByte(':')
		if err := encoder.Encode(e.value); err != nil {
			return nil, err
		}
	}
	return append(out.Bytes(), '}'), nil
}

// reference names a province, a country or a scope.
type reference struct {
	id string
	// at is its offset in the text that it was read from.
	at int
}

func (r reference) MarshalText() ([]byte, error) { return []byte(r.id), nil }

// seed is a string of digits, since a float64 cannot hold every seed.
type seed uint64

func (s seed) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(s), 10), nil }

// number is a JSON number if a float64 would keep its digits, and otherwise a string.
type number fixed.Num

func (n number) MarshalJSON() ([]byte, error) {
	const safeDigits = 15
	text := fixed.Num(n).String()
	if len(strings.TrimPrefix(text, "-"))-strings.Count(text, ".") > safeDigits {
		text = `"` + text + `"`
	}
	return []byte(text), nil
}
