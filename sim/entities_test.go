package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/checks/testgames"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

func ExampleWorld_AppendEntities() {
	set, _, err := mods.Load(testgames.Mod("tiny", `
		entity.ship = {}
		kind.sail = { scope = "ship" }
		sail.jib = {}
		province.port = {}
		ship.ark = { location = "port", has = { jib = 1 } }`))
	if err != nil {
		panic(err)
	}
	w, err := sim.New(set, sim.Options{})
	if err != nil {
		panic(err)
	}
	defer w.Close()
	ship, _ := set.Entities.Lookup("tiny:ship")
	port, _ := w.FindProvince("port")
	ark, _ := w.FindEntity("ship/ark")
	sails := w.Held("tiny:sail")
	jib := sails.Get(sim.Holder{Entity: ark})[0]

	fmt.Println(w.Exec(`ship("ark").destroy(); province("port").spawn(ship).add(jib)`, sim.ScriptOptions{}))
	fmt.Println(w.Exists(ark), sails.Has(sim.Holder{Entity: ark}, jib))
	for _, x := range w.AppendEntities(nil, ship, sim.Holder{Province: port}) {
		fmt.Println(w.EntityID(x), sails.Has(sim.Holder{Entity: x}, jib))
	}
	fmt.Println(len(sails.AppendFilter(nil, jib)))
	// Output:
	// <nil>
	// false false
	// tiny:ship/1 true
	// 1
}

var inMarch = strings.NewReplacer(
	"FIRST", `army("first")`, "SECOND", `army("second")`, "RED", `country("red")`, "BLUE", `country("blue")`, "GREEN", `country("green")`,
	"@a", `province("a")`, "@b", `province("b")`, "@c", `province("c")`, "@d", `province("d")`, "@e", `province("e")`)

// play takes steps in turn: a number of days, "? CONDITION", or statements.
func (g game) play(steps ...string) game {
	g.t.Helper()
	for _, step := range steps {
		var days int
		if condition, ok := strings.CutPrefix(inMarch.Replace(step), "? "); ok {
			g.expect(condition)
		} else if _, err := fmt.Sscan(step, &days); err == nil {
			g.days(days)
		} else {
			g.do(condition)
		}
	}
	return g
}

