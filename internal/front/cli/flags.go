package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cadastre-sim/cadastre/internal/text/suggest"
	"github.com/cadastre-sim/cadastre/mods"
)

// wholeFlag is a decimal number within bounds. pflag's own would read 010 as 8.
type wholeFlag struct {
	value, min, max uint64
	given           bool
}

func (f *wholeFlag) Type() string   { return "number" }
func (f *wholeFlag) String() string { return strconv.FormatUint(f.value, 10) }

func (f *wholeFlag) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n < f.min || n > f.max {
		return fmt.Errorf("takes a whole number from %d to %d, not %q", f.min, f.max, text)
	}
	f.value, f.given = n, true
	return nil
}

// pathFlag is one path, or "" if the flag was left out. It refuses what would
// otherwise pass unnoticed: a second path, an unset shell variable, and the next
// flag taken for a path that was forgotten.
type pathFlag string

func (f *pathFlag) Type() string   { return "path" }
func (f *pathFlag) String() string { return string(*f) }

func (f *pathFlag) Set(text string) error {
	switch {
	case *f != "":
		return fmt.Errorf("takes one path, but was given %q and %q", string(*f), text)
	case text == "":
		return errors.New("needs a path, but was given an empty one")
	case strings.HasPrefix(text, "-"):
		return fmt.Errorf("needs a path, but is followed by %q; for a file of that name, write %q", text, "./"+text)
	}
	*f = pathFlag(text)
	return nil
}

// pathsFlag is a pathFlag that may be repeated.
type pathsFlag []string

func (f *pathsFlag) Type() string   { return "path" }
func (f *pathsFlag) String() string { return strings.Join(*f, " ") }

func (f *pathsFlag) Set(text string) error {
	var path pathFlag
	if err := path.Set(text); err != nil {
		return err
	}
	*f = append(*f, text)
	return nil
}

// withFlag names expansions, with commas between. It may be repeated.
type withFlag []string

func (f *withFlag) Type() string   { return "names" }
func (f *withFlag) String() string { return strings.Join(*f, ",") }

func (f *withFlag) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		*f = append(*f, strings.TrimSpace(name))
	}
	if _, err := mods.Expansion(*f...); err != nil {
		return fmt.Errorf("finds %w", err)
	}
	return nil
}

// explainFlag rewords pflag's errors, and suggests the flag that was meant.
func explainFlag(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		switch invalid.GetFlag().Value.(type) {
		case *wholeFlag, *pathFlag, *pathsFlag, *sourceFlag, *withFlag:
			return fmt.Errorf("--%s %w", invalid.GetFlag().Name, invalid.Unwrap())
		}
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	written := "--" + unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		written, _, _ = strings.Cut("-"+letters, "=")
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	return fmt.Errorf("%s has no flag %s%s", cmd.Name(), written, suggest.Hint(written, slices.Values(names)))
}

// takes accepts exactly the arguments that are named.
func takes(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s needs %s", cmd.Name(), strings.Join(names, " and "))
		case len(args) == len(names):
			return nil
		case cmd.Flags().Lookup("mod") != nil && isFolder(args[len(names)]):
			return fmt.Errorf("unexpected argument %q; a mod needs its own --mod in front", args[len(names)])
		}
		return fmt.Errorf("unexpected argument %q", args[len(names)])
	}
}
