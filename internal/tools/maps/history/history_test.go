package history

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// mod is files' texts by name.
type mod map[string]string

func (m mod) write(t testing.TB) string {
	root := filepath.Join(t.TempDir(), "mod")
	require.NoError(t, os.Mkdir(root, 0o755))
	for name, text := range m {
		name = filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	}
	return root
}

// read reads the mod onto a map of those provinces, or of 1 to 4.
func (m mod) read(t testing.TB, date string, ids ...string) *atlas.Atlas {
	if len(ids) == 0 {
		ids = []string{"1", "2", "3", "4"}
	}
	return readRoot(t, m.write(t), date, ids)
}

func readRoot(t testing.TB, dir, date string, ids []string) *atlas.Atlas {
	root, err := pdx.Open(dir)
	require.NoError(t, err)
	a := &atlas.Atlas{}
	for _, id := range ids {
		a.Provinces = append(a.Provinces, atlas.Province{ID: id})
	}
	day, _ := pdx.ParseDate(date)
	Read(root, "map", a, day, func(string, int, int) {})
	require.NoError(t, root.Close())
	return a
}

func each[T any](a *atlas.Atlas, field func(atlas.Province) T) []T {
	var all []T
	for _, p := range a.Provinces {
		all = append(all, field(p))
	}
	return all
}

func owner(p atlas.Province) string    { return p.Owner }
func name(p atlas.Province) string     { return p.Name }
func terrain(p atlas.Province) string  { return p.Terrain }
func impassable(p atlas.Province) bool { return p.Impassable }

func TestEuropaUniversalis(t *testing.T) {
	a := mod{
		"history/provinces/1 - First.txt": "owner = AAA\nculture = x\n1500.1.1 = { owner = BBB }",
		"history/provinces/003-Third.TXT": `Owner = "bbb"`,
		"history/provinces/4.txt":         "owner = ---",
		"history/provinces/9.txt":         "owner = BBB",
		"history/wars/first.txt":          "",
		"common/country_tags/tags.txt":    `AAA = "countries/Alpha.txt" BBB = "countries\beta.txt" CCC = "countries/Landless.txt"`,
		"common/countries/Alpha.txt":      "color = { 200 10 10 }",
		"common/countries/Beta.txt":       "color = { 10 10 200 }",
		"map/default.map":                 `area = "lands.txt"`,
		"map/lands.txt":                   "west_area = { color = { 3 4 4 } 2 1 } east_area = { 3 1 } empty_area = { }",
		"map/region.txt":                  "all_region = { areas = { west_area east_area } monsoon = { 00.06.01 00.09.30 } }",
		"map/terrain.txt":                 "categories = { hills = { color = { 1 2 3 } terrain_override = { 1 } } marsh = { terrain_override = { 1 2 } } }",
		"localisation/a_l_english.yml":    "l_english:\n PROV1:0 \"Ström\"\n AAA:0 \"Alphaland\"\n west_area:0 \"West\"\n all_region: \"All\"",
		"localisation/a_l_braz_por.yml":   "l_braz_por:\n PROV1:0 \"Rio\"",
	}.read(t, "")
	assert.Empty(t, a.Warnings)
	assert.True(t, a.Settled)
	assert.Equal(t, []string{"AAA", "", "BBB", ""}, each(a, owner))
	assert.Equal(t, []string{"Ström", "", "Third", ""}, each(a, name))
	assert.Equal(t, atlas.Names{"en": "Ström", "pt-BR": "Rio"}, a.Provinces[0].Names)
	assert.Equal(t, []string{"hills", "marsh", "", ""}, each(a, terrain))
	assert.Equal(t, []atlas.Country{
		{ID: "AAA", Name: "Alphaland", Names: atlas.Names{"en": "Alphaland"}, Color: "#c80a0a"},
		{ID: "BBB", Name: "beta", Color: "#0a0ac8"},
	}, a.Countries)
	assert.Equal(t, []atlas.Group{
		{ID: "west_area", Name: "West", Names: atlas.Names{"en": "West"}, Provinces: []int{0, 1}},
		{ID: "east_area", Provinces: []int{2}},
	}, a.Areas)
	assert.Equal(t, []atlas.Group{{ID: "all_region", Name: "All", Names: atlas.Names{"en": "All"}, Provinces: []int{0, 1, 2}, Areas: []int{0, 1}}}, a.Regions)
	assert.Subset(t, a.Read, []string{"owners of provinces from history/provinces: 2", "terrains from map/terrain.txt: 2", "areas from map/lands.txt: 2"})
	assert.Subset(t, a.PassedOver, []string{
		"dated entries, which --date applies: 1", "files in history/wars: 1",
		"mentions of provinces that are not on the map: 1", "other entries of the histories, such as culture",
	})
}

