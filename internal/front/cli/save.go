package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/internal/save/atomicfile"
	"github.com/cadastre-sim/cadastre/internal/save/savediff"
	"github.com/cadastre-sim/cadastre/internal/save/savefile"
	"github.com/cadastre-sim/cadastre/internal/save/savejson"
	"github.com/cadastre-sim/cadastre/internal/save/snapshot"
	"github.com/cadastre-sim/cadastre/internal/text/term"
)

func newSaveCommand() *cobra.Command {
	return newGroup("save", "Read, edit and compare saves, with no mods needed",
		newSaveInfoCommand(), newSaveExportCommand(), newSaveImportCommand(), newSaveDiffCommand())
}

// withoutPath drops the path from an error whose caller names it.
func withoutPath(err error) error {
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		return onPath.Err
	}
	return err
}

func decodeSave(log *log, path string) (w *snapshot.World, err error) {
	defer log.busy("Reading the save")()
	f, err := os.Open(path)
	if err == nil {
		w, err = savefile.Decode(f)
		err = errors.Join(err, f.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", path, withoutPath(err))
	}
	return w, nil
}

func newSaveExportCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "export FILE",
		Short:   "Print a save as JSON",
		Example: "  cadastre save export game.save > game.json",
		Args:    takes("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			log := newLog(cmd)
			w, err := decodeSave(log, args[0])
			if err != nil {
				return err
			}
			done := log.busy("Exporting")
			text, err := savejson.Export(w)
			done()
			if err != nil {
				return fmt.Errorf("cannot export %s: %w", args[0], err)
			}
			if _, err := cmd.OutOrStdout().Write(term.JSON(text)); err != nil {
				return fmt.Errorf("cannot print the result: %w", err)
			}
			return nil
		},
	}
}

func newSaveImportCommand() *cobra.Command {
	var out pathFlag
	cmd := &cobra.Command{
		Use:     "import JSON --out FILE",
		Short:   "Turn exported JSON, edited or not, back into a save",
		Example: "  cadastre save import game.json --out edited.save",
		Args:    takes("JSON"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return usagef("import needs --out FILE, the save to write")
			}
			w, err := importSave(newLog(cmd), args[0], string(out))
			if err != nil {
				return err
			}
			result := struct {
				Out       string `json:"out"`
				Date      string `json:"date"`
				Provinces int    `json:"provinces"`
				Countries int    `json:"countries"`
			}{string(out), w.Date.String(), w.Provinces().Rows, w.Countries().Rows}
			return answer(cmd, result, func(p *page) {
				p.linef("Wrote %s: %s, %s, %s", result.Out, result.Date,
					counted(result.Provinces, "province", "provinces"), counted(result.Countries, "country", "countries"))
			})
		},
	}
	cmd.Flags().Var(&out, "out", "the save to write")
	return cmd
}

func importSave(log *log, from, to string) (*snapshot.World, error) {
	defer log.busy("Importing")()
	f, err := os.Open(from)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", from, withoutPath(err))
	}
	defer f.Close() //nolint:errcheck // Nothing was written, so nothing can be lost.
	source, badSource := f.Stat()
	if target, err := os.Stat(to); err == nil && badSource == nil && os.SameFile(source, target) {
		return nil, fmt.Errorf("cannot save to %s: it is the JSON being imported", to)
	}
	w, flaw, err := savejson.Import(from, f)
	if err != nil {
		return nil, locatedError{err}
	}
	if flaw != nil {
		log.Warn().Str("file", from).Msg(flaw.String())
	}
	data, err := savefile.Encode(w)
	if err == nil {
		err = atomicfile.Write(to, data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot save to %s: %w", to, err)
	}
	return w, nil
}

func newSaveDiffCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "diff A B",
		Short:   "List what differs between two saves",
		Long:    "List what differs between two saves, by holder and field.\nThe status is 1 if anything does.",
		Example: "  cadastre save diff before.save after.save",
		Args:    takes("A", "B"),
		RunE: func(cmd *cobra.Command, args []string) error {
			log := newLog(cmd)
			a, badA := decodeSave(log, args[0])
			b, badB := decodeSave(log, args[1])
			if err := errors.Join(badA, badB); err != nil {
				return err
			}
			done := log.busy("Comparing")
			found := savediff.Compare(a, b)
			done()
			result := struct {
				Differences []savediff.Difference `json:"differences"`
			}{found}
			if err := answer(cmd, result, func(p *page) { writeSaveDiff(p, found) }); err != nil || len(found) == 0 {
				return err
			}
			return fmt.Errorf("%s and %s have %s", args[0], args[1], counted(len(found), "difference", "differences"))
		},
	}
}

func writeSaveDiff(p *page, found []savediff.Difference) {
	if len(found) == 0 {
		p.line("The saves hold the same game.")
	}
	shown := func(value *string) string {
		if value == nil {
			return "(none)"
		}
		return *value
	}
	for _, d := range found {
		p.linef("%s: %s: %s -> %s", strings.TrimSpace(d.Scope+" "+d.Holder), strings.TrimSpace(d.Field+" "+d.ID), shown(d.A), shown(d.B))
	}
}
