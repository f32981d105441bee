package wording

import (
	"cmp"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/lang/dialect"
	"github.com/cadastre-sim/cadastre/internal/lang/script"
)

// maxEvents is how far a chain of events that fire each other is followed.
const maxEvents = 2

// operand is party for a node that may have effects of its own, which it tells.
func (s *story) operand(n *script.Node) party {
	if writes(n) {
		return s.partyOf(rules.TypeOf(n.Type), s.compute(n))
	}
	return s.party(n)
}

// befall tells an effect on a holder.
func (s *story) befall(p party, e Effect) {
	if !p.implied {
		e.Target = p.name
	}
	s.tell(e)
}

func combine(op script.Op, old, n fixed.Num) fixed.Num {
	switch op {
	case script.OpAdd:
		return old.Add(n)
	case script.OpSub:
		return old.Sub(n)
	case script.OpMul:
		return old.Mul(n)
	}
	return n
}

func (s *story) assign(n *script.Node) {
	op, target := script.Op(n.Value), n.Args[0]
	if target.Op == script.OpLocal {
		old, value := s.locals[target.Value], s.compute(n.Args[1])
		if op != script.OpConst {
			value = binding{known: old.known && value.known, raw: int64(combine(op, fixed.Num(old.raw), fixed.Num(value.raw)))}
		}
		s.locals[target.Value] = value
		return
	}
	p, key := s.operand(target.Args[0]), party{binding: exactly(0)}
	if len(target.Args) > 1 {
		key = s.operand(target.Args[1])
	}
	value, x := s.compute(n.Args[1]), s.attribute(target)
	if p.none() || len(target.Args) > 1 && key.none() {
		return
	}
	old, wasKnown := s.number(target)
	e := x.effect("var", "")
	if target.Type == script.Number {
		e.Text, e.Amount = s.shift(n, x.name, binding{known: wasKnown, raw: int64(old)}, value)
	} else if !wasKnown || !value.known || int64(old) != value.raw {
		e.Text = s.switched(target, x.name, value)
	}
	if e.Text != "" && !x.hidden {
		e.Text += p.at()
		switch target.Code {
		case dialect.Stock, dialect.StockAt:
			e.Kind = "stock"
		case dialect.Development:
			e.Kind = "development"
		default:
			if e.Days = int64(s.w.Rules.Vars[target.Value].Days); e.Days > 0 && value.raw != 0 {
				e.Text += " for " + counted(e.Days, "day")
			}
		}
		s.befall(p, e)
	}
	if target.Type != script.Number || !p.known && p.fresh == 0 || !key.known || !value.known || !wasKnown && op != script.OpConst {
		s.hazy[topicOf(target)] = true
		return
	}
	now := combine(op, old, fixed.Num(value.raw))
	if target.Code == dialect.Var || target.Code == dialect.VarAt {
		rule := &s.w.Rules.Vars[target.Value]
		now = min(max(now, rule.Min), rule.Max)
	}
	s.written[cellOf(target, cmp.Or(p.fresh, p.raw), key.raw)] = int64(now)
}

// shift tells an assignment to a number, and by how much it changes. It is "" for no change.
func (s *story) shift(n *script.Node, name string, old, value binding) (string, *fixed.Num) {
	op, was, amount := script.Op(n.Value), fixed.Num(old.raw), fixed.Num(value.raw)
	if additive := op == script.OpAdd || op == script.OpSub; value.known && (additive || old.known) {
		change := combine(op, was, amount).Sub(was)
		switch {
		case change == 0:
			return "", nil
		case op == script.OpConst:
			return name + " becomes " + figure(amount), &change
		}
		return signed(change) + " " + name, &change
	}
	words := value.label
	if source := n.Args[1]; value.known {
		words = figure(amount)
	} else if is(source, dialect.Random) {
		lo, loKnown := s.number(source.Args[1])
		if hi, hiKnown := s.number(source.Args[2]); loKnown && hiKnown {
			words = figure(lo) + " to " + figure(hi)
		}
	}
	verb, link := " changes", " to "
	switch op {
	case script.OpAdd:
		verb, link = " rises", " by "
	case script.OpSub:
		verb, link = " falls", " by "
	case script.OpMul:
		link = " by a factor of "
	}
	switch {
	case words == "":
		return name + verb, nil
	case op == script.OpConst:
		return name + " becomes " + words, nil
	}
	return name + verb + link + words, nil
}

