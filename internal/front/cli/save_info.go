package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/front/report"
	"github.com/cadastre-sim/cadastre/saves"
)

func newSaveInfoCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "info FILE",
		Short:   "Print the date, seed, mods and players of a save",
		Example: "  cadastre save info game.save",
		Args:    takes("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			done := newLog(cmd).busy("Reading the save")
			read, err := saves.ReadInfoFile(args[0])
			done()
			if err != nil {
				return err
			}
			info := report.SaveInfoOf(read)
			return answer(cmd, info, func(out *page) {
				var mods []string
				for _, mod := range info.Mods {
					mods = append(mods, strings.TrimSpace(mod.ID+" "+mod.Version))
				}
				out.table("ll", [][]string{
					{"Date", info.Date.String()},
					{"Days played", grouped(info.Tick)},
					{"Seed", info.SeedText},
					{"Mods", listText(mods)},
					{"Players", listText(info.Players)},
				})
			})
		},
	}
}
