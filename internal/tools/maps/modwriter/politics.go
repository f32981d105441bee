package modwriter

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/engine/worldgen"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

const (
	nobody            = -1
	provincesPerRealm = 50
	// longestID is in characters. With each escaped, an ID is still within maxKey.
	longestID = 24
)

type country struct{ id, name string }

// politics is who owns what.
type politics struct {
	countries []country
	// owners has an index into countries for each province, or nobody.
	owners   []int
	warnings []string
}

// makePolitics gives all land an owner.
func makePolitics(a *atlas.Atlas, opts Options) (*politics, error) {
	p := &politics{owners: slices.Repeat([]int{nobody}, len(a.Provinces))}
	var land []int
	for i := range a.Provinces {
		if !a.Provinces[i].Sea {
			land = append(land, i)
		}
	}
	p.adoptOwners(a, land)
	realms := opts.Countries
	switch {
	case len(a.Provinces) == 0:
		return nil, errors.New("the map has no provinces")
	case len(p.countries) > maxCountries:
		return nil, fmt.Errorf("the map names %d owners, and a game can have %d countries; take the owners from another field", len(p.countries), maxCountries)
	case len(p.countries) > 0 && realms != 0:
		return nil, errors.New("the map names its owners, so no countries can be grown")
	case realms < 0 || realms > min(len(land), maxCountries):
		return nil, fmt.Errorf("cannot grow %d countries on %d land provinces; ask for at most %d", realms, len(land), min(len(land), maxCountries))
	case len(p.countries) == 0:
		if realms == 0 {
			realms = min(max(1, len(a.Provinces)/provincesPerRealm), len(land), maxCountries)
		}
		p.found(growRealms(a, land, realms))
	}
	p.annexByLand(a, land)
	p.annexIslands(a, land, opts.Wrap)
	return p, nil
}

// adoptOwners makes a country of each owner that the atlas names. Its ID is its
// name, unless that is too long or another's in all but case.
func (p *politics) adoptOwners(a *atlas.Atlas, land []int) {
	named, taken := map[string]int{}, map[string]bool{}
	var ownerless, renamed []string
	for _, i := range land {
		name := strings.TrimSpace(a.Provinces[i].Owner)
		if name == "" {
			ownerless = append(ownerless, a.Provinces[i].ID)
			continue
		}
		if _, known := named[name]; !known {
			stem := name
			if len(key(stem)) > maxKey-len("_65000") {
				stem = fmt.Sprintf("%.*s", longestID, name)
			}
			id := stem
			for n := 2; taken[ident.Fold(id)]; n++ {
				id = stem + "_" + strconv.Itoa(max(n, len(p.countries)+1))
			}
			if id != name {
				renamed = append(renamed, id)
			}
			named[name], taken[ident.Fold(id)] = len(p.countries), true
			p.countries = append(p.countries, country{id, name})
		}
		p.owners[i] = named[name]
	}
	if len(p.countries) > 0 {
		p.warn("provinces that name no owner, and joined the nearest country", ownerless)
		p.warn("countries whose names are too long for an ID or differ only in case, and that got another ID", renamed)
	}
}

func (p *politics) warn(what string, ids []string) {
	if len(ids) > 0 {
		p.warnings = append(p.warnings, fmt.Sprintf("%s: %d, the first being %q", what, len(ids), ids[0]))
	}
}

// found makes a country of each realm, with a name that no other has.
func (p *politics) found(realms [][]int) {
	namer := worldgen.NewNamer(len(realms))
	for c, realm := range realms {
		id := ident.GeneratedCountry(c + 1)
		tongue := worldgen.Dice(0).For(id)
		p.countries = append(p.countries, country{id, namer.Name(tongue, tongue.At(0))})
		for _, i := range realm {
			p.owners[i] = c
		}
	}
}
