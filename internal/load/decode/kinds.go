package decode

import (
	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/load/compose"
	"github.com/cadastre-sim/cadastre/internal/load/digest"
	"github.com/cadastre-sim/cadastre/internal/load/roster"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
)

// kind is an entry in the table of kinds, which drives names, patches, decoding,
// schemas and the hash.
type kind struct {
	name  defs.Kind
	shape *shape.Shape
	traits
	// decode fills in the kind's part of the set, and digest hashes that part.
	decode func(*Load)
	digest func(*digest.Digest, *defs.Set)
}

// traits are what sets a kind apart before its fields are read.
type traits struct {
	// space is "" for the kinds whose names scripts read as values.
	space defs.Kind
	// scopes reads the key scope, if it has one, and scope is what holds without it.
	scope  defs.Scope
	scopes *Codec[defs.Scope]
	// levels lets its scripts read level.
	levels bool
	// ownScope makes each definition a scope.
	ownScope bool
	// limit is the most definitions, or 0 for the usual number.
	limit int
	// closed keeps mods from adding fields to it.
	closed bool
	// settle, if not nil, reads what others need to know before they are decoded.
	settle func(*Load, *compose.Definition)
}

// builtinKinds are in the order in which they are decoded.
var builtinKinds = []kind{
	newKind(defs.KindTerrain, terrainFields, traits{},
		func(t *defs.Terrain) *defs.Header { return &t.Header },
		func(s *defs.Set) *defs.Registry[defs.TerrainID, defs.Terrain] { return &s.Terrains }),
	newKind(defs.KindGood, goodFields, traits{},
		func(g *defs.Good) *defs.Header { return &g.Header },
		func(s *defs.Set) *defs.Registry[defs.GoodID, defs.Good] { return &s.Goods }),
	newKind(defs.KindStat, statFields, traits{scopes: &anyScope},
		func(s *defs.Stat) *defs.Header { return &s.Header },
		func(s *defs.Set) *defs.Registry[defs.StatID, defs.Stat] { return &s.Stats }),
	newKind(defs.KindVar, varFields, traits{scopes: &anyScope, settle: settleVar},
		func(v *defs.Var) *defs.Header { return &v.Header },
		func(s *defs.Set) *defs.Registry[defs.VarID, defs.Var] { return &s.Vars }),
	newKind(defs.KindBuilding, buildingFields("a building", defs.KindBuilding), traits{levels: true},
		func(b *defs.Building) *defs.Header { return &b.Header },
		func(s *defs.Set) *defs.Registry[defs.BuildingID, defs.Building] { return &s.Buildings }),
	newKind(defs.KindModifier, modifierFields, traits{scopes: &holderScope, levels: true},
		func(m *defs.Modifier) *defs.Header { return &m.Header },
		func(s *defs.Set) *defs.Registry[defs.ModifierID, defs.Modifier] { return &s.Modifiers }),
	newKind(defs.KindEvent, eventFields, traits{scopes: &anyScope, space: defs.KindEvent},
		func(e *defs.Event) *defs.Header { return &e.Header },
		func(s *defs.Set) *defs.Registry[defs.EventID, defs.Event] { return &s.Events }),
	newKind(defs.KindAction, actionFields, traits{scopes: &holderScope, space: defs.KindAction},
		func(a *defs.Action) *defs.Header { return &a.Header },
		func(s *defs.Set) *defs.Registry[defs.ActionID, defs.Action] { return &s.Actions }),
	newKind(defs.KindKind, kindFields, traits{scope: defs.ScopeWorld, space: defs.KindKind, closed: true, settle: settleKind},
		func(k *defs.DeclaredKind) *defs.Header { return &k.Header },
		func(s *defs.Set) *defs.Registry[defs.KindID, defs.DeclaredKind] { return &s.Declared }),
	newKind(defs.KindField, fieldFields, traits{scope: defs.ScopeWorld, space: defs.KindField, closed: true, settle: settleField},
		func(f *defs.Field) *defs.Header { return &f.Header },
		func(s *defs.Set) *defs.Registry[defs.FieldID, defs.Field] { return &s.Fields }),
	newKind(defs.KindFunction, functionFields, traits{scope: defs.ScopeWorld, scopes: &anyScope, space: defs.KindFunction, closed: true},
		func(f *defs.Function) *defs.Header { return &f.Header },
		func(s *defs.Set) *defs.Registry[defs.FunctionID, defs.Function] { return &s.Functions }),
	newKind(defs.KindEntity, entityFields, traits{ownScope: true, limit: defs.MaxEntityKinds, space: defs.KindKind, closed: true, settle: settleEntity},
		func(e *defs.Entity) *defs.Header { return &e.Header },
		func(s *defs.Set) *defs.Registry[defs.EntityID, defs.Entity] { return &s.Entities }),
}

func newKind[ID ~uint16, T any](name defs.Kind, own Record[T], t traits, header func(*T) *defs.Header, in func(*defs.Set) *defs.Registry[ID, T]) kind {
	k := withHeader(name, own, t.closed, header)
	return kind{
		name: name, shape: k.Shape, traits: t,
		decode: func(l *Load) {
			// Declaring has ruled out a repeated ID, and too many.
			*in(l.Set) = defs.Registry[ID, T](roster.New[ID](k.decodeAll(l), func(item *T) string { return header(item).ID }))
		},
		digest: func(d *digest.Digest, set *defs.Set) {
			for _, item := range in(set).All() {
				if own.unsaid != nil {
					own.unsaid(&item)
				}
				digest.Add(d, string(name), item)
			}
		},
	}
}
