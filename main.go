// 2048 is the sliding-tile game, for a terminal.
//
// Usage:
//
//	2048 [-big] [-endless] [-auto] [-effort N] [-seed N] [-board TEXT]
//	2048 [-big] [-endless] [-auto] [-effort N] -resume [GAME]
//	2048 [-big] -replay [GAME] | -review [GAME]
//	2048 [-endless] [-effort N] [-seed N] [-board TEXT] -bench N
//	2048 [-effort N] [-board TEXT] -advise
//	2048 [-effort N] -advise FILE
//	2048 -games | -stats | -version | -h
//
// It is a port of a C tutorial, whose whole game is in four files: main.go (the loop),
// board.go (the rules), input.go (a key) and render.go (a frame).
//
// W, A, S and D, or the arrows, push all tiles up, left, down and right. Two
// equal tiles that meet become one of twice the value, which is added to the
// score. After each move a 2 or a 4 appears. A 2048 tile wins; a board with no
// move left loses.
//
// U takes a move back, N starts a new game, ? gives a hint, P has the solver
// play, and Q quits. Each move is saved as it is made, and C on the opening
// screen, or -resume, continues the last game. After a loss, -review tells what
// cost the game, and what to work on. The -h flag describes the others.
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
	"fmt"
	"os"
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
	exit(err)
}

// freshGame is the tutorial's game. The session holds it, and all that goes
// beyond it: saving, undo, hints.
func freshGame(o options) error {
	s := newSession(o)
	defer s.close()
	s.beginFresh(newGame(o.start))
	return run(s, play)
}

// newGame opens with two random tiles, unless -board has set a position.
func newGame(start Start) *Game {
	p := Position{Board: start.Board, NewTile: noCell}
	p.luck.Seed(start.Seed, 2048)
	if start.Board == (Board{}) {
		p.Board, _ = p.Board.AddTile(&p.luck)
		p.Board, _ = p.Board.AddTile(&p.luck)
	}
	return &Game{Start: start, Positions: []Position{p}}
}

// run gives a loop the terminal, in raw mode. However the loop ends, a panic
// included, the terminal is left as it was found.
func run(s *session, loop func(*session) error) error {
	defer s.terminal.restore()
	if err := s.terminal.open(); err != nil {
		return err
	}
	if err := makeRaw(s.terminal); err != nil {
		return err
	}
	if err := s.terminal.enterScreen(); err != nil {
		return err
	}
	go readKeys(s.terminal, os.Stdin) // only now: a Windows console keeps to the mode in which a read began
	loopErr := loop(s)
	hasQuit := loopErr == errQuit
	if hasQuit { // no failure
		loopErr = nil
	}

	// Even after a failure or a signal, the game is saved and its last board is shown.
	aboutTheRecord := s.closeSavedGame()
	last := s.lastView()
	printErr := printLastFrame(s.terminal, last, aboutTheRecord)

	firstErr := cmp.Or(loopErr, printErr)
	gameEnded := last.status != Playing && !hasQuit
	return s.terminal.close(firstErr, gameEnded) // keeps late keys from the shell
}

// play is the game's loop: repaint, check the status, get a key, move.
func play(s *session) error {
	for {
		s.save()
		if err := repaint(s.terminal, s.view()); err != nil {
			return err
		}

		if s.game.Status() != Playing { // Board.Status, unless -endless plays on
			return nil // and run prints the result
		}

		s.startSearch() // only if a hint or autoplay needs one
		pressed, err := getch(s.terminal, s.solverDue())
		if err != nil {
			return err
		}
		now := s.game.Now()
		switch pressed {
		case 'w':
			s.advance(now.Move(Up))
		case 'a':
			s.advance(now.Move(Left))
		case 's':
			s.advance(now.Move(Down))
		case 'd':
			s.advance(now.Move(Right))
		case 'q':
			return nil
		default:
			err = s.press(pressed) // undo, a hint, autoplay, a new game
		}
		if err != nil {
			return err
		}
	}
}

// advance makes the position after a move the present one, if any tile has moved.
func (s *session) advance(next Position) {
	s.mode = awaitingKey // a move takes control back from autoplay
	moved := s.game.Advance(next)
	if moved {
		s.notice = s.remarkOnMove() // the verdict in a retry, say
	}
}
