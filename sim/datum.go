package sim

import (
	"fmt"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/engine/verbs"
)

// Datum is a value of any [defs.Type]: what a variable, a key, a field or an argument
// holds. It is comparable. The zero Datum is no value at all, which is not even none.
type Datum struct {
	typ defs.Type
	raw int64
	set bool
}

// NumberDatum returns a number.
func NumberDatum(n fixed.Num) Datum { return Datum{raw: int64(n), set: true} }

// BoolDatum returns true or false.
func BoolDatum(b bool) Datum {
	if b {
		return Datum{defs.Type{Form: defs.TypeBoolean}, 1, true}
	}
	return Datum{defs.Type{Form: defs.TypeBoolean}, 0, true}
}

// ProvinceDatum returns a province, or none for 0.
func ProvinceDatum(p ProvinceID) Datum { return Datum{holderType(defs.ScopeProvince), int64(p), true} }

// CountryDatum returns a country, or none for 0.
func CountryDatum(c CountryID) Datum { return Datum{holderType(defs.ScopeCountry), int64(c), true} }

// DefinitionDatum returns the definition of a kind that has a number, or none for 0.
func DefinitionDatum[ID ~uint16](kind defs.Kind, id ID) Datum {
	return Datum{defs.Type{Form: defs.TypeDefinition, Kind: kind}, int64(id), true}
}

func holderType(scope defs.Scope) defs.Type { return defs.Type{Form: defs.TypeHolder, Scope: scope} }

// Type returns what sort of value it is.
func (d Datum) Type() defs.Type { return d.typ }

// as returns the value if it has a form, and otherwise 0.
func (d Datum) as(form defs.TypeForm) int64 {
	if d.typ.Form != form {
		return 0
	}
	return d.raw
}

// Number returns the number, or 0 for another type.
func (d Datum) Number() fixed.Num { return fixed.Num(d.as(defs.TypeNumber)) }

// Bool returns whether it is true.
func (d Datum) Bool() bool { return d.as(defs.TypeBoolean) != 0 }

// Holder returns the holder, or the zero Holder for none or another type.
func (d Datum) Holder() Holder { return holderOf(d.typ.Scope, state.Ref(d.as(defs.TypeHolder))) }

// Definition returns the definition's number in its kind, or 0 for none or another type.
func (d Datum) Definition() defs.DefID { return defs.DefID(d.as(defs.TypeDefinition)) }

// Show returns a datum with a string ID in place of a number.
func (w *World) Show(d Datum) Value {
	switch {
	case d.set && d.typ.Form == defs.TypeNumber:
		return Value{Kind: NumberValue, Number: d.Number()}
	case d.typ.Form == defs.TypeBoolean:
		return Value{Kind: BoolValue, Bool: d.Bool()}
	case d.raw == 0 || !w.engine.Valid(d.typ, d.raw):
		return Value{Kind: NoneValue}
	}
	return Value{Kind: IDValue, ID: w.engine.Show(d.typ, d.raw)}
}

// fits returns an error unless d is of a type, and is none or names something.
func (w *World) fits(d Datum, typ defs.Type, what, of string) error {
	if !d.set || d.typ != typ || !w.engine.Valid(typ, d.raw) {
		return fmt.Errorf("sim: %s of %s must be a %s that exists", what, of, w.engine.TypeName(typ))
	}
	return nil
}

// Arguments are those of an action or an event, in the order of its parameters.
type Arguments [defs.MaxParams]Datum

func argumentsOf(params []rules.Param, args *state.Args) (list Arguments) {
	for i := range params {
		list[i] = Datum{params[i].Type, args[i], true}
	}
	return list
}

// Args is the arguments of an [Order] by name, which JSON has as an object. It is the
// text of that object, so that an Order stays comparable; [ArgsOf] makes one, and its
// method Values reads it back. A typed command takes [Arguments] instead.
type Args = verbs.Args

// ArgsOf returns the arguments with those names and values. A value is an ID, a number,
// "true" or "false", or "" for none.
func ArgsOf(values map[string]string) Args { return verbs.ArgsOf(values) }
