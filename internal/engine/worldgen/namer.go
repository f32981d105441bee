package worldgen

import "github.com/zeebo/xxh3"

// A syllable is a vowel and a consonant, which fits between any opening and ending.
const (
	vowels     = "aeiou"
	consonants = "bdlmnrstv"
	syllables  = uint64(len(vowels) * len(consonants))
)

// triesPerLength bounds the draws of one length, before a name gains a syllable.
const triesPerLength = 6

// Namer gives names that all differ, each in constant expected time. A name depends on
// those that were given before it.
type Namer struct {
	// taken holds hashes. Two names that share one only cost a draw.
	taken map[uint64]struct{}
	// given counts each tongue's names.
	given [len(tongues)]uint64
}

// NewNamer returns a Namer with room for a number of names.
func NewNamer(names int) *Namer { return &Namer{taken: make(map[uint64]struct{}, names)} }

// Name returns a pronounceable name that it has not given before. Names drawn with one
// style sound related, and grow longer as its short ones run out.
func (n *Namer) Name(style, dice Dice) string {
	number := style.Below(uint64(len(tongues)))
	t := &tongues[number]
	// Lengths that are about full are not worth a draw.
	length := 0
	if pairs := uint64(len(t.openings) * len(t.endings)); n.given[number] > pairs*uint64(len(t.middles)) {
		length++
		for room := pairs * syllables; n.given[number] > room*3/4; room *= syllables {
			length++
		}
	}
	n.given[number]++
	var buffer [32]byte
	for try, draw := uint64(0), dice; ; try, draw = try+1, dice.For("again").At(try) {
		name := t.spell(buffer[:0], length+int(try/triesPerLength), draw)
		hash := xxh3.Hash(name)
		if _, taken := n.taken[hash]; !taken {
			n.taken[hash] = struct{}{}
			return string(name)
		}
	}
}

// spell appends a name with a number of syllables inside. With none, it may have one of
// the tongue's own middles.
func (t *tongue) spell(name []byte, length int, dice Dice) []byte {
	pick := func(parts []string, n uint64) string { return parts[dice.At(n).Below(uint64(len(parts)))] }
	name = append(name, pick(t.openings, 0)...)
	if length == 0 && dice.Below(3) > 0 {
		name = append(name, pick(t.middles, 1)...)
	}
	for i := range uint64(length) {
		name = appendSyllable(name, dice.At(3+i).Below(syllables))
	}
	return append(name, pick(t.endings, 2)...)
}

func appendSyllable(name []byte, n uint64) []byte {
	return append(name, vowels[n%uint64(len(vowels))], consonants[n/uint64(len(vowels))])
}

// NumberedName returns a name for a number, which needs no record of the others. With the same
// dice no other number has it, and no [Namer] gives it, since only these have a "th" inside.
func NumberedName(dice Dice, number uint64) string {
	openings, endings := uint64(len(tongues[0].openings)), uint64(len(tongues[0].endings))
	short := uint64(len(tongues)*len(vowels)) * openings * endings
	// A prime stride visits every short name once.
	rest := (number%short*2339 + dice.Below(short)) % short
	digit := func(base uint64) (d uint64) {
		d, rest = rest%base, rest/base
		return d
	}
	t := &tongues[digit(uint64(len(tongues)))]
	name := append([]byte(t.openings[digit(openings)]), vowels[digit(uint64(len(vowels)))], 't', 'h')
	ending := t.endings[digit(endings)]
	if rest = number / short; rest > 0 {
		for rest > 0 {
			name = appendSyllable(name, digit(syllables))
		}
		name = append(name, "eth"...)
	}
	return string(name) + ending
}
