package compose

import (
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
	"github.com/cadastre-sim/cadastre/internal/text/suggest"
)

// apply makes an edit to d, and reports whether it did. A definition owns its
// tables and lists, which change in place. Scalars are shared, and never change.
func (p *patcher) apply(d *Definition, e edit) bool {
	holder, path := p.reach(d, e)
	if holder == nil {
		return false
	}
	if e.op == opRemove {
		return p.remove(d, e, holder, path)
	}
	last := e.last()
	old, key := holder.Get(last.Key), last.Key
	if old != nil {
		key = old.Key
	}
	path += key
	if e.op == opAdd || e.op == opMultiply {
		return p.adjust(d, e, holder, path)
	}
	if !p.spend(e.value.Span, e.value.Size()) {
		return false
	}
	next := e.value.Clone()
	first := 0
	switch {
	case e.op == opSet || old == nil:
		d.discard(e, old)
		holder.Put(next)
		if old != nil {
			for _, item := range old.Items {
				d.noteRemoved(path+"."+nameIn(old, item), e.value)
			}
		}
	case old.Kind == tree.List:
		first, old.Items = len(old.Items), append(old.Items, next.Items...)
	case last.Shape.Form == shape.Script:
		joined := *next
		joined.Prior = old
		holder.Put(&joined)
	default:
		p.mismatch(d, e, len(e.path), old, "a list")
		return false
	}
	if e.op == opSet {
		p.warnOfRivals(d, e, path)
	}
	if path == "tags" {
		if e.op == opSet {
			p.indexTags(d, old, false)
		}
		p.indexTags(d, next, true)
	}
	if last.Shape.ListsRecords() && len(next.Items) > 0 {
		if e.op == opSet {
			d.record(e, path)
		}
		d.History = p.appendItemWrites(d.History, e.op, path, last.Shape, next.Items, first)
	} else {
		d.record(e, path)
	}
	return true
}