// switched tells an assignment to a variable that is no number.
func (s *story) switched(target *script.Node, name string, value binding) string {
	switch {
	case value.known && value.raw == 0:
		return "no longer: " + name
	case target.Type != script.Bool:
		return name + " becomes " + s.partyOf(rules.TypeOf(target.Type), value).name
	case value.known:
		return "now: " + name
	}
	return name + " may change"
}

func (s *story) spawn(n *script.Node) binding {
	p, typ := s.operand(n.Args[0]), rules.TypeOf(n.Type)
	if p.none() {
		return exactly(0)
	}
	x := thing{name: s.kindName(typ)}
	if rules.IsEntity(typ) {
		x = s.definition(defs.KindEntity, int64(typ.Scope-defs.ScopeWorld))
	}
	if !x.hidden {
		s.befall(p, x.effect("spawn", "a new "+x.name+p.at()))
	}
	s.hazy[topicOf(n)] = true
	s.steps++
	return binding{label: "the new " + x.name, fresh: -int64(s.steps)}
}

// call tells a built-in that has an effect.
func (s *story) call(n *script.Node) {
	if n.Code == dialect.Log {
		return
	}
	p, object := s.operand(n.Args[0]), party{}
	if len(n.Args) > 1 {
		object = s.operand(n.Args[1])
	}
	if p.none() {
		return
	}
	e := Effect{Kind: dialect.OpName(n.Code), Name: object.name}
	switch n.Code {
	case dialect.Fire:
		s.fire(n, p)
		return
	case dialect.Add, dialect.AddBuilding, dialect.AddModifier:
		e = s.gain(n, p, object)
	case dialect.Remove, dialect.RemoveBuilding, dialect.RemoveModifier:
		e = s.loss(n, p, object)
	case dialect.SetOwner:
		if e.Text = p.does("fall", "to "+object.name); object.none() {
			e.Text = p.does("lose", "its owner")
		}
	case dialect.SetLocation:
		if e.Text = p.does("move", "at once to "+object.name); object.none() {
			e.Text = p.does("leave", "the map")
		}
	case dialect.MoveTo:
		e.Text = p.does("set", "out for "+object.name)
	case dialect.Stop:
		e.Text = p.does("stop", "")
	case dialect.Destroy:
		e.Text = p.name + " is gone for good"
	case dialect.SetName:
		e.Text, e.Name = p.does("take", "the name "+n.Text), n.Text
	}
	if s.hazy[topicOf(n)] = true; e.Text != "" {
		s.befall(p, e)
	}
}

// count returns the days or levels that follow an effect's subject, or otherwise if none do.
func (s *story) count(n *script.Node, otherwise int64) (int64, bool) {
	if len(n.Args) < 3 {
		return otherwise, true
	}
	given, ok := s.number(n.Args[2])
	return given.Int(), ok
}

