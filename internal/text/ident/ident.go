// Package ident holds the rules that names and IDs share everywhere.
package ident

import (
	"strconv"
)

// Fold lowers the ASCII letters of s and leaves all else. Two names are the same
// when their folds are equal. It allocates only if something changes.
func Fold(s string) string {
	first := 0
	for first < len(s) && s[first]-'A' > 'Z'-'A' {
		first++
	}
	if first == len(s) {
		return s
	}
	folded := []byte(s)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] = c + 'a' - 'A'
		}
	}
	return string(folded)
}

// Valid reports whether s can name a definition or a mod: ASCII letters, digits
// and "_", with no digit first.
func Valid(s string) bool {
	return s != "" && Length(s) == len(s)
}

// Length returns the length of the name that s starts with, or 0.
func Length(s string) int {
	for i := range len(s) {
		c := s[i]
		letter := 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_'
		if digit := '0' <= c && c <= '9'; !letter && (!digit || i == 0) {
			return i
		}
	}
	return len(s)
}

// GeneratedProvince returns the ID of the nth province of a generated map, from 1.
func GeneratedProvince(n int) string { return strconv.Itoa(n) }

// GeneratedCountry returns the ID of the nth country of a generated map, from 1.
func GeneratedCountry(n int) string { return "c" + strconv.Itoa(n) }
