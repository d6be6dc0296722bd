package main

import (
	"fmt"
	"strconv"
	"time"
)

// settings hold for every game of a run.
type settings struct {
	endless   bool
	auto      bool   // the run begins in autoplay, which the end of the input does not stop
	slowHints bool   // a hint takes long enough that a word before it does not flicker
	scripted  bool   // the keys come from a pipe
	watched   bool   // a person sees the frames
	seed      uint64 // N starts a game from the next one
	program   string // what the player types to run it
}

// A mode is what a playScreen is waiting for.
type mode int

const (
	awaitingKey mode = iota
	awaitingYes      // to a new game
	awaitingHint
	awaitingLastGame
	autoplaying
	gameEnded
)

// A playScreen is the game in play, and what surrounds it.
type playScreen struct {
	settings
	mode mode

	game    *Game
	first   *Game  // the fresh game that the run began with, if it did
	highest int    // tile that the game has shown, though it be taken back
	notice  string // shown until the board changes

	suggested suggestion // the solver's latest
	pace      pace
	lastMove  time.Time // of autoplay
}

// newPlayScreen opens with a fresh game, and offers an earlier one until the first move.
func newPlayScreen(start Start, set settings) *playScreen {
	s := playScreenFor(newGame(start), set)
	s.first = s.game
	return s
}

// continueScreen plays on in a game, past the win if it was won.
func continueScreen(g *Game, set settings) *playScreen {
	if g.Status() == Won {
		g.PlayOn()
	}
	return playScreenFor(g, set)
}

// retryScreen plays on from one of a game's positions, or from the one before if
// that has no move. The game itself stays as it is.
func retryScreen(g *Game, moves int, set settings) *playScreen {
	if !g.Positions[moves].Board.CanMove() {
		moves = max(0, moves-1)
	}
	s := continueScreen(g.Retry(moves), set)
	if moves < g.Moves() {
		s.notice = fmt.Sprintf("Try move %d again", moves+1)
	}
	return s
}

func playScreenFor(g *Game, set settings) *playScreen {
	s := &playScreen{settings: set, pace: watchable}
	if !set.watched {
		s.pace = fullSpeed
	}
	if set.auto {
		s.mode = autoplaying
	}
	s.begin(g)
	return s
}

func (s *playScreen) begin(g *Game) {
	if s.endless {
		g.PlayOn()
	}
	s.game, s.highest, s.notice = g, g.Now().Board.Highest(), ""
	if g.Status() != Playing {
		s.mode = gameEnded
	}
}

func (s *playScreen) update(e event) screen {
	switch e := e.(type) {
	case command:
		if e == cmdQuit || e == cmdEndOfInput && !(s.auto && s.mode == autoplaying) {
			return nil
		}
		s.press(e)
	case suggestion:
		s.suggested = e
		s.useSuggestion()
	case tick:
		s.useSuggestion()
	case lastGame:
		if s.mode = awaitingKey; e.Game != nil {
			s.begin(e.Game)
		}
	}
	return s
}

func (s *playScreen) press(c command) {
	d, isMove := c.direction()
	switch {
	case s.mode == gameEnded, cmdPageUp <= c && c <= cmdEnter: // a script's line end is no answer
	case s.mode == awaitingYes:
		if s.mode = awaitingKey; c == cmdYes {
			s.seed++
			s.begin(newGame(Start{Seed: s.seed}))
		}
	case isMove:
		s.mode = awaitingKey
		s.move(d)
	case c == cmdUndo:
		if s.mode = awaitingKey; s.game.Undo() {
			s.notice = ""
		}
	case c == cmdNew:
		s.mode = awaitingYes
	case c == cmdContinue && s.isOpening():
		s.mode = awaitingLastGame
	case c == cmdHint:
		s.mode = awaitingHint
		s.useSuggestion()
	case c == cmdAutoplay && s.mode == autoplaying:
		s.mode = awaitingKey
	case c == cmdAutoplay:
		s.mode = autoplaying
	case (c == cmdFaster || c == cmdSlower) && s.mode == autoplaying:
		s.pace = s.pace.after(c)
	}
}