func TestDatedEntriesApplyInDateOrder(t *testing.T) {
	m := mod{"history/provinces/1.txt": `
		1600.1.1 = { owner = --- }
		1500.10.1 = { owner = CCC }
		1500.9.1 = { owner = BBB }
		1500.10.1 = { owner = DDD }
		1550.1.1 = { controller = REB revolt = { owner = REB } }
		1700.1.1 = { owner = XXX }
		owner = AAA`}
	for date, want := range map[string]string{"": "AAA", "1500.8.31": "AAA", "1500.9.1": "BBB", "1599.1.1": "DDD", "1600.1.1": "", "1700.1.1": ""} {
		a := m.read(t, date)
		assert.Equal(t, want, a.Provinces[0].Owner, date)
		assert.True(t, a.Settled, date)
	}
}

func TestAWorldIsSettledIfItEverHasAnOwner(t *testing.T) {
	for text, want := range map[string]bool{"1500.1.1 = { owner = AAA }": true, "owner = ---": false, "culture = x": false} {
		a := mod{"history/provinces/1.txt": text}.read(t, "")
		assert.Equal(t, want, a.Settled, text)
		assert.Empty(t, a.Countries, text)
	}
}

func TestVictoria2(t *testing.T) {
	a := mod{
		"history/provinces/north/1 - A.txt": "owner = ENG\nterrain = urban",
		"common/countries.txt":              `ENG = "countries/Isles.txt" dynamic_tags = yes`,
		"common/countries/Isles.txt":        "color = { 1 2 3 }",
		"map/default.map":                   `region = "../mod/Mine/map/states.txt"`,
		"map/states.txt":                    "ENG_1 = { 1 2 }",
		"localisation/text.csv":             "PROV1;K\xf6ln;Cologne;;;Colonia;;;x\r\nENG_1;Home;x\r\n",
	}.read(t, "")
	assert.Empty(t, a.Warnings)
	assert.Equal(t, atlas.Province{ID: "1", Name: "Köln", Owner: "ENG", Terrain: "urban", Names: atlas.Names{"en": "Köln", "fr": "Cologne", "es": "Colonia"}}, a.Provinces[0])
	assert.Equal(t, []atlas.Country{{ID: "ENG", Name: "Isles", Color: "#010203"}}, a.Countries)
	assert.Equal(t, []atlas.Group{{ID: "ENG_1", Name: "Home", Names: atlas.Names{"en": "Home"}, Provinces: []int{0, 1}}}, a.Regions)
}

func TestHeartsOfIron(t *testing.T) {
	a := mod{
		"history/states/7-Coast.txt":           `state = { id = 7 name = "STATE_7" history = { owner = AAA 1939.1.1.12 = { owner = BBB } } provinces = { 1 2 } }`,
		"history/states/8-Peaks.txt":           `state = { id = 8 impassable = yes history = { owner = AAA } provinces = { 3 4 } }`,
		"history/countries/BBB - B.txt":        "set_politics = { ruling_party = democratic }",
		"common/country_tags/tags.txt":         `BBB = "countries/B.txt"`,
		"common/countries/B.txt":               "color = { 1 1 1 }",
		"common/countries/colors.txt":          "BBB = { color = HSV { 0.5 1 1 } color_ui = rgb { 9 9 9 } }",
		"map/strategicregions/1-Sky.txt":       "strategic_region = { id = 1 provinces = { 1 2 3 } }",
		"localisation/english/x_l_english.yml": "l_english:\n STATE_7:0 \"Shore\"\n VICTORY_POINTS_2:0 \"Port\"\n BBB_fascism:0 \"Empire\"\n BBB_democratic:0 \"Republic\"",
	}.read(t, "1939.1.1")
	assert.Empty(t, a.Warnings)
	assert.Equal(t, []string{"BBB", "BBB", "", ""}, each(a, owner))
	assert.Equal(t, []bool{false, false, true, true}, each(a, impassable))
	assert.Contains(t, a.PassedOver, "owners of water and of impassable land: 2")
	assert.Equal(t, []string{"", "Port", "", ""}, each(a, name))
	assert.Equal(t, []atlas.Country{{ID: "BBB", Name: "Republic", Names: atlas.Names{"en": "Republic"}, Color: "#00ffff"}}, a.Countries)
	assert.Equal(t, []atlas.Group{
		{ID: "state_7", Name: "Shore", Names: atlas.Names{"en": "Shore"}, Provinces: []int{0, 1}},
		{ID: "state_8", Name: "Peaks", Provinces: []int{2, 3}},
	}, a.Areas)
	assert.Equal(t, []atlas.Group{{ID: "region_1", Name: "Sky", Provinces: []int{0, 1, 2}, Areas: []int{0}}}, a.Regions)
}

