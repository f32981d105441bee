package savejson

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
)

// parsers read the forms whose cells stand for nothing else.
var parsers = [...]func(json.Token) (int64, error){
	snapshot.Number: parseNumber, snapshot.Flag: parseFlag, snapshot.Color: fromString(parseColor),
	snapshot.Whole: parseWhole32, snapshot.Days: parseWhole32, snapshot.Count: parseWhole[int64],
}

var parseText = fromString(func(text string) (string, error) { return text, nil })

func parseFlag(token json.Token) (int64, error) {
	flag, ok := token.(bool)
	if !ok {
		return 0, expected("true or false", token)
	}
	return snapshot.Bit(flag), nil
}

func parseWhole32(token json.Token) (int64, error) {
	n, err := parseWhole[int32](token)
	return int64(n), err
}

// parseDate also takes the years that a game can reach but not start in.
func parseDate(text string) (defs.Date, error) {
	first, rest, _ := strings.Cut(text, "-")
	year, badYear := strconv.ParseUint(first, 10, 31)
	day, badDay := defs.ParseDate("0-" + rest)
	days := year*defs.DaysPerYear + uint64(day)
	if badYear != nil || badDay != nil || days > math.MaxInt32 {
		return 0, fmt.Errorf(`%.40q is not a date; write year-month-day, as in "1444-11-11"`, text)
	}
	return defs.Date(days), nil
}

func parseColor(text string) (int64, error) {
	digits, marked := strings.CutPrefix(text, "#")
	n, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || !marked || len(digits) != 6 {
		return 0, fmt.Errorf(`%.40q is not a color such as "#cc2211"`, text)
	}
	return int64(n), nil
}

func parseSeed(text string) (uint64, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a whole number from 0 to %d", text, uint64(math.MaxUint64))
	}
	return n, nil
}

func fromString[T any](parse func(string) (T, error)) func(json.Token) (T, error) {
	return func(token json.Token) (T, error) {
		text, ok := token.(string)
		if !ok {
			return *new(T), expected("a string in quotes", token)
		}
		return parse(text)
	}
}

func parseNumber(token json.Token) (int64, error) {
	if digits, ok := token.(json.Number); ok {
		token = string(digits)
	}
	text, ok := token.(string)
	if !ok {
		return 0, expected("a number", token)
	}
	n, err := fixed.Parse(text)
	return int64(n), err
}

// parseWhole takes 3.0 and 3e0 as well as 3, as some tools write them so.
func parseWhole[N int32 | uint32 | int64](token json.Token) (N, error) {
	digits, ok := token.(json.Number)
	if !ok {
		return 0, expected("a whole number", token)
	}
	text := string(digits)
	if exact, err := fixed.Parse(text); err == nil {
		text = exact.String()
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || int64(N(n)) != n {
		return 0, fmt.Errorf("%.40s is not a whole number, or is out of range", digits)
	}
	return N(n), nil
}

func expected(want string, token json.Token) error {
	found := fmt.Sprintf("%.40s", fmt.Sprint(token))
	switch token {
	case nil:
		found = "null"
	case json.Delim('{'):
		found = "an object"
	case json.Delim('['):
		found = "a list"
	}
	if text, ok := token.(string); ok {
		found = fmt.Sprintf("the string %.40q", text)
	}
	return fmt.Errorf("expected %s, found %s", want, found)
}
