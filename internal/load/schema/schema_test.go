package schema

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/source"
)

func TestEveryKeyIsDescribed(t *testing.T) {
	var visit func(at string, s *schema)
	visit = func(at string, s *schema) {
		for key, inner := range s.Properties {
			assert.NotEmpty(t, inner.Description, "%s.%s", at, key)
			visit(at+"."+key, inner)
		}
		if inner, ok := s.Others.(*schema); ok {
			visit(at+".*", inner)
		}
		if s.Items != nil {
			visit(at+"[]", s.Items)
		}
	}
	roots := schemaRoots()
	for name, root := range roots {
		visit(name, root)
	}
	for _, section := range decode.New().KindNames() {
		assert.Contains(t, roots["content.json"].Properties, section)
	}
}

// schemaValidator returns a function that judges TOML by the schema with a name.
func schemaValidator(t *testing.T) func(name, text string) error {
	t.Helper()
	compiler, compiled := jsonschema.NewCompiler(), map[string]*jsonschema.Schema{}
	for name, text := range Files() {
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		require.NoError(t, err)
		require.NoError(t, compiler.AddResource(name, document))
		compiled[name], err = compiler.Compile(name)
		require.NoError(t, err)
	}
	return func(name, text string) error {
		table := map[string]any{}
		require.NoError(t, toml.Unmarshal([]byte(text), &table))
		encoded, err := json.Marshal(table)
		require.NoError(t, err)
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
		require.NoError(t, err)
		return compiled[name].Validate(value)
	}
}

func TestRealModsMeetTheSchemas(t *testing.T) {
	validate, seen := schemaValidator(t), map[string]bool{}
	for _, root := range []string{"../../../mods/base", "../../../mods/examples", "../../checks/testgames/games", "../../tools/scaffold/starter"} {
		folder := os.DirFS(root)
		require.NoError(t, fs.WalkDir(folder, ".", func(file string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(file) != ".toml" || strings.Contains(file, "locale/") {
				return err
			}
			name := "content.json"
			if path.Base(file) == source.ManifestName {
				name = "mod.json"
			} else if strings.Contains(file, "tests/") {
				name = "tests.json"
			}
			text, err := fs.ReadFile(folder, file)
			seen[name] = true
			assert.NoError(t, validate(name, string(text)), "%s/%s", root, file)
			return err
		}))
	}
	assert.Len(t, seen, len(Files()))
}

func TestSchemasJudgeAsTheLoaderDoes(t *testing.T) {
	validate := schemaValidator(t)
	for text, valid := range map[string]bool{
		"[building.a]\ndays = '30'\nwhen = true":                    true,
		"[building.a]\ndays = 30.0\ndata.x = [1]":                   true,
		"[country.a]\ncolor = [1, 2, 3]":                            true,
		"[game]\nstart = 1066-10-14":                                true,
		"[building.a]\ndayz = 1":                                    false,
		"[building.a]\ndays = 0":                                    false,
		"[building.a]\ndays = 'level'":                              true,
		"[building.a]\nmax_level = 'level'":                         false,
		"[building.a]\ncost = { gold = -1 }":                        false,
		"[building.a]\nbonuses = [{ add = 1 }]":                     false,
		"[event.a]\non = 'week'":                                    false,
		"[[patch]]\nkind = 'building'\nid = 'a'\nset.cost.gold = 1": true,
		"[[patch]]\nkind = 'house'\nid = 'a'":                       true,
		"[building.a]\nextends = 'b'\nabstract = true":              true,
		"[religion.a]\nfields.tithe = 2":                            true,
		"[religion.a]\nfeilds.tithe = 2":                            false,
		"[field.good.a]\ntype = 1":                                  false,
	} {
		assert.Equal(t, valid, validate("content.json", text) == nil, text)
	}
}
