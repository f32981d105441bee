package server

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"regexp"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/layout"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/palette"
	"github.com/cadastre-sim/cadastre/sim"
)

type worldMap struct {
	Width     int32     `json:"width"`
	Height    int32     `json:"height"`
	Provinces []outline `json:"provinces" doc:"In the world's order."`
}

type outline struct {
	ID         string    `json:"id"`
	Name       string    `json:"name"`
	Sea        bool      `json:"sea"`
	Impassable bool      `json:"impassable,omitempty" doc:"No route enters it."`
	Node       bool      `json:"node" doc:"It has no geometry, and is a disc to draw with its links."`
	Neighbors  []int     `json:"neighbors,omitzero" doc:"A node's links, as positions in the list, from 0."`
	Rings      [][]int32 `json:"rings" doc:"Each is x0, y0, x1, y1 and so on. Fill by the even-odd rule."`
}

// maxMapLanguages bounds the encodings that an atlas keeps.
const maxMapLanguages = 4

// atlas keeps the map of one epoch.
type atlas struct {
	mu                sync.Mutex
	epoch, placeNames int
	drawn             worldMap
	// encoded is by language.
	encoded map[string]encodedMap
}

type encodedMap struct{ plain, packed []byte }

type mapQuery struct {
	Encodings string `header:"Accept-Encoding" hidden:"true"`
}

func mapContent(api huma.API) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{"application/json": {Schema: schemaOf[worldMap](api)}}
}

// takesGzip matches gzip in an Accept-Encoding, unless its weight is 0.
var takesGzip = regexp.MustCompile(`(?i)(^|,)\s*gzip\s*($|,|;\s*q=[0.]*[1-9])`)

func (s *server) outlines(ctx context.Context, in *mapQuery) (*huma.StreamResponse, error) {
	encoded, err := s.atlas.current(ctx, s.loop)
	return &huma.StreamResponse{Body: func(reply huma.Context) {
		body := encoded.plain
		if takesGzip.MatchString(in.Encodings) {
			body = encoded.packed
			reply.SetHeader("Content-Encoding", "gzip")
		}
		reply.SetHeader("Content-Type", "application/json")
		reply.AppendHeader("Vary", "Accept-Encoding")
		reply.SetStatus(http.StatusOK)
		_, _ = reply.BodyWriter().Write(body) // A failed write means that the client has gone.
	}}, err
}

// current lays a new epoch's map out from a copy of the world, as that is slow.
// A province's new name, or another language, only has it encoded again.
func (a *atlas) current(ctx context.Context, l *loop) (encodedMap, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	var copied *sim.Snapshot
	var set *defs.Set
	var mods []fs.FS
	var epoch, placeNames int
	language := languageOf(ctx)
	names, err := ask(ctx, l, func(g *game) (names []string, _ error) {
		if epoch, placeNames = g.epoch, g.placeNames; a.encoded == nil || a.epoch != epoch {
			copied, set, mods = g.world.Snapshot(), g.world.Set(), g.mods
		} else if a.placeNames == placeNames && a.encoded[language].plain != nil {
			return nil, nil
		}
		names = []string{}
		for _, h := range report.HoldersOf(g.world, defs.ScopeProvince) {
			names = append(names, report.NameOf(g.world, h))
		}
		return names, nil
	})
	if err != nil || names == nil {
		return a.encoded[language], err
	}
	if copied != nil {
		if a.drawn, err = layOut(set, copied, mods); err != nil {
			return encodedMap{}, err
		}
	}
	if copied != nil || a.placeNames != placeNames || len(a.encoded) == maxMapLanguages {
		a.epoch, a.placeNames, a.encoded = epoch, placeNames, map[string]encodedMap{}
	}
	for i, name := range names {
		a.drawn.Provinces[i].Name = name
	}
	var text, archive bytes.Buffer
	packer := gzip.NewWriter(&archive)
	err = json.NewEncoder(&text).Encode(a.drawn)
	_, packErr := packer.Write(text.Bytes())
	if err = errors.Join(err, packErr, packer.Close()); err != nil {
		return encodedMap{}, err
	}
	a.encoded[language] = encodedMap{text.Bytes(), archive.Bytes()}
	return a.encoded[language], nil
}

func layOut(set *defs.Set, copied *sim.Snapshot, mods []fs.FS) (worldMap, error) {
	w, _, err := sim.Restore(set, copied, sim.Options{})
	if err != nil {
		return worldMap{}, err
	}
	defer w.Close()
	shapes, err := layout.Of(w, mods)
	if err != nil {
		return worldMap{}, err
	}
	return mapOf(w, shapes), nil
}

func mapOf(w *sim.World, shapes *layout.Map) worldMap {
	m := worldMap{shapes.Width, shapes.Height, make([]outline, len(shapes.Shapes))}
	for i, shape := range shapes.Shapes {
		p := sim.ProvinceID(i + 1)
		province := w.Province(p)
		o := outline{
			ID: province.ID, Sea: palette.IsSea(w, p), Impassable: w.Set().Terrains.Get(province.Terrain).Impassable,
			Node: shapes.Nodes[i], Rings: make([][]int32, len(shape)),
		}
		for j, ring := range shape {
			for _, point := range ring {
				o.Rings[j] = append(o.Rings[j], point.X, point.Y)
			}
		}
		if o.Node {
			o.Neighbors = make([]int, len(province.Neighbors))
			for j, neighbor := range province.Neighbors {
				o.Neighbors[j] = int(neighbor) - 1
			}
		}
		m.Provinces[i] = o
	}
	return m
}
