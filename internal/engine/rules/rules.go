package systems

import (
	"runtime"
	"sync"
	"weak"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// Rules are a set of definitions in the form that a tick runs. They never change.
// Each table is indexed by ID, with a blank entry 0.
type Rules struct {
	Set *defs.Set
	// Names resolves the names in scripts and commands given at run time.
	Names func() *dialect.Names

	terrains  []terrainRule
	goods     []goodRule
	stats     []statRule
	vars      []varRule
	buildings []buildingRule
	modifiers []modifierRule
	events    []eventRule
	actions   []actionRule

	// standIns has the first terrain that is sea and the first that is not, or 0.
	standIns map[bool]defs.TerrainID

	// recipes is by building, and points into flows. Both are small, so that the
	// economy finds them in cache however many buildings are defined.
	recipes []recipe
	flows   []flow
	// ranks has the hash of each building, for the same reason.
	ranks   []uint64
	hasWork [state.NoWork]bool
	// stocked lists the goods that rules use, by their slot in a ledger.
	stocked []defs.GoodID
	bonuses []bonus
	groups  int
	tags    map[string]int32
	// paying is indexed by scope, and pulses by pulse.
	paying [2][]defs.StatID
	pulses [defs.OnOwnerChanged + 1][]defs.EventID
	// buildable and offered are in the order of their string IDs, so that what is
	// drawn from them does not depend on the order of mods.
	buildable []defs.BuildingID
	offered   []defs.ActionID
	// lucky is indexed by ruleID.
	lucky []luckyRule
	// sites is indexed by siteID.
	sites []site
	// needs records which pools any rule can use.
	needs struct {
		rolls, choices, delays, expiryHooks bool
		costs                               int
		// loops is the deepest nesting of "for".
		loops int
		// links is for buildings, and then for modifiers.
		links [2]bool
	}
}

// identity is a string ID and its hash.
type identity struct {
	id   string
	hash uint64
}

// ruleID numbers everything that runs statements.
type ruleID uint32

// scriptRule is the rule of statements given at run time.
const scriptRule ruleID = 0

// luckyRule is a rule as luck and messages know it. Its identity has the kind
// before the string ID, since an event and an action may share a name.
type luckyRule struct {
	identity
	definition string
	kind       defs.Kind
	scope      defs.Scope
}

// holding is what buildings, modifiers and trade goods have in common.
type holding struct {
	disabled bool
	rule     ruleID
	bonuses  []bonus
	// wakes lists the events that cannot match while nobody holds it.
	wakes []defs.EventID
	identity
	tags []int32
}

type terrainRule struct {
	identity
	sea bool
}

type goodRule struct {
	holding
	price fixed.Num
}

// amount is a number that is either constant or computed.
type amount struct {
	constant fixed.Num
	computed value
}

func (a amount) of(f *frame) fixed.Num {
	if a.computed == nil {
		return a.constant
	}
	return fixed.Num(a.computed(f))
}

type statRule struct {
	base amount
	// onDevelopment says that the base is just the province's development.
	onDevelopment bool
	scope         defs.Scope
	pays          defs.GoodID
	min, max      fixed.Num
	// totalled and linked say which columns its bonuses need, by route.
	totalled, linked [3]bool
	site             siteID
	effort           Effort
	// work is that of its base.
	work int64
}

type varRule struct {
	identity
	scope             defs.Scope
	dense             bool
	initial, min, max fixed.Num
}

// bonus is a defs.Bonus with its route: OnOwner for all that go through a country.
type bonus struct {
	amount
	when test
	// work is that of weighing it.
	work  int64
	index int32
	// group is 0 for none. Addends and percentages are in different groups.
	group       int32
	stat        defs.StatID
	route       defs.Reach
	percent     bool
	fromCountry bool
	// linked bonuses are weighed on each read, and the rest are accumulated.
	linked bool
}

// price is an amount of a good.
type price struct {
	amount
	good defs.GoodID
}

// condition keeps its source, so that a refusal can quote the clause that failed.
type condition struct {
	holds  test
	source *script.Program
}

type recipe struct {
	// The inputs are flows[start:outputs], and the outputs flows[outputs:end].
	start, outputs, end uint32
	work                state.WorkKind
}

// flow is an input or output of one level, by the good's slot in a ledger.
type flow struct {
	amount
	slot int32
	good defs.GoodID
}

// buildingRule starts with what the AI reads of each type that it weighs, since
// among hundreds of types every cache line is a miss.
type buildingRule struct {
	cost           []price
	when           condition
	weight         value
	days, maxLevel int32
	replaces       defs.BuildingID
	// replaced says that some building replaces it, even a disabled one.
	replaced bool
	// reaches is by route.
	reaches [3]bool
	holding
	successors         []defs.BuildingID
	onBuilt, onRemoved step
}

type modifierRule struct {
	onExpire        step
	days, maxStacks int32
	scope           defs.Scope
	// local is a stat whose total it changes in its own province, or 0.
	local defs.StatID
	holding
}

// need is a has(x) without which an event's condition cannot hold.
type need struct {
	kind defs.Kind
	id   uint16
}

// eventRule starts with what a pulse reads of each event.
type eventRule struct {
	// luck is the hash of its rule, and effort the forecast for each candidate.
	luck   uint64
	effort Effort
	chance amount
	needs  []need
	// rest is the condition for holders that are known to meet the only need.
	rest     test
	do       step
	options  []optionRule
	id       string
	rule     ruleID
	site     siteID
	scope    defs.Scope
	pulse    defs.Pulse
	disabled bool
	// position is its index among the events of its pulse.
	position int32
	timeout  int32
	when     test
	hash     uint64
}

type optionRule struct {
	id     string
	when   condition
	weight amount
	do     step
}

type actionRule struct {
	identity
	rule     ruleID
	scope    defs.Scope
	disabled bool
	cost     []price
	when     condition
	weight   amount
	do       step
}

// compiled remembers the rules of each set for as long as a world uses them.
var compiled = struct {
	sync.Mutex
	rules map[weak.Pointer[defs.Set]]weak.Pointer[Rules]
}{rules: map[weak.Pointer[defs.Set]]weak.Pointer[Rules]{}}

// RulesOf returns the rules of set. Worlds that are alive at once share them.
func RulesOf(set *defs.Set) *Rules {
	compiled.Lock()
	defer compiled.Unlock()
	key := weak.Make(set)
	if rules := compiled.rules[key].Value(); rules != nil {
		return rules
	}
	rules := compile(set, false)
	compiled.rules[key] = weak.Make(rules)
	runtime.AddCleanup(rules, forget, key)
	return rules
}

func forget(key weak.Pointer[defs.Set]) {
	compiled.Lock()
	defer compiled.Unlock()
	if compiled.rules[key].Value() == nil {
		delete(compiled.rules, key)
	}
}
