package cli

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/save/atomicfile"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/layout"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/palette"
	"github.com/cadastre-sim/cadastre/internal/tools/maps/render"
	"github.com/cadastre-sim/cadastre/sim"
)

type renderFlags struct {
	worldFlags
	out   pathFlag
	color string
	width wholeFlag
}

func newMapRenderCommand() *cobra.Command {
	flags := renderFlags{width: wholeFlag{value: 2000, min: render.MinWidth, max: render.MaxWidth}}
	cmd := &cobra.Command{
		Use:   "render --out FILE.png",
		Short: "Draw the map as a picture, with borders and a legend",
		Long: `Draw the map as a PNG picture, coloured by owner, by terrain, or by an expression
in the scope of a province. A game with no geometry is drawn as a graph.`,
		Example: `  cadastre map render --out world.png
  cadastre map render --out farms.png --color 'level(farm)' --years 20`,
		Args: takes(),
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	flags.addTo(cmd, 0)
	cmd.Flags().Var(&flags.out, "out", "write the picture to this `file`, whose name ends in .png")
	cmd.Flags().StringVar(&flags.color, "color", "owner", "colour by owner, terrain, or any `expression` of a province")
	cmd.Flags().Var(&flags.width, "width", "the picture's width, a `number` of pixels")
	return cmd
}

func (f *renderFlags) run(cmd *cobra.Command) error {
	path := string(f.out)
	if path == "" {
		return usagef("render needs --out FILE.png")
	}
	if !strings.EqualFold(filepath.Ext(path), ".png") {
		return usagef("the picture is a PNG, so --out must end in .png, which %q does not", path)
	}
	if err := checkWritable(path); err != nil {
		return fmt.Errorf("cannot write the picture %s: %w", path, err)
	}
	g, err := f.open(cmd)
	if err != nil {
		return err
	}
	defer g.Close()
	shapes, err := f.layOut(g)
	if err != nil {
		return err
	}
	// The first round finds a slip before a long run, not after it.
	colors, err := f.colors(g.World)
	if err == nil && g.days > 0 {
		if err = g.playAll(); err == nil {
			colors, err = f.colors(g.World)
		}
	}
	if err != nil {
		return err
	}
	size, err := f.draw(g, shapes, colors)
	if err != nil {
		return fmt.Errorf("cannot write the picture %s: %w", path, err)
	}
	result := struct {
		File      string `json:"file"`
		Width     int    `json:"width"`
		Height    int    `json:"height"`
		Provinces int    `json:"provinces"`
	}{path, size.X, size.Y, g.ProvinceCount()}
	return answer(cmd, result, func(out *page) {
		out.line(fmt.Sprintf("Drew %s, %d by %d pixels.", path, size.X, size.Y))
	})
}

func (f *renderFlags) layOut(g *game) (*layout.Map, error) {
	defer g.log.busy("Laying out the map")()
	base, more, err := f.openMods()
	if err != nil {
		return nil, err
	}
	return layout.Of(g.World, append([]fs.FS{base}, more...))
}

func (f *renderFlags) colors(w *sim.World) (*palette.Coloring, error) {
	colors, err := palette.Of(w, f.color, sim.ScriptOptions{})
	if _, ok := errors.AsType[*sim.ScriptError](err); ok {
		return nil, locatedError{locateFaults("--color", f.color, err)}
	}
	return colors, err
}

func (f *renderFlags) draw(g *game, shapes *layout.Map, colors *palette.Coloring) (image.Point, error) {
	defer g.log.busy("Drawing the map")()
	picture, err := render.Picture(g.World, shapes, colors, int(f.width.value))
	if err != nil {
		return image.Point{}, err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return image.Point{}, err
	}
	return picture.Rect.Size(), atomicfile.Write(string(f.out), file.Bytes())
}
