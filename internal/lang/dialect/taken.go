package dialect

import "github.com/cadastre-sim/cadastre/internal/lang/script"

// IsBuiltIn reports whether a name in lower case means something to a script before any mod is loaded.
func IsBuiltIn(name string) bool {
	_, isList := kindLists[name]
	return isList || name == "world" || script.Reserved(name) || len(named(name, false)) > 0
}
