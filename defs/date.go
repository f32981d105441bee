package defs

import (
	"fmt"
	"strconv"
	"strings"
)

// Date counts days from 1 January of the year 0. Every year has 365.
type Date int32

// DaysPerYear is the length of every year.
const DaysPerYear = 365

// maxYear leaves a Date room for the longest timer.
const maxYear = 999_999

var monthStarts = [...]int{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, DaysPerYear}

// ParseDate reads "1444-11-11", "1444.11.11" or "867-1-1".
func ParseDate(text string) (Date, error) {
	separator := "-"
	if strings.Contains(text, ".") {
		separator = "."
	}
	var numbers [3]int
	parts := strings.Split(text, separator)
	for i := range numbers {
		var n uint64
		err := strconv.ErrSyntax
		if len(parts) == len(numbers) {
			n, err = strconv.ParseUint(parts[i], 10, 31)
		}
		if err != nil {
			return 0, fmt.Errorf("%q is not a date; write year-month-day, as in \"1444-11-11\"", text)
		}
		numbers[i] = int(n)
	}
	year, month, day := numbers[0], numbers[1], numbers[2]
	if year > maxYear {
		return 0, fmt.Errorf("%q is not a date: years run from 0 to %d", text, maxYear)
	}
	if month < 1 || month > 12 {
		return 0, fmt.Errorf("%q is not a date: there is no month %d", text, month)
	}
	if length := monthStarts[month] - monthStarts[month-1]; day < 1 || day > length {
		return 0, fmt.Errorf("%q is not a date: month %d has days 1 to %d", text, month, length)
	}
	return Date(year*DaysPerYear + monthStarts[month-1] + day - 1), nil
}

// Year returns the year.
func (d Date) Year() int { return int(d) / DaysPerYear }

// Month returns the month, from 1 to 12.
func (d Date) Month() int {
	day := int(d) % DaysPerYear
	month := day/31 + 1
	if day >= monthStarts[month] {
		month++
	}
	return month
}

// Day returns the day of the month, from 1.
func (d Date) Day() int { return int(d)%DaysPerYear - monthStarts[d.Month()-1] + 1 }

// String returns the date as "1444-11-11".
func (d Date) String() string {
	if d < 0 {
		return fmt.Sprintf("Date(%d)", int32(d))
	}
	return fmt.Sprintf("%04d-%02d-%02d", d.Year(), d.Month(), d.Day())
}

// MarshalText writes the date as String does.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a date as [ParseDate] does.
func (d *Date) UnmarshalText(text []byte) error {
	date, err := ParseDate(string(text))
	if err == nil {
		*d = date
	}
	return err
}