// gain tells the adding of a modifier or an item. It has no text if there is nothing to tell.
func (s *story) gain(n *script.Node, p, object party) Effect {
	x := s.subject(n.Args[1])
	if x.hidden || object.none() {
		return Effect{}
	}
	e, item, levels := x.effect("add", x.name), defs.Building{}, fixed.One
	if n.Code == dialect.AddModifier {
		var modifier defs.Modifier
		if object.known {
			modifier = s.set.Modifiers.Get(defs.ModifierID(object.raw))
		}
		e.Kind, item.Bonuses, item.Disabled = "add_modifier", modifier.Bonuses, modifier.Disabled
		if days, ok := s.count(n, int64(modifier.Days)); !ok {
			e.Text += " for a time"
		} else if e.Days = max(days, int64(len(n.Args)-2)); e.Days > 0 {
			e.Text += " for " + counted(e.Days, "day")
		}
	} else {
		if object.known {
			item = s.itemOf(object.typ.Kind, object.raw)
		}
		if count, ok := s.count(n, 1); ok && count < 1 {
			return Effect{}
		} else if ok && count > 1 {
			levels = fixed.FromInt(count)
			e.Text, e.Amount = counted(count, "level")+" of "+x.name, &levels
		}
	}
	if item.Disabled {
		return Effect{}
	}
	params := s.params
	s.params = [defs.MaxParams]binding{exactly(int64(levels))}
	e.Gives, s.params = s.yields(item, p.typ.Scope, p.binding, levels), params
	if e.Text = p.does("gain", e.Text); len(e.Gives) > 0 {
		var texts []string
		for _, given := range e.Gives[:min(len(e.Gives), maxFollowed)] {
			texts = append(texts, given.Text)
		}
		if len(e.Gives) > maxFollowed {
			e.Gives, texts = e.Gives[:maxFollowed], append(texts, "and more")
		}
		e.Text += " (" + strings.Join(texts, ", ") + ")"
	}
	return e
}

// loss tells the removal of a modifier or an item. It has no text if the holder has none.
func (s *story) loss(n *script.Node, p, object party) Effect {
	x := s.subject(n.Args[1])
	has, known := s.value(&script.Node{Op: script.OpHost, Code: dialect.Has, Type: script.Bool, Args: n.Args[:2]})
	if x.hidden || object.none() || known && has == 0 {
		return Effect{}
	}
	e := x.effect("remove", x.name)
	if n.Code == dialect.RemoveModifier {
		e.Kind = "remove_modifier"
	} else if count, ok := s.count(n, 0); !ok {
		e.Text = "levels of " + x.name
	} else if count > 0 {
		e.Text, e.Amount = counted(count, "level")+" of "+x.name, new(fixed.FromInt(-count))
	} else if len(n.Args) > 2 {
		return Effect{}
	}
	e.Text = p.does("lose", e.Text)
	return e
}

// fire tells what an event does if that is prompt, short and nobody's choice, and otherwise names it.
func (s *story) fire(n *script.Node, p party) {
	id, known := s.value(n.Args[1])
	x, event := s.subject(n.Args[1]), s.set.Events.Get(defs.EventID(id))
	days, timed := s.count(n, 0)
	if x.hidden || known && (id == 0 || event.Disabled) {
		return
	}
	if known && timed && days <= 0 && len(event.Options) == 0 && s.events < maxEvents && event.Scope == p.typ.Scope && s.followEvent(n, p, event) {
		return
	}
	e := x.effect("fire", "leads to "+x.name+p.at())
	if len(event.Options) > 0 {
		e.Text = p.does("face", "a choice: "+x.name)
	}
	if e.Days = max(0, days); !timed {
		e.Text += ", later"
	} else if days > 0 {
		e.Text += ", in " + counted(days, "day")
	}
	s.befall(p, e)
}

func (s *story) followEvent(n *script.Node, p party, event defs.Event) bool {
	return s.briefly(func() bool {
		var params [defs.MaxParams]binding
		for i, arg := range n.Args[min(3, len(n.Args)):] {
			params[i] = s.binding(arg)
		}
		// It runs after the script that fires it, so it leaves that script's scene alone.
		defer s.aside()()
		told := len(s.effects)
		s.this, s.params, s.locals = p.binding, params, map[int64]binding{}
		s.this.label = cmp.Or(p.label, p.name)
		s.events++
		if event.Do == nil {
			return false
		}
		do := root(event.Do)
		if event.When != nil {
			do = &script.Node{Op: script.OpIf, Type: script.Statements, Args: []*script.Node{root(event.When), do}}
		}
		s.statement(do)
		return len(s.effects) > told
	})
}
