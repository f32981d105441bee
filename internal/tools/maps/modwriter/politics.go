package modwriter

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/engine/worldgen"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
)

const (
	nobody            = -1
	provincesPerRealm = 50
)

var hexColor = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

// politics is who owns what.
type politics struct {
	// countries have the IDs that the mod gives them.
	countries []atlas.Country
	// owners has an index into countries for each province, or nobody.
	owners []int
}

// habitable reports whether a province can have an owner.
func habitable(p *atlas.Province) bool { return !p.Sea && !p.Impassable }

// makePolitics gives all habitable land an owner, unless the atlas is settled and its owners are kept.
func makePolitics(a *atlas.Atlas, opts Options, notes *Notes) (*politics, error) {
	p := &politics{owners: slices.Repeat([]int{nobody}, len(a.Provinces))}
	var land []int
	for i := range a.Provinces {
		if habitable(&a.Provinces[i]) {
			land = append(land, i)
		}
	}
	realms := opts.Countries
	if a.Settled && realms != 0 {
		notes.PassedOver = append(notes.PassedOver, "the history's owners and countries, as --countries grows others")
	} else {
		p.adoptOwners(a, notes)
	}
	switch {
	case len(a.Provinces) == 0:
		return nil, errors.New("the map has no provinces")
	case len(p.countries) > maxCountries:
		return nil, fmt.Errorf("the map names %d owners, and a game can have %d countries; take the owners from another field", len(p.countries), maxCountries)
	case a.Settled && realms == 0:
		if len(p.countries) == 0 {
			notes.Warnings = append(notes.Warnings, "no province has an owner; give a --date at which some have, or grow --countries")
		}
		return p, nil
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
	p.annexIslands(a, land, opts.Wrap || a.Wrap)
	return p, nil
}

// adoptOwners makes a country of each owner of habitable land. Its ID is the
// atlas's, unless that is too long or another's in all but case.
func (p *politics) adoptOwners(a *atlas.Atlas, notes *Notes) {
	described := make(map[string]atlas.Country, len(a.Countries))
	for _, c := range a.Countries {
		described[c.ID] = c
	}
	named, ids := map[string]int{}, idSet{}
	var ownerless, barren, renamed, landless []string
	for i := range a.Provinces {
		province := &a.Provinces[i]
		owner := strings.TrimSpace(province.Owner)
		switch {
		case province.Sea:
			continue
		case province.Impassable:
			if owner != "" {
				barren = append(barren, province.ID)
			}
			continue
		case owner == "":
			ownerless = append(ownerless, province.ID)
			continue
		}
		if _, known := named[owner]; !known {
			c := described[owner]
			c.ID, c.Name = ids.claim(owner, len(p.countries)+1), cmp.Or(english(c.Name, c.Names), owner)
			if c.ID != owner {
				renamed = append(renamed, c.ID)
			}
			if !hexColor.MatchString(c.Color) {
				c.Color = ""
			}
			named[owner] = len(p.countries)
			p.countries = append(p.countries, c)
		}
		p.owners[i] = named[owner]
	}
	for _, c := range a.Countries {
		if _, owns := named[c.ID]; !owns {
			landless = append(landless, c.ID)
		}
	}
	if len(p.countries) > 0 && !a.Settled {
		notes.warn("provinces that name no owner, and joined the nearest country", ownerless)
	}
	notes.warn("countries whose names are too long for an ID or differ only in case, and that got another ID", renamed)
	notes.passOver("owners of impassable provinces", barren)
	notes.passOver("countries that own no land", landless)
}

// found makes a country of each realm, with a name that no other has.
func (p *politics) found(realms [][]int) {
	namer := worldgen.NewNamer(len(realms))
	for c, realm := range realms {
		id := ident.GeneratedCountry(c + 1)
		tongue := worldgen.Dice(0).For(id)
		p.countries = append(p.countries, atlas.Country{ID: id, Name: namer.Name(tongue, tongue.At(0))})
		for _, i := range realm {
			p.owners[i] = c
		}
	}
}
