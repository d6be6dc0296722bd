package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime/debug"
)

// Each function here carries out one flag that asks for something other than a fresh game.

func resumeGame(o options) error {
	t := newTerminal(o.big)
	saves := &saver{enabled: t.keyboard}
	var r record
	var err error
	if o.game == "" {
		r, err = saves.lastWithAMove()
	} else {
		r, err = findRecord(o.game)
	}
	if err != nil {
		return err
	}
	if !r.Now().Board.CanMove() {
		return play(t, retryScreen(r.Game, r.Moves(), o.settings(t)), saves, o.effort)
	}
	saves.follow(newJournal(r))
	return play(t, continueScreen(r.Game, o.settings(t)), saves, o.effort)
}

// replayGame serves -review too.
func replayGame(o options) error {
	r, err := findRecord(o.game)
	if err != nil {
		return err
	}
	t := newTerminal(o.big)
	replay := newReplayScreen(r.Game, o.settings(t))
	if o.review {
		replay = newReviewScreen(r.Game, o.settings(t))
	}
	if t.keyboard && t.display.watched {
		return play(t, replay, &saver{enabled: true}, o.effort)
	}

	exitOnSignal()
	if o.review {
		return t.write([]byte(reviewText(r.Game, reviewGame(context.Background(), r.Game, func(int) {}))))
	}
	var frame []byte
	for replay.move = range r.Positions {
		frame = plainText.frame(frame, replay.plainView())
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

// printGames serves -stats and -games.
func printGames(report func(l *gameList, forTerminal bool) string) error {
	list, err := readGames(checkAll)
	if err != nil {
		return err
	}
	list.saveIndex()
	_, err = fmt.Print(report(list, isTerminal(os.Stdout)))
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
