package mods

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// apply makes an edit to d, and reports whether it did. A definition owns its
// tables and lists, which change in place. Scalars are shared, and never change.
func (l *loader) apply(d *definition, e edit) bool {
	holder, path := l.reach(d, e)
	if holder == nil {
		return false
	}
	if e.op == opRemove {
		return l.remove(d, e, holder, path)
	}
	last := e.last()
	old, key := holder.Get(last.key), last.key
	if old != nil {
		key = old.Key
	}
	path += key
	if e.op == opAdd || e.op == opMultiply {
		return l.adjust(d, e, holder, path)
	}
	if !l.spend(e.value.Span, e.value.Size()) {
		return false
	}
	next := e.value.Clone()
	first := 0
	switch {
	case e.op == opSet || old == nil:
		d.discard(last.member, old)
		holder.Put(next)
		if old != nil {
			for _, item := range old.Items {
				d.noteRemoved(path+"."+nameIn(old, item), e.value)
			}
		}
	case old.Kind == tree.List:
		first, old.Items = len(old.Items), append(old.Items, next.Items...)
	default:
		l.mismatch(d, e, len(e.path), old, "a list")
		return false
	}
	if e.op == opSet {
		l.warnOfRivals(d, e, path)
	}
	if path == "tags" {
		if e.op == opSet {
			l.indexTags(d, old, false)
		}
		l.indexTags(d, next, true)
	}
	if last.shape.listsRecords() && len(next.Items) > 0 {
		if e.op == opSet {
			d.record(e, path)
		}
		d.history = appendItemWrites(d.history, e.op, path, last.shape, next.Items, first)
	} else {
		d.record(e, path)
	}
	return true
}

// reach returns the table or list that holds the end of e's path, and its own
// path with a dot after it. For set and append it makes any missing table.
func (l *loader) reach(d *definition, e edit) (holder *tree.Value, path string) {
	holder = d.table
	makes := (e.op == opSet || e.op == opAppend) && !slices.ContainsFunc(e.path, func(s segment) bool { return s.listed })
	for i, s := range e.path[:len(e.path)-1] {
		next, key := holder.Get(s.key), s.key
		if s.listed {
			if j := slices.IndexFunc(holder.Items, func(item *tree.Value) bool { return itemID(item) == s.key }); j >= 0 {
				next = holder.Items[j]
			}
		} else if next != nil {
			key = next.Key
		}
		want := tree.Table
		if e.path[i+1].listed {
			want = tree.List
		}
		switch {
		case next == nil && makes:
			next = &tree.Value{Span: s.at, Key: key, KeySpan: s.at}
			holder.Add(next)
		case next == nil:
			l.lacks(d, e, i, holder)
			return nil, ""
		case next.Kind == want:
		case next.Kind == tree.List && s.shape.form == formFree && e.op == opRemove && i == len(e.path)-2:
		default:
			l.mismatch(d, e, i+1, next, want.String())
			return nil, ""
		}
		holder, path = next, path+key+"."
	}
	return holder, path
}

// mismatch reports a value in data, n segments down e's path, of the wrong type
// for the edit. Anywhere else the value itself is at fault, and its codec says so.
func (l *loader) mismatch(d *definition, e edit, n int, found *tree.Value, wanted string) {
	if s := e.path[n-1]; s.shape.form == formFree && n > 1 {
		l.errorf(s.at, "%s of %s is %s, but this patch needs %s", e.field(n), d.ID(), found.Kind, wanted)
	}
}

// lacks reports that holder, in d, has nothing for segment i of e's path.
func (l *loader) lacks(d *definition, e edit, i int, holder *tree.Value) {
	if e.byTag || d.doubtful || d.table.Incomplete || holder.Incomplete || l.blind || l.full() {
		return
	}
	// Two mods that each work alone must load together.
	if by := d.removed[ident.Fold(e.field(i+1))]; by != nil {
		if e.op != opRemove {
			l.warnf(e.path[i].at, "this does nothing, because the mod %s removed %s from %s at %s", by.File.Mod, e.field(i+1), d.ID(), by.Span)
		}
		return
	}
	var present []string
	for _, item := range holder.Items {
		if name := nameIn(holder, item); name != "" {
			present = append(present, name)
		}
	}
	s, advice := e.path[i], ""
	if s.listed || s.shape.form == formFree {
		advice = suggest.Hint(s.key, slices.Values(present))
	}
	switch {
	case advice != "":
	case (e.op == opAdd || e.op == opMultiply) && !s.listed && s.shape.form != formList:
		advice = "; use set to give it one"
	case i > 0 && len(present) > 0:
		advice = "; it has " + strings.Join(present, ", ")
	}
	if i < len(e.path)-1 && !s.listed {
		s, i = e.path[i+1], i+1
	}
	l.errorf(s.at, "%s has no %s%s", d.ID(), e.field(i+1), advice)
}

// nameIn returns the key, ID or value by which a patch reaches an item of holder.
func nameIn(holder, item *tree.Value) string {
	switch {
	case holder.Kind == tree.Table:
		return item.Key
	case item.Kind == tree.Table:
		return itemID(item)
	}
	return item.Text
}

func (l *loader) remove(d *definition, e edit, holder *tree.Value, path string) bool {
	last, found := e.last(), false
	if holder.Kind == tree.Table {
		if old := holder.Delete(last.key); old != nil {
			found, path = true, path+old.Key
			d.discard(last.member, old)
			if path == "tags" {
				l.indexTags(d, old, false)
			}
		}
	} else {
		found, path = l.removeListed(d, e, holder, strings.TrimSuffix(path, "."))
	}
	if !found {
		l.lacks(d, e, len(e.path)-1, holder)
		return false
	}
	d.noteRemoved(e.field(len(e.path)), e.value)
	d.record(e, path)
	return true
}

func (d *definition) noteRemoved(path string, by *tree.Value) {
	if d.removed == nil {
		d.removed = map[string]*tree.Value{}
	}
	d.removed[ident.Fold(path)] = by
}

// removeListed takes what e names out of list, and returns the path for the history.
func (l *loader) removeListed(d *definition, e edit, list *tree.Value, path string) (found bool, field string) {
	last, before := e.last(), len(list.Items)
	named := func(item *tree.Value) bool {
		switch {
		case item.Kind == tree.Table:
			return last.key != "" && itemID(item) == ident.Fold(last.key)
		case path == "renamed_from":
			return qualify(item) == qualify(e.value)
		}
		return l.same(last.shape, item, e.value)
	}
	field = path
	if i := slices.IndexFunc(list.Items, named); i >= 0 && last.shape.form == formRecord {
		d.closeGap(path, i+1)
		field += "." + last.key
	}
	list.Items = slices.DeleteFunc(list.Items, named)
	if path == "tags" {
		l.indexTags(d, &tree.Value{Items: []*tree.Value{e.value}}, false)
	}
	return len(list.Items) < before, field
}

// discard keeps a value that a patch has replaced or removed for judging.
func (d *definition) discard(m member, old *tree.Value) {
	if m.key == "scope" || m.key == "on" {
		d.moved = true
	}
	if old != nil && m.judge != nil {
		// The result of arithmetic no longer matters.
		for old.Prior != nil {
			old = old.Prior
		}
		d.spares = append(d.spares, spare{m.judge, old})
	}
}
