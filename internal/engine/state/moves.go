package state

// Moves are the journeys of one kind of entity. The columns are by row, and are nil for a
// kind that does not move.
type Moves struct {
	// Pool is that of the steps.
	Pool
	// Destination is 0 for one that stands still, and Timer is that of its present step.
	Destination []Row
	Timer       []Timer
	Due         Wheel[Row]
	// first leads to the provinces that it has yet to enter. Step 0 ends a list.
	first []int32
	steps []step
	free  int32
	used  int
}

type step struct {
	province Row
	next     int32
}

// Reserve makes room for the rows below size, and for that many steps in all.
func (m *Moves) Reserve(size, steps int) {
	m.Destination, m.Timer, m.first = Lengthen(m.Destination, size), Lengthen(m.Timer, size), Lengthen(m.first, size)
	if size > m.Due.Cap() {
		m.Due.Reserve(size)
	}
	if steps >= cap(m.steps) {
		m.steps = append(make([]step, 0, steps+1), Lengthen(m.steps, 1)...)
	}
}

// Len returns the number of steps.
func (m *Moves) Len() int { return m.used }

// Cap returns how many steps fit.
func (m *Moves) Cap() int { return max(0, cap(m.steps)-1) }

// Next returns the province that an entity is on its way into, or 0.
func (m *Moves) Next(h Row) Row {
	if m.first == nil {
		return 0
	}
	return m.steps[m.first[h]].province
}

// AppendRoute appends the provinces that an entity has yet to enter.
func (m *Moves) AppendRoute(route []Row, h Row) []Row {
	if m.first != nil {
		for i := m.first[h]; i != 0; i = m.steps[i].next {
			route = append(route, m.steps[i].province)
		}
	}
	return route
}

// Push puts a province at the start of an entity's route. There must be room.
func (m *Moves) Push(h, province Row) {
	i := m.free
	if m.free = m.steps[i].next; i == 0 {
		i = int32(len(m.steps))
		m.steps = m.steps[:i+1]
	}
	m.steps[i], m.first[h] = step{province, m.first[h]}, i
	m.used++
}

// Pop takes the first province off an entity's route, which must have one.
func (m *Moves) Pop(h Row) {
	i := m.first[h]
	m.first[h], m.steps[i].next, m.free = m.steps[i].next, m.free, i
	m.used--
}
