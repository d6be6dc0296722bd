package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"time"
)

// A session is one run's play: the game, and all that goes beyond the tutorial.
type session struct {
	options
	terminal *terminal
	saves    *saver
	solver   *solver // made at the first search
	scripted bool    // the keys come from a pipe

	game      *Game   // nil during a replay
	isFresh   bool    // it is the new game that the run began with
	highest   int     // tile that the game has shown, though it be taken back
	lesson    *lesson // that a retry began at; each move from its board is graded
	mode      mode
	notice    []string // shown until the board changes
	lastWords []string // left on the screen at the end

	pace         pace
	lastAutoplay time.Time
	keysIgnored  int // since then
}

// A mode is what a session is waiting for.
type mode int

const (
	awaitingKey mode = iota
	awaitingHint
	awaitingLastGame
	autoplaying
)

// errQuit ends the game's loop from a call inside it. It is no failure.
var errQuit = errors.New("the player quit")

func newSession(o options) *session {
	debug.SetGCPercent(50) // by default, old frames would take more memory than all the rest
	t := newTerminal(o.big)
	s := &session{options: o, terminal: t, scripted: !t.keyboard.isTerminal, pace: watchable}
	s.saves = &saver{enabled: !s.scripted}
	if !t.display.watched {
		s.pace = fullSpeed
	}
	if o.auto {
		s.mode = autoplaying
	}
	return s
}

// resumeGame serves -resume.
func resumeGame(o options) error {
	s := newSession(o)
	defer s.close()
	r, err := s.saves.find(o.game, (*gameList).toResume)
	if err != nil {
		return err
	}
	if r.Now().Board.CanMove() && r.path != "" {
		s.playOn(r)
	} else { // a game from outside the folder may be someone else's
		s.retry(r.Game, r.Moves())
	}
	return run(s, play)
}

// beginFresh offers an earlier game in place of this one, until the first move.
func (s *session) beginFresh(g *Game) {
	s.begin(record{Game: g})
	s.isFresh = true
}

// playOn continues a game, past the win if it was won.
func (s *session) playOn(r record) {
	if r.Status() == Won {
		r.PlayOn()
	}
	s.begin(r)
}

// retry plays on from one of a game's positions, or from the one before if that has no
// move. The game itself stays as it is.
func (s *session) retry(g *Game, moves int) {
	if !g.Positions[moves].Board.CanMove() {
		moves = max(0, moves-1)
	}
	s.playOn(record{Game: g.Retry(moves)})
	if moves < g.Moves() {
		s.notice = []string{fmt.Sprintf("Try move %d again", moves+1)}
	}
}

func (s *session) begin(r record) {
	if s.endless {
		r.PlayOn()
	}
	s.game, s.isFresh, s.highest, s.notice = r.Game, false, r.Now().Board.Highest(), nil
	s.saves.follow(r)
	s.saves.readList(s.terminal.runBeside)
}

// leaveGame closes the record of a retry, for the review to go on.
func (s *session) leaveGame() {
	s.saves.closeRecord()
	s.game, s.mode = nil, awaitingKey
}

// save also takes over the list of saved games once that is read, which C may be waiting for.
func (s *session) save() {
	s.saves.receiveList()
	if s.mode == awaitingLastGame && s.saves.list != nil {
		s.continueLastGame()
	}
	s.saves.save()
}

// advance takes the position after the player's move, which also ends autoplay.
func (s *session) advance(next Position) {
	s.mode = awaitingKey
	l, before := s.lesson, s.game.Now()
	s.addMove(next)
	if l != nil && before.Board == l.board && s.game.Now() != before {
		s.notice = []string{l.verdict(next.Last, s.game.Endless)}
	}
}

func (s *session) addMove(next Position) {
	moved := s.game.Advance(next)
	if !moved {
		return
	}
	s.notice = nil
	if s.game.Endless && s.highest < winningTile && next.Board.Highest() >= winningTile {
		s.notice = []string{"You reached 2048! Play on."}
	}
	s.highest = max(s.highest, next.Board.Highest())
}

