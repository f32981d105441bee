package diag

import "strings"

const (
	// ExcerptBytes is how much of a long line is shown on each side of a fault.
	ExcerptBytes = 80
	// messageBytes is how much of each end of a long message is kept.
	messageBytes = 300
)

// Abridge drops the middle of a message that quotes a very long value.
func Abridge(message string) string {
	if len(message) <= 2*messageBytes {
		return message
	}
	return Head(message, messageBytes) + strings.TrimPrefix(Tail(message, messageBytes), "...")
}

// Head returns the first size bytes of text, and marks any cut.
func Head(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "..."
}

// Tail returns the last size bytes of text, and marks any cut.
func Tail(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return "..." + strings.ToValidUTF8(text[len(text)-size:], "")
}

// Circle names the steps from the last of n definitions round to itself.
func Circle(n int, id func(int) string) string {
	const longest = 20
	last := id(n - 1)
	ids := []string{last}
	for i := range min(n-1, longest) {
		ids = append(ids, id(i))
	}
	if n-1 > longest {
		ids = append(ids, "...")
	}
	return strings.Join(append(ids, last), " -> ")
}
