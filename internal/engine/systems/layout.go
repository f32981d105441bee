package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
	"github.com/cadastre-sim/cadastre/slotmap/soa"
)

// The columns of a stat are scattered, and so cost only what is in them, but for those of the first few
// stats of each scope and those that many rows use while the world is made. No result depends on which.
const (
	// Among more than manyStats, even one of the first needs a bonus that could be given.
	firstStats, manyStats = 8, 64
	// A column becomes arrays once it has leastCells, and one for every rowsPerCell.
	rowsPerCell, leastCells = 32, 8
	// spareCells bounds the room that is kept for bonuses that nothing gives yet.
	spareCells = 1 << 13
)

// layOutStats starts every stat with scattered columns.
func (e *Engine) layOutStats() {
	e.Stats = slices.Repeat([]state.Stat{{Arrays: &state.Arrays{}}}, len(e.Rules.Stats))
	e.Cells.Name, e.Cells.Keyed = "stat_cells", soa.NewKeyed[state.CellKey](0, soa.Col(&e.Cells.All))
}

// gatherFirstStats gives arrays to the first stats of a scope that have bonuses.
func gatherFirstStats(e *Engine, scope defs.Scope) {
	var all []defs.StatID
	for id := range e.Stats {
		if e.Rules.Stats[id].Scope == scope && scatteredColumns(e, id) > 0 {
			all = append(all, defs.StatID(id))
		}
	}
	for _, id := range all[:min(len(all), firstStats)] {
		if len(all) > manyStats && !mayBeReached(e, id) {
			continue
		}
		for column := range state.Columns {
			if rule := &e.Rules.Stats[id]; rule.Totalled[column] || rule.Linked[column] {
				gatherColumn(e, id, column)
			}
		}
	}
}

// mayBeReached reports whether a stat has any bonus but those of modifiers that no rule adds.
func mayBeReached(e *Engine, id defs.StatID) bool {
	count := func(bonuses []rules.Bonus) (n int) {
		for i := range bonuses {
			n += only(bonuses[i].Stat == id, 1)
		}
		return n
	}
	left := count(e.Rules.Bonuses)
	for i := range e.Rules.Modifiers {
		if !e.native && !e.Rules.MayAdd(defs.ModifierID(i)) {
			left -= count(e.Rules.Modifiers[i].Bonuses)
		}
	}
	return left > 0
}

// scatteredColumns counts the columns of a stat that bonuses need and that are not arrays.
func scatteredColumns(e *Engine, id int) (n int) {
	rule := &e.Rules.Stats[id]
	for column, dense := range e.Stats[id].Dense {
		n += only(!dense && (rule.Totalled[column] || rule.Linked[column]), 1)
	}
	return n
}

// fitCells leaves a world that has been made room for as many cells again, and for some
// in any case if a bonus could need one.
func fitCells(e *Engine) {
	for id := range e.Stats {
		if scatteredColumns(e, id) > 0 {
			e.Cells.Reserve(max(2*e.Cells.Len(), min(2*e.Holders()+slack, spareCells)))
			return
		}
	}
}

// rowsOf returns the length of a column of a stat.
func rowsOf(e *Engine, id defs.StatID, column state.Column) int {
	scopes := [state.Columns]defs.Scope{e.Rules.Stats[id].Scope, defs.ScopeCountry, defs.ScopeProvince, defs.ScopeProvince}
	return e.Tables[scopes[column]].Size()
}

// reserveStat gives the dense columns of a stat the lengths of their tables.
func reserveStat(e *Engine, id defs.StatID) {
	rule, stat := &e.Rules.Stats[id], &e.Stats[id]
	for column := range state.Columns {
		if stat.Dense[column] && rule.Totalled[column] {
			stat.Totals[column] = state.Lengthen(stat.Totals[column], rowsOf(e, id, column))
		}
		if stat.Dense[column] && rule.Linked[column] {
			stat.Heads[column] = state.Lengthen(stat.Heads[column], rowsOf(e, id, column))
		}
	}
}

// cellOf returns the cell at a row of a bonus's scattered column, which it adds if need
// be. Call tidyCell after changing it.
func cellOf(e *Engine, b *rules.Bonus, row state.Row) *state.Cell {
	cells := &e.Cells
	if cell := cells.Find(b.Stat, b.Column, row); cell != nil {
		return cell
	}
	if cells.Len() == cells.Cap() {
		cells.Reserve(e.grow(&cells.Pool, cells.Len()))
	}
	i, _ := cells.Add(state.NewCellKey(b.Stat, b.Column, row)) // it is absent, and there is room
	e.Stats[b.Stat].Cells[b.Column]++
	return &cells.All[i]
}

// tidyCell drops a cell that has become empty, and while the world is made gathers a column that has filled.
func tidyCell(e *Engine, b *rules.Bonus, row state.Row) {
	count := &e.Stats[b.Stat].Cells[b.Column]
	if *e.Cells.Find(b.Stat, b.Column, row) == (state.Cell{}) {
		e.Cells.Remove(state.NewCellKey(b.Stat, b.Column, row))
		*count--
	} else if e.starting && int(*count) >= max(leastCells, rowsOf(e, b.Stat, b.Column)/rowsPerCell) {
		gatherColumn(e, b.Stat, b.Column)
	}
}

// gatherColumn moves a scattered column into arrays.
func gatherColumn(e *Engine, id defs.StatID, column state.Column) {
	stat := &e.Stats[id]
	if stat.Dense == [state.Columns]bool{} {
		stat.Arrays = &state.Arrays{}
	}
	stat.Dense[column] = true
	reserveStat(e, id)
	for row := state.Row(0); stat.Cells[column] > 0; row++ {
		cell := e.Cells.Find(id, column, row)
		if cell == nil {
			continue
		}
		if cell.Total != (state.Total{}) {
			stat.Totals[column][row] = cell.Total
		}
		for i := cell.Head; i != 0; i = e.Links.All[i].Next {
			stat.Heads[column][row] = cell.Head
			stat.Linked[column]++
		}
		e.Cells.Remove(state.NewCellKey(id, column, row))
		stat.Cells[column]--
	}
}

// reserveDenseVars makes the columns of a scope's variables as long as its table.
func reserveDenseVars(e *Engine, scope defs.Scope) {
	t := &e.Tables[scope]
	for _, id := range t.Dense {
		e.DenseVars[id] = filled(e.DenseVars[id], t.Size(), e.Rules.Vars[id].Initial)
	}
}

// openColumn gives a dense variable its column.
func openColumn(e *Engine, id defs.VarID) {
	rule := &e.Rules.Vars[id]
	t := &e.Tables[rule.Scope]
	e.DenseVars[id], t.Dense = filled(nil, t.Size(), rule.Initial), append(t.Dense, id)
}

// filled lengthens a column with a value. Row 0 stays 0.
func filled(column []fixed.Num, size int, value fixed.Num) []fixed.Num {
	longer := state.Lengthen(column, size)
	for h := max(1, len(column)); h < size; h++ {
		longer[h] = value
	}
	return longer
}
