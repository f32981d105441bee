package sim

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/systems"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// Order is a command as files and networks carry it: by name, so that it means the
// same whatever mods are loaded. A bare name works if only one mod defines it.
type Order struct {
	// Type is "build", "cancel", "demolish", "choose" or "act".
	Type     string `json:"type"`
	Country  string `json:"country"`
	Province string `json:"province,omitempty"`
	Building string `json:"building,omitempty"`
	Event    string `json:"event,omitempty"`
	Option   string `json:"option,omitempty"`
	Action   string `json:"action,omitempty"`
}

// Validate checks what needs no world: the type, and that the order has the fields
// of that type and no others.
func (o Order) Validate() error {
	_, err := (*verbs.Order)(&o).Validate()
	return err
}

func (o Order) resolve(w *World) (systems.Command, error) {
	err := o.Validate()
	var c CountryID
	var p ProvinceID
	if err == nil {
		c, err = w.FindCountry(o.Country)
	}
	if err == nil && o.Province != "" {
		p, err = w.FindProvince(o.Province)
	}
	number := func(kind defs.Kind, name string) uint16 {
		if err != nil {
			return 0
		}
		entry, missing := dialect.NamesOf(w.Set()).Resolve("", name, kind)
		err = missing
		return entry.Number
	}
	var command Command = Cancel{c, p}
	switch ident.Fold(o.Type) {
	case "build":
		command = Build{c, p, defs.BuildingID(number(defs.KindBuilding, o.Building))}
	case "demolish":
		command = Demolish{c, p, defs.BuildingID(number(defs.KindBuilding, o.Building))}
	case "choose":
		command = Choose{c, p, defs.EventID(number(defs.KindEvent, o.Event)), o.Option}
	case "act":
		command = Act{c, p, defs.ActionID(number(defs.KindAction, o.Action))}
	}
	if err != nil {
		return systems.Command{}, err
	}
	return command.resolve(w)
}
