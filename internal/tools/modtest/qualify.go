package modtest

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/sim"
)

// qualify returns a command's keys with each name replaced by the string ID that it means
// to a mod. The error refuses a name that means nothing.
func qualify(set *defs.Set, mod string, written map[string]string) (map[string]string, error) {
	keys, names := maps.Clone(written), dialect.NamesOf(set)
	var params []defs.Param
	for _, field := range verbs.Fields {
		if field.Kind == "" || keys[field.Name] == "" {
			continue
		}
		kinds := []defs.Kind{field.Kind}
		if field.Kind == defs.KindBuilding {
			kinds = append(kinds, dialect.AnyHeld)
		}
		entry, err := names.Resolve(mod, keys[field.Name], kinds...)
		if err != nil {
			return keys, &sim.Refusal{Code: sim.Unknown, Message: err.Error()}
		}
		if keys[field.Name] = entry.ID(); entry.Kind == defs.KindAction {
			params = set.Actions.Get(defs.ActionID(entry.Number)).Params
		} else if entry.Kind == defs.KindEvent {
			params = set.Events.Get(defs.EventID(entry.Number)).Params
		}
	}
	if keys["entity"] != "" {
		keys["entity"] = qualifyEntity(names, mod, keys["entity"])
	}
	var args map[string]json.RawMessage
	if json.Unmarshal([]byte(keys["args"]), &args) != nil {
		return keys, nil //nolint:nilerr // it has none, or the command is refused for them
	}
	for _, param := range params {
		var name string
		switch {
		case json.Unmarshal(args[param.Name], &name) != nil || name == "":
			continue // the world judges it
		case param.Type.Form == defs.TypeDefinition:
			entry, err := names.Resolve(mod, name, param.Type.Kind)
			if err != nil {
				return keys, &sim.Refusal{Code: sim.Unknown, Message: fmt.Sprintf("the argument %q: %v", param.Name, err)}
			}
			name = entry.ID()
		case param.Type.Scope > defs.ScopeWorld:
			name = qualifyEntity(names, mod, name)
		}
		args[param.Name], _ = json.Marshal(name) // text always encodes
	}
	text, err := json.Marshal(args)
	keys["args"] = string(text)
	return keys, err
}

// qualifyEntity writes the kind of "army/1" in full. The world judges anything else.
func qualifyEntity(names *dialect.Names, mod, written string) string {
	kind, id, cut := strings.Cut(written, "/")
	if entry, err := names.Resolve(mod, kind, defs.KindEntity); cut && err == nil {
		return entry.ID() + "/" + id
	}
	return written
}
