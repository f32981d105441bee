package mods_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/testgames"
	"github.com/cadastre-sim/cadastre/mods"
)

const translatable = `[terrain.hills]
[good.tar]
[good.salt]
[event.feast]
on = "year"
option = [{ id = "dance" }, { id = "sleep" }]
[country.Red]
[province."St. Ives"]
`

// translated returns a mod with locale files, given as names and texts in turn.
func translated(id, content string, files ...string) fstest.MapFS {
	mod := testgames.Mod(id, content)
	for i := 0; i < len(files); i += 2 {
		mod["locale/"+files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return mod
}

func TestTextFallsBack(t *testing.T) {
	set := load(t, translated("base", translatable,
		"en.toml", "good.tar = 'Tar'\ngood.salt = 'Salt'",
		"pt.toml", `terrain.hills = "Montes"
"good.base:tar" = "Piche"
good.salt = ""
country.RED = "Vermelho"
province."st. ives" = "Santo Ivo"
option.feast.dance = "Dançar"
[event.feast]
name = "Festa"
option.sleep = "Dormir"`),
		translated("m", "", "PT_br/goods.TOML", "[Good]\nTar = 'Alcatrão'", "pt.toml", "terrain.hills = 'Colinas'"))
	brazilian, known := set.In("pt-BR")
	require.True(t, known)
	for key, want := range map[string]string{
		"good.base:tar": "Alcatrão", "terrain.base:hills": "Colinas", "good.base:salt": "Salt", "country.Red": "Vermelho",
		"province.St. Ives": "Santo Ivo", "event.base:feast": "Festa", "option.base:feast.dance": "Dançar",
		"option.base:feast.sleep": "Dormir", "province.other": "own name",
	} {
		assert.Equal(t, want, brazilian.Text(key, "own name"))
	}
	assert.Equal(t, "P9", brazilian.Text("province.P9", ""))
	assert.Equal(t, "Tar", set.Text("good.base:tar", "tar"))
	_, known = set.In("fr")
	assert.False(t, known)
}

func TestLocaleProblems(t *testing.T) {
	for text, want := range map[string]string{
		"good.slat = 'x'":                         `warning: the locale key "good.slat" is for nothing: no good named "slat"; did you mean "salt"?`,
		"goods.salt = 'x'":                        `did you mean "good"?`,
		"salt = 'x'":                              "a kind and a name",
		"option.feast.dancr = 'x'":                `did you mean "dance"?`,
		"country.blue = 'x'":                      `no country with the ID "blue"`,
		"good.salt = 5":                           "error: salt must be text",
		"good.salt = “Salz”":                      "curly quote",
		"good.salt = 'a'\n'good.base:salt' = 'b'": "already has a text",
	} {
		_, diagnostics, _ := mods.Load(translated("base", translatable, "de.toml", text))
		require.Len(t, diagnostics, 1, text)
		assert.Contains(t, diagnostics[0].String(), want)
	}
}

func TestHashOfLocalesAndData(t *testing.T) {
	hash := func(data, locale string) string {
		return load(t, translated("m", "[good.a]\ndata = "+data, "de.toml", locale)).Hash
	}
	want := hash("{ a = 'x', b = [{ c = 1 }] }", "good.a = 'Ä'")
	assert.Equal(t, want, hash("{ a = 'x', B = [{ C = 1.0 }] }", "\ufeff[GOOD]\r\nA = 'Ä'\r\n"))
	assert.NotEqual(t, want, hash("{ a = 'X', b = [{ c = 1 }] }", "good.a = 'Ä'"))
	assert.NotEqual(t, want, hash("{ a = 'x', b = [{ d = 1 }] }", "good.a = 'Ä'"))
	assert.NotEqual(t, want, hash("{ a = 'x', b = [{ c = 1 }] }", "good.a = 'A'"))
}

func TestKeysForNothingAreLimited(t *testing.T) {
	var text strings.Builder
	for i := range 500 {
		fmt.Fprintf(&text, "good.g%d = 'x'\n", i)
	}
	_, diagnostics, err := mods.Load(translated("m", "", "de.toml", text.String()))
	require.NoError(t, err)
	assert.Len(t, diagnostics, 101)
}
