package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

const maxWorkers = 1024

// options are as the flags of the same names.
type options struct {
	base, load, saves, language string
	// mods has paths, each of a mod or of a folder of mods.
	mods, with, players []string
	seed                uint64
	// seeded says that the seed was given.
	seeded  bool
	workers int
}

var optionNames = []string{"base", "mods", "with", "seed", "load", "players", "saves", "language", "workers"}

func parseOptions(data []byte) (options, error) {
	o := options{seed: 1, language: "en"}
	if !utf8.Valid(data) {
		return o, errors.New("the text is not UTF-8")
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return o, nil
	}
	var members map[string]json.RawMessage
	err := json.Unmarshal(data, &members)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return o, fmt.Errorf("the JSON is broken at byte %d: %w", syntax.Offset, err)
	} else if err != nil {
		return o, fmt.Errorf(`expected a JSON object such as {"seed": 7}, not %.40s`, data)
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if !slices.Contains(optionNames, name) {
			return o, fmt.Errorf("there is no option %q%s (the options are %s)",
				name, suggest.Hint(name, slices.Values(optionNames)), strings.Join(optionNames, ", "))
		}
		if err := o.set(name, members[name]); err != nil {
			return o, fmt.Errorf("%s: %w, not %.40s", name, err, members[name])
		}
	}
	return o, nil
}

// set takes null for an option that is left out, as serializers write one.
func (o *options) set(name string, value json.RawMessage) (err error) {
	if string(value) == "null" {
		return nil
	}
	switch name {
	case "base":
		o.base, err = textOf(value)
	case "load":
		o.load, err = textOf(value)
	case "saves":
		o.saves, err = textOf(value)
	case "language":
		o.language, err = textOf(value)
	case "mods":
		o.mods, err = listOf(value)
	case "players":
		o.players, err = listOf(value)
	case "with":
		var lists []string
		lists, err = listOf(value)
		for _, list := range lists {
			for expansion := range strings.SplitSeq(list, ",") {
				o.with = append(o.with, strings.TrimSpace(expansion))
			}
		}
	case "seed":
		o.seeded = true
		o.seed, err = wholeOf(value, 0, math.MaxUint64)
	case "workers":
		var workers uint64
		workers, err = wholeOf(value, 1, maxWorkers)
		o.workers = int(workers)
	}
	return err
}

func textOf(value json.RawMessage) (text string, err error) {
	if json.Unmarshal(value, &text) != nil || text == "" {
		return "", errors.New("expected text that is not empty")
	}
	return text, nil
}

// listOf takes one text for a list of it.
func listOf(value json.RawMessage) (list []string, err error) {
	if text, err := textOf(value); err == nil {
		return []string{text}, nil
	}
	if json.Unmarshal(value, &list) != nil || slices.Contains(list, "") {
		return nil, errors.New("expected a list of texts that are not empty")
	}
	return list, nil
}

// wholeOf also takes text, since JavaScript rounds a large number.
func wholeOf(value json.RawMessage, least, most uint64) (uint64, error) {
	text, err := textOf(value)
	if err != nil {
		text = string(value)
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("expected a whole number from %d to %d", least, most)
	}
	return n, nil
}