func TestVictoria3(t *testing.T) {
	a := mod{
		"map/state_regions/00.txt":  `STATE_A = { id = 1 provinces = { "x00000a" "x00000B" "x00000C" } impassable = { "x00000C" } city = "x00000A" }`,
		"map/province_terrains.txt": "x00000A=\"snow\"\nx00000B=\"ocean\"\nx00000D=\"lakes\"",
		"common/history/states/00.txt": `STATES = { s:STATE_A = {
			create_state = { country = c:AAA owned_provinces = { x00000A x00000C } }
			create_state = { country = c:BBB owned_provinces = { "x00000B" } } } }`,
		"common/country_definitions/00.txt":    "AAA = { color = hsv360 { 120 100 100 } } REPLACE:BBB = { color = rust }",
		"common/named_colors/00.txt":           "colors = { rust = { 0.5 0.2 0 } }",
		"common/strategic_regions/00.txt":      "region_a = { map_color = { 1 2 3 } states = { STATE_A } }",
		"localization/english/x_l_english.yml": "l_english:\n HUB_NAME_STATE_A_city:0 \"Town\"",
	}.read(t, "", "x00000A", "x00000B", "x00000C", "x00000D")
	assert.Empty(t, a.Warnings)
	assert.Equal(t, []atlas.Province{
		{ID: "x00000A", Name: "Town", Names: atlas.Names{"en": "Town"}, Owner: "AAA", Terrain: "snow"},
		{ID: "x00000B", Owner: "BBB"},
		{ID: "x00000C", Impassable: true},
		{ID: "x00000D", Sea: true, Lake: true},
	}, a.Provinces)
	assert.Equal(t, []atlas.Country{{ID: "AAA", Color: "#00ff00"}, {ID: "BBB", Color: "#803300"}}, a.Countries)
	assert.Equal(t, []atlas.Group{{ID: "region_a", Provinces: []int{0, 1, 2}, Areas: []int{0}}}, a.Regions)
}

func TestCrusaderKings3(t *testing.T) {
	m := mod{
		"common/landed_titles/00.txt": `k_k = { color = { 9 9 9 } d_d = {
			c_a = { b_a = { province = 1 } b_b = { province = 2 } }
			c_c = { color = { 1 2 3 } b_c = { province = 3 } } c_e = { b_e = { province = 4 } } } }`,
		"history/titles/k_k.txt": `
			k_k = { 900.1.1 = { holder = 1 liege = c_a } }
			d_d = { 900.1.1 = { holder = 2 liege = "k_k" } 1000.1.1 = { liege = 0 } }
			c_a = { 900.1.1 = { holder = 2 } }
			c_c = { 900.1.1 = { holder = 3 liege = d_d } 1000.1.1 = { liege = 0 } }
			c_e = { 900.1.1 = { holder = 4 } 1000.1.1 = { holder = 0 } }`,
		"history/provinces/k_k.txt":            "2 = { terrain = hills holding = none }",
		"common/province_terrain/00.txt":       "default_land=plains\ndefault_sea=sea\n1=forest\n2=forest",
		"common/province_terrain/01.txt":       "1 = { winter_severity_bias = 0.5 }",
		"localization/english/x_l_english.yml": "l_english:\n b_a: \"$c_a$\"\n c_a: \"Aa\"",
	}
	a := m.read(t, "950.1.1")
	assert.Empty(t, a.Warnings)
	assert.Equal(t, []string{"k_k", "k_k", "k_k", "c_e"}, each(a, owner))
	assert.Equal(t, "#090909", a.Countries[0].Color)
	assert.Equal(t, []string{"forest", "hills", "plains", "plains"}, each(a, terrain))
	assert.Equal(t, "Aa", a.Provinces[0].Name)
	assert.Equal(t, []atlas.Group{{ID: "k_k", Provinces: []int{0, 1, 2, 3}, Areas: []int{0}}}, a.Regions)
	assert.Equal(t, []string{"d_d", "d_d", "c_c", ""}, each(m.read(t, "1000.1.1"), owner))

	a = m.read(t, "")
	assert.False(t, a.Settled)
	assert.Contains(t, strings.Join(a.Warnings, "\n"), "give --date")
}

