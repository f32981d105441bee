package report

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/private"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/sim"
)

// maxChoices bounds what a parameter lists, which range could make millions.
const maxChoices = 10_000

// Param is a parameter of an action.
type Param struct {
	Name string `json:"name"`
	Type string `json:"type"`
	// List is the script that gives all that may be chosen, or "" if any of its type may.
	List string `json:"list,omitempty"`
	// Choices has what is in List, once the earlier arguments are given. More says that it is cut short.
	Choices []Value `json:"choices,omitzero"`
	More    bool    `json:"more,omitempty"`
	// Names has what to call each of the Choices.
	Names []string `json:"names,omitzero"`
}

// FindAction describes an action of c on a holder, with any of its arguments.
func FindAction(w *sim.World, c sim.CountryID, h sim.Holder, name string, args sim.Args) (Option, error) {
	e, err := dialect.NamesOf(w.Set()).Resolve("", name, defs.KindAction)
	if err != nil {
		return Option{}, err
	}
	option := actionOption(w, c, h, defs.ActionID(e.Number), args)
	_, err = private.Of(w).Given(option.Command)
	return option, err
}

func actionOption(w *sim.World, c sim.CountryID, h sim.Holder, id defs.ActionID, args sim.Args) Option {
	set, order := w.Set(), orderOn(w, c, h)
	action := set.Actions.Get(id)
	order.Type, order.Action, order.Args = "act", action.ID, args
	option := optionOf(w, order, set.Text("action."+action.ID, action.Name))
	with, err := private.Of(w).Given(order)
	complete, names := err == nil, namer{world: w}
	for i, p := range action.Params {
		param := Param{Name: p.Name, Type: TypeName(set, p.Type), List: p.List.String()}
		if complete && p.List != nil {
			param.Choices, param.Names = []Value{}, []string{}
			for d := range w.Candidates(order, i) {
				if param.More = len(param.Choices) == maxChoices; param.More {
					break
				}
				param.Choices, param.Names = append(param.Choices, ValueOf(w, d)), append(param.Names, names.of(d))
			}
		}
		option.Params, complete = append(option.Params, param), complete && with[i] != sim.Datum{}
	}
	if complete {
		option.Description = w.Description("action."+action.ID, h, with)
	}
	return option
}
