package server

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/sim"
)

// history samples every country's stocks, at the start and on the first of a month.
type history struct {
	samples []sample
	// A sample is due every stride months, and the last was that many months ago.
	stride, months int
	numbering      *numbering
}

// numbering gives meaning to the numbers in the samples of one world.
type numbering struct {
	goods     []string
	countries map[string]sim.CountryID
}

type sample struct {
	tick      int64
	date      defs.Date
	numbering *numbering
	// stocks has those that are not 0, by country.
	stocks []stock
}

type stock struct {
	country sim.CountryID
	good    defs.GoodID
	amount  fixed.Num
}

// stockHistory is one country's part of a history. Its lists run parallel.
type stockHistory struct {
	Ticks []int64                `json:"ticks"`
	Dates []defs.Date            `json:"dates"`
	Goods map[string][]fixed.Num `json:"goods" doc:"By good, for those that it ever held."`
}

func (h *history) start(w *sim.World) {
	*h = history{stride: 1}
	h.rename(w)
	h.take(w)
}

// rename says that later samples are of w.
func (h *history) rename(w *sim.World) {
	h.numbering = &numbering{countries: map[string]sim.CountryID{}}
	for _, good := range w.Set().Goods.All() {
		h.numbering.goods = append(h.numbering.goods, good.ID)
	}
}

func (h *history) noteTick(w *sim.World) {
	if w.Date().Day() != 1 {
		return
	}
	if h.months++; h.months == h.stride {
		h.take(w)
	}
}

func (h *history) take(w *sim.World) {
	var stocks []stock
	for c := sim.CountryID(1); int(c) <= w.CountryCount(); c++ {
		h.numbering.countries[w.Country(c).ID] = c // It may have been founded since the last.
		for good := defs.GoodID(1); int(good) <= len(h.numbering.goods); good++ {
			if amount := w.Stock(c, good); amount != 0 {
				stocks = append(stocks, stock{c, good, amount})
			}
		}
	}
	h.samples, h.months = append(h.samples, sample{w.Ticks(), w.Date(), h.numbering, slices.Clone(stocks)}), 0
	held := 0
	for _, s := range h.samples {
		held += len(s.stocks)
	}
	if len(h.samples) > maxSamples || held > maxStocks && len(h.samples) > 2 {
		h.halve()
	}
}

// halve drops every second sample, and takes them half as often from now on.
func (h *history) halve() {
	if len(h.samples)%2 == 0 {
		h.months = h.stride
	}
	var kept []sample
	for pair := range slices.Chunk(h.samples, 2) {
		kept = append(kept, pair[0])
	}
	h.samples, h.stride = kept, 2*h.stride
}

func (h *history) of(country string) stockHistory {
	r := stockHistory{Goods: map[string][]fixed.Num{}}
	for i, s := range h.samples {
		r.Ticks, r.Dates = append(r.Ticks, s.tick), append(r.Dates, s.date)
		c := s.numbering.countries[country]
		at, _ := slices.BinarySearchFunc(s.stocks, c, func(s stock, c sim.CountryID) int { return int(s.country) - int(c) })
		for ; at < len(s.stocks) && s.stocks[at].country == c; at++ {
			good := s.numbering.goods[s.stocks[at].good-1]
			if r.Goods[good] == nil {
				r.Goods[good] = make([]fixed.Num, len(h.samples))
			}
			r.Goods[good][i] = s.stocks[at].amount
		}
	}
	return r
}
