package released

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// surface lists what a user's program can rely on, as lines of "key: fact". A type
// goes by its first public name, wherever it is declared. One that has none goes by
// the first key that reaches it, in angle brackets.
type surface struct {
	module
	wanted func(key string) bool
	names  map[*types.TypeName]string
	// reached has the types in the order in which they were named.
	reached []*types.Named
	lines   []string
}

// surfaceOf lists the wanted keys. The others name no type, so that adding to the API
// changes no line.
func surfaceOf(m module, wanted func(key string) bool) []string {
	s := &surface{module: m, wanted: wanted, names: map[*types.TypeName]string{}}
	objects := map[string]types.Object{}
	for _, p := range m.public {
		path, _ := m.local(p)
		for _, name := range p.Scope().Names() {
			if key := path + "." + name; token.IsExported(name) && wanted(key) {
				objects[key] = p.Scope().Lookup(name)
			}
		}
	}
	keys := slices.Sorted(maps.Keys(objects))
	for _, key := range keys {
		_, isType := objects[key].(*types.TypeName)
		if t, ok := types.Unalias(objects[key].Type()).(*types.Named); isType && ok && t.TypeArgs().Len() == 0 {
			s.name(t, key)
		}
	}
	for _, key := range keys {
		s.object(key, objects[key])
	}
	for i := 0; i < len(s.reached); i++ { //nolint:intrange // describing a type may reach more
		s.describe(s.reached[i])
	}
	s.implementations()
	slices.Sort(s.lines)
	return s.lines
}

// name returns what t is called, which is key if it is ours and has no name yet.
func (s *surface) name(t *types.Named, key string) string {
	if _, ours := s.local(t.Obj().Pkg()); !ours {
		return types.TypeString(t.Obj().Type(), nil)
	}
	if s.names[t.Obj()] == "" {
		s.names[t.Obj()] = key
		s.reached = append(s.reached, t.Origin())
	}
	return s.names[t.Obj()]
}

func (s *surface) add(key, fact string) { s.lines = append(s.lines, key+": "+fact) }

func (s *surface) object(key string, o types.Object) {
	switch text := s.write(key, o.Type()); o := o.(type) {
	case *types.Const:
		s.add(key, "const "+text+" = "+o.Val().ExactString())
	case *types.Var:
		s.add(key, "var "+text)
	case *types.Func:
		s.add(key, text)
	case *types.TypeName:
		if text != key {
			s.add(key, "same as "+text)
		}
	}
}

func (s *surface) describe(t *types.Named) {
	key, shape := s.names[t.Obj()], ""
	switch under := t.Underlying().(type) {
	case *types.Struct:
		shape = "struct"
		s.fields(key, t)
	case *types.Interface:
		// Only an interface that users cannot implement may gain methods.
		if shape = "sealed interface"; !sealed(under) {
			shape = s.write(key, under)
		}
	default:
		shape = s.write(key, under)
	}
	s.add(key, "type"+s.parameters(key, t.TypeParams())+" "+shape)
	if types.Comparable(t) {
		s.add(key, "comparable")
	}
	s.methods(key, t, "method")
	s.methods(key, types.NewPointer(t), "pointer method")
}

func sealed(t *types.Interface) bool {
	return slices.ContainsFunc(slices.Collect(t.Methods()), func(m *types.Func) bool { return !m.Exported() })
}

func (s *surface) methods(owner string, receiver types.Type, label string) {
	for m := range types.NewMethodSet(receiver).Methods() {
		if key := owner + "." + m.Obj().Name(); m.Obj().Exported() && s.wanted(key) {
			s.add(key, label+" "+s.write(key, m.Type()))
		}
	}
}

// fields lists those that a selector reaches, and says which a literal may name.
func (s *surface) fields(owner string, t *types.Named) {
	tags := map[*types.Var]string{}
	collectFields(t, tags)
	names := map[string]bool{}
	for field := range tags {
		names[field.Name()] = true
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		found, path, _ := types.LookupFieldOrMethod(t, true, nil, name)
		field, ok := found.(*types.Var)
		if key := owner + "." + name; ok && field.Exported() && s.wanted(key) {
			s.add(key, strings.TrimSpace("field "+s.write(key, field.Type())+" "+tags[field]))
			if len(path) == 1 {
				s.add(key, "key of a literal")
			}
		}
	}
}

