package server

import (
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	adminToken = "admin-0123456789abcdef"
	redToken   = "red-0123456789abcdef"
)

var tokens = Tokens{Admin: adminToken, Countries: map[string]string{"RED": redToken}}

func TestOtherSitesAreKeptOut(t *testing.T) {
	config := configOf(t, iron)
	config.Origins = []Origin{"https://game.example"}
	c := start(t, config)
	own := ":" + port(strings.TrimPrefix(c.url, "http://"))
	for _, headers := range [][]string{
		{"Host", "elsewhere.example"},
		{"Host", "127.0.0.1.elsewhere.example" + own},
		{"Host", "elsewhere.example" + own, "Origin", "http://elsewhere.example" + own},
		{"Origin", "https://elsewhere.example"},
		{"Origin", "http://game.example"},
		{"Origin", "https://game.example.elsewhere.example"},
		{"Origin", "http://localhost:1"},
		{"Origin", "null"},
		{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "image"},
	} {
		for _, request := range []string{`POST /v1/advance {"days": 1}`, "GET /v1/stream", "OPTIONS /v1/advance"} {
			assert.Contains(t, c.with(headers...).refused(http.StatusForbidden, request).Detail, "--allow-origin")
		}
		assert.Empty(t, c.with(headers...).expect(http.StatusForbidden, "GET /v1/world").header.Get("Access-Control-Allow-Origin"))
	}
	assert.Equal(t, "0", c.field("GET /v1/world", "tick"))
	for _, headers := range [][]string{
		{"Host", "LocalHost" + own},
		{"Host", "[::1]" + own},
		{"Host", "game.example"},
		{"Origin", c.url},
		{"Origin", "http://localhost" + own},
	} {
		c.with(headers...).advance(1)
	}

	page := c.with("Origin", "https://game.example")
	preflight := page.with("Access-Control-Request-Method", "POST").expect(http.StatusNoContent, "OPTIONS /v1/commands").header
	assert.Contains(t, preflight.Get("Access-Control-Allow-Methods"), "POST")
	assert.Contains(t, preflight.Get("Access-Control-Allow-Headers"), "Authorization")
	for _, header := range []http.Header{preflight, page.expect(200, "GET /v1/map").header, page.expect(404, "GET /x").header} {
		assert.Equal(t, "https://game.example", header.Get("Access-Control-Allow-Origin"))
		assert.Contains(t, header.Values("Vary"), "Origin")
	}
}

func TestParseOrigin(t *testing.T) {
	for text, want := range map[string]Origin{
		"HTTPS://Game.Example:443/": "https://game.example",
		"http://[::1]:5173":         "http://[::1]:5173",
		"app://game":                "app://game",
		"*":                         "", "null": "", "game.example": "", "localhost:5173": "", "//game.example": "",
		"https://*.example": "", "https://game.example/play": "", "https://me@game.example": "",
	} {
		got, err := ParseOrigin(text)
		assert.Equal(t, want, got, text)
		assert.Equal(t, want == "", err != nil, text)
	}
}

// public is a listener on loopback that claims to be on every address.
type public struct{ net.Listener }

func (public) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero, Port: 8080} }

func TestAPublicAddressNeedsTokens(t *testing.T) {
	require.ErrorIs(t, Run(t.Context(), public{listen(t)}, configOf(t, iron)), ErrNeedsTokens)
	for _, address := range []string{":80", "0.0.0.0:80", "[::]:80", "192.0.2.1:80", "game.example:80", "localhost.example:80"} {
		require.ErrorIs(t, Tokens{}.Permit(address), ErrNeedsTokens, address)
		require.NoError(t, tokens.Permit(address))
	}
	for _, address := range []string{"localhost:80", "127.0.0.2:80", "[::1]:80"} {
		require.NoError(t, Tokens{}.Permit(address))
	}
}

func TestTokensDecideWhoMayDoWhat(t *testing.T) {
	config, listener := configOf(t, iron, extras), listen(t)
	config.Tokens = tokens
	c := startOn(t, public{listener}, listener.Addr(), config).with("Host", "game.example")
	for _, path := range []string{"/", "/v1/health", "/openapi.json"} {
		c.ok("GET " + path)
	}
	adminOnly := map[string]bool{"/v1/advance": true, "/v1/speed": true, "/v1/saves": true, "/v1/load": true, "/v1/saves/{name}": true, "/v1/new": true}
	for _, stop := range tour[1:] {
		c.refused(http.StatusUnauthorized, stop.request)
		c.as(adminToken[:len(adminToken)-1]).refused(http.StatusUnauthorized, stop.request)
		if adminOnly[stop.route] {
			c.as(redToken).refused(http.StatusForbidden, stop.request)
			c.as(adminToken).ok(stop.request)
		} else {
			c.as(redToken).ok(stop.request)
		}
	}
	const blue = `POST /v1/commands {"type": "act", "country": "blue", "action": "levy"}`
	assert.Contains(t, c.as(redToken).refused(http.StatusForbidden, blue).Detail, `not "blue"`)
	c.as(adminToken).ok(blue)
	assert.Contains(t, c.as(redToken).ok("GET /v1/status"), `"admin":false,"country":"red"`)

	c.refused(http.StatusUnauthorized, "GET /v1/stream")
	c.refused(http.StatusUnauthorized, "GET /v1/stream?token=wrong")
	c.refused(http.StatusUnauthorized, "GET /v1/status?token="+redToken)
	c.listen("?token=" + redToken).close()
	c.as(redToken).listen("").close()
	c.as(adminToken).with("Origin", "https://elsewhere.example").refused(http.StatusForbidden, "GET /v1/status")
}

func TestBadTokensAreRefusedUnquoted(t *testing.T) {
	for text, want := range map[string]string{
		`{"admin": "SECRET"}`:                                                      "at least 16",
		`{"admin": "SECRET 0123456789"}`:                                           "no spaces",
		`{"countries": {"red": "SECRET0123456789"}}`:                               "none for the admin",
		`{"admin": "SECRET0123456789", "countries": {"red": ""}}`:                  `the country "red" must be`,
		`{"admin": "SECRET0123456789", "countries": {"red": "SECRET0123456789"}}`:  "the same token",
		`{"admin": "SECRET0123456789", "countries": {"SECRET9876543210": "red"}}`:  "at least 16",
		`{"admin": "SECRET0123456789", "countries": {"redd": "SECRET9876543210"}}`: `"redd", which the game does not have`,
		`{"SECRET0123456789": "admin"}`:                                            `expected {"admin"`,
		`{"admin": "SECRET0123456789"} {}`:                                         `expected {"admin"`,
		"{\nSECRET0123456789":                                                      "line 2 is not JSON",
	} {
		config := configOf(t, iron)
		var err error
		if config.Tokens, err = ParseTokens([]byte(text)); err == nil {
			err = Run(t.Context(), listen(t), config)
		}
		require.ErrorContains(t, err, want, text)
		assert.NotContains(t, err.Error(), "SECRET")
	}
}