func TestRulesOfEntities(t *testing.T) {
	const diary = `
		var.diary = { scope = "world" }
		function.note = { params = ["n: number"], do = "diary = diary * 10 + n" }
	`
	for name, c := range map[string]struct {
		mod   string
		steps []string
	}{
		"spawn takes the place and the owner of its holder": {"", []string{
			"@b.spawn(army); BLUE.spawn(army); SECOND.spawn(army); spawn(army); GREEN.spawn(pop); army(\"9\").spawn(army)",
			`? army("1").owner == RED and army("1").location == @b and army("2").owner == BLUE and army("2").location == none`,
			`? army("3").owner == BLUE and army("3").location == @d and army("4").owner == none and army("5") == none and pop("1").owner == none`}},
		"people belong to whoever has their land": {`event.shift = { scope = "pop", on = "owner_changed", do = "previous_owner.levies += 1" }`, []string{
			`pop("farmers").set_owner(BLUE)`, "? count(RED.pops) == 1", `pop("farmers").set_location(@d)`, "@d.set_owner(GREEN)",
			"? count(GREEN.pops) == 1 and RED.levies == 1 and BLUE.levies == 1"}},
		"pulses fire for spawns and steps alone": {`
			event.step = { scope = "army", on = "arrived", do = "note(1)" }
			event.born = { scope = "country", on = "spawned", do = "note(2)" }`, []string{
			"? RED.levies == 0", "@a.spawn(army); FIRST.set_location(@b); spawn(country); FIRST.move_to(@d)", "20", "? diary == 211 and RED.levies == 1"}},
		"the dead run no hook and get no event": {`
			modifier.curse = { scope = "army", days = 2, on_expire = "note(1)" }
			event.ask = { scope = "army", timeout = 2, option = [{ id = "yes", do = "note(2)" }] }
			event.tell = { scope = "country", params = ["of: army"], do = "note(3)" }
			event.plead = { scope = "country", params = ["of: army"], timeout = 2, option = [{ id = "yes", do = "note(4)" }] }
			event.born = { scope = "officer", on = "spawned", do = "note(5)" }`, []string{
			"FIRST.add_modifier(curse); FIRST.fire(ask); RED.fire(tell, 2, of = FIRST); RED.fire(plead, of = FIRST); FIRST.fire(pay, 2); FIRST.move_to(@b)",
			"FIRST.destroy(); @a.spawn(army); spawn(officer).destroy()", "12", `? diary == 0 and RED.gold == 100 and army("1").location == @a`}},
		"an event skips one that died since it was picked, and its heir": {`
			event.purge = { scope = "army", on = "day", do = 'note(1); army("second").destroy(); spawn(army)' }`, []string{"1", "? diary == 1"}},
		"an order to where it stands stops it": {"", []string{"FIRST.move_to(@d)", "5", "FIRST.move_to(@a)", "10", "? FIRST.location == @a and not FIRST.moving"}},
		"an order with no route changes nothing": {"", []string{
			"FIRST.move_to(@b)", `FIRST.move_to(province("sea")); FIRST.move_to(none)`, "10", "? FIRST.location == @b"}},
		"stop and set_location end a journey": {"", []string{
			"FIRST.move_to(@b); SECOND.move_to(@e)", "FIRST.stop(); SECOND.set_location(@d)", "10",
			"? FIRST.location == @a and SECOND.location == @d and FIRST.destination == none"}},
		"another first step starts afresh": {"", []string{
			"FIRST.set_location(@b); FIRST.move_to(@e)", "5", "FIRST.move_to(@a)", "9", "? FIRST.location == @b", "1", "? FIRST.location == @a"}},
		"a step that closes as it is to begin is not taken": {"", []string{
			"FIRST.move_to(@d)", "5", "GREEN.closed[RED] = true", "34", "? FIRST.location == @b", "1", "? FIRST.location == @c"}},
		"with no way left it stops": {"", []string{
			"FIRST.move_to(@d)", "25", "BLUE.closed[RED] = true", "5", "? FIRST.location == @e and not FIRST.moving and FIRST.travel_days(@d) == -1"}},
		"days are rounded up, at least 1, and fixed as a step begins": {`
			var.pace = { scope = "world" }
			entity.scout = { move = { days = "world.pace" } }
			scout.s = { location = "a" }`, []string{
			`? scout("s").travel_days(@d) == 2 and scout("s").travel_days(@a) == 0`, `pace = 2.1; scout("s").move_to(@c); pace = 1`,
			"2", `? scout("s").location == @a`, "2", `? scout("s").location == @c`}},
		"steps end in the order made, after work and before delayed events": {`
			building.hut = { days = 10, on_built = "note(1)", ai_weight = 0 }
			var.mark = { scope = "army" }
			event.step = { scope = "army", on = "arrived", do = "note(mark)" }
			event.late = { scope = "country", do = "note(4)" }`, []string{
			"let x = @a.spawn(army); x.mark = 2; FIRST.destroy(); let y = @a.spawn(army); y.mark = 3; RED.fire(late, 10); y.move_to(@b); x.move_to(@b)",
			"10", "? diary == 1234"}},
		"join follows start": {`
			event.a_join = { scope = "world", on = "join", do = "note(2)" }
			event.b_start = { scope = "world", on = "start", do = "note(1)" }`, []string{"? diary == 12"}},
	} {
		t.Run(name, func(t *testing.T) {
			g := start(t, "march", diary+c.mod)
			if strings.Contains(c.mod, "hut") {
				require.NoError(t, g.Apply(build("a", "hut")))
			}
			g.play(c.steps...)
		})
	}
}

func TestCommandsOnEntitiesAreRefused(t *testing.T) {
	g := start(t, "march")
	second, err := g.FindEntity("army/second")
	require.NoError(t, err)
	g.play("SECOND.destroy(); @d.spawn(army); RED.spawn(army)")
	move := func(entity, to string) sim.Order {
		return sim.Order{Type: "move", Country: "red", Entity: entity, Province: to}
	}
	for command, code := range map[sim.Command]sim.RefusalCode{
		move("army/second", "b"): sim.Unknown, move("army/first", "z"): sim.Unknown, move("first", "b"): sim.Unknown, move("army/01", "b"): sim.Unknown,
		sim.Move{Country: 2, Entity: second, Province: 2}: sim.Unknown, sim.Move{Country: 1, Province: 2}: sim.Unknown,
		move("army/1", "b"): sim.NotOwner, move("officer/ada", "b"): sim.Disabled, move("army/first", "sea"): sim.NoRoute, move("army/2", "b"): sim.NoRoute,
	} {
		var refusal *sim.Refusal
		require.ErrorAs(t, g.Apply(command), &refusal, command)
		assert.Equal(t, code, refusal.Code, command)
	}
}

