package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
)

// options are what the command line asks for.
type options struct {
	start   Start
	endless bool
	big     bool
	version bool
}

const usage = `2048: slide the tiles, join equal ones, and reach 2048.

Usage: 2048 [flags]

Keys:
  W A S D, arrows, H J K L   move
  U                          undo
  N                          new game
  Ctrl-Z, Ctrl-L             suspend, repaint
  Q, Ctrl-C, Ctrl-D          quit

Flags:
  -big           draw large tiles
  -endless       play on past 2048
  -seed N        the same seed and keys give the same game
  -board TEXT    start from a position, such as 2,0,0,2/0,4,0,0/0,0,0,0/0,0,0,8
  -version       print the version
  -h             print this help

Keys may come from a pipe: echo wasd | 2048 -seed 1
`

// parseFlags returns flag.ErrHelp for -h. Any other error is the user's to mend.
func parseFlags(args []string) (options, error) {
	o := options{start: Start{Seed: rand.Uint64()}}
	flags := flag.NewFlagSet("2048", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&o.big, "big", false, "")
	flags.BoolVar(&o.endless, "endless", false, "")
	flags.BoolVar(&o.version, "version", false, "")
	flags.Func("seed", "", func(text string) (err error) {
		o.start.Seed, err = parseSeed(text)
		return err
	})
	flags.Func("board", "", func(text string) (err error) {
		o.start.Board, err = parseBoard(text)
		return err
	})
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if flags.NArg() > 0 {
		return o, fmt.Errorf("unexpected argument %q; -h lists the flags", flags.Arg(0))
	}
	return o, nil
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errors.New("a seed is a whole number from 0 to " + strconv.FormatUint(math.MaxUint64, 10))
	}
	return seed, nil
}
