package mods

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/cadastre-sim/cadastre/defs/fixed"
)

// Schemas returns JSON Schemas (draft 7) for a mod's files, by the file names
// "mod.json", "content.json" and "tests.json". They are made from the tables that
// [Load] reads by. They know keys in lower case only, and judge no name or script.
func Schemas() map[string][]byte {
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
	Minimum     json.Number        `json:"minimum,omitempty"`
	Maximum     json.Number        `json:"maximum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	// Others is false, or the *schema of the keys that Properties lacks.
	Others jsonValue `json:"additionalProperties,omitempty"`
}

func ofType(types ...string) *schema { return &schema{Type: types} }

func tableOf(values *schema) *schema { return &schema{Type: []string{"object"}, Others: values} }

func schemaRoots() map[string]*schema {
	content := &schema{Type: []string{"object"}, Others: false, Properties: map[string]*schema{
		"game": schemaOf(gameFields.shape), "generate": schemaOf(generateFields.shape),
		"patch": schemaOf(&shape{form: formList, item: patchShape}),
	}}
	for section, s := range map[string]*shape{
		"country": countryFields.shape, "province": provinceFields.shape,
		"terrain": terrainKind.shape, "good": goodKind.shape, "stat": statKind.shape, "var": varKind.shape,
		"building": buildingKind.shape, "modifier": modifierKind.shape, "event": eventKind.shape, "action": actionKind.shape,
	} {
		each := schemaOf(s)
		each.Description = describe(contentTitle, section)
		content.Properties[section] = tableOf(each)
	}
	for section, s := range content.Properties {
		s.Description = describe(contentTitle, section)
	}
	return map[string]*schema{
		"mod.json": schemaOf(manifestFields.shape), "content.json": content, "tests.json": schemaOf(testFileFields.shape),
	}
}

func schemaOf(s *shape) *schema {
	switch s.form {
	case formText, formReference:
		if s == version.shape {
			return ofType("string", "number")
		}
		return ofType("string")
	case formFlag:
		return ofType("boolean")
	case formScript:
		if s == condition.shape {
			return ofType("string", "boolean")
		}
		return ofType("string")
	case formChoice:
		return &schema{Type: []string{"string"}, Enum: s.choices}
	case formNumber, formWhole, formAmount:
		return numberSchema(s)
	case formList:
		return &schema{Type: []string{"array"}, Items: schemaOf(s.item)}
	case formKeyed:
		return tableOf(schemaOf(s.item))
	case formRecord:
		return recordSchema(s)
	default:
		return freeSchema(s)
	}
}

func numberSchema(s *shape) *schema {
	number := ofType("number", "string")
	if s.form == formWhole {
		number.Type[0] = "integer"
	}
	if s.form != formAmount {
		number.Pattern = `^\s*[+-]?[0-9.]` // a number in quotes, not an expression
	}
	if s.min != fixed.Min {
		number.Minimum = json.Number(s.min.String())
	}
	if s.max != fixed.Max && s != testSeed.shape {
		number.Maximum = json.Number(s.max.String())
	}
	return number
}

func recordSchema(s *shape) *schema {
	table := &schema{Type: []string{"object"}, Others: false, Properties: map[string]*schema{}}
	for _, m := range s.members {
		value := schemaOf(m.shape)
		value.Description = describe(s.title, m.key)
		if table.Properties[m.key] = value; m.required {
			table.Required = append(table.Required, m.key)
		}
	}
	return table
}

// freeSchema covers the shapes that only their codecs know. Any other takes any value.
func freeSchema(s *shape) *schema {
	switch s {
	case data.shape:
		return ofType("object")
	case color.shape:
		return &schema{Type: []string{"string", "array"}, Pattern: hexColor.String(), Items: schemaOf(channel.shape)}
	case requirements.shape:
		return &schema{Type: []string{"array", "object"}, Items: ofType("string"), Others: ofType("string", "number")}
	}
	return &schema{}
}
