package dialect

import (
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

func (r *resolver) Call(use script.Use, args *script.Args) (*script.Node, error) {
	ops := named(use.Name, true)
	if ops == nil {
		known := appendNames(slices.Clone(use.Others), true)
		return nil, fmt.Errorf("no function named %q%s", use.Name, suggest.Hint(use.Name, slices.Values(known)))
	}
	fn := &builtins[ops[0]]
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
	n := host(ops[0], fn.result, use.Holder)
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

func (r *resolver) allowed(fn *builtin, use script.Use) error {
	switch {
	case fn.on == nil && !use.Bare:
		return fmt.Errorf("write %s with nothing before it", fn.usage)
	case fn.on != nil && !slices.Contains(fn.on, use.Holder.Type):
		fact := fmt.Sprintf("%q works on %s", use.Name, typeList(fn.on))
		use.Name += "(...)"
		return wrongHolder(use, ProvinceType, fact)
	case fn.flags&Writes != 0 && !r.statements:
		return fmt.Errorf("%q is an effect, so it works only in statements, such as an event's do", use.Name)
	case fn.flags&Rolls != 0 && !r.statements:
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

func (r *resolver) definitionArgument(n *script.Node, fn *builtin, use script.Use, args *script.Args) error {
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
	kind, holder := KindOf(subject.Type), holderType(defs.Scope(subject.Type.Scope))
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

func typeList(types []*script.Type) string {
	words := make([]string, len(types))
	for i, typ := range types {
		words[i] = typ.Name
	}
	return orList(words)
}
