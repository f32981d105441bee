package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/tools/scaffold"
)

func newNewCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "new DIR",
		Short: "Start a mod, with an example, a test and schemas for editors",
		Long: `Write a working mod into a new or empty folder. Its ID is the folder's name in
lower case, with _ for each space, hyphen and dot. Nothing is overwritten.`,
		Example: "  cadastre new mymod",
		Args:    takes("a folder"),
		RunE: func(cmd *cobra.Command, args []string) error {
			mod, err := scaffold.Write(args[0])
			if err != nil {
				return fmt.Errorf("cannot make a mod in %q: %w", args[0], err)
			}
			return answer(cmd, mod, func(out *page) {
				out.linef("Made the mod %s:", mod.ID)
				for _, file := range mod.Files {
					out.line("  " + filepath.Join(mod.Path, file))
				}
				path := mod.Path
				if strings.Contains(path, " ") {
					path = `"` + path + `"`
				}
				out.line("Try it with:")
				for _, command := range []string{"check", "test", "run"} {
					out.linef("  cadastre %s --mod %s", command, path)
				}
			})
		},
	}
}
