package mods_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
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

func TestLanguagesMatch(t *testing.T) {
	var files []string
	for _, language := range []string{"zh", "zh-Hant", "pt", "pt-PT", "de-AT", "en-GB", "nb", "ru", "es", "pirate"} {
		files = append(files, language+".toml", "good.tar = '"+language+"'")
	}
	set := load(t, translated("base", translatable, append(files, "zh/more.toml", "good.salt = '盐'")...))
	for language, want := range map[string]string{
		"zh-CN": "zh", "zh-Hans": "zh", "zh-HK": "zh-Hant", "zh_tw": "zh-Hant", "pt-BR": "pt", "pt-AO": "pt-PT", "de": "de-AT", "no": "nb",
		"es-MX": "es", "en-AU": "en-GB", "en": "name", "en-US": "name", "": "name", "Pirate": "pirate", "pirate-north": "pirate",
		"fr": "", "uk": "", "ja": "", "-": "", "not a language": "",
	} {
		in, known := set.In(language)
		assert.Equal(t, want != "", known, language)
		assert.Equal(t, cmp.Or(want, "name"), in.Text("good.base:tar", "name"), language)
	}
	taiwanese, _ := set.In("zh-TW")
	assert.Equal(t, "盐", taiwanese.Text("good.base:salt", "name"))
}

func TestTheLaterModsEnglishWins(t *testing.T) {
	const texts = "good.tar = 'old'\ngood.salt = 'old'\noption.feast.dance = 'old'\ncountry.red = 'old'\nprovince.'St. Ives' = 'old'"
	base := translated("base", translatable, "en.toml", texts, "en-GB.toml", texts, "de.toml", texts)
	renamer := translated("m", `patch = [
  { kind = "good", id = "tar", set.name = "new" },
  { kind = "good", id = "salt", set.price = 2 },
  { kind = "event", id = "feast", set.option.dance.name = "new" },
]
country.red.name = "new"
province."St. Ives".name = "new"`)
	set, reworded := load(t, base, renamer), load(t, base, renamer, translated("last", "", "en.toml", texts))
	british, _ := set.In("en-GB")
	german, _ := set.In("de")
	for _, key := range []string{"good.base:tar", "option.base:feast.dance", "country.Red", "province.St. Ives"} {
		assert.Equal(t, "new", set.Text(key, "new"), key)
		assert.Equal(t, "new", british.Text(key, "new"), key)
		assert.Equal(t, "old", german.Text(key, "new"), key)
		assert.Equal(t, "old", reworded.Text(key, "new"), key)
	}
	assert.Equal(t, "old", set.Text("good.base:salt", "salt"))
	assert.Equal(t, set.Hash, mods.Check(base, renamer).Hash)
}

func TestAStrayByteIsPointedAt(t *testing.T) {
	set, diagnostics, err := mods.Load(testgames.Mod("m", "\ufeff[country.'Köln']\n# \x96\n"))
	require.NoError(t, err)
	assert.Equal(t, "Köln", set.Countries[0].ID)
	require.Len(t, diagnostics, 1)
	assert.Contains(t, diagnostics[0].String(), "content.toml:2:3: warning: the byte 0x96 is not UTF-8")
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