// press acts on any key but a move or Q.
func (s *session) press(pressed key) error {
	switch {
	case pressed == 'u':
		s.undo()
	case pressed == 'n':
		return s.askForNewGame()
	case pressed == 'c' && s.isOpening():
		s.mode = awaitingLastGame
	case pressed == '?':
		s.mode = awaitingHint
		if s.scripted { // a script waits, so that it always gets the same frames
			s.consultSolver()
		}
	case pressed == 'p' && s.mode == autoplaying:
		s.mode = awaitingKey
	case pressed == 'p':
		s.mode = autoplaying
	case (pressed == '+' || pressed == '-') && s.mode == autoplaying:
		s.pace = s.pace.after(pressed)
	case pressed == tab && s.review:
		return errBackToReview
	case pressed == tick:
		s.consultSolver()
	case pressed == endOfInput && !(s.auto && s.mode == autoplaying):
		return errQuit
	default:
		s.keysIgnored++
	}
	return nil
}

func (s *session) undo() {
	s.mode = awaitingKey
	undone := s.game.Undo()
	if undone {
		s.notice = nil
	}
}

func (s *session) askForNewGame() error {
	s.mode = awaitingKey
	for {
		v := s.view()
		v.messages, v.reminders = []string{"New game? y/n"}, nil
		if err := repaint(s.terminal, v); err != nil {
			return err
		}
		answer, err := getch(s.terminal, time.Time{})
		if err != nil {
			return err
		}
		switch answer {
		case noKey, enter, tab, shiftTab, pageUp, pageDown: // a script's line end is no answer
		case 'q', endOfInput:
			return errQuit
		case 'y':
			s.start.Seed++
			s.begin(record{Game: newGame(Start{Seed: s.start.Seed})})
			return nil
		default:
			return nil
		}
	}
}

func (s *session) isOpening() bool { return !s.scripted && s.isFresh && !s.game.MovedSince(0) }

func (s *session) continueLastGame() {
	s.mode = awaitingKey
	r, err := s.saves.list.read((*gameList).toOffer)
	if err == nil {
		s.begin(r)
	}
}

// solverDue is when the solver has its next turn, or the zero time if it has none.
func (s *session) solverDue() time.Time {
	switch s.mode {
	case awaitingHint:
		return time.Now()
	case autoplaying:
		return s.pace.next(s.lastAutoplay)
	}
	return time.Time{}
}

// consultSolver gives the hint, or makes the move of autoplay. If a key interrupts the
// search it does neither, and the loop comes back here once it has seen to the key.
func (s *session) consultSolver() {
	if s.solver == nil {
		s.solver = newSolver(s.effort)
		s.solver.interrupted = s.isInterrupted
	}
	began, now := time.Now(), s.game.Now()
	best := s.solver.bestMove(now.Board)
	if s.isInterrupted() {
		return
	}
	s.game.Assist()
	if s.mode == awaitingHint {
		s.mode, s.notice = awaitingKey, []string{"Hint: " + best.String()}
		if !s.scripted && s.terminal.display.watched {
			s.notice = append(s.notice, hintReason(s.game.Positions, best))
		}
		return
	}
	s.lastAutoplay, s.keysIgnored = began, 0
	s.addMove(now.Move(best))
}

// isInterrupted lets a script's keys go before autoplay too, but only so many: an
// endless stream of them must not hold it up for ever.
func (s *session) isInterrupted() bool {
	keysGoFirst := !s.scripted || s.mode == autoplaying && s.keysIgnored < 100
	return keysGoFirst && len(s.terminal.keyboard.keys) > 0 || s.terminal.alive.Err() != nil
}

var gameKeys = []string{
	"WASD move  U undo  N new  ? hint  P auto  Q quit",
	"WASD  U undo  ? hint  Q quit",
	"WASD move  Q quit",
}

var retryKeys = []string{
	"WASD move  U undo  ? hint  Tab back to the review  Q quit",
	"WASD  Tab review  Q quit",
	"Tab review  Q quit",
}

