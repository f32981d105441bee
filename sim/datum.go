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
	typ datumType
	raw int64
}

// datumType is a [defs.Type] with a flag in its padding. That keeps a Datum to four words,
// the most that the compiler holds in registers.
type datumType struct {
	form  defs.TypeForm
	scope defs.Scope
	set   bool
	kind  defs.Kind
}

func datumOf(typ defs.Type, raw int64) Datum {
	return Datum{datumType{typ.Form, typ.Scope, true, typ.Kind}, raw}
}

// NumberDatum returns a number.
func NumberDatum(n fixed.Num) Datum { return datumOf(defs.Type{}, int64(n)) }

// BoolDatum returns true or false.
func BoolDatum(b bool) Datum {
	if b {
		return datumOf(defs.Type{Form: defs.TypeBoolean}, 1)
	}
	return datumOf(defs.Type{Form: defs.TypeBoolean}, 0)
}

// ProvinceDatum returns a province, or none for 0.
func ProvinceDatum(p ProvinceID) Datum { return datumOf(holderType(defs.ScopeProvince), int64(p)) }

// CountryDatum returns a country, or none for 0.
func CountryDatum(c CountryID) Datum { return datumOf(holderType(defs.ScopeCountry), int64(c)) }

// DefinitionDatum returns the definition of a kind that has a number, or none for 0.
func DefinitionDatum[ID ~uint16](kind defs.Kind, id ID) Datum {
	return datumOf(defs.Type{Form: defs.TypeDefinition, Kind: kind}, int64(id))
}

func holderType(scope defs.Scope) defs.Type { return defs.Type{Form: defs.TypeHolder, Scope: scope} }

// Type returns what sort of value it is.
func (d Datum) Type() defs.Type {
	return defs.Type{Form: d.typ.form, Scope: d.typ.scope, Kind: d.typ.kind}
}

// as returns the value if it has a form, and otherwise 0.
func (d Datum) as(form defs.TypeForm) int64 {
	if d.typ.form != form {
		return 0
	}
	return d.raw
}

// Number returns the number, or 0 for another type.
func (d Datum) Number() fixed.Num { return fixed.Num(d.as(defs.TypeNumber)) }

// Bool returns whether it is true.
func (d Datum) Bool() bool { return d.as(defs.TypeBoolean) != 0 }

// Holder returns the holder, or the zero Holder for none or another type.
func (d Datum) Holder() Holder { return holderOf(d.typ.scope, state.Ref(d.as(defs.TypeHolder))) }

// Definition returns the definition's number in its kind, or 0 for none or another type.
func (d Datum) Definition() defs.DefID { return defs.DefID(d.as(defs.TypeDefinition)) }

// Show returns a datum with a string ID in place of a number.
func (w *World) Show(d Datum) Value {
	switch {
	case d.typ.set && d.typ.form == defs.TypeNumber:
		return Value{Kind: NumberValue, Number: d.Number()}
	case d.typ.form == defs.TypeBoolean:
		return Value{Kind: BoolValue, Bool: d.Bool()}
	case d.raw == 0 || !w.engine.Valid(d.Type(), d.raw):
		return Value{Kind: NoneValue}
	}
	return Value{Kind: IDValue, ID: w.engine.Show(d.Type(), d.raw)}
}

// fits returns an error unless d is of a type, and is none or names something.
func (w *World) fits(d Datum, typ defs.Type, what, of string) error {
	if !d.is(typ) || !w.engine.Valid(typ, d.raw) {
		return w.misfit(typ, what, of)
	}
	return nil
}

func (w *World) misfit(typ defs.Type, what, of string) error {
	return fmt.Errorf("sim: %s of %s must be a %s that exists", what, of, w.engine.TypeName(typ))
}

// is reports whether d is a value of a type.
func (d Datum) is(typ defs.Type) bool {
	return d.typ.set && d.typ.form == typ.Form && d.typ.scope == typ.Scope && (typ.Form != defs.TypeDefinition || d.typ.kind == typ.Kind)
}

// Arguments are those of an action or an event, in the order of its parameters.
type Arguments [defs.MaxParams]Datum

func argumentsOf(params []rules.Param, args *state.Args) (list Arguments) {
	for i := range params {
		list[i] = datumOf(params[i].Type, args[i])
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
