package dialect

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// function describes a call.
type function struct {
	op     Op
	usage  string
	result *script.Type
	// holders are the types it works on. With none it is written bare, in any scope.
	holders []*script.Type
	// kinds makes the first argument a definition, and text makes it text.
	kinds []defs.Kind
	text  bool
	// values are the remaining arguments, of which the last optional may be left out.
	values   []*script.Type
	optional int
}

var (
	onProvince = holderTypes[:1]
	onLand     = holderTypes[:2]
	holdings   = []defs.Kind{defs.KindBuilding, defs.KindModifier, defs.KindGood}
	numbers    = []*script.Type{script.Number, script.Number}
	effect     = script.Statements
)

var functions = map[string]function{
	"province":        {op: ProvinceByID, usage: `province("id")`, result: ProvinceType, text: true},
	"country":         {op: CountryByID, usage: `country("id")`, result: CountryType, text: true},
	"has":             {op: Has, usage: "has(x)", result: script.Bool, holders: onLand, kinds: holdings},
	"level":           {op: Level, usage: "level(x)", result: script.Number, holders: onLand, kinds: holdings},
	"has_tag":         {op: HasTag, usage: `has_tag("tag")`, result: script.Bool, holders: onLand, text: true},
	"chance":          {op: Chance, usage: "chance(probability)", result: script.Bool, values: numbers[:1]},
	"random":          {op: Random, usage: "random(lo, hi)", result: script.Number, values: numbers},
	"add_building":    {op: AddBuilding, usage: "add_building(building)", result: effect, holders: onProvince, kinds: holdings[:1]},
	"remove_building": {op: RemoveBuilding, usage: "remove_building(building)", result: effect, holders: onProvince, kinds: holdings[:1]},
	"remove_modifier": {op: RemoveModifier, usage: "remove_modifier(modifier)", result: effect, holders: onLand, kinds: holdings[1:2]},
	"set_owner":       {op: SetOwner, usage: "set_owner(country)", result: effect, holders: onProvince, values: holderTypes[1:2]},
	"add_modifier": {
		op: AddModifier, usage: "add_modifier(modifier) or add_modifier(modifier, days)", result: effect,
		holders: onLand, kinds: holdings[1:2], values: numbers[:1], optional: 1,
	},
	"fire": {
		op: Fire, usage: "fire(event) or fire(event, days)", result: effect,
		holders: holderTypes[:], kinds: []defs.Kind{defs.KindEvent}, values: numbers[:1], optional: 1,
	},
}

func (r *resolver) Call(use script.Use, args *script.Args) (*script.Node, error) {
	fn, ok := functions[use.Name]
	if !ok {
		known := slices.AppendSeq(slices.Clone(use.Others), maps.Keys(functions))
		return nil, fmt.Errorf("no function named %q%s", use.Name, suggest.Hint(use.Name, slices.Values(known)))
	}
	if err := r.allowed(fn, use); err != nil {
		return nil, err
	}
	first := 0
	if fn.kinds != nil || fn.text {
		first = 1
	}
	if most := first + len(fn.values); !args.Count(most-fn.optional, most, fn.usage) {
		return nil, script.ErrReported
	}
	n := host(fn.op, fn.result, use.Holder)
	var err error
	if fn.text {
		err = r.textArgument(n, args)
	} else if fn.kinds != nil {
		err = r.definitionArgument(n, fn, use, args)
	}
	for i := first; i < args.Len(); i++ {
		n.Args = append(n.Args, args.Value(i, fn.values[i-first]))
	}
	return n, err
}

func (r *resolver) allowed(fn function, use script.Use) error {
	switch {
	case fn.holders == nil && !use.Bare:
		return fmt.Errorf("write %s with nothing before it", fn.usage)
	case fn.holders != nil && !slices.Contains(fn.holders, use.Holder.Type):
		fact := fmt.Sprintf("%q works on %s", use.Name, []string{"a province", "a province or a country", "a province, a country or the world"}[len(fn.holders)-1])
		use.Name += "(...)"
		return wrongHolder(use, ProvinceType, fact)
	case fn.result == effect && !r.statements:
		return fmt.Errorf("%q is an effect, so it works only in statements, such as an event's do", use.Name)
	case (fn.op == Chance || fn.op == Random) && !r.statements:
		return fmt.Errorf("%q is luck, so it works only in statements, such as an event's do; an event also has a chance field", use.Name)
	}
	return nil
}

func (r *resolver) textArgument(n *script.Node, args *script.Args) error {
	text, ok := args.Text(0)
	if !ok {
		return script.ErrReported
	}
	n.Text = ident.Fold(text)
	var exists func(string) error
	switch n.Code {
	case ProvinceByID:
		exists = r.Province
	case CountryByID:
		exists = r.Country
	}
	if exists == nil {
		return nil
	}
	if err := exists(text); err != nil {
		return args.Fail(0, err)
	}
	return nil
}

func (r *resolver) definitionArgument(n *script.Node, fn function, use script.Use, args *script.Args) error {
	subject := args.Named(0, func(name string) (*script.Node, error) {
		entry, err := r.Names.Resolve(r.Mod, name, fn.kinds...)
		if err != nil {
			return nil, err
		}
		return constant(entry)
	})
	if subject == nil {
		return script.ErrReported
	}
	kind, holder := Describe(subject.Type)
	if !slices.Contains(fn.kinds, kind) {
		return args.Fail(0, fmt.Errorf("expected %s, but this is %s", article(kindList(fn.kinds)), subject.Type.Name))
	}
	if holder != use.Holder.Type {
		use.Name += "(...)"
		return args.Fail(0, wrongHolder(use, holder, "this is "+subject.Type.Name))
	}
	n.Args = append(n.Args, subject)
	return nil
}

// Describe returns the kind of a definition's type, and what holds such a thing.
func Describe(typ *script.Type) (defs.Kind, *script.Type) {
	if scope := slices.Index(ModifierTypes[:], typ); scope >= 0 {
		return defs.KindModifier, holderTypes[scope]
	}
	if scope := slices.Index(EventTypes[:], typ); scope >= 0 {
		return defs.KindEvent, holderTypes[scope]
	}
	switch typ {
	case BuildingType:
		return defs.KindBuilding, ProvinceType
	case GoodType:
		return defs.KindGood, ProvinceType
	}
	return "", nil
}
