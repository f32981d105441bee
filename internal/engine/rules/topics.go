package rules

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Topic is a part of a world whose writes are counted, so that a bundle can tell whether
// what it has worked out is still current.
type Topic int32

// The topics that every game has. Those of its definitions follow.
const (
	// Afresh is read by all. It is written for each tick and command, and by what changes much at once.
	Afresh Topic = iota
	// Anything is written with any other.
	Anything
	Development
	// Land is the countries, and who owns each province.
	Land
	// Entities is which exist, and their owners, locations and destinations.
	Entities
	Orders
	// AnyHolding and AnyStock are written with the topic of each item or modifier, and of each good.
	AnyHolding
	AnyStock
	commonTopics
)

// mostTopics bounds what a read checks. A bonus that reads more depends on Anything.
const mostTopics = 48

// Topics numbers the topics of a game's definitions.
type Topics struct {
	stats, goods, sources Topic
	// Local says, by topic, whether some bonus reads it of its own source. It is nil if there are no bundles or sheaves.
	Local []bool
}

// Var returns the topic of a variable.
func (*Topics) Var(id defs.VarID) Topic { return commonTopics + Topic(id) }

// Stock returns the topic of the stocks of a good.
func (t *Topics) Stock(id defs.GoodID) Topic { return t.goods + Topic(id) }

// Source returns the topic of who has an item or a modifier, and how much or for how long.
func (t *Topics) Source(s *Source) Topic { return t.sources + Topic(s.Rule) }

// Column returns the topic of the bonuses in a column of a stat.
func (t *Topics) Column(id defs.StatID, column state.Column) Topic {
	return t.stats + Topic(id)*Topic(state.Columns) + Topic(column)
}

// reading is the topics that some scripts read. Those in local are read of one holder only, the
// one that they run on, and those in wide of any.
type reading struct{ wide, local []Topic }

func (r *reading) add(topic Topic, local bool) {
	list := &r.wide
	if local {
		list = &r.local
	}
	switch {
	case r.has(Anything) || slices.Contains(*list, topic):
	case topic == Anything || len(r.wide)+len(r.local) >= mostTopics:
		*r = reading{wide: []Topic{Anything}}
	default:
		*list = append(*list, topic)
	}
}

// include adds another reading, whose holder is the same if local is set.
func (r *reading) include(other reading, local bool) {
	for _, topic := range other.wide {
		r.add(topic, false)
	}
	for _, topic := range other.local {
		r.add(topic, local)
	}
}

func (r *reading) has(topic Topic) bool {
	return slices.Contains(r.wide, topic) || slices.Contains(r.local, topic)
}

// surveyor finds what the scripts of bonuses read, through stats and prices.
type surveyor struct {
	*compiler
	bonusesTo map[defs.StatID][]*Bonus
	ofStats   map[defs.StatID]reading
	ofPrices  *reading
}

// survey numbers the topics, and tells each bundled bonus and each sheaf which it reads.
func (c *compiler) survey() *surveyor {
	t := &c.Topics
	t.stats = commonTopics + Topic(len(c.Vars))
	t.goods = t.stats + Topic(len(c.Stats))*Topic(state.Columns)
	t.sources = t.goods + Topic(len(c.Goods))
	s := &surveyor{compiler: c, bonusesTo: map[defs.StatID][]*Bonus{}, ofStats: map[defs.StatID]reading{}}
	for i := range c.Bonuses {
		b := &c.Bonuses[i]
		s.bonusesTo[b.Stat] = append(s.bonusesTo[b.Stat], b)
	}
	if slices.ContainsFunc(c.Bonuses, func(b Bonus) bool { return b.Bundled || b.Sheaf != nil }) {
		t.Local = make([]bool, int(t.sources)+len(c.Runnable))
	}
	for i := range c.Bonuses {
		b := &c.Bonuses[i]
		if b.Sheaf != nil {
			b.Sheaf.reads.add(t.Column(b.Stat, b.Column), false)
			b.Sheaf.reads.include(s.scripts(b.defined.Value, b.defined.When), false)
		}
		if b.Bundled {
			// A write goes through the links of its holder, and a country may have as many as it has land.
			from := b.Route.From
			b.reads.include(s.scripts(b.defined.Value, b.defined.When), from != defs.ScopeCountry && from != defs.ScopeWorld)
			for _, topic := range b.reads.local {
				t.Local[topic] = true
			}
		}
	}
	return s
}

