package genesis

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/worldgen"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

// province is one that has yet to go in the snapshot.
type province struct {
	ID, Name, Terrain string
	Owner             uint32
	Development       fixed.Num
	Buildings, Goods  []holding
}

func (b *builder) addProvince(p *province, declared *defs.Province) {
	t := b.world.Provinces()
	t.Rows++
	t.Column(snapshot.ID).SetText(t.Rows, p.ID)
	t.Column(snapshot.Name).SetText(t.Rows, p.Name)
	t.Column(snapshot.Owner).Set(t.Rows, int64(p.Owner))
	t.Column(snapshot.Terrain).Set(t.Rows, b.world.Name(p.Terrain))
	t.Column(snapshot.Development).Set(t.Rows, int64(p.Development))
	b.put(t.Column(snapshot.Buildings), t.Rows, p.Buildings)
	b.put(t.Column(snapshot.TradeGoods), t.Rows, p.Goods)
	b.put(t.Column(snapshot.Modifiers), t.Rows, b.modifiers(declared.Modifiers))
	b.put(t.Column(snapshot.Vars), t.Rows, b.vars(declared.Vars))
	b.startWith(t, declared.Has, declared.Values)
}

func (b *builder) addProvinces() (unbuilt []uint32, err error) {
	generated := len(b.atlas.Owner)
	silent := &defs.Province{}
	declarations := slices.Repeat([]*defs.Province{silent}, generated)
	b.provinces = make(map[string]uint32, len(b.set.Provinces))
	for i := range b.set.Provinces {
		declared := &b.set.Provinces[i]
		if position := b.position(declared.ID); position != 0 {
			declarations[position-1] = declared
			continue
		}
		declarations = append(declarations, declared)
		b.provinces[ident.Fold(declared.ID)] = uint32(len(declarations))
	}

	b.world.Provinces().Reserve(len(declarations))
	draws := b.dice.For("province")
	for i, declared := range declarations {
		p := &province{ID: declared.ID, Name: declared.ID, Development: fixed.One}
		if i < generated {
			p.ID = ident.GeneratedProvince(i + 1)
		}
		dice := draws.For(ident.Fold(p.ID))
		var terrain defs.TerrainID
		if b.set.Generate != nil {
			p.Development = fixed.FromInt(int64(1 + dice.For("development").Below(5) + dice.For("town").Below(5)))
		}
		if i < generated {
			p.Owner, terrain = b.atlas.Owner[i], defs.TerrainID(b.atlas.Terrain[i])
			p.Name = b.namer.Name(b.tongue(p.Owner), dice.For("name"))
			if development := b.atlas.Development[i]; development > 0 {
				p.Development = fixed.FromInt(int64(development))
			}
		}
		if err := b.declare(p, declared, terrain, dice); err != nil {
			return nil, fmt.Errorf("province %q: %w", p.ID, err)
		}
		b.addProvince(p, declared)
		if b.set.Generate != nil && p.Owner != 0 && declared.Buildings == nil {
			unbuilt = append(unbuilt, uint32(i+1))
		}
	}
	return unbuilt, b.link()
}

// position returns where a province is, from 1, or 0 if there is none by that ID.
func (b *builder) position(id string) uint32 {
	if position := b.provinces[ident.Fold(id)]; position != 0 {
		return position
	}
	if n, err := strconv.Atoi(id); err == nil && n >= 1 && n <= len(b.atlas.Owner) && id == ident.GeneratedProvince(n) {
		return uint32(n)
	}
	return 0
}

