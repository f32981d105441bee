package server

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestColorsTellEachProvincesValue(t *testing.T) {
	c := serve(t, iron, extras)
	assert.JSONEq(t, `[0,0,0,0,1,2,0]`, c.field("GET /v1/map/colors", "key_of"))
	assert.JSONEq(t, `[]`, c.field("GET /v1/map/colors", "numbers"))
	const sizes = "GET /v1/map/colors?by=count(owner.provinces)"
	assert.JSONEq(t, `[5,5,5,5,1,null,5]`, c.field(sizes, "numbers"))
	assert.JSONEq(t, `{"label":"none","color":"#aeaca8","provinces":1}`, c.field(sizes, "missing"))
}
