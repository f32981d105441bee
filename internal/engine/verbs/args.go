package verbs

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// Args is the arguments of a command, as the text of one JSON object whose keys are
// sorted. It reads and writes as that object, and is text so that an order stays comparable.
type Args string

// ArgsOf returns the arguments with those names and values. A value is an ID, a number,
// "true" or "false", or "" for none.
func ArgsOf(values map[string]string) Args {
	if len(values) == 0 {
		return ""
	}
	text, _ := json.Marshal(values) // text always encodes
	return Args(text)
}

// MarshalJSON writes the object.
func (a Args) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(a, "{}")), nil }

// UnmarshalJSON reads an object of text, numbers, true, false and null.
func (a *Args) UnmarshalJSON(data []byte) error {
	values, err := Args(data).Values()
	if err == nil {
		*a = ArgsOf(values)
	}
	return err
}

// Values returns the arguments by name, each as text.
func (a Args) Values() (map[string]string, error) {
	if a == "" || a == "null" {
		return map[string]string{}, nil
	}
	if !json.Valid([]byte(a)) || strings.TrimSpace(string(a))[0] != '{' {
		return nil, errors.New(`"args" must be an object, such as {"target": "blue"}`)
	}
	// It goes token by token, because decoding to a map would let a repeated key pass.
	tokens, values := json.NewDecoder(strings.NewReader(string(a))), map[string]string{}
	tokens.UseNumber()
	for _, _ = tokens.Token(); tokens.More(); {
		key, _ := tokens.Token()
		value, _ := tokens.Token()
		name := ident.Fold(fmt.Sprint(key))
		if _, twice := values[name]; twice {
			return nil, fmt.Errorf("the argument %q is there twice", name)
		}
		switch value.(type) {
		case json.Delim:
			return nil, fmt.Errorf("the argument %q must be text, a number, true, false or null", name)
		case nil:
			values[name] = ""
		default:
			values[name] = fmt.Sprint(value)
		}
	}
	return values, nil
}

// bind looks up the arguments for a rule's parameters, and marks those that are given.
func (a Args) bind(w *rules.World, rule string, params []rules.Param, c *Command) error {
	values, err := a.Values()
	if err != nil {
		return err
	}
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		i := slices.Index(names, name)
		if i < 0 {
			return fmt.Errorf("%s takes no argument %q%s", rule, name, suggest.Hint(name, slices.Values(names)))
		}
		if c.Args[i], err = parse(w, params[i].Type, values[name]); err != nil {
			return fmt.Errorf("the argument %q of %s: %w", name, rule, err)
		}
		c.Given |= 1 << i
	}
	return nil
}

// parse returns the value that text stands for, as scripts hold it.
func parse(w *rules.World, typ defs.Type, text string) (int64, error) {
	switch {
	case typ.Form == defs.TypeNumber:
		n, err := fixed.Parse(text)
		return int64(n), err
	case typ.Form == defs.TypeBoolean:
		if i := slices.Index([]string{"false", "true"}, ident.Fold(text)); i >= 0 {
			return int64(i), nil
		}
		return 0, fmt.Errorf("expected true or false, not %q", text)
	case text == "":
		return 0, nil
	case typ.Form == defs.TypeHolder:
		h, err := w.Find(typ.Scope, text)
		return int64(w.Tables[typ.Scope].Ref(h)), err
	}
	entry, err := dialect.NamesOf(w.Rules.Set).Resolve("", text, typ.Kind)
	return int64(entry.Number), err
}

// Params returns the parameters of a command's action or event.
func Params(w *rules.World, c Command) []rules.Param {
	at, _ := table[c.Verb].aim(w, c) // A Command's IDs all exist.
	return at.params
}