func TestAPoolOfEntitiesGrowsFromNothingInsideAScript(t *testing.T) {
	var log strings.Builder
	g := startWith(t, load(t, testgames.Game("march"), testgames.Mod("a", `
		entity.gnat = { move = {}, bonuses = [{ stat = "calm", add = 1, when = "bites > 0" }] }
		kind.wing = { scope = "gnat" }
		wing.left = { produces = { gold = 1 } }
		modifier.fed = { scope = "gnat", days = 2 }
		var.bites = { scope = "gnat", dense = true, default = 1 }
		var.mother = { scope = "gnat", type = "gnat", inverse = "young", needed = true }
		var.itch = { scope = "country", key = "gnat", days = 40 }`)), sim.Options{Logger: zerolog.New(&log)})
	g.play(`let first = @a.spawn(gnat)
		for i in range(8) { for x in world.gnats { let y = x.spawn(gnat); y.mother = x; y.add(left); y.add_modifier(fed); y.move_to(@b); RED.itch[y] = 1 } }
		first.bites += 1`,
		`? count(world.gnats) == 256 and count(gnat("1").young) == 8 and count(RED.itch) == 255 and @a.calm == 257 and gnat("1").bites == 2`,
		"31", "? count(@b.gnats) == 255 and RED.gold == 362 and not any(x in world.gnats, x.has(fed))",
		`gnat("1").destroy()`, "? count(world.gnats) == 0 and count(RED.itch) == 0 and @b.calm == 0")
	assert.Positive(t, g.pool("a:gnat").Grown)
	assert.Contains(t, log.String(), `"pool":"a:gnat","used":13,"capacity":16,"message":"a pool is 80% full`)
}

func TestFoundedCountriesOutgrowTheirRoom(t *testing.T) {
	g := start(t, "march", "country.c5 = {}\n[[patch]]\nkind = 'action'\nid = 'split'\nset = { ai_weight = 0 }").play(
		"for i in range(40) { let born = spawn(country); born.gold = -i; born.dread[FIRST] = 1; born.add_modifier(drill); FIRST.set_owner(born); @b.set_owner(born) }",
		"31", "? count(countries) == 44 and FIRST.power == 325 and FIRST.owner.gold == -32 and FIRST.owner.ai and RED.gold == 100")
	assert.Positive(t, g.pool("countries").Grown)
	later := g.reloaded().do("spawn(country)")
	require.Equal(t, exported(t, g.do("spawn(country)").World), exported(t, later.World))
	for c := sim.CountryID(5); int(c) <= g.CountryCount(); c++ {
		found, err := g.FindCountry(g.Country(c).ID)
		require.NoError(t, err)
		assert.True(t, found == c && g.Country(c).Name != "" && g.Country(c).Color != 0, g.Country(c))
	}
}

func TestAModJoinsOnce(t *testing.T) {
	g := start(t, "march")
	without := g.Set()
	with := load(t, testgames.Game("march"), testgames.Mod("late", `event.arrive = { scope = "country", on = "join", do = "levies += 1" }`))
	for _, set := range []*defs.Set{with, with, without, with} {
		g, _ = g.restored(set)
		g = g.reloaded().play("? RED.levies == 1")
	}
}

func TestBreedingWithoutEndHaltsByName(t *testing.T) {
	for name, c := range map[string]struct{ rule, message string }{
		"in a loop": {`{ scope = "world", on = "day", do = "for i in range(3000) { for j in range(3000) { spawn(officer) } }" }`, "too many of march:officer"},
		"at birth":  {`{ scope = "army", on = "spawned", do = "spawn(army)" }`, "deep"},
	} {
		t.Run(name, func(t *testing.T) {
			g := start(t, "march", "event.breed = "+c.rule)
			_ = g.Exec("spawn(army)", sim.ScriptOptions{}) // a halt stays for the tick to report
			err := g.Tick()
			require.ErrorContains(t, err, "runaway rule a:breed")
			require.ErrorContains(t, err, c.message)
		})
	}
}

