package server

import (
	"maps"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/cadastre-sim/cadastre/internal/serve/stream"
	"github.com/cadastre-sim/cadastre/sim"
)

var (
	commandTypes = []string{"build", "cancel", "demolish", "choose", "act", "move", "control"}
	changeKinds  = []sim.ChangeKind{
		sim.BuildingChanged, sim.ModifierChanged, sim.OwnerChanged, sim.DevelopmentChanged, sim.StockChanged,
		sim.VarChanged, sim.ValueChanged, sim.News, sim.Spawned, sim.Destroyed, sim.LocationChanged, sim.RouteChanged,
		sim.NameChanged, sim.ControlChanged, sim.ConstructionChanged, sim.RuleRan, sim.EventScheduled,
		sim.ChoiceOffered, sim.ChoiceMade,
	}
	refusalCodes = []sim.RefusalCode{
		sim.Unknown, sim.NotOwner, sim.Disabled, sim.Busy, sim.MaxLevel, sim.Limit, sim.Replaces, sim.Condition,
		sim.CannotAfford, sim.NothingThere, sim.NoRoute, codeHalted,
	}
	resyncReasons = append([]string{reasonNew, reasonLoad, reasonReload}, stream.Reasons()...)
)

// withEnums returns the schemas as they are published. Requests are not checked by these:
// a command of an unknown type is refused by the world, with a code.
func withEnums(registry huma.Registry) huma.Registry {
	published := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	schemas := published.Map()
	maps.Copy(schemas, registry.Map())
	restrict := func(name, property string, values []any) {
		schema := *schemas[name]
		field := *schema.Properties[property]
		field.Enum = values
		schema.Properties = maps.Clone(schema.Properties)
		schema.Properties[property], schemas[name] = &field, &schema
	}
	restrict("Order", "type", enumOf(commandTypes))
	restrict("Change", "kind", enumOf(changeKinds))
	restrict("ResyncEvent", "reason", enumOf(resyncReasons))
	restrict("Problem", "code", enumOf(append(slices.Clip(refusalCodes), codeExists)))
	for name, schema := range registry.Map() {
		if schema.Properties["allowed"] != nil && schema.Properties["code"] != nil {
			restrict(name, "code", enumOf(refusalCodes))
		}
	}
	return published
}

func enumOf[T ~string](names []T) []any {
	values := make([]any, len(names))
	for i, name := range names {
		values[i] = string(name)
	}
	return values
}
