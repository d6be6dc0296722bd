package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
)

// options are what the command line asks for.
type options struct {
	start   Start
	endless bool
	big     bool
	resume  bool
	stats   bool
	replay  string
	advise  bool
	auto    bool
	effort  effort
	bench   int
	version bool
	help    bool
}

func (o options) settings(t *terminal) settings {
	return settings{endless: o.endless, auto: o.auto, slowHints: o.effort > defaultEffort,
		scripted: !t.keyboard, watched: t.display.watched, seed: o.start.Seed}
}

const usage = `2048: slide the tiles, join equal ones, and reach 2048.

Usage: 2048 [flags]

Keys:
  W A S D, arrows, H J K L   move
  U                          undo
  N                          new game
  C                          continue the game that the opening screen offers
  ?                          hint
  P, + and -                 start or pause autoplay, and set its pace
  Ctrl-Z, Ctrl-L             suspend, repaint
  Q, Ctrl-C, Ctrl-D          quit; the game is saved after every move

Flags:
  -big           draw large tiles
  -endless       play on past 2048
  -seed N        the same seed and keys give the same game
  -board TEXT    start from a position, such as 2,0,0,2/0,4,0,0/0,0,0,0/0,0,0,8
  -resume        continue the latest unfinished game
  -stats         print your statistics and best games
  -replay FILE   step through a saved game
  -advise        read boards, and answer each with its moves, the best first
  -auto          start with autoplay on
  -effort N      how hard hints and autoplay think, from 1 to 9 (default 5)
  -bench N       have the solver play N games unseen, and print a summary
  -version       print the version
  -h             print this help

Keys may come from a pipe: echo wasd | 2048 -seed 1
`

// companions lists, for each flag that rules some others out, those it allows.
var companions = map[string][]string{
	"advise": {"board", "effort", "endless"},
	"bench":  {"board", "effort", "endless", "seed"},
	"resume": {"auto", "big", "effort", "endless"},
	"replay": {"big"},
	"stats":  {},
}

// parseFlags returns only errors that are the user's to mend.
func parseFlags(args []string) (options, error) {
	o := options{start: Start{Seed: rand.Uint64()}, effort: defaultEffort}
	flags := flag.NewFlagSet("2048", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&o.advise, "advise", false, "")
	flags.BoolVar(&o.auto, "auto", false, "")
	flags.BoolVar(&o.big, "big", false, "")
	flags.BoolVar(&o.endless, "endless", false, "")
	flags.BoolVar(&o.resume, "resume", false, "")
	flags.BoolVar(&o.stats, "stats", false, "")
	flags.BoolVar(&o.version, "version", false, "")

	var badValue error // in our words: package flag would quote a whole pasted board first
	value := func(name string, parse func(text string) error) {
		flags.Func(name, "", func(text string) error {
			if err := parse(text); err != nil {
				badValue = fmt.Errorf("-%s: %w", name, err)
			}
			return badValue
		})
	}
	value("seed", func(text string) (err error) {
		o.start.Seed, err = parseSeed(text)
		return err
	})
	value("board", func(text string) (err error) {
		o.start.Board, err = parseBoard(text)
		return err
	})
	value("effort", func(text string) error {
		n, err := parseNumber(text, uint64(leastEffort), uint64(mostEffort))
		o.effort = effort(n)
		return err
	})
	value("bench", func(text string) error {
		n, err := parseNumber(text, 1, 1e9)
		o.bench = int(n)
		return err
	})
	value("replay", func(path string) error {
		if o.replay = path; path == "" {
			return errors.New("the file's name is empty")
		}
		return nil
	})

	switch err := flags.Parse(args); {
	case badValue != nil:
		return o, badValue
	case err == flag.ErrHelp:
		return options{help: true}, nil
	case err != nil:
		return o, fmt.Errorf("%w; -h lists the flags", err)
	case flags.NArg() > 0:
		return o, fmt.Errorf("unexpected argument %q; -h lists the flags", flags.Arg(0))
	}
	var given []string
	flags.Visit(func(f *flag.Flag) {
		if f.Value.String() != "false" {
			given = append(given, f.Name)
		}
	})
	if o.bench > 0 && !slices.Contains(given, "seed") {
		o.start.Seed = 1 // so that two runs can be compared
	}
	return o, contradiction(given)
}

func contradiction(given []string) error {
	for _, name := range given {
		allowed, choosy := companions[name]
		for _, other := range given {
			if choosy && other != name && !slices.Contains(allowed, other) {
				return fmt.Errorf("-%s cannot be used with -%s", name, other)
			}
		}
	}
	return nil
}
