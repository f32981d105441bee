package server

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Origin is a site whose pages may call the server, spelled as browsers send it.
type Origin string

// ParseOrigin reads an origin such as "https://example.com" or "http://localhost:5173".
func ParseOrigin(text string) (Origin, error) {
	u, err := url.Parse(strings.ToLower(strings.TrimSuffix(text, "/")))
	if err != nil || u.Hostname() == "" || strings.Contains(u.Host, "*") || u.String() != u.Scheme+"://"+u.Host {
		return "", fmt.Errorf("%q is not an origin; write a scheme, a host and any port, as in http://localhost:5173", text)
	}
	if port := u.Port(); u.Scheme == "http" && port == "80" || u.Scheme == "https" && port == "443" {
		u.Host = strings.TrimSuffix(u.Host, ":"+port)
	}
	return Origin(u.String()), nil
}

// host returns the host and any port.
func (o Origin) host() string {
	_, host, _ := strings.Cut(string(o), "://")
	return host
}

func hostname(hostport string) string { return (&url.URL{Host: strings.ToLower(hostport)}).Hostname() }
func port(hostport string) string     { return (&url.URL{Host: hostport}).Port() }

// isLoopback looks no name up, since whoever owns one decides what it means.
func isLoopback(hostport string) bool {
	address, err := netip.ParseAddr(hostname(hostport))
	return err == nil && address.IsLoopback() || hostname(hostport) == "localhost"
}

// gate keeps other sites' pages out. They could otherwise reach a server on loopback
// through the user's browser, by its address or by pointing a name of theirs at it.
type gate struct {
	next    http.Handler
	origins []Origin
	// local says that the server listens on loopback.
	local bool
}

func (g gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w = &replyWriter{ResponseWriter: w, request: r}
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	header.Set("Vary", "Origin")
	if refusal := g.check(r); refusal != nil {
		refusal.write(w)
		return
	}
	if origin := r.Header.Get("Origin"); origin != "" {
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Expose-Headers", "Retry-After, WWW-Authenticate, Allow")
		if r.Method == http.MethodOptions && r.Header.Get("Access-Control-Request-Method") != "" {
			header.Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
			header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type, Last-Event-ID, Cache-Control")
			header.Set("Access-Control-Allow-Private-Network", "true")
			header.Set("Access-Control-Max-Age", "600")
			w.WriteHeader(http.StatusNoContent)
			return
		}
	}
	if refusal := unreadable(r.URL); refusal != nil {
		refusal.write(w)
		return
	}
	// Every body is JSON, whatever "curl -d" calls it. A form on another site has an Origin.
	r = r.Clone(r.Context())
	r.Header.Set("Content-Type", "application/json")
	r.Header.Del("Accept")
	g.next.ServeHTTP(w, r)
}

// unreadable refuses a query of which net/http would drop a part.
func unreadable(u *url.URL) *problem {
	if u.RawQuery == "" {
		return nil
	}
	if _, err := url.ParseQuery(u.RawQuery); err != nil {
		return problemf(http.StatusBadRequest, "the query cannot be read: %v; percent-encode its values", err)
	}
	return nil
}

func (g gate) check(r *http.Request) *problem {
	named := func(o Origin) bool { return hostname(o.host()) == hostname(r.Host) }
	if g.local && !isLoopback(r.Host) && !slices.ContainsFunc(g.origins, named) {
		return problemf(http.StatusForbidden, "the host %q is not this server's; to use it, name it with --allow-origin", r.Host)
	}
	origin := Origin(strings.ToLower(r.Header.Get("Origin")))
	if origin == "" {
		// An image or a script has no Origin. It could read nothing, but could make work.
		if site := r.Header.Get("Sec-Fetch-Site"); strings.HasPrefix(r.URL.Path, "/v1/") &&
			(site == "cross-site" || site == "same-site") && r.Header.Get("Sec-Fetch-Dest") != "document" {
			return problemf(http.StatusForbidden, "another site's page must use CORS, and be named with --allow-origin")
		}
		return nil
	}
	host := origin.host()
	own := host != "" && strings.EqualFold(host, r.Host) || isLoopback(host) && isLoopback(r.Host) && port(host) == port(r.Host)
	if !own && !slices.Contains(g.origins, origin) {
		return problemf(http.StatusForbidden, "the origin %q may not call this server; to let it, name it with --allow-origin", origin)
	}
	return nil
}
