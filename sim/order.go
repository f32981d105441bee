package sim

import (
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/engine/wording"
)

// Order is a command as files and networks carry it: by name, so that it means the
// same whatever mods are loaded. A bare name works if only one mod defines it.
type Order struct {
	// Type is "build", "cancel", "demolish", "choose", "act", "move" or "control".
	Type     string `json:"type"`
	Country  string `json:"country"`
	Province string `json:"province,omitempty"`
	// Building may name a definition of any kind that is held.
	Building string `json:"building,omitempty"`
	Event    string `json:"event,omitempty"`
	Option   string `json:"option,omitempty"`
	Action   string `json:"action,omitempty"`
	Args     Args   `json:"args,omitempty"`
	// Entity is written as "army/1".
	Entity string `json:"entity,omitempty"`
	// AI is for "control", which needs it.
	AI Flag `json:"ai,omitempty"`
}

// Validate checks what needs no world: the type, and that the order has the fields
// of that type and no others.
func (o Order) Validate() error {
	_, err := (*verbs.Order)(&o).Validate()
	return err
}

// OrderOf returns a command by its full names, for a peer or a recording, whether or not it
// would be refused. Call it before [World.Apply], which may destroy what the command names.
// A [Cancel] of one Kind, or of a country's own work, names the work that is under way now.
// The error is a *[Refusal], for what is unknown.
func (w *World) OrderOf(c Command) (Order, error) {
	command, err := w.resolve(c)
	if err != nil {
		return Order{}, err
	}
	request, _ := c.request(w) // it has just been resolved
	order, err := verbs.Spell(&w.engine.World, command, request.AnyKind)
	if err != nil {
		return Order{}, &Refusal{Code: Unknown, Message: err.Error(), Text: wording.Unknown}
	}
	return Order(order), nil
}

func (o Order) request(w *World) (verbs.Request, error) {
	return (*verbs.Order)(&o).Request(&w.engine.World)
}
