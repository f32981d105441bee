package baseline

import (
	"errors"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/bench/internal/standard"
	"github.com/cadastre-sim/cadastre/sparse"
)

// Sparse plays a year on the sparse store.
func Sparse(plan *standard.Plan) race.Contender {
	return contender("hand-written "+plan.Types.Name, plan, newStores, rescanning)
}

// store holds levels. Its types are the plan's plus one.
type store = sparse.Store[uint32, uint16, uint8]

type stores struct{ buildings, modifiers, goods *store }

func newStores(plan *standard.Plan) (storage, error) {
	buildings, errBuildings := newStore(plan, plan.Types.Buildings, func(p standard.Province) []standard.Instance { return p.Buildings })
	modifiers, errModifiers := newStore(plan, plan.Types.Modifiers, func(p standard.Province) []standard.Instance { return p.Modifiers })
	goods, errGoods := newStore(plan, plan.Types.Goods, func(p standard.Province) []standard.Instance { return p.Goods })
	return &stores{buildings, modifiers, goods}, errors.Join(errBuildings, errModifiers, errGoods)
}

func newStore(plan *standard.Plan, types int, of func(standard.Province) []standard.Instance) (*store, error) {
	config := sparse.Config{Holders: len(plan.Provinces), Types: types, Lean: true}
	for _, p := range plan.Provinces {
		config.Capacity += len(of(p))
	}
	s, err := sparse.New[uint32, uint16, uint8](config)
	if err != nil {
		return nil, err
	}
	for i, p := range plan.Provinces {
		for _, n := range of(p) {
			if _, err := s.Add(uint32(i), uint16(n.Type+1), n.Level); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

func (s *stores) sweep(e *economy) {
	for key, level := range s.buildings.All() {
		e.building(int(key.Holder), int(key.Type-1), *level)
	}
	for key, stacks := range s.modifiers.All() {
		e.modifier(int(key.Holder), int(key.Type-1), *stacks)
	}
	for key, yield := range s.goods.All() {
		e.tradeGood(int(key.Holder), int(key.Type-1), *yield)
	}
}

func (s *stores) removeModifier(province, typ int) {
	s.modifiers.Remove(uint32(province), uint16(typ+1))
}

func (s *stores) countModifiers(province int) int { return len(s.modifiers.Get(uint32(province))) }