func TestHandlesReadWithoutAllocating(t *testing.T) {
	g := start(t, "march").play("FIRST.add_modifier(tired); FIRST.move_to(@d); RED.dread[FIRST] = 1; for i in range(50) { @a.spawn(officer).add(brave) }")
	army, _ := g.FindEntity("army/first")
	ada, _ := g.FindEntity("officer/ada")
	tired, _ := g.Set().Modifiers.Lookup("march:tired")
	power, _ := g.Set().Stats.Lookup("march:power")
	general, _ := g.Set().Vars.Lookup("march:general")
	traits, first := g.Held("march:trait"), sim.Holder{Entity: army}
	var brave, weary, led []sim.Holder
	var present []sim.Entity
	var route []sim.ProvinceID
	var keys []sim.Datum
	var right bool
	dread, _ := g.Set().Vars.Lookup("march:dread")
	work := g.WorkDone()
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		leader := g.Value(first, general, sim.Datum{}).Holder()
		trait := traits.Get(leader)[0]
		brave, weary, led = traits.AppendFilter(brave[:0], trait), g.AppendModified(weary[:0], tired), g.AppendInverse(led[:0], leader, general)
		present, route = g.AppendEntities(present[:0], ada.Kind(), sim.Holder{Province: g.Entity(army).Location}), g.AppendRoute(route[:0], army)
		keys = g.AppendKeys(keys[:0], sim.Holder{Country: g.Entity(army).Owner}, dread)
		right = leader.Entity == ada && traits.Has(leader, trait) && g.Stacks(first, tired) == 1 && g.Stat(first, power) == 175*fixed.One
	}))
	assert.True(t, right)
	assert.Equal(t, []int{51, 1, 1, 50, 3, 1}, []int{len(brave), len(weary), len(led), len(present), len(route), len(keys)})
	assert.Equal(t, work, g.WorkDone(), "a reader must not bring a halt nearer")
}

func TestGoRulesMakeMoveAndDestroyEntities(t *testing.T) {
	var x sim.Entity
	set := load(t, testgames.Game("march"))
	army, _ := set.Entities.Lookup("march:army")
	g := startWith(t, set, sim.Options{Rules: []sim.Rule{{Name: "raise", Run: func(w *sim.World, do *sim.Effects) {
		if w.Ticks() > 1 {
			do.Destroy(x)
			do.Destroy(sim.Entity{})
			return
		}
		a, _ := w.FindProvince("a")
		b, _ := w.FindProvince("b")
		x = do.Spawn(army, sim.Holder{})
		do.SetLocation(x, a)
		do.SetEntityOwner(x, do.Found())
		do.SetName(sim.Holder{Entity: x}, "Guard")
		assert.True(t, do.MoveTo(x, b))
		assert.Equal(t, sim.EntityState{Name: "Guard", Owner: 4, Location: a, Destination: b, Next: b, Due: w.Date() + 10}, w.Entity(x))
	}}}})
	assert.Equal(t, 3, g.days(1).EntityCount(army))
	assert.Equal(t, 2, g.days(2).EntityCount(army))
}

func TestARouteThatRunsOutOfWorkHaltsAGoRule(t *testing.T) {
	g := startWith(t, load(t, testgames.Game("taxes"), testgames.Mod("a", "entity.cart = { move = {} }")), sim.Options{Rules: []sim.Rule{{
		Name: "drive", Run: func(w *sim.World, do *sim.Effects) {
			cart := do.Spawn(1, sim.Holder{Province: 1})
			w.LeaveWork(1)
			do.MoveTo(cart, 2)
		},
	}}})
	require.ErrorContains(t, g.Tick(), "runaway rule in drive")
}

func TestASpawnedOneDrawsItsName(t *testing.T) {
	g, drawn := start(t, "march", `entity.hound = { names = ["Fang", "Bell"] }`).do("for i in range(20) { spawn(hound) }"), map[string]bool{}
	hound, _ := g.Set().Entities.Lookup("a:hound")
	for _, x := range g.AppendEntities(nil, hound, sim.Holder{}) {
		drawn[g.Entity(x).Name] = true
	}
	assert.Equal(t, map[string]bool{"Fang": true, "Bell": true}, drawn)
}
