package cli

import "github.com/spf13/cobra"

func newMapCommand() *cobra.Command {
	return newGroup("map", "Import a map, draw one, or find a route across it",
		newMapRenderCommand(),
		newMapImportCommand(),
		newMapPathCommand(),
	)
}
