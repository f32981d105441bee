package mods

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

var pulse = choice(defs.OnStart, "start", "day", "month", "year", "owner_changed")

var eventKind = newKind(defs.KindEvent, func(e *defs.Event) *defs.Header { return &e.Header }, newRecord("an event",
	key("scope", scopesOf[defs.KindEvent], func(e *defs.Event) *defs.Scope { return &e.Scope }),
	key("on", pulse, func(e *defs.Event) *defs.Pulse { return &e.On }),
	key("when", condition, func(e *defs.Event) **defs.Script { return &e.When }),
	key("chance", amount(0, fixed.One), func(e *defs.Event) **defs.Script { return &e.Chance }).otherwise("1"),
	key("do", statements, func(e *defs.Event) **defs.Script { return &e.Do }),
	key("timeout", days, func(e *defs.Event) *int { return &e.Timeout }).otherwise("30"),
	key("option", listOf(optionFields.codec()).then(distinctIDs), func(e *defs.Event) *[]defs.Option { return &e.Options }),
).from(defs.Event{Timeout: 30}).checked(func(l *loader, v *tree.Value, e *defs.Event) {
	if e.On == defs.OnOwnerChanged && e.Scope != defs.ScopeProvince {
		l.errorf(lastPatched(v.Get("on"), v.Get("scope")).Span, "only a province changes owner, but this event's scope is %s", e.Scope)
	}
	if len(e.Options) > 0 && e.Scope == defs.ScopeWorld {
		l.errorf(lastPatched(v.Get("option"), v.Get("scope")).KeySpan, "a world event has no country to choose an option; give it the scope province or country")
	}
}))

var optionFields = newRecord("an option",
	key("id", identifier, func(o *defs.Option) *string { return &o.ID }).must(),
	key("name", text, func(o *defs.Option) *string { return &o.Name }),
	key("when", condition, func(o *defs.Option) **defs.Script { return &o.When }),
	key("ai_weight", nonNegativeAmount, func(o *defs.Option) **defs.Script { return &o.AIWeight }).otherwise("1"),
	key("do", statements, func(o *defs.Option) **defs.Script { return &o.Do }),
).checked(func(_ *loader, _ *tree.Value, o *defs.Option) {
	if o.Name == "" {
		o.Name = o.ID
	}
})

// mayFollowConquest reports whether an event is on owner_changed, or may have
// been meant to be.
func mayFollowConquest(event *tree.Value) bool {
	written := event.Get("on")
	if written == nil {
		return event.Incomplete
	}
	on, ok := pulse.read(&loader{}, written)
	return !ok || on == defs.OnOwnerChanged
}
