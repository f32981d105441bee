package server

import (
	"context"
	"fmt"
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/private"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

// maxFeedItems is how many of its latest items a country keeps.
const maxFeedItems = 200

// feed logs what befalls the players' countries, for clients that do not hear every tick.
type feed struct {
	items map[string][]feedItem
	// count numbers the items. It outlasts a load, so that no cursor skips the new game's.
	count int64
	// ticking tells a choice that timed out from one that a command answered.
	ticking bool
}

type feedItem struct {
	N        int64     `json:"n" doc:"Rises with each item."`
	Tick     int64     `json:"tick"`
	Date     defs.Date `json:"date"`
	Kind     string    `json:"kind" enum:"news,lost,gained,timeout,built"`
	Text     string    `json:"text"`
	Province string    `json:"province,omitempty"`
	Entity   string    `json:"entity,omitempty"`
	Country  string    `json:"country,omitempty" doc:"The other side of a province that was lost or gained."`
	// translations has Text in each of the game's languages, as locales that have one key.
	translations map[string]map[string]string
}

const feedKey = "text"

// in returns the item for a reader of a language, with the fallbacks of any other text.
func (item feedItem) in(language string) feedItem {
	if language != "" && item.translations != nil {
		set, _ := (&defs.Set{Locales: item.translations}).In(language)
		item.Text = set.Text(feedKey, item.translations["en"][feedKey])
	}
	return item
}

func (f *feed) clear() { clear(f.items) }

// observe words a change at once, while what it names is as it was.
func (f *feed) observe(w *sim.World, c sim.Change) {
	switch {
	case c.Kind == sim.OwnerChanged && c.Province != 0:
		if isPlayed(w, c.Previous) {
			f.add(w, c.Previous, func() feedItem { return transferItem(w, c.Province, "lost", "to", c.Country) })
		}
		if isPlayed(w, c.Country) {
			f.add(w, c.Country, func() feedItem { return transferItem(w, c.Province, "gained", "from", c.Previous) })
		}
	case c.Kind == sim.News && isPlayed(w, c.Country):
		f.add(w, c.Country, func() feedItem {
			_, text := report.Wording(w, new(c))
			return itemAbout(w, c, "news", text)
		})
	case c.Kind == sim.ChoiceMade && f.ticking && isPlayed(w, c.Country):
		f.add(w, c.Country, func() feedItem { return itemAbout(w, c, "timeout", timeoutText(w.Set(), c)) })
	case c.Kind == sim.ConstructionChanged && c.Old == 0 && c.New == 0 && isPlayed(w, c.Country):
		f.add(w, c.Country, func() feedItem { return itemAbout(w, c, "built", builtText(w, c)) })
	}
}

func isPlayed(w *sim.World, c sim.CountryID) bool { return c != 0 && !w.Country(c).AI }

func (f *feed) add(w *sim.World, c sim.CountryID, word func() feedItem) {
	item := word()
	if languages := languagesOf(w.Set()); len(languages) > 1 {
		item.translations = map[string]map[string]string{}
		for _, language := range languages {
			set, _ := w.Set().In(language)
			_ = private.Of(w).ReadIn(set, func() error { // It fails only for a set that is not the world's.
				item.translations[language] = map[string]string{feedKey: word().Text}
				return nil
			})
		}
	}
	if f.items == nil {
		f.items = map[string][]feedItem{}
	}
	f.count++
	item.N, item.Tick, item.Date = f.count, w.Ticks(), w.Date()
	id := w.Country(c).ID
	f.items[id] = append(f.items[id][max(0, len(f.items[id])+1-maxFeedItems):], item)
}

func itemAbout(w *sim.World, c sim.Change, kind, text string) feedItem {
	return feedItem{Kind: kind, Text: text, Province: w.Province(c.Province).ID, Entity: w.EntityID(c.Entity)}
}

func transferItem(w *sim.World, p sim.ProvinceID, kind, preposition string, other sim.CountryID) feedItem {
	text := fmt.Sprintf("%s was %s", report.NameOf(w, sim.Holder{Province: p}), kind)
	if other != 0 {
		text += fmt.Sprintf(" %s %s", preposition, report.NameOf(w, sim.Holder{Country: other}))
	}
	return feedItem{Kind: kind, Text: text + ".", Province: w.Province(p).ID, Country: w.Country(other).ID}
}

func timeoutText(set *defs.Set, c sim.Change) string {
	text := nameIn(set, defs.KindEvent, c.ID) + " went unanswered"
	for _, event := range set.Events.All() {
		if i := slices.IndexFunc(event.Options, func(o defs.Option) bool { return o.ID == c.Option }); i >= 0 && event.ID == c.ID {
			return fmt.Sprintf("%s, so “%s” was taken.", text, set.Text("option."+c.ID+"."+c.Option, event.Options[i].Name))
		}
	}
	return text + ", and no option was open."
}

func builtText(w *sim.World, c sim.Change) string {
	kind := c.Of
	if kind == "" {
		kind = defs.KindBuilding
	}
	text := nameIn(w.Set(), kind, c.ID) + " is finished"
	if c.Province != 0 {
		text += " in " + report.NameOf(w, sim.Holder{Province: c.Province})
	}
	return text + "."
}

func nameIn(set *defs.Set, kind defs.Kind, id string) string {
	for _, header := range set.Headers(kind) {
		if header.ID == id {
			return set.Text(string(kind)+"."+id, header.Name)
		}
	}
	return id
}

type feedQuery struct {
	ID    string `path:"id"`
	After int64  `query:"after" minimum:"0" doc:"Only the items whose n is greater."`
}

type feedList struct {
	Items []feedItem `json:"items" doc:"Oldest first."`
}

func (s *server) feed(ctx context.Context, in *feedQuery) (feedList, error) {
	return ask(ctx, s.loop, func(g *game) (feedList, error) {
		return aboutCountry(g.world, in.ID, func(c sim.CountryID) (feedList, error) {
			items := []feedItem{}
			for _, item := range g.feed.items[g.world.Country(c).ID] {
				if item.N > in.After {
					items = append(items, item.in(languageOf(ctx)))
				}
			}
			return feedList{items}, nil
		})
	})
}
