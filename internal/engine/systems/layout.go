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
	firstStats = 8
	// A column becomes arrays once it has leastCells, and one for every rowsPerCell.
	rowsPerCell, leastCells = 32, 8
	// spareCells bounds the room that is kept for bonuses that nothing gives yet.
	spareCells = 1 << 13
)

// layOutStats makes the columns of the first stats dense, and the pool for the rest.
func (e *Engine) layOutStats() {
	taken, scattered := make([]int, len(e.Tables)), false
	for id := range e.Rules.Stats {
		rule := &e.Rules.Stats[id]
		if none := [state.Columns]bool{}; rule.Totalled == none && rule.Linked == none {
			continue
		}
		taken[rule.Scope]++
		scattered = scattered || taken[rule.Scope] > firstStats
		for column := range state.Columns {
			e.Stats[id].Dense[column] = taken[rule.Scope] <= firstStats && (rule.Totalled[column] || rule.Linked[column])
		}
	}
	e.Cells.Name = "stat_cells"
	e.Cells.Keyed = soa.NewKeyed[state.CellKey](only(scattered, min(2*e.Holders()+slack, spareCells)), soa.Col(&e.Cells.All))
}

// fitCells leaves a world that has been made room for as many cells again.
func fitCells(e *Engine) { e.Cells.Reserve(2 * e.Cells.Len()) }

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
	stat.Dense[column], stat.Cells[column] = true, 0
	reserveStat(e, id)
	for row := range state.Row(rowsOf(e, id, column)) {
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
	}
}

// reserveDenseVars gives the dense variables of a scope columns as long as its table.
func reserveDenseVars(e *Engine, scope defs.Scope) {
	size, defaults := e.Tables[scope].Size(), map[fixed.Num][]fixed.Num{}
	for _, id := range e.Rules.Scopes[scope].Dense {
		rule := &e.Rules.Vars[id]
		if e.Values[id].Column {
			e.DenseVars[id] = filled(e.DenseVars[id], size, rule.Initial)
			continue
		}
		defaults[rule.Initial] = filled(defaults[rule.Initial], size, rule.Initial)
		if e.DenseVars[id] = defaults[rule.Initial]; rule.Written || scope == defs.ScopeWorld {
			openColumn(e, id)
		}
	}
}

// openColumn gives a dense variable a column of its own.
func openColumn(e *Engine, id defs.VarID) {
	t := &e.Tables[e.Rules.Vars[id].Scope]
	e.DenseVars[id], e.Values[id].Column, t.Dense = slices.Clone(e.DenseVars[id]), true, append(t.Dense, id)
}

// filled lengthens a column with a value. Row 0 stays 0.
func filled(column []fixed.Num, size int, value fixed.Num) []fixed.Num {
	longer := state.Lengthen(column, size)
	for h := max(1, len(column)); h < size; h++ {
		longer[h] = value
	}
	return longer
}
