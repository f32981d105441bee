package wording

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// thing is a definition, or something else with a name, which then has no ID.
type thing struct {
	id, name string
	hidden   bool
}

func (t *teller) definition(kind defs.Kind, number int64) thing {
	headers := t.w.Rules.Headers(kind)
	if number < 1 || number > int64(len(headers)) {
		return thing{name: "none"}
	}
	h := &headers[number-1]
	var data struct{ Hidden bool }
	hidden := h.Data != nil && json.Unmarshal(h.Data, &data) == nil && data.Hidden
	name := t.set.Text(string(kind)+"."+h.ID, h.Name)
	if strings.HasSuffix(h.ID, ":"+name) {
		name = spaced(name) // it was given none
	}
	return thing{h.ID, name, hidden}
}

// kindName is what to call any one of a type.
func (t *teller) kindName(typ defs.Type) string {
	if rules.IsEntity(typ) {
		return t.definition(defs.KindEntity, int64(typ.Scope-defs.ScopeWorld)).name
	}
	if id, declared := t.set.Declared.Lookup(string(typ.Kind)); declared {
		return t.definition(defs.KindKind, int64(id)).name
	}
	return t.w.TypeName(typ)
}

// plural is what to call several of a type.
func (t *teller) plural(typ defs.Type) string {
	if rules.IsEntity(typ) {
		return spaced(t.set.Entities.Get(defs.EntityID(typ.Scope - defs.ScopeWorld)).List)
	}
	if id, declared := t.set.Declared.Lookup(string(typ.Kind)); declared {
		return spaced(t.set.Declared.Get(id).List)
	}
	if typ == holderType(defs.ScopeCountry) {
		return "countries"
	}
	return t.w.TypeName(typ) + "s"
}

// show returns a value as a player reads it.
func (t *teller) show(typ defs.Type, raw int64) string {
	switch {
	case typ.Form == defs.TypeNumber:
		return figure(fixed.Num(raw))
	case typ == holderType(defs.ScopeWorld):
		return "the world"
	case typ.Form == defs.TypeDefinition:
		return t.definition(typ.Kind, raw).name
	}
	return t.w.Display(typ, raw)
}

func holderType(scope defs.Scope) defs.Type { return defs.Type{Form: defs.TypeHolder, Scope: scope} }

func scopeOf(n *script.Node) defs.Scope { return rules.TypeOf(n.Type).Scope }

// party is a holder or a definition in a sentence.
type party struct {
	binding
	typ defs.Type
	// name is "you" for the country that is told, and "it" for the item of a loop.
	name    string
	you, it bool
	// implied says that a sentence with no subject is about it.
	implied bool
}

// none reports whether it is known to be nobody.
func (p party) none() bool { return p.known && p.raw == 0 }

// whose puts a noun in its possession.
func (p party) whose(noun string) string {
	switch {
	case p.you:
		return "your " + noun
	case p.it:
		return "its " + noun
	}
	return p.name + "'s " + noun
}

// own is whose, but leaves out an owner that is implied.
func (p party) own(noun string) string {
	if p.implied && !p.it || p.typ == holderType(defs.ScopeWorld) {
		return noun
	}
	return p.whose(noun)
}

// does makes it the subject of a regular verb.
func (p party) does(verb, rest string) string {
	if !p.you {
		verb += "s"
	}
	return strings.TrimSpace(p.name + " " + verb + " " + rest)
}

// at says where something happens, or is "" if that is implied.
func (p party) at() string {
	switch {
	case p.implied || p.typ == holderType(defs.ScopeWorld):
		return ""
	case p.typ == holderType(defs.ScopeProvince):
		return " in " + p.name
	}
	return " for " + p.name
}

func (t *teller) partyOf(typ defs.Type, b binding) party {
	p := party{binding: b, typ: typ, name: b.label}
	switch {
	case b.known:
		p.name, p.you = t.show(typ, b.raw), typ == holderType(defs.ScopeCountry) && b.raw == int64(t.you)
		if p.implied = t.focus == 0 && (p.you || typ == holderType(t.homeScope) && b.raw == t.home); p.you {
			p.name = "you"
		}
	case b.focus != 0 && b.focus == t.focus:
		p.name, p.it, p.implied = "it", true, true
	case b.label == "":
		p.name = article(t.kindName(typ))
	}
	return p
}

// party names what n comes to, or describes it if that is not known.
func (t *teller) party(n *script.Node) party {
	b, _ := t.bound(n)
	if raw, ok := t.value(n); ok {
		b = exactly(raw)
	} else if b.label == "" {
		b.label = t.noun(n).name
	}
	return t.partyOf(rules.TypeOf(n.Type), b)
}

// subject names the definition that n comes to.
func (t *teller) subject(n *script.Node) thing {
	p := t.party(n)
	if p.known {
		return t.definition(p.typ.Kind, p.raw)
	}
	return thing{name: cmp.Or(p.label, p.name)}
}