func collectFields(t types.Type, tags map[*types.Var]string) {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		collectFields(t.Elem(), tags)
	case *types.Struct:
		for i := range t.NumFields() {
			field := t.Field(i)
			_, seen := tags[field]
			if tags[field] = t.Tag(i); field.Embedded() && !seen {
				collectFields(field.Type(), tags)
			}
		}
	}
}

// implementations covers sealed interfaces, whose methods are not listed.
func (s *surface) implementations() {
	for _, contract := range s.reached {
		methods, ok := contract.Underlying().(*types.Interface)
		if !ok || !sealed(methods) {
			continue
		}
		for _, t := range s.reached {
			if t == contract || t.TypeParams().Len() > 0 {
				continue
			}
			if types.Implements(t, methods) {
				s.add(s.names[t.Obj()], "implements "+s.names[contract.Obj()])
			}
			if types.Implements(types.NewPointer(t), methods) {
				s.add(s.names[t.Obj()], "pointer implements "+s.names[contract.Obj()])
			}
		}
	}
}

// write spells a type that key reaches, without the names of parameters.
func (s *surface) write(key string, t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		if t.Info()&types.IsUntyped == 0 {
			return types.Typ[t.Kind()].Name() // byte is uint8
		}
		return t.Name()
	case *types.Named:
		if _, ours := s.local(t.Obj().Pkg()); !ours && t.TypeArgs().Len() > 0 {
			return t.Obj().Pkg().Path() + "." + t.Obj().Name() + s.arguments(key, t)
		}
		return s.name(t, s.unusedName(key)) + s.arguments(key, t)
	case *types.TypeParam:
		return fmt.Sprintf("$%d", t.Index())
	case *types.Pointer:
		return "*" + s.write(key, t.Elem())
	case *types.Slice:
		return "[]" + s.write(key, t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.write(key, t.Elem()))
	case *types.Map:
		return "map[" + s.write(key, t.Key()) + "]" + s.write(key, t.Elem())
	case *types.Chan:
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + s.write(key, t.Elem())
	case *types.Tuple:
		return join(t.Len(), ", ", func(i int) string { return s.write(key, t.At(i).Type()) })
	case *types.Signature:
		params := s.write(key, t.Params())
		if t.Variadic() {
			params += "..."
		}
		return strings.TrimSuffix(fmt.Sprintf("func%s(%s) (%s)", s.parameters(key, t.TypeParams()), params, s.write(key, t.Results())), " ()")
	case *types.Struct:
		return "struct{" + join(t.NumFields(), "; ", func(i int) string {
			return strings.TrimSpace(t.Field(i).Name() + " " + s.write(key, t.Field(i).Type()) + " " + t.Tag(i))
		}) + "}"
	case *types.Union:
		return join(t.Len(), " | ", func(i int) string {
			if t.Term(i).Tilde() {
				return "~" + s.write(key, t.Term(i).Type())
			}
			return s.write(key, t.Term(i).Type())
		})
	case *types.Interface:
		text := join(t.NumMethods(), "; ", func(i int) string { return t.Method(i).Name() + " " + s.write(key, t.Method(i).Type()) })
		if !t.IsMethodSet() {
			text += join(t.NumEmbeddeds(), "; ", func(i int) string { return s.write(key, t.EmbeddedType(i)) })
		}
		return "interface{" + text + "}"
	}
	return t.String()
}

// unusedName tells apart the nameless types that one key reaches.
func (s *surface) unusedName(key string) string {
	name := "<" + strings.NewReplacer("<", "", ">", "").Replace(key) + ">"
	for slices.ContainsFunc(s.reached, func(t *types.Named) bool { return s.names[t.Obj()] == name }) {
		name += "'"
	}
	return name
}

func (s *surface) arguments(key string, t *types.Named) string {
	return bracketed(t.TypeArgs().Len(), func(i int) string { return s.write(key, t.TypeArgs().At(i)) })
}

func (s *surface) parameters(key string, list *types.TypeParamList) string {
	return bracketed(list.Len(), func(i int) string { return s.write(key, list.At(i).Constraint()) })
}

func bracketed(n int, item func(int) string) string {
	if n == 0 {
		return ""
	}
	return "[" + join(n, ", ", item) + "]"
}

func join(n int, separator string, item func(int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}
