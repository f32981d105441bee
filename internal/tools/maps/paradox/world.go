package paradox

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/history"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/pdx"
)

// worldFolders are those in a mod's root that hold the starting world.
var worldFolders = []string{"history", "common", "setup", "localisation", "localization"}

// readWorld adds the starting world to a, if the folder given is a mod's root.
func (s *source) readWorld(a *atlas.Atlas, date pdx.Date, progress atlas.Progress) {
	if s.dir != "." || slices.ContainsFunc(worldFolders, s.root.IsDir) {
		history.Read(s.root, s.dir, a, date, progress)
	} else if worldBeside(s.root.Path(".")) {
		a.PassedOver = append(a.PassedOver, "the history and names beside this folder; give the mod's root to read them")
	}
	// A history whose owners all come later has already said so.
	told := slices.ContainsFunc(a.Warnings, func(w string) bool { return strings.Contains(w, "--date") })
	if !date.IsZero() && !a.Settled && !told {
		a.Warnings = append(a.Warnings, fmt.Sprintf("--date %v has no effect, as no history of owners was read; give the root of a mod that has one", date))
	}
}

// worldBeside reports whether dir is the map folder of a mod that has a world. It opens nothing.
func worldBeside(dir string) bool {
	dir, err := filepath.Abs(dir)
	if name := strings.ToLower(filepath.Base(dir)); err != nil || name != "map" && name != "map_data" {
		return false
	}
	return slices.ContainsFunc(worldFolders, func(name string) bool {
		info, err := os.Stat(filepath.Join(filepath.Dir(dir), name))
		return err == nil && info.IsDir()
	})
}
