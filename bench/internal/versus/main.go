// Versus compares the embedded game's first year in this tree with that of an earlier
// commit. Run it from the top of a clone:
//
//	go run ./bench/internal/versus 44074bc
//
// It builds the program in the folder year against both, and runs them in turn.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/cadastre-sim/cadastre/bench/internal/race"
)

const (
	program = "bench/internal/versus/year"
	rounds  = 15
)

func main() {
	log.SetFlags(0)
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal("versus: ", err)
	}
}

func run(ctx context.Context, args []string) (err error) {
	if len(args) != 1 {
		return errors.New("name one commit to compare with")
	}
	scratch, err := os.MkdirTemp("", "versus")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	programs, err := build(ctx, args[0], scratch)
	if err != nil {
		return err
	}
	var days [2]race.Days
	for turn := range 2 * rounds {
		// The order is 0 1 1 0, so that neither always goes first.
		side := (turn + 1) / 2 % 2
		out, err := command(ctx, ".", programs[side])
		if err != nil {
			return err
		}
		var ticks []time.Duration
		if err := json.Unmarshal(out, &ticks); err != nil {
			return err
		}
		days[side] = append(days[side], ticks)
	}
	fmt.Print(report(args[0], days[0], days[1]))
	return nil
}

// build makes the program for the commit, and for this tree.
func build(ctx context.Context, commit, scratch string) (programs [2]string, err error) {
	tree := filepath.Join(scratch, "tree")
	if _, err := command(ctx, ".", "git", "clone", "--shared", "--no-checkout", ".", tree); err != nil {
		return programs, err
	}
	hash, err := command(ctx, ".", "git", "log", "-1", "--format=format:%H", "--end-of-options", commit, "--")
	if err != nil {
		return programs, err
	}
	if _, err := command(ctx, tree, "git", "checkout", "--detach", string(hash)); err != nil {
		return programs, err
	}
	if err := os.CopyFS(filepath.Join(tree, "this_year"), os.DirFS(program)); err != nil {
		return programs, err
	}
	programs = [2]string{filepath.Join(scratch, "then.exe"), filepath.Join(scratch, "now.exe")}
	if _, err = command(ctx, tree, "go", "build", "-o", programs[0], "./this_year"); err == nil {
		_, err = command(ctx, ".", "go", "build", "-o", programs[1], "./"+program)
	}
	return programs, err
}

func command(ctx context.Context, dir, name string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if failed := (*exec.ExitError)(nil); errors.As(err, &failed) {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, failed.Stderr)
	}
	return out, err
}

func report(commit string, then, now race.Days) string {
	row := func(name string, then, now float64) string {
		return fmt.Sprintf("%-10s  %7.2f ms at %s  %7.2f ms here  %.2f times as fast\n", name, 1000*then, commit, 1000*now, then/now)
	}
	return row("Year", then.Total(), now.Total()) + row("Worst tick", then.Worst(), now.Worst())
}