// declare lays what mods wrote over p, and fills in its terrain and trade goods.
// The terrain passed is the one on the generated map, if any.
func (b *builder) declare(p *province, declared *defs.Province, terrain defs.TerrainID, dice worldgen.Dice) error {
	p.Name = cmp.Or(declared.Name, p.Name)
	p.Buildings, p.Goods = b.buildings(declared.Buildings), b.goods(declared.Goods)
	settled := len(p.Buildings) > 0
	if owner := declared.Owner; owner != nil {
		p.Owner = 0
		if *owner != "" {
			if p.Owner, settled = b.countries[ident.Fold(*owner)], true; p.Owner == 0 {
				return fmt.Errorf("its owner %q is not a country", *owner)
			}
		}
	}
	if declared.Terrain != 0 {
		terrain = declared.Terrain
	} else if terrain == 0 || settled && barren(b.set.Terrains.Get(terrain)) {
		terrain = b.chooseTerrain(settled || p.Owner != 0, dice)
	}
	ground := b.set.Terrains.Get(terrain)
	p.Terrain = ground.ID
	switch {
	case ground.Sea && settled && declared.Terrain != 0:
		return fmt.Errorf("its terrain %s is sea, which has no owner and no buildings", ground.ID)
	case ground.Impassable && settled && declared.Terrain != 0:
		return fmt.Errorf("its terrain %s is impassable, so it has no owner and no buildings", ground.ID)
	case ground.Impassable && settled:
		return errors.New("it has an owner or buildings, but every terrain is impassable or sea; define one that is passable land")
	case ground.Sea && settled:
		return errors.New("it has an owner or buildings, but every terrain is sea; define one that is land")
	case barren(ground):
		p.Owner = 0
		if b.set.Generate != nil {
			p.Development = 0
		}
	case declared.Goods == nil:
		p.Goods = b.drawGoods(dice.For("goods"))
	}
	if declared.Development != nil {
		p.Development = *declared.Development
	}
	return nil
}

// barren reports whether a terrain's provinces have no owner and no buildings.
func barren(t defs.Terrain) bool { return t.Sea || t.Impassable }

// chooseTerrain draws by weight, or else takes the first terrain. It keeps to
// passable land if asked to and there is any.
func (b *builder) chooseTerrain(land bool, dice worldgen.Dice) defs.TerrainID {
	terrains := b.anyTerrain
	if land {
		terrains = b.landTerrain
	}
	if i := terrains.draw(dice.For("terrain"), noTicket); i != noTicket {
		return terrains.tickets[i].number
	}
	for number, t := range b.set.Terrains.All() {
		if !land || !barren(t) {
			return number
		}
	}
	return defs.TerrainID(min(1, b.set.Terrains.Len()))
}

// drawGoods returns one trade good, or in half of all provinces two, each with a
// yield of 1 or 2.
func (b *builder) drawGoods(dice worldgen.Dice) []holding {
	first := b.tradeGoods.draw(dice.At(0), noTicket)
	if first == noTicket {
		return nil
	}
	good := func(ticket int, dice worldgen.Dice) holding {
		return holding{id: b.tradeGoods.tickets[ticket].id, n: int64(fixed.FromInt(int64(1 + dice.Below(2))))}
	}
	second := b.tradeGoods.draw(dice.At(1), first)
	if second == noTicket || dice.Below(2) == 0 {
		return []holding{good(first, dice.At(2))}
	}
	return []holding{good(min(first, second), dice.At(2)), good(max(first, second), dice.At(3))}
}

// link adds the declared borders, from both sides, to those of the generated map.
func (b *builder) link() error {
	all := b.world.Provinces()
	borders := make([][]uint32, all.Rows)
	copy(borders, b.atlas.Neighbors)
	for _, declared := range b.set.Provinces {
		here := b.position(declared.ID)
		for _, id := range declared.Neighbors {
			there := b.position(id)
			if there == 0 {
				return fmt.Errorf("province %q: its neighbor %q is not a province", declared.ID, id)
			}
			if there == here {
				return fmt.Errorf("province %q: it cannot be its own neighbor", declared.ID)
			}
			borders[here-1], borders[there-1] = append(borders[here-1], there), append(borders[there-1], here)
		}
	}
	list := all.Column(snapshot.Neighbors)
	for i, neighbors := range borders {
		slices.Sort(neighbors)
		for _, neighbor := range slices.Compact(neighbors) {
			list.Add(i+1, int64(neighbor))
		}
	}
	return nil
}
