package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

// answerHolder prints all that a holder has.
func answerHolder(cmd *cobra.Command, w *sim.World, h sim.Holder) error {
	sheet := func(title string, facts, own [][]string, c report.Condition, goods [][]string) func(*page) {
		return func(out *page) {
			out.linef("%s on %s", title, w.Date())
			for _, rows := range [][][]string{facts, slices.Concat(own, holdingRows(c), goods, valueRows(c))} {
				if len(rows) > 0 {
					out.line("")
					out.table("lll", rows)
				}
			}
		}
	}
	switch report.ScopeOf(h) {
	case defs.ScopeProvince:
		p := report.ProvinceOf(w, h.Province)
		buildings := section("Buildings", p.Buildings, levelText)
		if p.Construction != nil {
			buildings = append(buildings, orderRow(*p.Construction))
		}
		return answer(cmd, p, sheet(titled(p.Name, p.ID), [][]string{
			ownerRow(w, w.Province(h.Province).Owner),
			{"Terrain", p.Terrain},
			{"Development", p.Development.String()},
			{"Neighbors", listText(p.Neighbors)},
		}, append(buildings, entityRows(p.Entities)...), p.Condition, section("Trade goods", p.Goods, func(yield fixed.Num) string { return yield.String() + " a month" })))
	case defs.ScopeCountry:
		c := report.CountryOf(w, h.Country)
		return answer(cmd, c, sheet(titled(c.Name, c.ID), [][]string{
			{"Provinces", listText(c.Provinces)},
			{"Development", c.Development.String()},
		}, entityRows(c.Entities), c.Condition, section("Stocks", c.Goods, fixed.Num.String)))
	case defs.ScopeWorld:
		c := report.ConditionOf(w, h)
		return answer(cmd, c, sheet("The world", nil, nil, c, nil))
	}
	x, now := report.EntityOf(w, h.Entity), w.Entity(h.Entity)
	facts := [][]string{ownerRow(w, now.Owner), {"Location", cmp.Or(w.Province(now.Location).ID, "none")}}
	if x.Due != nil {
		facts = append(facts, []string{"Route", listText(x.Route), "next step due " + x.Due.String()})
	}
	return answer(cmd, x, sheet(titled(x.Name, x.ID), facts, nil, x.Condition, nil))
}

func ownerRow(w *sim.World, c sim.CountryID) []string {
	owner := w.Country(c)
	return []string{"Owner", cmp.Or(titled(w.Set().Text("country."+owner.ID, owner.Name), owner.ID), "none")}
}

func orderRow(c report.Construction) []string {
	return []string{"On order", c.Building, "due " + c.Due.String()}
}
func levelText(level int) string   { return fmt.Sprint("level ", level) }
func listText(ids []string) string { return cmp.Or(strings.Join(ids, ", "), "none") }

// entityRows counts the kinds of which there are any.
func entityRows(counts map[string]int) [][]string {
	counts = maps.Clone(counts)
	maps.DeleteFunc(counts, func(_ string, n int) bool { return n == 0 })
	return section("Entities", counts, grouped)
}

// holdingRows has what is held of declared kinds, and then the modifiers.
func holdingRows(c report.Condition) (rows [][]string) {
	for _, kind := range slices.Sorted(maps.Keys(c.Has)) {
		rows = append(rows, section(kind, c.Has[kind], levelText)...)
		if order, ok := c.Orders[kind]; ok {
			rows = append(rows, orderRow(order))
		}
	}
	for _, row := range section("Modifiers", c.Modifiers, func(stacks int) string { return counted(stacks, "stack", "stacks") }) {
		if date, timed := c.Expires[row[1]]; timed {
			row[2] += ", expires " + date.String()
		}
		rows = append(rows, row)
	}
	return rows
}

// valueRows has the stats, every entry of the variables, and the inverses.
func valueRows(c report.Condition) [][]string {
	entries := map[string]string{}
	for id, n := range c.Vars {
		entries[id] = n.String()
	}
	for id, values := range c.Values {
		eachEntry(id, values, func(name string, v report.Value) { entries[name] = v.String() })
	}
	for id, dates := range c.Resets {
		eachEntry(id, dates, func(name string, date defs.Date) { entries[name] += ", until " + date.String() })
	}
	return slices.Concat(
		section("Stats", c.Stats, fixed.Num.String),
		section("Variables", entries, func(text string) string { return text }),
		section("Inverses", c.Inverses, listText),
	)
}

// eachEntry names the entries of a variable as a script would.
func eachEntry[T any](id string, entries report.Entries[T], visit func(name string, value T)) {
	if entries.ByKey == nil {
		visit(id, entries.One)
	}
	for key, value := range entries.ByKey {
		visit(id+"["+key+"]", value)
	}
}

// section returns a row for each value, by ID, with the title on the first.
func section[V any](title string, values map[string]V, describe func(V) string) (rows [][]string) {
	for _, id := range slices.Sorted(maps.Keys(values)) {
		rows = append(rows, []string{title, id, describe(values[id])})
		title = ""
	}
	return rows
}
