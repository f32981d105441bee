package modtest

import (
	"encoding/json"
	"fmt"
	"maps"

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
	var args map[string]json.RawMessage
	if json.Unmarshal([]byte(keys["args"]), &args) != nil {
		return keys, nil // it has none
	}
	for _, param := range params {
		var name string
		if json.Unmarshal(args[param.Name], &name) != nil || name == "" || param.Type.Form != defs.TypeDefinition {
			continue // the world judges it
		}
		entry, err := names.Resolve(mod, name, param.Type.Kind)
		if err != nil {
			return keys, &sim.Refusal{Code: sim.Unknown, Message: fmt.Sprintf("the argument %q: %v", param.Name, err)}
		}
		args[param.Name], _ = json.Marshal(entry.ID()) // text always encodes
	}
	text, err := json.Marshal(args)
	keys["args"] = string(text)
	return keys, err
}