// attribute names what a host node reads of its holder, or has no name.
func (t *teller) attribute(n *script.Node) thing {
	switch n.Code {
	case dialect.Var:
		return t.definition(defs.KindVar, n.Value)
	case dialect.VarAt:
		x, key := t.definition(defs.KindVar, n.Value), t.party(n.Args[1])
		switch rule := &t.w.Rules.Vars[n.Value]; {
		case rule.Symmetric:
			x.name += " with " + key.name
		case rule.Key == holderType(defs.ScopeCountry):
			x.name += " toward " + key.name
		default:
			x.name += " (" + key.name + ")"
		}
		return x
	case dialect.Stat:
		return t.definition(defs.KindStat, n.Value)
	case dialect.Stock:
		return t.definition(defs.KindGood, n.Value)
	case dialect.StockAt:
		return t.subject(n.Args[1])
	case dialect.Field:
		return t.definition(defs.KindField, n.Value)
	case dialect.Single:
		return thing{name: t.kindName(rules.TypeOf(n.Type))}
	case dialect.Development:
		return thing{name: "Development"}
	case dialect.Owner, dialect.Location, dialect.Destination, dialect.Terrain:
		return thing{name: dialect.OpName(n.Code)}
	case dialect.Level, dialect.Price, dialect.DaysLeft:
		x := t.subject(n.Args[1])
		x.name = spaced(dialect.OpName(n.Code)) + " of " + x.name
		return x
	case dialect.TravelDays:
		return thing{name: "days of travel to " + t.party(n.Args[1]).name}
	}
	return thing{}
}

// noun names what n reads, whatever its value. It has no name if n is too complex, or hidden.
func (t *teller) noun(n *script.Node) thing {
	switch {
	case t.spent():
	case n.Op == script.OpParam:
		return thing{name: "the " + spaced(n.Text)}
	case n.Op == script.OpLocal:
		return thing{name: t.locals[n.Value].label}
	case n.Op == script.OpLen:
		return thing{name: "the number of " + t.list(n.Args[0]).many}
	case n.Op == script.OpCount:
		if which, ok := t.which(n, true); ok {
			return thing{name: "the number of " + t.list(n.Args[0]).many + which}
		}
	case n.Op == script.OpSum:
		defer t.aside()()
		list := t.list(n.Args[0])
		t.locals[n.Value] = t.anyItem("that " + list.one)
		if each := t.noun(n.Args[1]); each.name != "" {
			return thing{name: "the total " + strings.TrimPrefix(each.name, "its ") + " of " + list.many}
		}
	case n.Op != script.OpHost:
	case n.Code == dialect.Year || n.Code == dialect.Month || n.Code == dialect.Day:
		return thing{name: "the " + dialect.OpName(n.Code)}
	case n.Code == dialect.Distance:
		return thing{name: "the distance from " + t.party(n.Args[1]).name + " to " + t.party(n.Args[2]).name}
	default:
		if x := t.attribute(n); x.name != "" && !x.hidden {
			x.name = t.party(n.Args[0]).own(x.name)
			return x
		}
	}
	return thing{}
}

// list has what to call any one item of a list, and all of them.
type list struct {
	one, many string
	of        party
}

func (t *teller) list(n *script.Node) list {
	typ := rules.TypeOf(n.Type.Item)
	l := list{one: t.kindName(typ), many: t.plural(typ)}
	if n.Op != script.OpHost || n.Code <= dialect.Random || scopeOf(n.Args[0]) == defs.ScopeWorld {
		return list{l.one, "the " + l.many, party{implied: t.focus == 0, name: "the world"}}
	}
	switch l.of = t.party(n.Args[0]); n.Code {
	case dialect.Neighbors, dialect.CountryNeighbors:
		l.one, l.many = "neighbouring "+l.one, "neighbouring "+l.many
	case dialect.Nearby:
		l.one, l.many = "nearby "+l.one, "nearby "+l.many
	case dialect.Inverse:
		if v := t.definition(defs.KindVar, n.Value); !v.hidden {
			l.many = spaced(t.set.Vars.Get(defs.VarID(n.Value)).Inverse)
			l.one += " among the " + l.many
		}
	case dialect.VarKeys:
		if v := t.definition(defs.KindVar, n.Value); !v.hidden {
			l.one, l.many = l.one+" under "+v.name, l.many+" under "+v.name
		}
	}
	if l.of.implied && !l.of.you && !l.of.it {
		l.many = "its " + l.many
	} else {
		l.many = l.of.whose(l.many)
	}
	return l
}

// spaced makes words of an ID.
func spaced(id string) string {
	return strings.ReplaceAll(id[strings.LastIndexByte(id, ':')+1:], "_", " ")
}

func article(noun string) string {
	if first, _ := utf8.DecodeRuneInString(noun); strings.ContainsRune("aeiou", unicode.ToLower(first)) {
		return "an " + noun
	}
	return "a " + noun
}

func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// series joins words as in "a, b or c".
func series(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// rounded returns a number to two places.
func rounded(n fixed.Num) fixed.Num {
	const cent = fixed.One / 100
	size := n.Abs().Add(cent/2) / cent * cent
	if n < 0 {
		return size.Neg()
	}
	return size
}

// figure spells a number to two places, unless that would leave nothing of it.
func figure(n fixed.Num) string { return cmp.Or(rounded(n), n).String() }

// figures spells what is needed and what there is, so that they look different if they are.
func figures(need, have fixed.Num) (string, string) {
	if rounded(need) == rounded(have) && need != have {
		return need.String(), have.String()
	}
	return figure(need), rounded(have).String()
}

func signed(n fixed.Num) string {
	if n < 0 {
		return figure(n)
	}
	return "+" + figure(n)
}

// counted spells a count of something whose plural is regular.
func counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fixed.FromInt(n).String() + " " + noun
}
