package server

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
)

// records is a page's list, which is brief or, on request, full.
type records[Brief, Full any] struct {
	brief []Brief
	full  []Full
}

func (r records[Brief, Full]) MarshalJSON() ([]byte, error) {
	if r.full != nil {
		return marshalPlain(r.full)
	}
	return marshalPlain(append([]Brief{}, r.brief...))
}

// marshalPlain leaves "<" and its like unescaped, as the rest of a reply has them.
func marshalPlain[T any](value T) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.Bytes(), err
}

func (records[Brief, Full]) Schema(r huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeArray, Items: &huma.Schema{AnyOf: []*huma.Schema{
		r.Schema(reflect.TypeFor[Brief](), true, ""), r.Schema(reflect.TypeFor[Full](), true, ""),
	}}}
}
