package server

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

// glance is what the status takes from the world. A game may ask for the status in every
// frame, so this is made once for each change of the world. Replies share its slices.
type glance struct {
	pools              poolTable
	players, languages []string
	// asked has the country of each pending choice.
	asked []sim.CountryID
}

// poolTable is the JSON of [report.PoolsOf].
type poolTable struct{ json.RawMessage }

func glanceAt(w *sim.World) *glance {
	g := &glance{players: playersOf(w), languages: languagesOf(w.Set())}
	g.pools.RawMessage, _ = json.Marshal(report.PoolsOf(w)) // Numbers always encode.
	for _, choice := range w.Choices() {
		g.asked = append(g.asked, choice.Country)
	}
	return g
}

// writeJSON writes every reply. It adds the pools to a status by hand, since encoding/json
// would scan them again.
func writeJSON(w io.Writer, reply any) error {
	r, isStatus := reply.(status)
	if !isStatus {
		return huma.DefaultJSONFormat.Marshal(w, reply)
	}
	pools := r.Pools.RawMessage
	r.Pools = poolTable{}
	rest := bytes.NewBuffer(make([]byte, 0, len(pools)+bytes.MinRead))
	if err := huma.DefaultJSONFormat.Marshal(rest, &r); err != nil {
		return err
	}
	const end = "}\n"
	text := append(bytes.TrimSuffix(rest.Bytes(), []byte(end)), `,"pools":`...)
	_, err := w.Write(append(append(text, pools...), end...))
	return err
}
