package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
)

// A session is one run's play: the game, and all that goes beyond the tutorial.
type session struct {
	terminal *terminal
	saves    *saver // idle for a script, which leaves nothing
	solver   *solver
	search   *search // the latest

	effort         effort
	endless        bool   // for every game of the run
	seed           uint64 // N takes the one after it
	outlastsScript bool   // autoplay goes on when the input ends

	game       *Game    // nil during a replay
	isFresh    bool     // it is the new game that the run began with
	inReview   bool     // it is a retry, and Tab goes back to the review
	lessons    []lesson // where a retry began; the first grades each move from its board
	highest    int      // tile that the game has shown, though it be taken back
	mode       mode
	notice     []string // shown until the board changes
	replayView view     // to leave on the screen, if the run ends in a replay
	warnings   []error  // told at the end

	pace         pace
	lastAutoplay time.Time
	keysIgnored  int // since the solver's last turn
}

// A mode is what a session is waiting for.
type mode int

const (
	awaitingKey mode = iota
	awaitingHint
	awaitingLastGame
	autoplaying
)

// These end the game's loop from a call inside it. They are no failures.
var (
	errQuit         = errors.New("the player quit")
	errBackToReview = errors.New("the player went back to the review")
)

func newSession(o options) *session {
	debug.SetGCPercent(50) // by default, old frames would take more memory than all the rest
	t := newTerminal(o.big)
	s := &session{terminal: t, saves: &saver{}, pace: watchable}
	s.effort, s.endless, s.seed, s.outlastsScript = o.effort, o.endless, o.start.Seed, o.auto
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
	r, err := s.find(o.game, (*gameList).toResume)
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

// find reads the record that a GAME of the command line names. With no GAME, choose
// picks one from the list.
func (s *session) find(game string, choose chooser) (record, error) {
	if path := pathOfGame(game); path != "" {
		return readToContinue(path)
	}
	list := readGames(context.Background())
	if list.err != nil {
		return record{}, list.err
	}
	s.saves.setList(list)
	if !s.terminal.scripted {
		list.saveIndex()
	}
	return list.find(game, choose)
}

// beginFresh offers an earlier game in place of this one, until the first move.
func (s *session) beginFresh(g *Game) {
	s.begin(record{Game: g})
	s.isFresh = true
	if g.Status() == Won {
		s.warnings = append(s.warnings, errors.New("this board is already won; -endless plays on, and -advise gives its best move"))
	}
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
	if !s.terminal.scripted {
		s.saves.follow(r)
		s.saves.readList(s.terminal.runBeside)
	}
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
		s.mode = awaitingKey
		if r, err := s.saves.list.read((*gameList).toOffer); err == nil {
			s.begin(r)
		}
	}
	if s.saves.journal != nil {
		s.saves.journal.save()
	}
}

// remarkOnMove returns what there is to say of the move just made.
func (s *session) remarkOnMove() []string {
	before, now := s.game.Positions[s.game.Moves()-1], s.game.Now()
	isFirstWin := s.highest < winningTile && now.Board.Highest() >= winningTile
	s.highest = max(s.highest, now.Board.Highest())
	switch {
	case len(s.lessons) > 0 && before.Board == s.lessons[0].board && s.mode != autoplaying:
		return []string{s.lessons[0].verdict(now.Last)}
	case isFirstWin && s.game.Endless:
		return []string{"You reached 2048! Play on."}
	}
	return nil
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
		s.startSearch()
		isKnown := s.search.isDone() && !s.keysGoFirst() // then a held key must not flash "Thinking..."
		if isKnown || s.terminal.scripted {              // a script waits, so that it always gets the same frames
			s.takeSolversTurn()
		}
	case pressed == 'p' && s.mode == autoplaying:
		s.mode = awaitingKey
	case pressed == 'p':
		s.mode = autoplaying
	case (pressed == '+' || pressed == '-') && s.mode == autoplaying:
		s.pace = s.pace.after(pressed)
	case pressed == tab && s.inReview:
		return errBackToReview
	case pressed == tick && !s.keysGoFirst():
		s.takeSolversTurn()
	case pressed == endOfInput && !(s.outlastsScript && s.mode == autoplaying):
		if !s.terminal.hadKeys {
			s.warnings = append(s.warnings, errors.New("the game needs a terminal, or keys from a pipe"))
		}
		return errQuit
	case pressed.isTyped():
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
		case 'q', endOfInput:
			return errQuit
		case 'y':
			s.seed++
			s.begin(record{Game: newGame(Start{Seed: s.seed})})
			return nil
		case 'n', 'w', 'a', 's', 'd', 'u', 'c', 'p', '?', '+', '-', ' ', home, end: // A script's line end is no answer.
			return nil
		}
	}
}

func (s *session) isOpening() bool { return !s.terminal.scripted && s.isFresh && !s.game.MovedSince(0) }

