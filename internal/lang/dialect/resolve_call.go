package dialect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

func (r *resolver) Call(use script.Use, args *script.Args) (*script.Node, error) {
	op, err := r.callable(use)
	if err != nil {
		return nil, err
	}
	fn, first := &builtins[op], 0
	if fn.kinds != nil || fn.text != 0 {
		first = 1
	}
	least, most := first+len(fn.values)-fn.optional, first+len(fn.values)
	if named := args.Len() - args.Unnamed(); !args.Count(least+named, most+named, fn.usage) {
		return nil, script.ErrReported
	}
	n := host(op, fn.result, 0, use.Holder)
	if fn.text != 0 {
		err = r.textArgument(n, args)
	} else if fn.kinds != nil {
		err = r.definitionArgument(n, use, args)
	}
	for i := first; i < args.Unnamed(); i++ {
		n.Args = append(n.Args, args.Value(i, fn.values[i-first]))
	}
	if op == Fire && err == nil {
		err = r.eventArguments(n, args)
	}
	if err == nil && isOnNone(n) {
		return script.Nothing(n), nil
	}
	return n, err
}

// isOnNone reports whether the definition that a call works on is known to be none.
func isOnNone(n *script.Node) bool {
	return builtins[n.Code].kinds != nil && n.Args[1].Op == script.OpConst && n.Args[1].Value == 0
}

// callable returns the built-in function that use means, if it works here.
func (r *resolver) callable(use script.Use) (Op, error) {
	ops := named(use.Name, true)
	op := fitting(ops, r.Names.classOf(use.Holder.Type), use.Bare)
	switch on, flags := classOfAll(ops), builtins[op].flags; {
	case ops == nil:
		return 0, r.unknownFunction(use)
	case op == 0 && on == 0:
		return 0, fmt.Errorf("write %s with nothing before it", builtins[ops[0]].usage)
	case op == 0:
		fact := fmt.Sprintf("%q works on %s", use.Name, on)
		use.Name += "(...)"
		return 0, wrongClass(use, on, fact)
	case op == TravelDays && r.Move:
		return 0, errTravelInMove
	case flags&Writes != 0 && !use.Acting:
		return 0, fmt.Errorf("%q is an effect, so it works only in statements, such as an event's do", use.Name)
	case flags&Rolls != 0 && !use.Acting:
		return 0, fmt.Errorf("%q is luck, so it works only in statements, such as an event's do; an event also has a chance field", use.Name)
	}
	return op, nil
}

func (r *resolver) unknownFunction(use script.Use) error {
	if _, err := r.Names.Resolve(r.Mod, use.Name, defs.KindEntity); err == nil {
		return fmt.Errorf(`%q is an entity; write %[1]s("id") with nothing before it to find one, or spawn(%[1]s) to make one`, use.Name)
	}
	_, err := r.Names.Resolve(r.Mod, use.Name, defs.KindFunction)
	unknown, ok := errors.AsType[*missing](err)
	if !ok {
		return fmt.Errorf("%q is a function of a holder, but what stands before the dot is %s", use.Name, use.Holder.Type.Name)
	}
	others := slices.AppendSeq(slices.Clone(use.Others), r.Names.visible(r.Mod, use.Name, []defs.Kind{defs.KindEntity}))
	return fmt.Errorf("no function named %q%s", use.Name, unknown.advice(appendNames(others, true, onHolder)))
}

func (r *resolver) textArgument(n *script.Node, args *script.Args) error {
	form := builtins[n.Code].text
	switch form {
	case textEntity:
		return r.spawnArgument(n, args)
	case textTemplate:
		parts, ok := args.Template(0)
		if n.Args = append(n.Args, parts...); !ok {
			return script.ErrReported
		}
		return nil
	}
	text, ok := args.Text(0)
	if !ok {
		return script.ErrReported
	}
	if n.Text = text; form == textID {
		n.Text = ident.Fold(text)
	} else if strings.TrimSpace(text) == "" {
		return args.Fail(0, errors.New("expected a name, but this text is empty"))
	}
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

func (r *resolver) definitionArgument(n *script.Node, use script.Use, args *script.Args) error {
	kinds, want := builtins[n.Code].kinds, anyHolding
	if n.Code == Fire {
		want = definitionType(defs.KindEvent)
	}
	subject := args.Named(0, want, func(name script.Use) (*script.Node, error) { return r.subject(name, kinds) })
	if subject == nil {
		return script.ErrReported
	}
	kind := KindOf(subject.Type)
	if !r.Names.matches(kind, kinds) {
		return args.Fail(0, fmt.Errorf("expected %s, but this is %s", article(r.Names.kindList(kinds)), subject.Type.Name))
	}
	holder := r.keeper(kind)
	if subject.Type.Wider != nil {
		holder = r.Names.holder(defs.Scope(subject.Type.Scope))
	}
	if holder != nil && holder != use.Holder.Type {
		use.Name += "(...)"
		fact := "this is " + subject.Type.Name
		if declared(kind) {
			fact += ", which " + holder.Name + " holds"
		}
		return args.Fail(0, wrongHolder(use, holder, fact))
	}
	n.Args = append(n.Args, subject)
	return nil
}

// subject returns the definition of those kinds that a bare name means, or else what
// it usually means if that gives a definition, as a var may.
func (r *resolver) subject(use script.Use, kinds []defs.Kind) (*script.Node, error) {
	e, err := r.Names.Resolve(r.Mod, use.Name, kinds...)
	if err == nil {
		return r.constant(e)
	}
	if isMissing(err) {
		n, fault := r.usual(use)
		if errors.Is(fault, script.ErrReported) || use.Name == "definition" || fault == nil && n.Op != script.OpConst && KindOf(n.Type) != "" {
			return n, fault
		}
	}
	return nil, err
}

// eventArguments adds those of fire that have names.
func (r *resolver) eventArguments(n *script.Node, args *script.Args) error {
	var params []script.Param
	whose := "an event that is computed"
	if event := n.Args[1]; event.Op == script.OpConst {
		if event.Value == 0 {
			return nil // a template's definition, whose parameters are not known yet
		}
		whose = "the event"
		if name, ok := args.Word(0); ok {
			whose = fmt.Sprintf("the event %q", name)
		}
		for _, p := range r.Names.params[uint16(event.Value)] {
			params = append(params, script.Param{Name: p.Name, Type: r.Names.Type(p.Type)})
		}
	}
	values, ok := args.ByName(params, whose)
	if !ok {
		return script.ErrReported
	}
	if len(values) > 0 && len(n.Args) == 2 {
		n.Args = append(n.Args, &script.Node{Op: script.OpConst, Type: number})
	}
	n.Args = append(n.Args, values...)
	return nil
}
