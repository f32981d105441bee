package stream

import (
	"cmp"
	"strconv"
	"strings"
)

const (
	// pageBytes ends a page with the event that reaches it, before any is sifted.
	pageBytes = 1 << 20
	// now stands for the newest event's ID.
	now = "now"
)

// KeepFromHere has events kept although no client has come, and a poll with no ID start
// at this point. It is called before any other goroutine has the hub.
func (h *Hub) KeepFromHere() { h.origin = h.idOf(h.ring.recordAlways()) }

func (h *Hub) idOf(seq uint64) string { return h.run + "-" + strconv.FormatUint(seq, 10) }

// Poll returns the JSON of a page of at most limit events, which follow the ID after.
// Like a stream that has been left, it has later events kept until the ring turns over.
// It fails only if there is no room for the view's language.
func (h *Hub) Poll(after string, limit int, view View) ([]byte, error) {
	if view.Language != "" {
		if !h.languages.join(view.Language) {
			return nil, errLanguages
		}
		h.languages.leave(view.Language)
	}
	newest := h.ring.visit()
	seq, known := newest, true
	if after = cmp.Or(after, h.origin, now); after != now {
		seq, known = h.numberOf(after, newest)
	}
	if !known {
		return h.resyncPage(newest, reasonUnknownID), nil
	}
	page, sieve, size := []byte(startOfPage), view.sieve(), 0
	for one := make([]entry, 1); seq < newest && limit > 0 && size < pageBytes; limit-- {
		b := h.ring.after(seq, one)
		if b.lost {
			return h.resyncPage(b.next, reasonExpired), nil
		}
		page, seq, size = appendEvent(page, sieve.pass(b.events[0])), b.next, size+len(b.events[0].text)
	}
	return h.endPage(page, seq, seq < newest), nil
}

const startOfPage = `{"events":[`

func (h *Hub) resyncPage(seq uint64, reason string) []byte {
	event := appendReason(appendHead(nil, h.run, seq, "resync"), reason)
	return h.endPage(appendEvent([]byte(startOfPage), string(event)), seq, false)
}

// appendEvent adds a server-sent event to a page, as a JSON object.
func appendEvent(page []byte, event string) []byte {
	if len(page) > len(startOfPage) {
		page = append(page, ',')
	}
	id, rest, _ := strings.Cut(strings.TrimPrefix(event, "id: "), "\nevent: ")
	name, data, _ := strings.Cut(rest, "\ndata: ")
	page = appendField(appendString(append(page, `{"id":`...), id), "event", name)
	return append(append(append(page, `,"data":`...), strings.TrimSuffix(data, endOfEvent)...), '}')
}

func (h *Hub) endPage(page []byte, next uint64, more bool) []byte {
	page = appendField(append(page, ']'), "next", h.idOf(next))
	return append(strconv.AppendBool(append(page, `,"more":`...), more), "}\n"...)
}