// A search finds the solver's move, and a hint's reason, beside the loop, so that no key waits
// for it or disturbs it.
type search struct {
	board     Board
	isForHint bool
	done      chan struct{}
	stop      context.CancelFunc

	best Direction // These two are set before done is closed.
	hint []string
}

func (s *search) isDone() bool {
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

func (s *session) startSearch() {
	if s.mode == awaitingHint || s.mode == autoplaying {
		s.searchFrom(s.game.Positions, s.game.Endless, s.mode == awaitingHint)
	}
}

// searchFrom starts a search of the last position, unless the latest one will do.
func (s *session) searchFrom(history []Position, endless, isForHint bool) {
	b, earlier := history[len(history)-1].Board, s.search
	switch {
	case earlier == nil:
		s.solver = newSolver(s.effort)
	case earlier.board == b && (earlier.isForHint || !isForHint):
		return
	default:
		earlier.stop()
	}
	ctx, stop := context.WithCancel(s.terminal.alive)
	started := &search{board: b, isForHint: isForHint, done: make(chan struct{}), stop: stop}
	s.search = started
	wantsReason := isForHint && !s.terminal.scripted && s.terminal.display.watched
	keepsCorner := wantsReason && isKeepingACorner(history) // not beside the loop, which changes the history
	s.terminal.runBeside(func() {
		if earlier != nil {
			<-earlier.done // it has the solver
		}
		s.solver.interrupted = func() bool { return ctx.Err() != nil }
		started.best = s.solver.bestMove(b)
		started.hint = []string{"Hint: " + started.best.String()}
		if wantsReason && ctx.Err() == nil {
			started.hint = append(started.hint, hintReason(b, keepsCorner, endless, started.best))
		}
		close(started.done)
	})
}

// solverDue is when the solver has its next turn. It is the zero time if it has none, or
// is still searching; the end of a search wakes the loop.
func (s *session) solverDue() time.Time {
	switch {
	case s.mode == awaitingHint && s.search.isDone():
		return time.Now()
	case s.mode == autoplaying && s.search.isDone():
		return s.pace.next(s.lastAutoplay)
	}
	return time.Time{}
}

// keysGoFirst puts waiting keys before the solver's turn, but only so many: an endless
// stream of them must not hold it up for ever.
func (s *session) keysGoFirst() bool { return len(s.terminal.keys) > 0 && s.keysIgnored < 100 }

// takeSolversTurn gives the hint, or makes the move of autoplay.
func (s *session) takeSolversTurn() {
	<-s.search.done
	if s.terminal.alive.Err() != nil { // a signal cut the search short
		return
	}
	s.game.Assist()
	s.keysIgnored = 0
	if s.mode == autoplaying {
		s.game.Move(s.search.best)
		s.lastAutoplay, s.notice = time.Now(), s.remarkOnMove()
		return
	}
	s.mode, s.notice = awaitingKey, s.search.hint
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
	if s.inReview {
		v.reminders = retryKeys
	}
	if !s.terminal.scripted {
		v.besideScore = []string{fmt.Sprint("Best ", max(s.saves.best, s.game.Unaided().Score))}
		if s.game.Assisted() {
			v.besideScore = append(v.besideScore, "assisted")
		}
	}
	say := func(messages ...string) { v.messages = append(v.messages, messages...) }
	if j := s.saves.journal; j != nil && j.err != nil { // first, since a small window shows one message
		say("Not saved: " + printable(withoutPath(j.err).Error()))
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

// lastView is what stays on the screen at the end.
func (s *session) lastView() view {
	if s.game == nil {
		return s.replayView
	}
	v := s.view()
	v.messages, v.status = nil, s.game.Status()
	if v.status != Playing && len(s.lessons) > 0 { // the verdict must not go with the alternate screen
		v.messages = s.notice
	}
	return v
}

// closeSavedGame returns lines that tell how to open it again. It gives the record's name,
// since by the time the command is run another game may be the last played.
func (s *session) closeSavedGame() []string {
	isBest := s.saves.isNewBest()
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
	d, command := s.terminal.display, commandLine(runtime.GOOS, programName(), flag, shortestName(path))
	if d.fits(len(purpose+command), 0) {
		return append(d.wrap(words...), purpose+command)
	}
	return append(d.wrap(append(words, strings.TrimSpace(purpose))...), command) // whole, to be copied
}

// programName is the bare one if the PATH finds this program by it.
func programName() string {
	name := filepath.Base(os.Args[0])
	if found, err := exec.LookPath(name); err == nil && isSameFile(found, os.Args[0]) {
		return name
	}
	return os.Args[0]
}

// close gives the warnings, once the terminal is the shell's.
func (s *session) close() {
	for _, err := range append(s.saves.close(), s.warnings...) {
		printWrapped(os.Stderr, warningOf(err))
	}
}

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
