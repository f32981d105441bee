package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/text/term"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/atlas"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/geojson"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/modwriter"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/paradox"
)

func newMapImportCommand() *cobra.Command {
	var m mapImport
	cmd := &cobra.Command{
		Use:   "import PATH --out DIR",
		Short: "Turn a Paradox-style map folder or a GeoJSON file into a mod",
		Long: `Write a map as an ordinary mod, which the base game plays on. PATH is a GeoJSON
file, a Paradox-style map folder with provinces.bmp or provinces.png, or the root
of such a mod, whose owners, names, terrain, areas and regions are read too.
DIR must not exist yet, and its name gives the mod's ID.`,
		Example: `  cadastre map import mygame/map --out mymap --wrap
  cadastre map import mygame --out myworld --date 1444.11.11
  cadastre map import states.geojson --out states --id-field code --owner-field nation
  cadastre map import cells.geojson --out cells --sea type=ocean,lake --var population`,
		Args: takes("a map folder or a GeoJSON file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := m.checkFlags(cmd, args[0]); err != nil {
				return err
			}
			log := newLog(cmd)
			mod, err := m.run(log, args[0])
			if err != nil {
				return err
			}
			return answer(cmd, mod, func(out *page) { describeImport(out, mod) })
		},
	}
	m.addFlags(cmd)
	return cmd
}

func (m *mapImport) run(log *log, source string) (mod modwriter.Mod, err error) {
	if err := modwriter.CheckVacant(m.out); err != nil {
		return mod, fmt.Errorf("cannot make a mod in %q: %w", m.out, err)
	}
	progress, done := showSteps(log)
	defer done()
	a, err := m.read(source, progress)
	if err != nil {
		return mod, fmt.Errorf("cannot import %q: %w", source, err)
	}
	if mod, err = modwriter.Write(m.out, a, modwriter.Options{Countries: m.countries, Wrap: m.wrap}, progress); err != nil {
		return mod, fmt.Errorf("cannot make a mod in %q: %w", m.out, err)
	}
	return mod, nil
}

func (m *mapImport) read(source string, progress atlas.Progress) (*atlas.Atlas, error) {
	info, err := os.Stat(source)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil, errors.New("there is no such file or folder")
	case err != nil:
		return nil, err
	case info.IsDir():
		return paradox.Read(source, m.folder, progress)
	}
	switch strings.ToLower(filepath.Ext(source)) {
	case ".bmp", ".png", ".csv", ".map":
		return nil, fmt.Errorf("it is only a part of a map; give its folder, %q", filepath.Dir(source))
	case ".zip":
		return nil, errors.New("it is a zip; unpack it first")
	}
	return geojson.Read(source, m.file, progress)
}

func describeImport(out *page, mod modwriter.Mod) {
	out.linef("Made the mod %s: %s (%s sea), %s, %s.", mod.ID, counted(mod.Provinces, "province", "provinces"),
		grouped(mod.Sea), counted(mod.Links, "link", "links"), counted(mod.Countries, "country", "countries"))
	if mod.Impassable > 0 || mod.Unowned > 0 {
		out.linef("Impassable: %s. Other land with no owner: %s.", grouped(mod.Impassable), grouped(mod.Unowned))
	}
	for _, phrase := range mod.Read {
		out.line("read: " + phrase)
	}
	for _, phrase := range mod.PassedOver {
		out.line("passed over: " + phrase)
	}
	for _, warning := range mod.Warnings {
		out.line("warning: " + warning)
	}
	path := mod.Path
	if strings.Contains(path, " ") {
		path = `"` + path + `"`
	}
	out.line("Try it with:")
	out.line("  cadastre run --mod " + path)
	out.line("  cadastre map render --out map.png --mod " + path)
}

// showSteps keeps the latest step on a line of the terminal until done is called.
// A clock redraws it, so a step that reports seldom still shows.
func showSteps(log *log) (report atlas.Progress, done func()) {
	if log.terminal == nil {
		return func(string, int, int) {}, func() {}
	}
	var latest atomic.Pointer[string]
	latest.Store(new("reading the map"))
	report = func(step string, done, total int) {
		if total > 1 {
			step = fmt.Sprintf("%s, %d%%", step, 100*int64(done)/int64(total))
		}
		latest.Store(&step)
	}
	finished, erased := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(erased)
		start, ticker := time.Now(), time.NewTicker(patience/5)
		defer ticker.Stop()
		for width := 0; ; {
			select {
			case <-ticker.C:
				if elapsed := time.Since(start); elapsed >= patience {
					line := fmt.Sprintf("%s... %s", term.Printable(*latest.Load()), elapsed.Round(time.Second))
					width = max(width, len(line))
					fmt.Fprintf(log.terminal, "\r%-*s", width, line)
				}
			case <-finished:
				if width > 0 {
					fmt.Fprintf(log.terminal, "\r%*s\r", width, "")
				}
				return
			}
		}
	}()
	return report, func() {
		close(finished)
		<-erased
	}
}
