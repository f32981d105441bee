package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/serve/server"
	"github.com/cadastre-sim/cadastre/internal/text/textfile"
	"github.com/cadastre-sim/cadastre/mods"
	"github.com/cadastre-sim/cadastre/sim"
)

// configure refuses what it can before anything is bound, made or loaded.
func (f *serveFlags) configure() (c server.Config, err error) {
	c = server.Config{
		Catalog: f.catalog, Language: f.language, NoStopSave: f.noStopSave, Autosave: f.autosaveIfDue,
		Workers: int(f.workers.value), Days: int(f.days.value + f.years.value*defs.DaysPerYear),
		Saves: f.savesFolder(), Record: string(f.record), TimelineBytes: int64(f.timelineMB.value) << 20,
	}
	if f.days.given && f.years.given {
		return c, usagef("give --days or --years, not both; for their sum, write --days %d", c.Days)
	}
	_, port, _ := net.SplitHostPort(f.listen)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return c, usagef("--listen takes a host and a port, as in 127.0.0.1:8080, not %q", f.listen)
	}
	for _, text := range f.origins {
		origin, err := server.ParseOrigin(text)
		if err != nil {
			return c, usagef("--allow-origin: %w", err)
		}
		c.Origins = append(c.Origins, origin)
	}
	if f.watch {
		c.Watch = &server.Watch{Paths: f.named()}
		for _, source := range f.sources {
			if source.all {
				c.Watch.Paths = append(c.Watch.Paths, source.path)
			}
		}
		if len(c.Watch.Paths) == 0 {
			return c, usagef("--watch needs files to watch; name them with --base, --mod or --mods")
		}
	}
	if c.Tokens, err = f.readTokens(); err != nil {
		return c, err
	}
	if err = c.Tokens.Permit(f.listen); errors.Is(err, server.ErrNeedsTokens) {
		err = fmt.Errorf("%w; give --tokens FILE or set %s", err, adminTokenName)
	}
	return c, cmp.Or(err, (&runFiles{record: f.record}).check(&f.worldFlags))
}

func (f *serveFlags) readTokens() (tokens server.Tokens, err error) {
	if f.tokens != "" {
		data, err := readLimited(string(f.tokens), maxTokensBytes)
		if err != nil {
			return tokens, fmt.Errorf("cannot read the tokens: %w", err)
		}
		text, _ := textfile.Read(data)
		if tokens, err = server.ParseTokens([]byte(text)); err != nil {
			return tokens, fmt.Errorf("%s: %w", f.tokens, err)
		}
	}
	admin, set := os.LookupEnv(adminTokenName)
	switch {
	case set && tokens.Admin != "":
		return tokens, fmt.Errorf("both %s and %s give the admin's token; keep one", f.tokens, adminTokenName)
	case set:
		tokens.Admin = strings.TrimSpace(admin)
	}
	if tokens.Admin == "" && (set || f.tokens != "") {
		return tokens, fmt.Errorf(`the admin's token is empty; put it in %s, or under "admin" in the file of --tokens`, adminTokenName)
	}
	return tokens, nil
}

// catalog opens the mods that a served game can have, in load order.
func (f *serveFlags) catalog() (server.Catalog, error) {
	base, more, err := f.openMods()
	if err != nil {
		return nil, err
	}
	named, err := mods.Expansion(f.with...)
	if err != nil {
		return nil, err
	}
	return server.NewCatalog(base, f.with, more[len(named):])
}

// opening makes the world, and keeps the commands of every tick that it could reach.
func (f *serveFlags) opening(opts sim.Options, log *log) (o server.Opening, err error) {
	set, err := f.loadSet(log)
	if err != nil {
		return o, err
	}
	base, more, err := f.openMods()
	if err != nil {
		return o, err
	}
	g := &game{log: log, days: defs.MaxDays}
	opts.Seed = f.seed.value
	if g.World, err = f.start(set, opts, log); err != nil {
		return o, err
	}
	if f.commands != "" {
		err = g.readCommands(string(f.commands))
	}
	if err == nil && (!f.noStopSave || f.autosave.given || f.saves != "") {
		err = f.makeSavesFolder()
	}
	if err == nil && f.autosave.given {
		f.autosaves, err = findAutosaves(filepath.Join(f.savesFolder(), "game.save"), int64(f.autosave.value))
	}
	if err != nil {
		g.Close()
		return o, err
	}
	o = server.Opening{World: g.World, Mods: append([]fs.FS{base}, more...), Commands: g.commands}
	if f.load != "" {
		o.Save, o.Differences = filepath.Base(string(f.load)), f.differences
	}
	return o, nil
}

func (f *serveFlags) autosaveIfDue(w *sim.World) error {
	if !f.autosaves.due(w.Ticks()) {
		return nil
	}
	if err := os.MkdirAll(f.savesFolder(), 0o777); err != nil {
		return err
	}
	return f.autosaves.rotate(w)
}

func (f *serveFlags) savesFolder() string { return cmp.Or(string(f.saves), server.DefaultSaves) }

// makeSavesFolder finds out now, and not at the stop, if the game could not be saved.
func (f *serveFlags) makeSavesFolder() error {
	err := os.MkdirAll(f.savesFolder(), 0o777)
	if err == nil {
		err = checkWritable(filepath.Join(f.savesFolder(), ".save"))
	}
	if err != nil {
		return fmt.Errorf("cannot keep saves in %s: %w; choose another folder with --saves", f.savesFolder(), err)
	}
	return nil
}
