package server

import (
	"encoding/json"
)

// UnmarshalJSON lets tests read a brief page.
func (r *records[Brief, Full]) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &r.brief)
}
