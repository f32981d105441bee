package entities

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
	"github.com/cadastre-sim/cadastre/sim"
)

const churnDays = 10

const churnRules = `
entity.knight = { expected = { province = %d } }
var.liege = { scope = "knight", type = "knight", inverse = "vassals", dense = true }
`

// turn destroys the one in a seat and spawns its heir, and then has a vassal swear to a liege.
type turn struct{ seat, vassal, liege int32 }

// Churn is entities that refer to each other, of which a tenth are replaced each day.
type Churn struct {
	game
	// lieges is by seat, at the start.
	lieges []int32
	days   [churnDays][]turn
}

// NewChurn makes that many for each province.
func NewChurn(provinces, forEach int) (*Churn, error) {
	seats, dice := int32(provinces*forEach), rand.New(rand.NewPCG(1, 1))
	c, err := &Churn{}, error(nil)
	for i := range seats {
		c.lieges = append(c.lieges, dice.Int32N(i+1))
		c.days[i%churnDays] = append(c.days[i%churnDays], turn{dice.Int32N(seats), dice.Int32N(seats), dice.Int32N(seats)})
	}
	c.game, err = newGame(provinces, 1, fmt.Sprintf(churnRules, forEach), func(w *sim.World, do *sim.Effects) (err error) {
		seated, id := make([]sim.Entity, seats), varNamed(w, "liege")
		for i, liege := range c.lieges {
			seated[i] = do.Spawn(only, sim.Holder{})
			err = errors.Join(err, do.SetValue(sim.Holder{Entity: seated[i]}, id, sim.Datum{}, sim.EntityDatum(only, seated[liege])))
		}
		return err
	})
	return c, err
}

// Turns returns how many a contender takes.
func (c *Churn) Turns() int { return len(c.lieges) }

// vassalage lists the seats of each seat's vassals in the order made, with -1 after each list.
func vassalage[Handle comparable](seated []Handle, vassalsOf func(Handle) []Handle) race.Answer {
	seats, lists := map[Handle]int{}, []int(nil)
	for seat, x := range seated {
		seats[x] = seat
	}
	for _, x := range seated {
		for _, vassal := range vassalsOf(x) {
			lists = append(lists, seats[vassal])
		}
		lists = append(lists, -1)
	}
	return race.Answer{race.PartOf("vassals", lists)}
}

// Engine takes the turns in a rule that is written in Go.
func (c *Churn) Engine() race.Contender {
	liege := varNamed(c.World, "liege")
	return race.Contender{Name: "engine", Prepare: func() (race.Trial, error) {
		seated, day := []sim.Entity(nil), 0
		rule := sim.Rule{Name: "churn", Run: func(_ *sim.World, do *sim.Effects) {
			for _, t := range c.days[day] {
				do.Destroy(seated[t.seat])
				seated[t.seat] = do.Spawn(only, sim.Holder{})
				_ = do.SetValue(sim.Holder{Entity: seated[t.vassal]}, liege, sim.Datum{}, sim.EntityDatum(only, seated[t.liege])) // a failure shows in the answer
			}
			day++
		}}
		w, _, err := sim.Restore(c.Set(), c.start, sim.Options{Rules: []sim.Rule{rule}})
		if err != nil {
			return race.Trial{}, err
		}
		seated = w.AppendEntities(nil, only, sim.Holder{})
		return trialOf(w, churnDays, func(w *sim.World) race.Answer {
			return vassalage(seated, func(x sim.Entity) (vassals []sim.Entity) {
				for _, h := range w.AppendInverse(nil, sim.Holder{Entity: x}, liege) {
					vassals = append(vassals, h.Entity)
				}
				return vassals
			})
		}), nil
	}}
}

// HandWritten takes them on a [court].
func (c *Churn) HandWritten() race.Contender {
	return handWritten("hand-written", churnDays, func() (func(), func() race.Answer) {
		k, seated, day := &court{slots: make([]knight, 1, len(c.lieges)+1)}, make([]handle, len(c.lieges)), 0
		for i, liege := range c.lieges {
			seated[i] = k.spawn()
			k.swear(seated[i], seated[liege])
		}
		return func() {
			for _, t := range c.days[day] {
				k.destroy(seated[t.seat])
				seated[t.seat] = k.spawn()
				k.swear(seated[t.vassal], seated[t.liege])
			}
			day++
		}, func() race.Answer { return vassalage(seated, k.vassals) }
	})
}

// court is a slot map whose slots link up each liege's vassals, in the order made. Slot 0 is none.
type court struct {
	slots      []knight
	free, made uint32
}

type handle struct{ slot, generation uint32 }

// knight's next also links the free slots.
type knight struct{ generation, number, liege, first, next, prev uint32 }

func (c *court) alive(x handle) bool { return c.slots[x.slot].generation == x.generation }

func (c *court) spawn() handle {
	i := c.free
	if i == 0 {
		i, c.slots = uint32(len(c.slots)), append(c.slots, knight{})
	}
	k := &c.slots[i]
	c.made++
	c.free, *k = k.next, knight{generation: k.generation, number: c.made}
	return handle{i, k.generation}
}

func (c *court) destroy(x handle) {
	if !c.alive(x) {
		return
	}
	k := &c.slots[x.slot]
	c.leave(k)
	for i := k.first; i != 0; i = c.slots[i].next {
		c.slots[i].liege = 0
	}
	k.generation++
	k.next, c.free = c.free, x.slot
}

func (c *court) leave(k *knight) {
	if k.liege == 0 {
		return
	}
	if c.slots[k.next].prev = k.prev; k.prev == 0 {
		c.slots[k.liege].first = k.next
	} else {
		c.slots[k.prev].next = k.next
	}
	k.liege = 0
}

func (c *court) swear(x, liege handle) {
	if !c.alive(x) || !c.alive(liege) {
		return
	}
	k := &c.slots[x.slot]
	c.leave(k)
	prev, link := uint32(0), &c.slots[liege.slot].first
	for *link != 0 && c.slots[*link].number < k.number {
		prev, link = *link, &c.slots[*link].next
	}
	k.liege, k.prev, k.next = liege.slot, prev, *link
	c.slots[k.next].prev, *link = x.slot, x.slot
}

func (c *court) vassals(x handle) (list []handle) {
	for i := c.slots[x.slot].first; i != 0; i = c.slots[i].next {
		list = append(list, handle{i, c.slots[i].generation})
	}
	return list
}
