package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// maxNesting keeps the decoding of a body, which recurses, within JavaScript's stack.
// An overflow there is no panic that Go can recover from: it ends the instance.
const maxNesting = 64

var tooDeep = outcome{
	status: http.StatusBadRequest,
	body:   fmt.Sprintf(`{"title":"Bad Request","status":400,"detail":"the body nests more than %d lists and objects"}`, maxNesting),
}

// nestsTooDeep leaves broken JSON for the route to report.
func nestsTooDeep(body string) bool {
	if strings.Count(body, "[")+strings.Count(body, "{") <= maxNesting {
		return false
	}
	decoder := json.NewDecoder(strings.NewReader(body))
	decoder.UseNumber()
	for depth := 0; depth <= maxNesting; {
		token, err := decoder.Token()
		if err != nil {
			return false
		}
		switch token {
		case json.Delim('['), json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
			depth--
		}
	}
	return true
}
