package mods_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHasTagOfATagThatNothingHas(t *testing.T) {
	const depot = "[building.depot]\nwhen = "
	for _, f := range []fault{
		{depot + `'level > 0 and »has_tag("industy")'`, `has the tag "industy", so this is always false; did you mean "industry"?`},
		{depot + `'»has_tag("x")'` + "\n[building.copy]\nextends = 'depot'", `"x"`},
		{depot + `'»owner.has_tag("industry")'`, "no country modifier has"},
		{depot + `'»has_tag("cold")'` + "\n[terrain.ice]\ntags = ['cold']", "does not look at terrain"},
		{depot + `'»has_tag("wind")'` + "\n" + onMill + "remove.tags = ['wind']", `"wind"`},
		{onMill + `add.cost.gold = 'if(»has_tag("wnid"), 1, 2)'`, `did you mean "wind"?`},
		{depot + `'has_tag("INDUSTRY") or has_tag("hot") or owner.has_tag("proud")'`, ""},
		{depot + `'has_tag("x")'` + "\n[[patch]]\nkind = 'building'\nid = 'depot'\nset.when = 'true'", ""},
	} {
		text, position := unmark(f.text)
		_, diagnostics, err := loadOver(text, "[good.tea]\ntags = ['hot']\n[modifier.glory]\nscope = 'country'\ntags = ['proud']")
		require.NoError(t, err)
		if f.message == "" {
			assert.Empty(t, diagnostics, text)
			continue
		}
		require.Len(t, diagnostics, 1, text)
		assert.Contains(t, diagnostics[0].String(), "m0/content.toml:"+position+": warning: ")
		assert.Contains(t, diagnostics[0].Message, f.message)
	}
}
