// 2048 is the sliding-tile game, for a terminal.
//
// Usage:
//
//	2048 [-big] [-endless] [-auto] [-effort N] [-seed N] [-board TEXT]
//	2048 [-big] [-endless] [-auto] [-effort N] -resume
//	2048 [-big] -replay FILE
//	2048 [-endless] [-effort N] [-seed N] [-board TEXT] -bench N
//	2048 -stats | -version | -h
//
// W, A, S and D, or the arrows, push all tiles up, left, down and right. Two
// equal tiles that meet become one of twice the value, which is added to the
// score. After each move a 2 or a 4 appears. A 2048 tile wins; a board with no
// move left loses.
//
// U takes a move back, N starts a new game, ? gives a hint, P has the solver
// play, and Q quits. Each move is saved as it is made, and C on the opening
// screen, or -resume, continues the last game. The -h flag describes the others.
//
// When standard input is not a terminal, its bytes are played as keys. When
// standard output is not a terminal, frames are plain text:
//
//	echo wasd | 2048 -seed 1 | tail
//
// The exit status is 0 after a win, a loss or a quit, 1 for a failure to read or
// write, 2 for a wrong command line, and 128 plus its number for a signal.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	o, err := parseFlags(os.Args[1:])
	switch {
	case err == flag.ErrHelp:
		_, err = fmt.Print(usage)
	case err != nil:
		warn(err)
		os.Exit(exitUsage)
	case o.version:
		_, err = fmt.Println("2048", version())
	case o.stats:
		err = printStatistics()
	case o.bench > 0:
		err = printTrial(trial{o.start, o.bench, o.endless, o.effort})
	case o.replay != "":
		err = showReplay(o)
	default:
		err = play(o)
	}

	var signal signalled
	switch {
	case errors.As(err, &signal):
		os.Exit(signal.status())
	case err != nil:
		warn(err)
		os.Exit(exitFailure)
	}
}

func play(o options) error {
	t := newTerminal(os.Stdin, os.Stdout, o.big)
	if err := t.listen(); err != nil {
		return err
	}
	saves, err := openSaves(t, o.resume)
	if err != nil {
		return err
	}
	defer func() { warn(saves.close()...) }()
	s, err := newSitting(o, t, saves)
	if err != nil {
		return err
	}
	return runScene(t, s)
}

func showReplay(o options) error {
	record, err := readRecord(o.replay)
	if err != nil {
		return err
	}
	t := newTerminal(os.Stdin, os.Stdout, o.big)
	r := &replay{terminal: t, game: record.Game, pace: watchable}
	if !t.keyboard || !t.look.watched {
		return r.printAll()
	}
	if err := t.listen(); err != nil {
		return err
	}
	return runScene(t, r)
}

func printStatistics() error {
	s, err := openStore(checkAll)
	if err != nil {
		return err
	}
	s.readRest()
	s.saveIndex()
	_, err = fmt.Print(statistics(s))
	warn(s.problems...)
	return err
}

// printTrial reports the games that were finished, even after a signal.
func printTrial(t trial) error {
	ctx := untilFatalSignal()
	status := statusLine(os.Stderr)
	progress := func(done int) { status(fmt.Sprintf("Played %d of %d games", done, t.games)) }
	progress(0)
	outcome := t.run(ctx, progress)
	status("")
	_, err := fmt.Print(t.report(outcome))
	return cmp.Or(context.Cause(ctx), err)
}

func warn(problems ...error) {
	for _, err := range problems {
		fmt.Fprintln(os.Stderr, "2048:", printable(err.Error()))
	}
}

// version is the module's version, which the go command takes from the commit.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	return info.Main.Version + " " + info.GoVersion
}
