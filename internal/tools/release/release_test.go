package release

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNameRepeats(t *testing.T) {
	first, err := Name()
	require.NoError(t, err)
	second, err := Name()
	require.NoError(t, err)
	assert.Regexp(t, `^\S+ engine [0-9a-f]{16}$`, first)
	assert.Equal(t, first, second)
}

func TestSame(t *testing.T) {
	for other, want := range map[string]bool{
		"v1.0.0 engine aa": true, "(devel) engine aa": true,
		"v1.0.1 engine aa": false, "(devel) engine bb": false, "my game 3": false, "": false,
	} {
		assert.Equal(t, want, Same("v1.0.0 engine aa", other), other)
		assert.Equal(t, want, Same(other, "v1.0.0 engine aa"), other)
	}
}