func TestCrusaderKings2(t *testing.T) {
	a := mod{
		"common/landed_titles/all.txt": "d_d = { c_a = { b_a = { } } c_b = { } }",
		"history/provinces/1 - A.txt":  "title = c_a\nb_a = castle",
		"history/provinces/2 - B.txt":  "title = c_b",
		"history/titles/c_a.txt":       `1000.1.1 = { holder = 5 liege = "d_d" }`,
		"history/titles/c_b.txt":       `1000.1.1 = { holder = 6 }`,
		"history/titles/d_d.txt":       `1000.1.1 = { holder = 6 }`,
	}.read(t, "1066.9.15")
	assert.Equal(t, []string{"d_d", "d_d", "", ""}, each(a, owner))
	assert.Equal(t, []atlas.Group{{ID: "d_d", Provinces: []int{0, 1}}}, a.Areas)
}

func TestImperator(t *testing.T) {
	a := mod{
		"setup/main/00.txt":             "country = { countries = { AAA = { capital = 3 own_control_core = { 1 2 } } } }",
		"setup/provinces/00.txt":        `1 = { terrain = "farmland" }`,
		"setup/countries/countries.txt": `AAA = "setup/countries/west/a.txt"`,
		"setup/countries/west/a.txt":    "color = rgb { 1 2 3 }",
		"map/areas.txt":                 "a_area = { provinces = { 1 2 } }",
		"map/regions.txt":               "a_region = { areas = { a_area } }",
	}.read(t, "")
	assert.Equal(t, []string{"AAA", "AAA", "", ""}, each(a, owner))
	assert.Equal(t, "farmland", a.Provinces[0].Terrain)
	assert.Equal(t, "#010203", a.Countries[0].Color)
	assert.Equal(t, []atlas.Group{{ID: "a_region", Provinces: []int{0, 1}, Areas: []int{0}}}, a.Regions)
}

func TestABadHistoryIsAWarningWithItsLine(t *testing.T) {
	for _, second := range []string{
		"1500.1.1 = { owner = CCC", `capital = "Open`, "1500.13.1 = { owner = CCC }", "owner = { CCC }",
		"owner =", "owner: CCC", "o\x00w\x00n\x00",
	} {
		a := mod{"history/provinces/1.txt": "# first\n" + second, "history/provinces/2.txt": "owner = BBB"}.read(t, "")
		assert.Equal(t, []string{"", "BBB", "", ""}, each(a, owner), second)
		require.Len(t, a.Warnings, 1, second)
		assert.Contains(t, a.Warnings[0], "history/provinces/1.txt:2", second)
	}
}

func TestNothingOutsideIsRead(t *testing.T) {
	root := mod{
		"../outside.txt":               "color = { 1 2 3 } owner = CCC an_area = { 1 }",
		"history/provinces/1.txt":      "owner = AAA",
		"common/country_tags/tags.txt": `AAA = "../../outside.txt"`,
		"map/default.map":              `area = "../../outside.txt"`,
	}.write(t)
	if err := os.Symlink(filepath.Join(root, "../outside.txt"), filepath.Join(root, "history/provinces/2.txt")); err != nil {
		t.Log("no link:", err)
	}
	a := readRoot(t, root, "", []string{"1", "2"})
	assert.Equal(t, []atlas.Country{{ID: "AAA"}}, a.Countries)
	assert.Empty(t, a.Areas)
	assert.Contains(t, strings.Join(a.Warnings, "\n"), "outside the map's folder")
}

func TestAModWithNoWorldChangesNothing(t *testing.T) {
	assert.Equal(t, &atlas.Atlas{Provinces: []atlas.Province{{ID: "1"}}}, mod{"map/default.map": "max_provinces = 2"}.read(t, "", "1"))
}
