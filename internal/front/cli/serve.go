package cli

import (
	"errors"
	"fmt"
	"net"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/serve/server"
)

const (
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
	flags := serveFlags{timelineMB: wholeFlag{value: server.DefaultTimelineMB, min: 1, max: 1 << 20}}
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
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command) error {
	outliveReaders()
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

	bar := newProgress(log, config.Days)
	defer bar.erase()
	config.Progress = func(days int, date defs.Date) { bar.show(days, date.String()) }
	config.Log = zerolog.New(zerolog.SyncWriter(log)).Hook(zerolog.HookFunc(func(*zerolog.Event, zerolog.Level, string) { bar.erase() }))
	config.Ready = func() error {
		bar.erase()
		return announce(cmd, listener.Addr().String(), config.Saves)
	}
	ctx, release := catchInterrupts(cmd.Context(), log, "the current day or request to end, and the game to be saved")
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
