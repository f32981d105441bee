package stream

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cadastre-sim/cadastre/defs"
)

// maxLanguages bounds the times that the world's goroutine words one change.
const maxLanguages = 32

var errLanguages = fmt.Errorf("open streams may have at most %d languages; use one of theirs, or none", maxLanguages)

// View is what one client wants of the changes. The zero View is all of them, in the
// world's own language. A tick event is sent even if none of its changes is wanted.
type View struct {
	// Countries, if any, are the IDs of which a change's country or previous must be one.
	Countries []string
	Kinds     []string
	Language  string
}

// translation is the change at an index of its event, in another language.
type translation struct {
	index          int
	language, text string
}

// sieve makes a client's events from the shared ones, on the client's goroutine. It need
// not parse them, because a quote within a JSON string is always escaped.
type sieve struct {
	// kinds and countries are as a change spells them.
	kinds, countries []string
	language         string
}

const (
	startOfChanges = `,"changes":[`
	startOfChange  = `{"kind":`
	endOfChanges   = "]}" + endOfEvent
)

func (v View) sieve() sieve {
	s := sieve{language: v.Language}
	for _, kind := range v.Kinds {
		s.kinds = append(s.kinds, string(appendString(nil, kind)))
	}
	for _, id := range v.Countries {
		s.countries = append(s.countries, string(appendField(nil, "country", id)), string(appendField(nil, "previous", id)))
	}
	return s
}

func (s sieve) pass(e entry) string {
	if s.kinds == nil && s.countries == nil && (s.language == "" || e.translations == nil) {
		return e.text
	}
	head, changes, found := strings.Cut(e.text, startOfChanges+startOfChange)
	if !found {
		return e.text
	}
	var kept []string
	translations := e.translations
	for i, change := range strings.Split(strings.TrimSuffix(changes, endOfChanges), ","+startOfChange) {
		for ; len(translations) > 0 && translations[0].index == i; translations = translations[1:] {
			if t := translations[0]; t.language == s.language {
				change = strings.TrimPrefix(t.text, startOfChange)
			}
		}
		if s.wants(change) {
			kept = append(kept, startOfChange+change)
		}
	}
	return head + startOfChanges + strings.Join(kept, ",") + endOfChanges
}

// wants takes a change from its kind on.
func (s sieve) wants(change string) bool {
	own, _, _ := strings.Cut(change, `,"args":{`) // An argument may be named "country".
	return (s.kinds == nil || slices.ContainsFunc(s.kinds, func(kind string) bool { return strings.HasPrefix(own, kind) })) &&
		(s.countries == nil || slices.ContainsFunc(s.countries, func(member string) bool { return strings.Contains(own, member) }))
}

// languages are those that clients have asked for. One outlasts its clients, which may
// resume, until its room is needed.
type languages struct {
	mu      sync.Mutex
	clients map[string]int
	// sets has own in each language, or is nil. It is replaced, and never changed.
	sets map[string]*defs.Set
	own  *defs.Set
}

func (l *languages) join(language string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, known := l.clients[language]; !known {
		if len(l.clients) == maxLanguages {
			maps.DeleteFunc(l.clients, func(_ string, clients int) bool { return clients == 0 })
		}
		if len(l.clients) == maxLanguages {
			return false
		}
		l.sets = nil
	}
	l.clients[language]++
	return true
}

func (l *languages) leave(language string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.clients[language]--
}

// of yields own in each language.
func (l *languages) of(own *defs.Set) iter.Seq2[string, *defs.Set] {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.sets == nil || l.own != own {
		l.own, l.sets = own, map[string]*defs.Set{}
		for language := range l.clients {
			l.sets[language], _ = own.In(language)
		}
	}
	return maps.All(l.sets)
}
