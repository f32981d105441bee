package race

import "fmt"

// Answer is the result of a trial, which every contender must match exactly.
type Answer []Part

// Part is a named list of numbers.
type Part struct {
	Name   string
	Values []int64
}

// PartOf copies values into a part.
func PartOf[N ~int | ~int64](name string, values []N) Part {
	part := Part{name, make([]int64, len(values))}
	for i, v := range values {
		part.Values[i] = int64(v)
	}
	return part
}

// differ describes the first difference, or returns nil.
func (a Answer) differ(b Answer) error {
	if len(a) != len(b) {
		return fmt.Errorf("%d parts against %d", len(a), len(b))
	}
	for i, part := range a {
		other := b[i]
		if part.Name != other.Name || len(part.Values) != len(other.Values) {
			return fmt.Errorf("%d %s against %d %s", len(part.Values), part.Name, len(other.Values), other.Name)
		}
		for j, v := range part.Values {
			if v != other.Values[j] {
				return fmt.Errorf("%s[%d] is %d against %d", part.Name, j, v, other.Values[j])
			}
		}
	}
	return nil
}
