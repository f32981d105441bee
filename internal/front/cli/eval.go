package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/sim"
)

func newEvalCommand() *cobra.Command {
	var flags worldFlags
	cmd := &cobra.Command{
		Use:   "eval EXPRESSION...",
		Short: "Compute expressions of the script language, in the scope of the world",
		Long: `Compute expressions of the script language, in the scope of the world, and print
each value on a line. Put each in single quotes, to keep it from the shell.`,
		Example:     `  cadastre eval 'country("c1").gold' 'count(p in provinces, p.has(farm))' --years 10`,
		Annotations: map[string]string{takesExpressions: "yes"},
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("eval needs an expression")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, expressions []string) error {
			g, err := flags.open(cmd)
			if err != nil {
				return err
			}
			defer g.Close()
			// The first round finds a slip before a long run, not after it.
			values, err := evaluate(g.World, expressions)
			if err == nil && g.days > 0 {
				if err = g.playAll(); err == nil {
					values, err = evaluate(g.World, expressions)
				}
			}
			if err != nil {
				return err
			}
			return answer(cmd, values, func(out *page) {
				for _, v := range values {
					out.line(v.String())
				}
			})
		},
	}
	flags.addTo(cmd, 0)
	return cmd
}

// evaluate returns every value, or every fault.
func evaluate(w *sim.World, expressions []string) ([]report.Value, error) {
	values := make([]report.Value, len(expressions))
	var faults []error
	for i, expression := range expressions {
		var err error
		if values[i].Value, err = w.Eval(expression, sim.ScriptOptions{}); err != nil {
			faults = append(faults, locateFaults(fmt.Sprint("expression ", i+1), expression, err))
		}
	}
	if len(faults) > 0 {
		return nil, locatedError{errors.Join(faults...)}
	}
	return values, nil
}

// takesExpressions annotates a command whose arguments may start with a minus sign.
const takesExpressions = "expressions"

// shieldExpressions moves the arguments of cmd behind a "--", so that "-2 / 3" is
// not read as flags. What looks like a flag stays one, "-days" too.
func shieldExpressions(cmd *cobra.Command, args []string) []string {
	var front, expressions []string
	path := strings.Count(cmd.CommandPath(), " ")
	for i := 0; i < len(args); i++ {
		arg := args[i]
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		flag := cmd.Flag(name)
		switch {
		case arg == "--":
			return append(append(append(front, "--"), expressions...), args[i+1:]...)
		case arg == "-h" || strings.HasPrefix(arg, "--") || strings.HasPrefix(arg, "-") && flag != nil:
			front = append(front, arg)
			if flag != nil && flag.NoOptDefVal == "" && !hasValue {
				if i++; i == len(args) {
					return front // The flag lacks its value, and must not take the "--" for one.
				}
				front = append(front, args[i])
			}
		case path > 0:
			front, path = append(front, arg), path-1
		default:
			expressions = append(expressions, arg)
		}
	}
	return append(append(front, "--"), expressions...)
}
