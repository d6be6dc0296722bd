package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
)

// options are what the command line asks for.
type options struct {
	start   Start
	endless bool
	big     bool
	resume  bool
	stats   bool
	games   bool
	replay  bool
	review  bool
	game    string // for -resume, -replay or -review; empty for the last played
	advise  bool
	file    string // for -advise; empty or "-" for standard input
	auto    bool
	effort  effort
	bench   int
	version bool
	help    bool
}

// version is the module's version, which the go command takes from the commit.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	return info.Main.Version + " " + info.GoVersion
}

const usage = `2048: slide the tiles, join equal ones, and reach 2048.

Usage: 2048 [flags]

Keys:
  W A S D, arrows, H J K L   move
  Q, Ctrl-C, Ctrl-D          quit; the game is saved after every move
  U, N, C                    undo, new game, continue the game on offer
  ?, P, + and -              hint, autoplay, its pace
  Ctrl-Z, Ctrl-L             suspend, repaint
  Tab, Enter                 in a review: next lesson, retry; Tab also leaves
                             a retry, even a lost one

Playing:
  -big            draw large tiles
  -endless        play on past 2048
  -seed N         the same seed and moves give the same game
  -board TEXT     start from a position, such as 2,0,0,2/0,4,0,0/0,0,0,0/0,0,0,8

Saved games (GAME is a number from -games, a name or a file; default the last):
  -resume [GAME]  continue a game
  -review [GAME]  see the moves that cost a game, and try them again
  -replay [GAME]  step through a game
  -games, -stats  list your games; print your statistics

The solver:
  -advise [FILE]  read boards, and answer each with its moves, the best first
  -auto           start with autoplay on
  -effort N       how hard it thinks, from 1 to 9 (default 5)
  -bench N        play N games unseen, and print a summary

-version prints the version. Keys may come from a pipe: echo wasd | 2048 -seed 1
`

// randomSeeds have nine digits at most, so that one can be read out, and leave room
// for the next seeds that N takes.
const randomSeeds = 999_000_000

// companions lists, for each flag that rules some others out, those it allows.
var companions = map[string][]string{
	"advise": {"board", "effort", "endless"},
	"bench":  {"board", "effort", "endless", "seed"},
	"resume": {"auto", "big", "effort", "endless"},
	"replay": {"big"},
	"review": {"big"},
	"games":  {},
	"stats":  {},
}

// parseFlags returns only errors that are the user's to mend.
func parseFlags(args []string) (options, error) {
	o := options{start: Start{Seed: rand.Uint64N(randomSeeds)}, effort: defaultEffort}
	flags := flag.NewFlagSet("2048", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&o.auto, "auto", false, "")
	flags.BoolVar(&o.big, "big", false, "")
	flags.BoolVar(&o.endless, "endless", false, "")
	flags.BoolVar(&o.games, "games", false, "")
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
	// A GAME or a FILE may follow its flag after "=", or stand anywhere as a word of its own.
	// Package flag gives a flag that stands alone the value "true".
	var words []string
	takesAWord := map[string]*bool{"resume": &o.resume, "replay": &o.replay, "review": &o.review, "advise": &o.advise}
	for name, on := range takesAWord {
		flags.BoolFunc(name, "", func(text string) error {
			*on = true
			if text != "true" {
				words = append(words, text)
			}
			return nil
		})
	}

	for i, arg := range args { // Only a file can tell a name that starts with a dash from a wrong flag.
		looksLikeAFlag := arg != "-" && strings.HasPrefix(arg, "-") && flags.Lookup(strings.TrimLeft(arg, "-")) == nil
		if looksLikeAFlag && pathOfGame(arg) != "" {
			args[i], _ = filepath.Abs(pathOfGame(arg))
		}
	}
	for ; ; args = flags.Args()[1:] { // Parse stops at each word that is no flag
		err := flags.Parse(args)
		switch {
		case badValue != nil:
			return o, badValue
		case err == flag.ErrHelp:
			return options{help: true}, nil
		case err != nil:
			return o, fmt.Errorf("%w; -h lists the flags", err)
		}
		if flags.NArg() == 0 {
			break
		}
		words = append(words, flags.Arg(0))
	}
	var given []string
	flags.Visit(func(f *flag.Flag) {
		if f.Value.String() != "false" {
			given = append(given, f.Name)
		}
	})
	if i := slices.IndexFunc(given, func(name string) bool { return takesAWord[name] != nil }); i >= 0 && len(words) > 0 {
		if words[0] == "" {
			return o, fmt.Errorf("-%s: the file's name is empty", given[i])
		}
		if o.advise {
			o.file = words[0]
			return o, cmp.Or(contradiction(given), checkFileOfBoards(words, given))
		}
		o.game, words = words[0], words[1:]
	}
	if len(words) > 0 {
		return o, fmt.Errorf("unexpected argument %q; -h lists the flags", words[0])
	}
	if o.bench > 0 && !slices.Contains(given, "seed") {
		o.start.Seed = 1 // so that two runs can be compared
	}
	return o, contradiction(given)
}

// checkFileOfBoards takes the words beside -advise. A shell may have split a board into many.
func checkFileOfBoards(words, given []string) error {
	text := strings.Join(words, " ")
	_, notABoard := parseBoard(text)
	_, notAFile := os.Stat(words[0])
	switch {
	case notAFile != nil && (notABoard == nil || isMeantAsABoard(text) && !hasLetter(text)):
		return errors.New("-advise takes a file's name; put -board before a board, and the board in quotes")
	case slices.Contains(given, "board"):
		return fmt.Errorf("-advise cannot read the file %q and -board at once", words[0])
	case len(words) > 1:
		return fmt.Errorf("-advise reads one file, and %q is a second", words[1])
	}
	return nil
}

func contradiction(given []string) error {
	for _, name := range given {
		allowed, restricts := companions[name]
		for _, other := range given {
			if restricts && other != name && !slices.Contains(allowed, other) {
				return fmt.Errorf("-%s cannot be used with -%s", name, other)
			}
		}
	}
	return nil
}
