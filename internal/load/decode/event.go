package decode

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

var pulse = choice(defs.OnStart, "start", "day", "month", "year", "owner_changed", "spawned", "arrived", "join")

var eventFields = NewRecord("an event",
	Key("scope", anyScope, func(e *defs.Event) *defs.Scope { return &e.Scope }),
	Key("on", pulse, func(e *defs.Event) *defs.Pulse { return &e.On }),
	rare("spread", Flag, func(e *defs.Event) *bool { return &e.Spread }),
	paramsKey(func(e *defs.Event) *[]defs.Param { return &e.Params }),
	Key("hint", Text, func(e *defs.Event) *string { return &e.Hint }),
	Key("when", condition, func(e *defs.Event) **defs.Script { return &e.When }),
	Key("chance", amount(0, fixed.One), func(e *defs.Event) **defs.Script { return &e.Chance }).otherwise("1"),
	Key("do", statements, func(e *defs.Event) **defs.Script { return &e.Do }),
	Key("timeout", days, func(e *defs.Event) *int { return &e.Timeout }).otherwise("30"),
	Key("option", ListOf(optionFields.Codec()).Then(distinctIDs), func(e *defs.Event) *[]defs.Option { return &e.Options }),
).From(defs.Event{Timeout: 30}).Checked(func(l *Load, v *tree.Value, e *defs.Event) {
	if e.Spread && e.On != defs.OnMonth && e.On != defs.OnYear && overrules(v, v.Get("on"), v.Get("spread")) {
		e.Spread = false
	}
	var only string
	switch {
	case l.Rule.broken || isEntity(e.Scope):
	case e.On == defs.OnOwnerChanged && e.Scope != defs.ScopeProvince:
		only = "a province or an entity changes owner"
	case e.On == defs.OnSpawned && e.Scope != defs.ScopeCountry:
		only = "a country or an entity is spawned"
	case e.On == defs.OnArrived:
		only = "an entity arrives"
	}
	if only != "" {
		l.Errorf(lastPatched(v.Get("on"), v.Get("scope")).Span, "only %s, but this event's scope is %s", only, e.Scope)
	}
	// A template may leave its pulse to those that extend it, and a faulty one has its own error.
	if on := v.Get("on"); e.On != defs.OnFire || on == nil && !l.Rule.unused && !v.Incomplete {
		if e.Spread && e.On != defs.OnMonth && e.On != defs.OnYear {
			l.Errorf(lastPatched(v.Get("spread"), on).Span, `spread is for an event with on = "month" or "year"`)
		}
		if len(e.Params) > 0 && e.On != defs.OnFire {
			l.Errorf(lastPatched(v.Get("params"), on).Span, "params are for an event that only fire starts, but this one has on = %q", on.Text)
		}
	}
	if len(e.Options) > 0 && e.Scope == defs.ScopeWorld {
		l.Errorf(lastPatched(v.Get("option"), v.Get("scope")).KeySpan, "a world event has no country to choose an option; give it the scope province or country")
	}
})

// overrules reports whether a mod has given another's event a pulse, by a patch or by extending
// it, and so need not know that it was spread.
func overrules(event, on, spread *tree.Value) bool {
	if on == nil || spread == nil || on.File.Mod == spread.File.Mod {
		return false
	}
	return on.Turn > spread.Turn || on.Turn == spread.Turn && on.File.Mod == event.File.Mod
}

var optionFields = NewRecord("an option",
	Key("id", Identifier, func(o *defs.Option) *string { return &o.ID }).Must(),
	Key("name", Text, func(o *defs.Option) *string { return &o.Name }),
	Key("when", condition, func(o *defs.Option) **defs.Script { return &o.When }),
	Key("hint", Text, func(o *defs.Option) *string { return &o.Hint }),
	prose("description", optionKey),
	prose("outcome", optionKey),
	Key("ai_weight", nonNegativeAmount, func(o *defs.Option) **defs.Script { return &o.AIWeight }).otherwise("1"),
	Key("do", statements, func(o *defs.Option) **defs.Script { return &o.Do }),
).Checked(func(_ *Load, _ *tree.Value, o *defs.Option) {
	if o.Name == "" {
		o.Name = o.ID
	}
})

func optionKey(l *Load, o *defs.Option) string { return "option." + l.Rule.id + "." + o.ID }

// mayFollowConquest reports whether an event is on owner_changed, or may have
// been meant to be.
func mayFollowConquest(event *tree.Value) bool {
	written := event.Get("on")
	if written == nil {
		return event.Incomplete
	}
	on, ok := pulse.peek(written)
	return !ok || on == defs.OnOwnerChanged
}
