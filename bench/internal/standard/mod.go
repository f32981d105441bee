package standard

import (
	"bytes"
	"fmt"
	"io/fs"
	"math"
	"strings"
	"testing/fstest"
)

// These keep each file far below the loader's limit.
const (
	provincesPerFile = 1000
	buildingsPerFile = 5000
)

// calm is what a scripted world multiplies by.
const calm = "(1 - unrest / 200)"

// Mod returns the plan as a base game in TOML.
func (p *Plan) Mod() fs.FS {
	mod := fstest.MapFS{
		"mod.toml":       {Data: []byte("id = \"standard\"\nversion = \"1\"\n")},
		"rules.toml":     {Data: p.rulesFile()},
		"countries.toml": {Data: p.countriesFile()},
	}
	for first := 0; first < len(p.Buildings); first += buildingsPerFile {
		mod[fmt.Sprintf("buildings/%09d.toml", first)] = &fstest.MapFile{Data: p.buildingsFile(first)}
	}
	for first := 0; first < len(p.Provinces); first += provincesPerFile {
		mod[fmt.Sprintf("provinces/%09d.toml", first)] = &fstest.MapFile{Data: p.provincesFile(first)}
	}
	return mod
}

func (p *Plan) rulesFile() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "[game]\nstart = %q\n[terrain.plains]\n", Start)
	base := "development"
	if p.Rules != Constant {
		base += " * " + calm
		b.WriteString("[var.unrest]\ndense = true\n")
	}
	fmt.Fprintf(&b, "[stat.tax]\nbase = %q\npays = \"g%d\"\n", base, TaxGood)
	for g := range p.Types.Goods {
		fmt.Fprintf(&b, "[good.g%d]\n", g)
	}
	for t, rule := range p.Modifiers {
		fmt.Fprintf(&b, "[modifier.m%d]\ndays = %d\nbonuses = [{ stat = \"tax\", percent = %s }]\n", t, rule.Days, rule.Percent)
	}
	return b.Bytes()
}

func (p *Plan) buildingsFile(first int) []byte {
	var b bytes.Buffer
	for t := first; t < min(first+buildingsPerFile, len(p.Buildings)); t++ {
		rule := p.Buildings[t]
		fmt.Fprintf(&b, "[building.b%d]\nmax_level = %d\n", t, maxLevel)
		switch {
		case rule.Tax != 0:
			fmt.Fprintf(&b, "bonuses = [{ stat = \"tax\", add = %s }]\n", rule.Tax)
		case p.Rules == FullyScripted, p.Rules == Scripted && len(rule.Inputs) == 0:
			fmt.Fprintf(&b, "produces = { g%d = \"%s * %s\" }\n", rule.Output.Good, rule.Output.Amount, calm)
		default:
			fmt.Fprintf(&b, "produces = { %s }\n", rule.Output.entry())
		}
		if len(rule.Inputs) > 0 {
			fmt.Fprintf(&b, "consumes = { %s }\n", list(rule.Inputs, Flow.entry))
		}
		if p.Busy {
			fmt.Fprintf(&b, "cost = { g%d = 40 }\ndays = 60\n", TaxGood)
			fmt.Fprintf(&b, "[event.e%d]\non = \"month\"\nwhen = \"has(b%[1]d) and development > 5\"\n", t)
			fmt.Fprintf(&b, "chance = 0.05\ndo = \"owner.g%d += 1\"\n", t%UsedGoods)
		}
	}
	return b.Bytes()
}

func (p *Plan) countriesFile() []byte {
	stocks := make([]Flow, UsedGoods)
	for g := range stocks {
		stocks[g] = Flow{g, StartingStock}
	}
	var b bytes.Buffer
	for c := range p.Countries {
		fmt.Fprintf(&b, "[country.c%d]\ncolor = \"#808080\"\nai = %t\ngoods = { %s }\n", c, p.Busy, list(stocks, Flow.entry))
	}
	return b.Bytes()
}

// earlierNeighbors lays the provinces out on a square grid, and returns those above
// and to the left of one.
func (p *Plan) earlierNeighbors(i int) []int {
	neighbors, width := make([]int, 0, 2), int(math.Sqrt(float64(len(p.Provinces))))
	if i >= width {
		neighbors = append(neighbors, i-width)
	}
	if i%width > 0 {
		neighbors = append(neighbors, i-1)
	}
	return neighbors
}

func (p *Plan) provincesFile(first int) []byte {
	var b bytes.Buffer
	for i := first; i < min(first+provincesPerFile, len(p.Provinces)); i++ {
		province := &p.Provinces[i]
		fmt.Fprintf(&b, "[province.p%d]\nowner = \"c%d\"\ndevelopment = %s\n", i, province.Owner, province.Development)
		fmt.Fprintf(&b, "neighbors = [%s]\nbuildings = { %s }\nmodifiers = [%s]\ngoods = { %s }\n",
			list(p.earlierNeighbors(i), func(n int) string { return fmt.Sprintf(`"p%d"`, n) }),
			list(province.Buildings, func(n Instance) string { return fmt.Sprintf("b%d = %d", n.Type, n.Level) }),
			list(province.Modifiers, func(n Instance) string { return fmt.Sprintf(`"m%d"`, n.Type) }),
			list(province.Goods, func(n Instance) string { return fmt.Sprintf("g%d = %d", n.Type, n.Level) }))
		if p.Rules != Constant {
			fmt.Fprintf(&b, "vars = { unrest = %s }\n", province.Unrest)
		}
	}
	return b.Bytes()
}

func (f Flow) entry() string { return fmt.Sprintf("g%d = %s", f.Good, f.Amount) }

func list[T any](items []T, format func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return strings.Join(texts, ", ")
}
