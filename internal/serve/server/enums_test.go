package server

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheDocumentListsEveryKindAndCode(t *testing.T) {
	c := serve(t, iron)
	var document struct {
		Components struct {
			Schemas map[string]struct {
				Properties map[string]struct{ Enum []string }
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(c.ok("GET /openapi.json")), &document))
	enum := func(schema, property string) []string {
		return document.Components.Schemas[schema].Properties[property].Enum
	}
	constants := func(typeName string) (n int) {
		files, err := filepath.Glob("../../../sim/*.go")
		require.NoError(t, err)
		for _, file := range files {
			source, err := os.ReadFile(file)
			require.NoError(t, err)
			n += len(regexp.MustCompile(`\w +`+typeName+` = `).FindAll(source, -1))
		}
		return n
	}
	assert.Len(t, enum("Change", "kind"), constants("ChangeKind"))
	assert.Len(t, enum("Option", "code"), constants("RefusalCode")+1)
	assert.Subset(t, enum("Problem", "code"), []string{"no_route", codeHalted, codeExists})
	assert.Subset(t, enum("ResyncEvent", "reason"), []string{"new", "slow"})

	refusal := c.refused(http.StatusUnprocessableEntity, `POST /v1/commands {"type": "dance", "country": "red"}`)
	assert.Equal(t, "unknown", refusal.Code)
	require.NotEmpty(t, enum("Order", "type"))
	for _, name := range enum("Order", "type") {
		assert.Contains(t, refusal.Detail, name)
	}
}
