package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
)

// Each function here carries out one flag that asks for something other than a fresh game.

func resumeGame(o options) error {
	list, err := readGames(checkRecent)
	if err != nil {
		return err
	}
	r, found := list.latest(Playing, Won)
	if !found {
		return errors.New("there is no unfinished game to resume")
	}
	t := newTerminal(o.big)
	saves := &saver{enabled: t.keyboard, list: list}
	saves.follow(newJournal(r))
	return play(t, continueScreen(r.Game, o.settings(t)), saves, o.effort)
}

func replayGame(o options) error {
	r, err := readRecord(o.replay)
	if err != nil {
		return err
	}
	t, replay := newTerminal(o.big), newReplayScreen(r.Game)
	if t.keyboard && t.display.watched {
		return play(t, replay, &saver{}, o.effort)
	}
	var frame []byte
	for replay.move = range r.Positions {
		frame = plainText.frame(frame, replay.view(saveStatus{}))
		if err := t.write(frame); err != nil {
			return err
		}
	}
	return nil
}

func advise(o options) error {
	exitOnSignal()
	a := adviser{solver: newSolver(tunedEvaluator(), o.effort)}
	t := newTerminal(false)
	in := &entryReader{lineReader: lineReader{in: bufio.NewReader(t.in)}, typed: t.keyboard}
	switch {
	case t.keyboard && t.display.watched:
		return a.converse(in, t.out, t.out, t.display, o.start.Board)
	case t.keyboard:
		return a.converse(in, t.out, os.Stderr, plainText, o.start.Board)
	case o.start.Board != Board{}:
		answer, _ := a.take(entry{board: o.start.Board})
		_, err := fmt.Println(answer)
		return err
	}
	return a.answerLines(in, t.out)
}

func printStatistics() error {
	list, err := readGames(checkAll)
	if err != nil {
		return err
	}
	list.saveIndex()
	_, err = fmt.Print(statistics(list))
	warn(list.problems...)
	return err
}

// printBench reports the games that were finished, even after a signal.
func printBench(o options) error {
	b := bench{o.start, o.bench, o.endless, o.effort}
	ctx := untilFatalSignal()
	status := statusLine(os.Stderr)
	progress := func(done int) { status(fmt.Sprintf("Played %d of %d games", done, b.games)) }
	progress(0)
	results := b.run(ctx, progress)
	status("")
	_, err := fmt.Print(b.report(results))
	return cmp.Or(context.Cause(ctx), err)
}

// version is the module's version, which the go command takes from the commit.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	return info.Main.Version + " " + info.GoVersion
}
