package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/serve/server"
	"github.com/cadastre-sim/cadastre/sim"
)

const (
	adminTokenName = "CADASTRE_ADMIN_TOKEN"
	maxTokensBytes = 16 << 20
)

type serveFlags struct {
	worldFlags
	listen                           string
	saves, record, tokens            pathFlag
	origins                          []string
	watch, exitWithStdin, noStopSave bool
	timelineMB, autosave             wholeFlag
	// autosaves is nil until the game opens, and without --autosave.
	autosaves *autosaves
}

func newServeCommand() *cobra.Command {
	flags := serveFlags{timelineMB: wholeFlag{value: server.DefaultTimelineMB, min: 1, max: 1 << 20}, autosave: autosaveFlag()}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve a game over HTTP, with a map viewer",
		Long: `Serve a game over HTTP: a viewer at /, and an API that /openapi.json describes.
The game starts paused. Ctrl-C, SIGTERM or SIGHUP saves it in --saves, and exits.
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
	set.Var(&flags.saves, "saves", `keep saves in this `+"`folder`"+` (default "`+server.DefaultSaves+`")`)
	set.Var(&flags.record, "record", "record the game in this `file`, for replay")
	set.Var(&flags.tokens, "tokens", "require the tokens in this JSON `file`")
	set.StringArrayVar(&flags.origins, "allow-origin", nil, "let pages of this `origin` call the API; repeat it for more")
	set.BoolVar(&flags.watch, "watch", false, "reload the rules into the game when a mod's file is saved")
	set.Var(&flags.timelineMB, "timeline-mb", "keep the past within this `number` of MiB")
	set.Var(&flags.autosave, "autosave", "also save in --saves after each `number` of years, and keep the last three")
	set.BoolVar(&flags.noStopSave, "no-stop-save", false, "do not save the game when the server stops")
	set.BoolVar(&flags.exitWithStdin, "exit-with-stdin", false, "stop, as on SIGTERM, when standard input ends")
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command) error {
	outliveReaders()
	log := newLog(cmd)
	config, err := f.configure()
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

	bar := newProgress(log, config.Days)
	defer bar.erase()
	config.Progress = func(days int, date defs.Date) { bar.show(days, date.String()) }
	config.Log = zerolog.New(zerolog.SyncWriter(log)).Hook(zerolog.HookFunc(func(*zerolog.Event, zerolog.Level, string) { bar.erase() }))
	config.Ready = func() error {
		bar.erase()
		return announce(cmd, listener.Addr().String(), config)
	}
	waitingFor := "the current day or request to end"
	if !f.noStopSave {
		waitingFor += ", and the game to be saved"
	}
	ctx, release := catchInterrupts(cmd.Context(), log, waitingFor)
	defer release()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	config.Start = func(opts sim.Options) (server.Opening, error) {
		opening, err := f.opening(opts, log)
		if err == nil && f.exitWithStdin { // No sooner, since a flag may name standard input as its file.
			go func() {
				defer stop()
				_, _ = io.Copy(io.Discard, cmd.InOrStdin()) // A failed read is an end too.
			}()
		}
		return opening, err
	}
	return server.Run(ctx, listener, config)
}

func announce(cmd *cobra.Command, address string, config server.Config) error {
	result := struct {
		URL   string `json:"url"`
		Saves string `json:"saves"`
	}{"http://" + address + "/", config.Saves}
	if host, port, _ := net.SplitHostPort(address); net.ParseIP(host).IsUnspecified() {
		result.URL = "http://localhost:" + port + "/"
	}
	return answer(cmd, result, func(out *page) {
		out.line("Serving the game, paused, at " + result.URL)
		if config.NoStopSave {
			out.line("Ctrl-C stops, and does not save it.")
		} else {
			out.line("Ctrl-C saves it in " + config.Saves + " and stops.")
		}
	})
}
