package savejson

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// reader fills wire types from valid JSON. json.Unmarshal would not do: it ignores
// the case of keys, lets a repeated one win, takes null for anything, and gives no
// place for an unknown key.
type reader struct {
	source
	tokens *json.Decoder
	// at is the offset of the last token.
	at int
	// path leads to the value being read, as in .provinces[3].owner.
	path []string
	keys map[reflect.Type]keys
}

// keys are those of a struct's fields, in order.
type keys struct {
	names []string
	// required has a bit for each.
	required uint
}

func (r *reader) next() (json.Token, error) {
	rest := r.text[r.tokens.InputOffset():]
	r.at = len(r.text) - len(strings.TrimLeft(rest, " \t\n,:"))
	return r.tokens.Token()
}

// fault puts the place of the last token on err, unless that is nil.
func (r *reader) fault(err error) error {
	if err == nil {
		return nil
	}
	if len(r.path) > 0 {
		err = fmt.Errorf("%s: %w", strings.Join(r.path, ""), err)
	}
	return r.errorAt(r.at, err)
}

// child reads the value at one more step of the path.
func (r *reader) child(step string, v reflect.Value) error {
	r.path = append(r.path, step)
	err := r.value(v)
	r.path = r.path[:len(r.path)-1]
	return err
}

func (r *reader) value(v reflect.Value) error {
	token, err := r.next()
	if err != nil {
		return r.fault(err)
	}
	text := func(s string) (string, error) { return s, nil }
	switch into := v.Addr().Interface().(type) {
	case *string:
		*into, err = fromString(token, text)
	case *reference:
		if into.at = r.at; token != nil {
			into.id, err = fromString(token, text)
		}
	case *seed:
		*into, err = fromString(token, parseSeed)
	case *date:
		*into, err = fromString(token, parseDate)
	case *color:
		*into, err = fromString(token, parseColor)
	case *number:
		*into, err = parseNumber(token)
	case *int32:
		*into, err = parseWhole[int32](token)
	case *uint32:
		*into, err = parseWhole[uint32](token)
	case *int64:
		*into, err = parseWhole[int64](token)
	case *bool:
		var ok bool
		if *into, ok = token.(bool); !ok {
			err = expected("true or false", token)
		}
	case interface {
		read(*reader, json.Token) error
	}:
		return into.read(r, token)
	default:
		if v.Kind() == reflect.Slice {
			return r.list(token, v)
		}
		return r.record(token, v)
	}
	return r.fault(err)
}

func (r *reader) list(open json.Token, v reflect.Value) error {
	if open != json.Delim('[') {
		return r.fault(expected("a list", open))
	}
	for i := 0; r.tokens.More(); i++ {
		v.Grow(1)
		v.SetLen(i + 1)
		if err := r.child("["+strconv.Itoa(i)+"]", v.Index(i)); err != nil {
			return err
		}
	}
	_, err := r.next()
	return r.fault(err)
}

// object has member read the value of each key.
func (r *reader) object(open json.Token, member func(key string) error) error {
	if open != json.Delim('{') {
		return r.fault(expected("an object", open))
	}
	seen := map[string]bool{}
	for {
		token, err := r.next()
		key, more := token.(string)
		if !more {
			return r.fault(err)
		}
		if seen[key] {
			return r.fault(fmt.Errorf("the key %.80q is repeated", key))
		}
		seen[key] = true
		if err := member(key); err != nil {
			return err
		}
	}
}

func (t *table[V]) read(r *reader, open json.Token) error {
	return r.object(open, func(id string) error {
		*t = append(*t, entry[V]{id: id})
		return r.child("["+strconv.Quote(id)+"]", reflect.ValueOf(&(*t)[len(*t)-1].value).Elem())
	})
}

func (r *reader) record(open json.Token, v reflect.Value) error {
	start, known := r.at, r.keysOf(v.Type())
	missing := known.required
	err := r.object(open, func(key string) error {
		i := slices.Index(known.names, key)
		if i < 0 {
			return r.fault(fmt.Errorf("unknown key %.80q%s", key, suggest.Hint(key, slices.Values(known.names))))
		}
		missing &^= 1 << i
		return r.child("."+key, v.Field(i))
	})
	for i, name := range known.names {
		if err == nil && missing&(1<<i) != 0 {
			r.at = start
			return r.fault(fmt.Errorf("the key %q is missing", name))
		}
	}
	return err
}

func (r *reader) keysOf(t reflect.Type) keys {
	k, ok := r.keys[t]
	if ok {
		return k
	}
	for i := range t.NumField() {
		name, _, optional := strings.Cut(t.Field(i).Tag.Get("json"), ",")
		if k.names = append(k.names, name); !optional {
			k.required |= 1 << i
		}
	}
	r.keys[t] = k
	return k
}
