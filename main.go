// 2048 is the sliding-tile game, for a terminal.
//
// Usage:
//
//	2048 [-big] [-endless] [-auto] [-effort N] [-seed N] [-board TEXT]
//	2048 [-big] [-endless] [-auto] [-effort N] -resume [GAME]
//	2048 [-big] -replay [GAME] | -review [GAME]
//	2048 [-endless] [-effort N] [-seed N] [-board TEXT] -bench N
//	2048 [-effort N] [-board TEXT] -advise
//	2048 -games | -stats | -version | -h
//
// W, A, S and D, or the arrows, push all tiles up, left, down and right. Two
// equal tiles that meet become one of twice the value, which is added to the
// score. After each move a 2 or a 4 appears. A 2048 tile wins; a board with no
// move left loses.
//
// U takes a move back, N starts a new game, ? gives a hint, P has the solver
// play, and Q quits. Each move is saved as it is made, and C on the opening
// screen, or -resume, continues the last game. After a loss, -review finds the
// moves that cost the game. The -h flag describes the others.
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
	"errors"
	"fmt"
	"os"
	"syscall"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	o, err := parseFlags(os.Args[1:])
	if err != nil {
		warn(err)
		os.Exit(exitUsage)
	}
	switch {
	case o.help:
		_, err = fmt.Print(usage)
	case o.version:
		_, err = fmt.Println("2048", version())
	case o.stats:
		err = printGames(statistics)
	case o.games:
		err = printGames(gameTable)
	case o.bench > 0:
		err = printBench(o)
	case o.advise:
		err = advise(o)
	case o.replay, o.review:
		err = replayGame(o)
	case o.resume:
		err = resumeGame(o)
	default:
		err = freshGame(o)
	}

	var signal signalled
	switch {
	case errors.As(err, &signal):
		os.Exit(signal.status())
	case isClosedPipe(err):
		os.Exit(signalled(syscall.SIGPIPE).status())
	case err == errReported:
		os.Exit(exitFailure)
	case err != nil:
		warn(err)
		os.Exit(exitFailure)
	}
}

// freshGame is the tutorial's game.
func freshGame(o options) error {
	if o.start.Board.Status() == Won && !o.endless {
		defer warn(errors.New("this board is already won; -endless plays on, and -advise gives its best move"))
	}
	t := newTerminal(o.big)
	return play(t, newPlayScreen(o.start, o.settings(t)), &saver{enabled: t.keyboard}, o.effort)
}

// play takes the terminal over and runs the loop. However the loop ends, a panic
// included, the terminal is left as it was found.
func play(t *terminal, s screen, saves *saver, e effort) (err error) {
	var parting []byte
	defer func() {
		err = cmp.Or(err, t.close(parting, err == nil && s.wants().leave))
		warn(saves.close()...)
	}()
	if err := t.open(); err != nil {
		return err
	}
	saves.inbox = t.inbox
	s, err = loop(t, s, saves, startWorker(t.alive, t.inbox, e))
	saves.finish()
	parting = t.display.parting(s.view(saves.status), s.lastWords(saves.status))
	return err
}

// loop is the game: save, draw, read a key, update. It returns the last screen.
func loop(t *terminal, s screen, saves *saver, solver *worker) (screen, error) {
	for {
		saves.save(s.gameInPlay())
		if err := t.repaint(s.view(saves.status)); err != nil {
			return s, err
		}
		if !saves.check() { // after the frame, so that no key waits for it
			continue // to show the warning
		}

		want := s.wants()
		if want.leave { // the game is won or lost
			return s, nil
		}
		if t.tooSmall { // nothing moves unseen
			want = request{}
		}
		solver.assign(want.job)

		key, err := t.getch(want.tick)
		if err != nil {
			return s, err
		}
		next := s.update(key)
		if next == nil { // the player quit
			return s, nil
		}
		s = answerAtOnce(next, saves, solver)
	}
}

// answerAtOnce gives a screen what it must have before the next key.
func answerAtOnce(s screen, saves *saver, solver *worker) screen {
	switch want := s.wants(); {
	case want.lastGame && saves.listIsRead():
		return s.update(lastGame{saves.continueLast()})
	case want.urgent:
		return s.update(solver.doNow(want.job))
	}
	return s
}

func warn(problems ...error) {
	for _, err := range problems {
		fmt.Fprintln(os.Stderr, "2048:", printable(err.Error()))
	}
}
