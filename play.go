package main

import (
	"errors"
	"strconv"
)

// A session is one sitting: the game in play, and what surrounds it on screen.
type session struct {
	options  options
	terminal *terminal
	saves    *saves
	game     *Game

	opening   bool   // nothing has been played, so C may take up an earlier game
	notice    string // shown until the board changes
	announced bool   // that this game has reached 2048
	asking    bool   // whether to start a new game
	quit      bool
}

func newSession(o options, t *terminal, saves *saves) (*session, error) {
	s := &session{options: o, terminal: t, saves: saves}
	if !o.resume {
		s.begin(saves.begin(o.start))
		s.opening = saves.enabled
	} else if g, found := saves.resume(Playing, Won); found {
		if g.Status() == Won {
			g.PlayOn()
		}
		s.begin(g)
	} else {
		return nil, errors.New("there is no unfinished game to resume")
	}
	return s, nil
}

func (s *session) begin(g *Game) {
	if s.options.endless {
		g.PlayOn()
	}
	s.game, s.opening, s.notice = g, false, ""
	s.announced = g.Now().Board.Status() == Won
}

func (s *session) handle(c command) {
	defer s.saves.save() // before the loop draws what the key did
	d, isMove := c.direction()
	switch {
	case c == cmdQuit || c == cmdEndOfInput:
		s.quit = true
	case s.asking:
		s.asking = false
		if c == cmdYes {
			s.options.start = Start{Seed: s.options.start.Seed + 1}
			s.begin(s.saves.begin(s.options.start))
		}
	case isMove:
		s.move(d)
	case c == cmdUndo && s.game.Undo():
		s.notice = ""
	case c == cmdNew:
		s.asking = true
	case c == cmdContinue && s.opening:
		if g, found := s.saves.resume(Playing); found {
			s.begin(g)
		}
	}
}

func (s *session) move(d Direction) {
	if !s.game.Move(d) {
		return
	}
	s.opening, s.notice = false, ""
	if s.game.Endless && !s.announced && s.game.Now().Board.Status() == Won {
		s.notice, s.announced = "You reached 2048! Play on.", true
	}
}

func (s *session) over() bool { return s.quit || s.game.Status() != Playing }

var gameKeys = []string{"WASD move  U undo  N new  Q quit", "WASD move  Q quit"}

func (s *session) view() view {
	v := view{Position: s.game.Now(), reminders: gameKeys}
	if s.saves.enabled {
		v.asides = []string{"Best " + strconv.Itoa(s.saves.best())}
		if s.game.Assisted {
			v.asides = append(v.asides, "assisted")
		}
	}
	if s.asking {
		v.messages, v.reminders = []string{"New game? y/n"}, nil
		return v
	}
	for _, message := range [...]string{s.notice, s.saves.warning()} {
		if message != "" {
			v.messages = append(v.messages, message)
		}
	}
	if s.opening {
		v.messages = append(v.messages, s.saves.opening()...)
	}
	return v
}

func (s *session) lastWords() []string {
	words := result(s.game.Status())
	switch {
	case !s.saves.resumable():
		return words
	case s.game.Status() == Won:
		return append(words, "Run again with -resume to play on past 2048.")
	default:
		return append(words, "Run again with -resume to continue this game.")
	}
}

// result is the tutorial's last line, once a game has one.
func result(s Status) []string {
	return [...][]string{Playing: nil, Won: {"YOU WIN!"}, Lost: {"GAME OVER"}}[s]
}