var autoplayKeys = []string{"P pause  +/- pace  WASD take over  Q quit", "P pause  Q quit"}

func (s *session) view() view {
	v := view{Position: s.game.Now(), reminders: gameKeys}
	if s.review {
		v.reminders = retryKeys
	}
	if !s.scripted {
		v.besideScore = []string{fmt.Sprint("Best ", max(s.saves.best, s.game.Unaided().Score))}
		if s.game.Assisted {
			v.besideScore = append(v.besideScore, "assisted")
		}
	}
	say := func(messages ...string) { v.messages = append(v.messages, messages...) }
	if err := s.saves.journal.err; err != nil { // first, since a small window shows one message
		say("Not saved: " + printable(withoutPath(err).Error()))
	}
	say(s.notice...)
	switch {
	case s.mode == autoplaying && s.game.Status() == Playing:
		v.reminders = autoplayKeys
		say("Autoplay at " + s.pace.String())
	case s.mode == awaitingHint && s.effort > defaultEffort: // before a quicker hint, the word would flicker
		say("Thinking...")
	case s.mode == awaitingLastGame:
		say("Looking for your last game...")
	}
	if s.isOpening() && s.saves.list != nil {
		say(s.saves.list.openingMessages()...)
	}
	return v
}

// printLastWords takes the error that ended the loop, and returns the one to exit with.
func (s *session) printLastWords(cause error) error {
	if cause == errQuit {
		cause = nil
	}
	if s.game == nil {
		return s.terminal.close(cause, s.lastWords, false)
	}
	gameEnded := s.game.Status() != Playing
	if gameEnded && s.lesson != nil { // the verdict must not go with the alternate screen
		s.lastWords = append(s.notice, s.lastWords...)
	}
	return s.terminal.close(cause, append(s.lastWords, s.aboutTheRecord()...), gameEnded)
}

// aboutTheRecord closes it, and tells how to open it again. It gives the record's name,
// since by the time the command is run another game may be the last played.
func (s *session) aboutTheRecord() []string {
	isBest := s.saves.list != nil && s.saves.list.err == nil && s.game.Unaided().Score > s.saves.best
	path := s.saves.closeRecord()
	if path == "" {
		return nil
	}
	facts := fmt.Sprintf("%s, seed %d", count(s.game.Moves(), "move"), s.game.Start.Seed)
	if s.game.Start.Board != (Board{}) {
		facts += ", from a set board"
	}
	words := []string{facts}
	if isBest {
		words = append(words, "New best!")
	}
	purpose, flag := "To continue: ", "-resume"
	if !s.game.Now().Board.CanMove() {
		purpose, flag = "To see what went wrong: ", "-review"
	} else if s.game.Status() == Won {
		purpose = "To play on past 2048: "
	}
	return append(words, purpose+commandLine(runtime.GOOS, os.Args[0], flag, shortestName(path)))
}

// close tells what went wrong with the saved games, once the terminal is the shell's.
func (s *session) close() { warn(s.saves.close()...) }

// movesPerSecond are the paces below full speed.
var movesPerSecond = [...]int{1, 2, 5, 10, 20, 50, 200}

// A pace is how fast moves come when no key makes them.
type pace int

const (
	watchable pace = 2
	fullSpeed      = pace(len(movesPerSecond))
)

// after returns the pace once + or - has been pressed.
func (p pace) after(pressed key) pace {
	if pressed == '+' {
		return min(p+1, fullSpeed)
	}
	return max(p-1, 0)
}

// next returns when the next move is due. That is never the zero time.
func (p pace) next(lastMove time.Time) time.Time {
	if p == fullSpeed {
		return lastMove.Add(time.Nanosecond)
	}
	return lastMove.Add(time.Second / time.Duration(movesPerSecond[p]))
}

func (p pace) String() string {
	if p == fullSpeed {
		return "full speed"
	}
	return fmt.Sprintf("%d/s", movesPerSecond[p])
}
