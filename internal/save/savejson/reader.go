package savejson

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// reader fills a snapshot from valid JSON. json.Unmarshal would not do: it ignores
// the case of keys, lets a repeated one win, takes null for anything, and gives no
// place for an unknown key.
type reader struct {
	source
	tokens *json.Decoder
	// token is the last one, and at its offset.
	token json.Token
	at    int
	// path leads to the value being read, as in .provinces[3].owner.
	path []string

	world *snapshot.World
	// links are resolved once every holder is known.
	links []link
}

func (r *reader) next() (err error) {
	rest := r.text[r.tokens.InputOffset():]
	r.at = len(r.text) - len(strings.TrimLeft(rest, " \t\n,:"))
	r.token, err = r.tokens.Token()
	return r.fault(err)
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

// child has read take the value at one more step of the path, from its first token.
func (r *reader) child(step string, read func() error) error {
	r.path = append(r.path, step)
	err := r.next()
	if err == nil {
		err = read()
	}
	r.path = r.path[:len(r.path)-1]
	return err
}

// scalar stores what parse makes of the last token.
func scalar[T any](r *reader, into *T, parse func(json.Token) (T, error)) (err error) {
	*into, err = parse(r.token)
	return r.fault(err)
}

func (r *reader) list(element func() error) error {
	if r.token != json.Delim('[') {
		return r.fault(expected("a list", r.token))
	}
	for i := 0; r.tokens.More(); i++ {
		if err := r.child("["+strconv.Itoa(i)+"]", element); err != nil {
			return err
		}
	}
	return r.next()
}

// object has member read the value of each key.
func (r *reader) object(member func(key string) error) error {
	if r.token != json.Delim('{') {
		return r.fault(expected("an object", r.token))
	}
	seen := map[string]bool{}
	for {
		err := r.next()
		key, more := r.token.(string)
		if !more {
			return err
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

// byID reads an object whose keys are string IDs.
func (r *reader) byID(read func(id string) error) error {
	return r.object(func(id string) error {
		return r.child("["+strconv.Quote(id)+"]", func() error { return read(id) })
	})
}

// key is one that a record may have.
type key struct {
	name     string
	required bool
	read     func() error
}

func (r *reader) record(keys ...key) error {
	start := r.at
	err := r.object(func(name string) error {
		i := slices.IndexFunc(keys, func(k key) bool { return k.name == name })
		if i < 0 {
			var names []string
			for _, k := range keys {
				names = append(names, k.name)
			}
			return r.fault(fmt.Errorf("unknown key %.80q%s", name, suggest.Hint(name, slices.Values(names))))
		}
		keys[i].required = false
		return r.child("."+name, keys[i].read)
	})
	if i := slices.IndexFunc(keys, func(k key) bool { return k.required }); err == nil && i >= 0 {
		r.at = start
		return r.fault(fmt.Errorf("the key %q is missing", keys[i].name))
	}
	return err
}