// ReadsOfSource reports whether a bundled bonus relies on being told when a topic is written for one of its sources.
func (b *Bonus) ReadsOfSource(topic Topic) bool { return slices.Contains(b.reads.local, topic) }

func (s *surveyor) scripts(scripts ...*defs.Script) (r reading) {
	for _, one := range scripts {
		if one == nil {
			continue
		}
		for n := range root(one).All() {
			if n.Op == script.OpHost {
				s.host(&r, n)
			}
		}
	}
	return r
}

// host adds what an operation itself reads.
func (s *surveyor) host(r *reading, n *script.Node) {
	t, own := &s.Topics, n.Args[0].Op == script.OpThis
	switch n.Code {
	case dialect.Year, dialect.Month, dialect.Day, dialect.Today, dialect.AllProvinces, dialect.ProvinceByID, dialect.Defined,
		dialect.Distance, dialect.Terrain, dialect.Neighbors, dialect.Nearby, dialect.Tagged, dialect.Sea, dialect.Passable, dialect.MaxLevel,
		dialect.Cost, dialect.Produces, dialect.Consumes:
	case dialect.Development:
		r.add(Development, own)
	case dialect.AllCountries, dialect.CountryByID, dialect.Owned, dialect.CountryNeighbors, dialect.AI:
		r.add(Land, false)
	case dialect.Owner:
		r.add(TopicOfOwner(scopeOf(n.Args[0])), own)
	case dialect.Location, dialect.Moving, dialect.Destination:
		r.add(Entities, own)
	case dialect.Entities, dialect.EntityByID:
		r.add(Entities, false)
	case dialect.Field, dialect.FieldAt, dialect.FieldKeys:
		if field := s.Set.Fields.Get(defs.FieldID(n.Value)); field.Type.Form == defs.TypeHolder || field.Keyed && field.Key.Form == defs.TypeHolder {
			r.add(Land, false)
			r.add(Entities, false)
		}
	case dialect.Var, dialect.VarAt, dialect.VarKeys, dialect.Inverse:
		r.add(t.Var(defs.VarID(n.Value)), own && n.Code != dialect.Inverse)
	case dialect.Stock:
		r.add(t.Stock(defs.GoodID(n.Value)), false)
	case dialect.StockAt:
		r.add(AnyStock, false)
	case dialect.Has, dialect.Level, dialect.DaysLeft:
		if x := s.HoldingOf(n); x.Class != TradeGoods && n.Args[1].Op == script.OpConst {
			r.add(t.Source(s.Source(x)), own)
		} else if x.Class != TradeGoods {
			r.add(AnyHolding, own)
		}
	case dialect.Holdings, dialect.Single, dialect.HasTag:
		if r.add(AnyHolding, own); n.Code == dialect.Holdings && dialect.KindOf(n.Type.Item) == defs.KindGood {
			r.add(AnyStock, false)
		}
	case dialect.Ordered:
		r.add(Orders, own)
	case dialect.Stat:
		r.include(s.stat(defs.StatID(n.Value)), own)
	case dialect.Price:
		r.include(s.prices(), false)
	default:
		r.add(Anything, false)
	}
}

// TopicOfOwner returns the topic that has the owners of a scope.
func TopicOfOwner(scope defs.Scope) Topic {
	if scope > defs.ScopeWorld {
		return Entities
	}
	return Land
}

func (s *surveyor) stat(id defs.StatID) reading {
	if r, known := s.ofStats[id]; known {
		return r
	}
	// A price may read a stat that reads another price, which prices does not tell apart.
	s.ofStats[id] = reading{wide: []Topic{Anything}}
	r, scope := s.scripts(s.Set.Stats.Get(id).Base), s.Stats[id].Scope
	for _, b := range s.bonusesTo[id] {
		if r.add(s.Topics.Column(id, b.Column), b.Column == state.Own); b.Column != state.Own && scope != defs.ScopeCountry {
			r.add(TopicOfOwner(scope), true)
		}
		r.include(s.scripts(b.defined.Where), true)
		r.include(s.scripts(b.defined.Value, b.defined.When), b.staysHome())
	}
	s.ofStats[id] = r
	return r
}

func (s *surveyor) prices() reading {
	if s.ofPrices == nil {
		s.ofPrices = &reading{wide: []Topic{Anything}}
		var all reading
		for _, good := range s.Set.Goods.All() {
			all.include(s.scripts(good.PriceAmount), false)
		}
		s.ofPrices = &all
	}
	return *s.ofPrices
}