// reach returns the table or list that holds the end of e's path, and its own
// path with a dot after it. For set and append it makes any missing table.
func (p *patcher) reach(d *Definition, e edit) (holder *tree.Value, path string) {
	holder = d.Table
	makes := (e.op == opSet || e.op == opAppend || e.op != opRemove && e.last().Fallback != "") && !slices.ContainsFunc(e.path, func(s segment) bool { return s.listed })
	for i, s := range e.path[:len(e.path)-1] {
		next, key := holder.Get(s.Key), s.Key
		if s.listed {
			if j := slices.IndexFunc(holder.Items, func(item *tree.Value) bool { return ItemID(item) == s.Key }); j >= 0 {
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
			p.lacks(d, e, i, holder)
			return nil, ""
		case next.Kind == want:
		case next.Kind == tree.List && s.Shape.Form == shape.Free && e.op == opRemove && i == len(e.path)-2:
		default:
			p.mismatch(d, e, i+1, next, want.String())
			return nil, ""
		}
		holder, path = next, path+key+"."
	}
	return holder, path
}

// mismatch reports a value in data, n segments down e's path, of the wrong type
// for the edit. Anywhere else the value itself is at fault, and its codec says so.
func (p *patcher) mismatch(d *Definition, e edit, n int, found *tree.Value, wanted string) {
	if s := e.path[n-1]; s.Shape.Form == shape.Free && n > 1 {
		p.Errorf(s.at, "%s of %s is %s, but this patch needs %s", e.field(n), d.ID(), found.Kind, wanted)
	}
}

// lacks reports that holder, in d, has nothing for segment i of e's path.
func (p *patcher) lacks(d *Definition, e edit, i int, holder *tree.Value) {
	if e.byTag || d.Doubtful || d.Table.Incomplete || holder.Incomplete || p.Blind || p.Full() {
		return
	}
	// Two mods that each work alone must load together.
	if by := d.removed[ident.Fold(e.field(i+1))]; by != nil {
		if e.op != opRemove {
			p.Warnf(e.path[i].at, "this does nothing, because the mod %s removed %s from %s at %s", by.File.Mod, e.field(i+1), d.ID(), by.Span)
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
	if s.listed || s.Shape.Form == shape.Free {
		advice = suggest.Hint(s.Key, slices.Values(present))
	}
	switch {
	case advice != "":
	case (e.op == opAdd || e.op == opMultiply) && !s.listed && s.Shape.Form != shape.List:
		advice = "; use set to give it one"
	case i > 0 && len(present) > 0:
		advice = "; it has " + strings.Join(present, ", ")
	}
	if i < len(e.path)-1 && !s.listed {
		s, i = e.path[i+1], i+1
	}
	p.Errorf(s.at, "%s has no %s%s", d.ID(), e.field(i+1), advice)
}

// nameIn returns the key, ID or value by which a patch reaches an item of holder.
func nameIn(holder, item *tree.Value) string {
	switch {
	case holder.Kind == tree.Table:
		return item.Key
	case item.Kind == tree.Table:
		return ItemID(item)
	}
	return item.Text
}

func (p *patcher) remove(d *Definition, e edit, holder *tree.Value, path string) bool {
	last, found := e.last(), false
	if holder.Kind == tree.Table {
		if old := holder.Delete(last.Key); old != nil {
			found, path = true, path+old.Key
			d.discard(e, old)
			if path == "tags" {
				p.indexTags(d, old, false)
			}
		}
	} else {
		found, path = p.removeListed(d, e, holder, strings.TrimSuffix(path, "."))
	}
	if !found {
		p.lacks(d, e, len(e.path)-1, holder)
		return false
	}
	d.noteRemoved(e.field(len(e.path)), e.value)
	d.record(e, path)
	return true
}

func (d *Definition) noteRemoved(path string, by *tree.Value) {
	if d.removed == nil {
		d.removed = map[string]*tree.Value{}
	}
	d.removed[ident.Fold(path)] = by
}

// removeListed takes what e names out of list, and returns the path for the history.
func (p *patcher) removeListed(d *Definition, e edit, list *tree.Value, path string) (found bool, field string) {
	last, before := e.last(), len(list.Items)
	named := func(item *tree.Value) bool {
		switch {
		case item.Kind == tree.Table:
			return last.Key != "" && ItemID(item) == ident.Fold(last.Key)
		case path == "renamed_from":
			return Qualify(item) == Qualify(e.value)
		}
		return p.same(last.Shape, item, e.value)
	}
	field = path
	if i := slices.IndexFunc(list.Items, named); i >= 0 && last.Shape.Form == shape.Record {
		d.closeGap(path, i+1)
		field += "." + last.Key
	}
	list.Items = slices.DeleteFunc(list.Items, named)
	if path == "tags" {
		p.indexTags(d, &tree.Value{Items: []*tree.Value{e.value}}, false)
	}
	return len(list.Items) < before, field
}

// discard keeps a value that a patch has replaced or removed for judging.
func (d *Definition) discard(e edit, old *tree.Value) {
	if key := e.last().Key; slices.Contains([]string{"scope", "on", "params", "type", "key"}, key) {
		d.Moved = true
	}
	if old != nil {
		// The result of arithmetic no longer matters. Each part of a script is still judged.
		for old.Prior != nil && e.last().Shape.Form != shape.Script {
			old = old.Prior
		}
		d.Spares = append(d.Spares, Spare{e.keys(), old})
	}
}

// adjust applies add or multiply to a field of holder. Outside data the result
// waits until decoding, when the scope of any expression is known.
func (p *patcher) adjust(d *Definition, e edit, holder *tree.Value, path string) bool {
	last := e.last()
	old := holder.Get(last.Key)
	if old == nil && last.Fallback != "" {
		old = &tree.Value{Span: e.value.Span, Key: last.Key, KeySpan: last.at, Kind: tree.Number, Text: last.Fallback}
	}
	if old == nil {
		p.lacks(d, e, len(e.path)-1, holder)
		return false
	}
	next := *e.value
	if last.Shape.Form == shape.Free {
		a, err := shape.ParseNumber(old)
		if err != nil || old.Kind != tree.Number {
			p.mismatch(d, e, len(e.path), old, "a number of at most five places")
			return false
		}
		b, _ := shape.ParseNumber(e.value) // suits has read it
		result := a.Add(b)
		if e.op == opMultiply {
			result = a.Mul(b)
		}
		next.Kind, next.Text = tree.Number, result.String()
	} else {
		next.Prior, next.Multiply = old, e.op == opMultiply
		if e.byTag {
			p.Sweeping[next.Span] = true
		}
	}
	holder.Put(&next)
	d.record(e, path)
	return true
}
