// Package schema writes JSON Schemas from the shapes that the loader reads by.
package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/manifest"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/suite"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Files returns the schemas by their file names.
func Files() map[string][]byte {
	files := map[string][]byte{}
	for name, root := range schemaRoots() {
		root.Dialect = "http://json-schema.org/draft-07/schema#"
		var out bytes.Buffer
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(root); err != nil {
			panic(fmt.Errorf("mods: a schema cannot be written as JSON: %w", err))
		}
		files[name] = out.Bytes()
	}
	return files
}

// schema is the part of JSON Schema that shapes need.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Examples    []string           `json:"examples,omitempty"`
	Minimum     json.Number        `json:"minimum,omitempty"`
	Maximum     json.Number        `json:"maximum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	// Others is false, or the *schema of the keys that Properties lacks.
	Others decode.JSONValue `json:"additionalProperties,omitempty"`
}

func ofType(types ...string) *schema { return &schema{Type: types} }

func tableOf(values *schema) *schema { return &schema{Type: []string{"object"}, Others: values} }

func schemaRoots() map[string]*schema {
	l := decode.New()
	content := &schema{Type: []string{"object"}, Properties: map[string]*schema{
		"game": schemaOf(decode.GameFields.Shape), "generate": schemaOf(decode.GenerateFields.Shape),
		"patch": schemaOf(&shape.Shape{Form: shape.List, Item: compose.PatchShape}),
	}}
	tables := map[string]*shape.Shape{"country": decode.CountryFields.Shape, "province": decode.ProvinceFields.Shape}
	for _, k := range l.Kinds {
		tables[string(k.Name)] = k.Shape
	}
	for section, s := range tables {
		each := schemaOf(s)
		each.Description = describe(contentTitle, section)
		content.Properties[section] = tableOf(each)
	}
	content.Properties["field"] = tableOf(content.Properties["field"])
	// Any other table may be of a kind or an entity that a mod declares.
	declared := schemaOf(decode.StartFields.Shape)
	maps.Copy(declared.Properties, schemaOf(l.Kind(defs.KindBuilding).Shape).Properties)
	content.Others = tableOf(declared)
	for section, s := range content.Properties {
		s.Description = describe(contentTitle, section)
	}
	return map[string]*schema{
		"mod.json": schemaOf(manifest.Fields.Shape), "content.json": content, "tests.json": schemaOf(suite.TestFileFields.Shape),
	}
}

func schemaOf(s *shape.Shape) *schema {
	switch s.Form {
	case shape.Text, shape.Reference:
		if s == manifest.Version.Shape {
			return ofType("string", "number")
		}
		return ofType("string")
	case shape.Flag:
		return ofType("boolean")
	case shape.Script:
		scripts := ofType()
		for _, kind := range s.Written {
			scripts.Type = append(scripts.Type, map[tree.Kind]string{tree.String: "string", tree.Number: "number", tree.Bool: "boolean"}[kind])
		}
		return scripts
	case shape.Choice:
		if s.Open {
			return &schema{Type: []string{"string"}, Examples: s.Choices}
		}
		return &schema{Type: []string{"string"}, Enum: s.Choices}
	case shape.Number, shape.Whole, shape.Amount:
		return numberSchema(s)
	case shape.List:
		return &schema{Type: []string{"array"}, Items: schemaOf(s.Item)}
	case shape.Keyed:
		if s.Item == nil {
			return tableOf(&schema{Type: []string{"number", "string", "boolean", "object"}, Others: ofType("number", "string", "boolean")})
		}
		return tableOf(schemaOf(s.Item))
	case shape.Constant:
		return ofType("number", "string", "boolean")
	case shape.Record:
		return recordSchema(s)
	default:
		return freeSchema(s)
	}
}

func numberSchema(s *shape.Shape) *schema {
	number := ofType("number", "string")
	if s.Form == shape.Whole {
		number.Type[0] = "integer"
	}
	if s.Form != shape.Amount && !s.Scripted {
		number.Pattern = `^\s*[+-]?[0-9.]` // a number in quotes, not an expression
	}
	if s.Min != fixed.Min {
		number.Minimum = json.Number(s.Min.String())
	}
	if s.Max != fixed.Max && s != suite.TestSeed.Shape {
		number.Maximum = json.Number(s.Max.String())
	}
	return number
}

func recordSchema(s *shape.Shape) *schema {
	table := &schema{Type: []string{"object"}, Others: false, Properties: map[string]*schema{}}
	for _, m := range s.Members {
		value := schemaOf(m.Shape)
		value.Description = describe(s.Title, m.Key)
		if table.Properties[m.Key] = value; m.Required {
			table.Required = append(table.Required, m.Key)
		}
	}
	return table
}

// freeSchema covers the shapes that only their codecs know. Any other takes any value.
func freeSchema(s *shape.Shape) *schema {
	switch s {
	case decode.Data.Shape:
		return ofType("object")
	case decode.Color.Shape:
		return &schema{Type: []string{"string", "array"}, Pattern: decode.HexColor.String(), Items: schemaOf(decode.Channel.Shape)}
	case manifest.Requirements.Shape:
		return &schema{Type: []string{"array", "object"}, Items: ofType("string"), Others: ofType("string", "number")}
	}
	return &schema{}
}
