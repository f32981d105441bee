package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/server"
	"github.com/cadastre-sim/cadastre/internal/textfile"
	"github.com/cadastre-sim/cadastre/sim"
)

const (
	defaultSaves   = "cadastre-saves"
	adminTokenName = "CADASTRE_ADMIN_TOKEN"
	maxTokensBytes = 16 << 20
)

type serveFlags struct {
	worldFlags
	listen                string
	saves, record, tokens pathFlag
	origins               []string
	watch                 bool
	timelineMB            wholeFlag
}

func newServeCommand() *cobra.Command {
	flags := serveFlags{timelineMB: wholeFlag{value: 256, min: 1, max: 1 << 20}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve a game over HTTP, with a map viewer",
		Long: `Serve a game over HTTP: a viewer at /, and an API that /openapi.json describes.
The game starts paused. Ctrl-C or SIGTERM saves it in --saves, and exits.
An address other than loopback needs --tokens or ` + adminTokenName + `.`,
		Example: `  cadastre serve
  cadastre serve --mod mymod --watch
  cadastre serve --load campaign.save --listen :8080 --tokens tokens.json`,
		Args: takes(),
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	flags.addTo(cmd, 0)
	set := cmd.Flags()
	set.StringVar(&flags.listen, "listen", "127.0.0.1:8080", "listen on this `address`; port 0 picks a free one")
	set.Var(&flags.saves, "saves", `keep saves in this `+"`folder`"+` (default "`+defaultSaves+`")`)
	set.Var(&flags.record, "record", "record the game in this `file`, for replay")
	set.Var(&flags.tokens, "tokens", "require the tokens in this JSON `file`")
	set.StringArrayVar(&flags.origins, "allow-origin", nil, "let pages of this `origin` call the API; repeat it for more")
	set.BoolVar(&flags.watch, "watch", false, "reload the rules into the game when a mod's file is saved")
	set.Var(&flags.timelineMB, "timeline-mb", "keep the past within this `number` of MiB")
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command) error {
	log := newLog(cmd)
	config, err := f.configure(log)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", f.listen)
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return fmt.Errorf("cannot listen on %s: %w; choose another address with --listen", f.listen, err)
	}
	defer listener.Close() //nolint:errcheck // Serving has closed it already.
	if err = os.MkdirAll(config.Saves, 0o777); err == nil {
		err = checkWritable(filepath.Join(config.Saves, ".save"))
	}
	if err != nil {
		return fmt.Errorf("cannot keep saves in %s: %w; choose another folder with --saves", config.Saves, err)
	}

	bar := newProgress(log, config.Days)
	defer bar.erase()
	config.Progress = func(days int, date defs.Date) { bar.show(days, date.String()) }
	config.Log = zerolog.New(zerolog.SyncWriter(log)).Hook(zerolog.HookFunc(func(*zerolog.Event, zerolog.Level, string) { bar.erase() }))
	config.Ready = func() error {
		bar.erase()
		return announce(cmd, listener.Addr().String(), config.Saves)
	}
	// Signals stay caught until the end, so an impatient second one loses no save.
	ctx, release := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer release()
	return server.Run(ctx, listener, config)
}

func announce(cmd *cobra.Command, address, saves string) error {
	result := struct {
		URL   string `json:"url"`
		Saves string `json:"saves"`
	}{"http://" + address + "/", saves}
	if host, port, _ := net.SplitHostPort(address); net.ParseIP(host).IsUnspecified() {
		result.URL = "http://localhost:" + port + "/"
	}
	return answer(cmd, result, func(out *page) {
		out.line("Serving the game, paused, at " + result.URL)
		out.line("Ctrl-C saves it in " + saves + " and stops.")
	})
}

// configure refuses what it can before anything is bound, made or loaded.
func (f *serveFlags) configure(log *log) (c server.Config, err error) {
	c = server.Config{
		Start:   func(opts sim.Options) (server.Opening, error) { return f.opening(opts, log) },
		Workers: int(f.workers.value), Days: int(f.days.value + f.years.value*defs.DaysPerYear),
		Saves: cmp.Or(string(f.saves), defaultSaves), Record: string(f.record), TimelineBytes: int64(f.timelineMB.value) << 20,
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
		c.Watch = &server.Watch{Paths: f.named(), Open: f.openMods, Language: f.language}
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
		text, _ := textfile.Decode(data)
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
		if err := g.readCommands(string(f.commands)); err != nil {
			g.Close()
			return o, err
		}
	}
	return server.Opening{World: g.World, Mods: append([]fs.FS{base}, more...), Commands: g.commands}, nil
}
