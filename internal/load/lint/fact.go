package lint

// fact is something that may come true in some game. It holds once enough of its
// grounds do, and then for good, so that settling all facts visits each link once.
type fact struct {
	// lacking is the number of grounds that must yet come to hold.
	lacking int
	// parts are the grounds of a fact made by allOf or anyOf.
	parts []*fact
	// supports are the facts that wait for this one.
	supports []*fact
}

func certain() *fact { return &fact{} }

func unmet() *fact { return &fact{lacking: 1} }

func unmetFacts(definitions int) []*fact {
	facts := make([]*fact, definitions+1)
	for i := range facts {
		facts[i] = unmet()
	}
	return facts
}

func allOf(parts ...*fact) *fact { return someOf(len(parts), parts) }

func anyOf(parts ...*fact) *fact { return someOf(1, parts) }

func someOf(needed int, parts []*fact) *fact {
	f := &fact{lacking: needed, parts: parts}
	for _, part := range parts {
		part.gives(f)
	}
	return f
}

func (f *fact) holds() bool { return f.lacking <= 0 }

// gives makes f a ground of other.
func (f *fact) gives(other *fact) {
	if !f.holds() {
		f.supports = append(f.supports, other)
		return
	}
	for queue := []*fact{other}; len(queue) > 0; queue = queue[1:] {
		if queue[0].lacking--; queue[0].lacking == 0 {
			queue = append(queue, queue[0].supports...)
		}
	}
}

// cause returns a fact with no parts for want of which f does not hold, or nil.
func (f *fact) cause() *fact {
	if f.holds() {
		return nil
	}
	if f.parts == nil {
		return f
	}
	for _, part := range f.parts {
		if cause := part.cause(); cause != nil {
			return cause
		}
	}
	return nil
}

// impossibility never holds, and is never a cause.
func impossibility() *fact { return &fact{lacking: 1, parts: []*fact{}} }