func (s *playScreen) move(d Direction) {
	if !s.game.Move(d) {
		return
	}
	before := s.highest
	s.highest, s.notice = max(before, s.game.Now().Board.Highest()), ""
	if s.game.Endless && before < winningTile && s.highest >= winningTile {
		s.notice = "You reached 2048! Play on."
	}
	if s.game.Status() != Playing {
		s.mode = gameEnded
	}
}

func (s *playScreen) hasSuggestion() bool { return s.suggested.board == s.game.Now().Board }

// useSuggestion shows the hint, or makes the move of autoplay if that is due.
func (s *playScreen) useSuggestion() {
	switch {
	case !s.hasSuggestion():
	case s.mode == awaitingHint:
		s.game.Assist()
		s.mode, s.notice = awaitingKey, "Hint: "+s.suggested.move.String()
	case s.mode == autoplaying && !time.Now().Before(s.pace.next(s.lastMove)):
		s.game.Assist()
		s.lastMove = time.Now()
		s.move(s.suggested.move)
	}
}

func (s *playScreen) isOpening() bool {
	return !s.scripted && s.game == s.first && !s.game.MovedSince(0)
}

func (s *playScreen) wants() request {
	search := job{search: s.game.Now().Board}
	switch {
	case s.mode == awaitingHint: // a script waits, so that it always gives the same frames
		return request{job: search, urgent: s.scripted}
	case s.mode == autoplaying && !s.hasSuggestion():
		return request{job: search}
	case s.mode == autoplaying:
		return request{tick: s.pace.next(s.lastMove)}
	}
	return request{lastGame: s.mode == awaitingLastGame, leave: s.mode == gameEnded}
}

func (s *playScreen) gameInPlay() *Game { return s.game }

var gameKeys = []string{
	"WASD move  U undo  N new  ? hint  P auto  Q quit",
	"WASD  U undo  ? hint  Q quit",
	"WASD move  Q quit",
}

var autoplayKeys = []string{"P pause  +/- pace  WASD take over  Q quit", "P pause  Q quit"}

func (s *playScreen) view(saved saveStatus) view {
	v := view{Position: s.game.Now(), reminders: gameKeys}
	if !s.scripted {
		v.besideScore = []string{"Best " + strconv.Itoa(max(saved.best, s.game.Unaided().Score))}
		if s.game.Assisted {
			v.besideScore = append(v.besideScore, "assisted")
		}
	}
	say := func(message string) { v.messages = append(v.messages, message) }
	if saved.failure != "" { // first, since a small window shows one message
		say("Not saved: " + saved.failure)
	}
	if s.notice != "" {
		say(s.notice)
	}
	switch {
	case s.mode == awaitingYes:
		v.messages, v.reminders = []string{"New game? y/n"}, nil
		return v
	case s.mode == autoplaying:
		v.reminders = autoplayKeys
		say("Autoplay at " + s.pace.String())
	case s.mode == awaitingHint && s.slowHints:
		say("Thinking...")
	case s.mode == awaitingLastGame:
		say("Looking for your last game...")
	}
	if s.isOpening() {
		if saved.offer != nil {
			say(fmt.Sprintf("C continues your last game (%d points)", saved.offer.score))
		}
		v.messages = append(v.messages, saved.problems...)
	}
	return v
}

// lastWords name the record, since by the time the command is run another game may
// be the last played.
func (s *playScreen) lastWords(saved saveStatus) []string {
	words := result(s.game.Status())
	if saved.name == "" {
		return words
	}
	facts := fmt.Sprintf("%s, seed %d", count(s.game.Moves(), "move"), s.game.Start.Seed)
	if s.game.Start.Board != (Board{}) {
		facts += ", from a set board"
	}
	words = append(words, facts)
	if saved.knowsBest && s.game.Unaided().Score > saved.best {
		words = append(words, "New best!")
	}
	next := "To continue: %s -resume %s"
	if !s.game.Now().Board.CanMove() {
		next = "To see what went wrong: %s -review %s"
	} else if s.game.Status() == Won {
		next = "To play on past 2048: %s -resume %s"
	}
	return append(words, fmt.Sprintf(next, s.program, saved.name))
}
