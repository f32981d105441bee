package decode

import (
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/roster"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// verbs are the commands that a held kind may allow.
var verbs = []string{"build", "cancel", "demolish"}

func allowed(k *defs.DeclaredKind) []*bool { return []*bool{&k.CanBuild, &k.CanCancel, &k.CanDemolish} }

var commands = ListOf(choice(uint8(0), verbs...))

var kindFields = NewRecord("a kind",
	Key("list", Identifier, func(k *defs.DeclaredKind) *string { return &k.List }),
	Key("scope", holderScope, func(k *defs.DeclaredKind) *defs.Scope { return &k.Scope }).unless(unheld),
	judged(dependent("commands", commands.Shape, func(l *Load, v *tree.Value, k *defs.DeclaredKind) {
		list, _ := commands.Read(l, v)
		for _, i := range list {
			*allowed(k)[i] = true
		}
	}, func(_ *Load, k *defs.DeclaredKind) JSONValue {
		shown := []string{}
		for i, can := range allowed(k) {
			if *can {
				shown = append(shown, verbs[i])
			}
		}
		return shown
	}), commands).unless(unheld),
	Key("single", Flag, func(k *defs.DeclaredKind) *bool { return &k.Single }).unless(unheld),
	Key("expected", perHolder, func(k *defs.DeclaredKind) *fixed.Num { return &k.Expected }).otherwise("5").unless(unheld),
).From(defs.DeclaredKind{Expected: 5 * fixed.One}).Checked(func(l *Load, v *tree.Value, k *defs.DeclaredKind) {
	k.List, k.Held = listOf(l, l.Rule.of), v.Get("scope") != nil
	if k.Held || l.Rule.of.ScopeInDoubt || l.Rule.unused {
		return
	}
	for _, key := range []string{"commands", "single", "expected"} {
		if item := v.Get(key); item != nil {
			l.Errorf(item.KeySpan, `%s is for a kind that is held; give %s a key such as scope = "country"`, key, l.Rule.id)
		}
	}
})

func unheld(k *defs.DeclaredKind) bool { return !k.Held }

// listOf returns the full ID of the list of a kind.
func listOf(l *Load, d *compose.Definition) string {
	name, _ := listName(l, d)
	return d.Mod + ":" + name
}

func listName(l *Load, d *compose.Definition) (string, tree.Span) {
	if written := d.Table.Get("list"); written != nil {
		if name, ok := Identifier.Read(l, written); ok {
			return name, written.Span
		}
	}
	return d.Name + "s", d.Table.KeySpan
}

// declaredKind returns the entry in the table of kinds for a [kind.NAME].
func declaredKind(l *Load, d *compose.Definition) kind {
	name, title := defs.Kind(d.ID()), article(d.Name)
	fields, t := NewRecord[defs.Building](title), traits{scope: defs.ScopeWorld}
	if written := d.Table.Get("scope"); written != nil || d.ScopeInDoubt {
		known := false
		if fields, t.levels = buildingFields(title, name), true; written != nil {
			t.scope, known = holderScope.Read(l, written)
		}
		l.Blind = l.Blind || !known // no script of the kind can be judged
	}
	return newKind(name, fields, t,
		func(b *defs.Building) *defs.Header { return &b.Header },
		func(s *defs.Set) *defs.Registry[defs.DefID, defs.Building] {
			return &itemOf(s.Declared, d.Number).Definitions
		})
}

// itemOf lets the loader complete a definition after its kind is decoded.
func itemOf[ID ~uint16, T any](r defs.Registry[ID, T], number uint16) *T {
	return &roster.Of[ID, T](r).Items()[number-1]
}

func article(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}

// settleKind gives scripts the list of a kind, and the name of one that is single.
func settleKind(l *Load, d *compose.Definition) {
	if d.Number == 0 {
		return
	}
	k := l.kinds[defs.Kind(d.ID())]
	described := defs.DeclaredKind{List: claimList(l, d), Held: k.levels, Scope: k.scope}
	if written := d.Table.Get("single"); written != nil && described.Held {
		if described.Single, _ = Flag.Read(l, written); described.Single {
			l.Claim(d, d.Name, "single value", d.Table.KeySpan)
		}
	}
	l.Names.DescribeKind(d.Entry, described)
}

func claimList(l *Load, d *compose.Definition) string {
	name, at := listName(l, d)
	l.Claim(d, name, "list", at)
	return listOf(l, d)
}
