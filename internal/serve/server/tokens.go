package server

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

// Tokens are the secrets that clients show. With none, every client is the admin.
// No error of theirs quotes one.
type Tokens struct {
	Admin string `json:"admin"`
	// Countries has a token by country ID.
	Countries map[string]string `json:"countries"`
}

// ErrNeedsTokens is wrapped by the error for an address that others could reach.
var ErrNeedsTokens = errors.New("is not a loopback address, so it needs tokens")

// ParseTokens reads the JSON of a tokens file.
func ParseTokens(data []byte) (t Tokens, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&t); err == nil && !decoder.More() {
		return t, nil
	}
	where := ""
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		where = fmt.Sprintf("line %d is not JSON; ", 1+bytes.Count(data[:max(0, syntax.Offset-1)], []byte("\n")))
	}
	return Tokens{}, errors.New(where + `expected {"admin": "TOKEN", "countries": {"ID": "TOKEN"}}`)
}

// Permit says why the tokens will not do for listening on address.
func (t Tokens) Permit(address string) error {
	switch {
	case t.Admin == "" && len(t.Countries) > 0:
		return errors.New("there are tokens for countries, but none for the admin")
	case t.Admin == "" && isLoopback(address):
		return nil
	case t.Admin == "":
		return fmt.Errorf("%s %w", address, ErrNeedsTokens)
	}
	holders := map[string]string{}
	check := func(holder, token string) error {
		if len(token) < minTokenLength || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return fmt.Errorf("the token of %s must be at least %d characters of ASCII, with no spaces", holder, minTokenLength)
		}
		if other, taken := holders[token]; taken {
			return fmt.Errorf("%s and %s have the same token", other, holder)
		}
		holders[token] = holder
		return nil
	}
	faults := []error{check("the admin", t.Admin)}
	for _, id := range slices.Sorted(maps.Keys(t.Countries)) {
		faults = append(faults, check(holderName(id), t.Countries[id]))
	}
	return errors.Join(faults...)
}

// holderName cuts short an ID that could be a token in the wrong place.
func holderName(id string) string {
	if len(id) >= minTokenLength {
		id = id[:4] + "..."
	}
	return fmt.Sprintf("the country %q", id)
}

func (t Tokens) checkCountries(w *sim.World) error {
	for _, id := range slices.Sorted(maps.Keys(t.Countries)) {
		if _, err := w.FindCountry(id); err != nil && !report.IsAbsent(err) {
			return fmt.Errorf("there is a token for %s, which the game does not have", holderName(id))
		}
	}
	return nil
}

// caller is who made a request: the admin, or the player of a country.
type caller struct {
	admin   bool
	country string
}

type callerKey struct{}

func callerOf(ctx context.Context) caller {
	who, _ := ctx.Value(callerKey{}).(caller)
	return who
}

// keyring keeps hashes, so that a comparison does not show a token's length either.
type keyring []key

type key struct {
	hash   [sha256.Size]byte
	holder caller
}

func (t Tokens) keyring() (ring keyring) {
	if t.Admin != "" {
		ring = append(ring, key{sha256.Sum256([]byte(t.Admin)), caller{admin: true}})
	}
	for id, token := range t.Countries {
		ring = append(ring, key{sha256.Sum256([]byte(token)), caller{country: id}})
	}
	return ring
}

func (ring keyring) identify(token string) (who caller, known bool) {
	if len(ring) == 0 {
		return caller{admin: true}, true
	}
	hash := sha256.Sum256([]byte(token))
	for _, k := range ring {
		if subtle.ConstantTimeCompare(hash[:], k.hash[:]) == 1 {
			who, known = k.holder, true
		}
	}
	return who, known
}

// access says who may use a route.
type access int

const (
	anyone access = iota
	players
	admins
)

// require refuses a request before its body is read, or else tells it its caller.
func (ring keyring) require(need access) middleware {
	return func(ctx huma.Context, next func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			if token = ""; ctx.Operation().Path == streamPath {
				token = r.URL.Query().Get("token")
			}
		}
		switch who, known := ring.identify(strings.TrimSpace(token)); {
		case !known:
			w.Header().Set("WWW-Authenticate", "Bearer")
			problemf(http.StatusUnauthorized, `the token is missing or wrong; send "Authorization: Bearer TOKEN"`).write(w)
		case need == admins && !who.admin:
			problemf(http.StatusForbidden, "only the admin's token may use %s", r.URL.Path).write(w)
		default:
			next(huma.WithValue(ctx, callerKey{}, who))
		}
	}
}
