package main

import (
	"context"
	"errors"
	"strconv"
)

// A sitting is one run of play: the game in play, and what surrounds it on screen.
type sitting struct {
	options  options
	terminal *terminal
	saves    *saves
	game     *Game
	helper   helper

	opening   bool   // nothing has been played, so C may take up an earlier game
	notice    string // shown until the board changes
	announced bool   // that this game has reached 2048
	asking    bool   // whether to start a new game
	quit      bool
}

func newSitting(o options, t *terminal, saves *saves) (*sitting, error) {
	s := &sitting{options: o, terminal: t, saves: saves, helper: newHelper(o.effort, t)}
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
	s.helper.playing = o.auto
	s.autoplay()
	return s, nil
}

func (s *sitting) begin(g *Game) {
	if s.options.endless {
		g.PlayOn()
	}
	s.game, s.opening, s.notice = g, false, ""
	s.announced = g.Now().Board.Status() == Won
}

func (s *sitting) handle(c command) {
	defer s.saves.save() // before the loop draws what the key did
	d, isMove := c.direction()
	switch {
	case c == cmdEndOfInput:
		s.quit = !s.options.auto || !s.helper.playing
	case c == cmdQuit:
		s.quit = true
	case s.asking:
		s.asking = false
		if c == cmdYes {
			s.options.start = Start{Seed: s.options.start.Seed + 1}
			s.begin(s.saves.begin(s.options.start))
		}
	case isMove:
		s.helper.stop()
		s.move(d)
	case c == cmdUndo:
		s.helper.stop()
		if s.game.Undo() {
			s.notice = ""
		}
	case c == cmdNew:
		s.helper.stop()
		s.asking = true
	case c == cmdContinue && s.opening:
		if g, found := s.saves.resume(Playing); found {
			s.helper.stop()
			s.begin(g)
		}
	case c == cmdHint:
		s.hint()
	case c == cmdAutoplay && s.helper.playing:
		s.helper.stop()
	case c == cmdAutoplay:
		s.helper.playing = true
		s.autoplay()
	case (c == cmdFaster || c == cmdSlower) && s.helper.playing:
		s.helper.pace = s.helper.pace.after(c)
		s.autoplay()
	}
}

// hint waits for the solver only where keys come from a script, so that the
// same script always gives the same frames.
func (s *sitting) hint() {
	s.helper.stop()
	show := func(d Direction) {
		s.game.Assist()
		s.notice = "Hint: " + d.String()
		s.saves.save()
	}
	if b := s.game.Now().Board; s.terminal.keyboard {
		s.helper.think(b, show)
	} else {
		show(s.helper.bestMove(context.Background(), b))
	}
}

// autoplay has the solver make the next move, and so all that follow.
func (s *sitting) autoplay() {
	if s.helper.playing = s.helper.playing && !s.over(); !s.helper.playing {
		return
	}
	s.helper.think(s.game.Now().Board, func(d Direction) {
		s.game.Assist()
		s.move(d)
		s.saves.save()
		s.autoplay()
	})
}

func (s *sitting) move(d Direction) {
	if !s.game.Move(d) {
		return
	}
	s.opening, s.notice = false, ""
	if s.game.Endless && !s.announced && s.game.Now().Board.Status() == Won {
		s.notice, s.announced = "You reached 2048! Play on.", true
	}
}

func (s *sitting) over() bool { return s.quit || s.game.Status() != Playing }

var gameKeys = []string{
	"WASD move  U undo  N new  ? hint  P auto  Q quit",
	"WASD  U undo  ? hint  Q quit",
	"WASD move  Q quit",
}

var autoplayKeys = []string{"P pause  +/- pace  WASD take over  Q quit", "P pause  Q quit"}

func (s *sitting) view() view {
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
	if s.helper.playing {
		v.reminders = autoplayKeys
	}
	for _, message := range [...]string{s.notice, s.helper.status(), s.saves.warning()} {
		if message != "" {
			v.messages = append(v.messages, message)
		}
	}
	if s.opening {
		v.messages = append(v.messages, s.saves.opening()...)
	}
	return v
}

func (s *sitting) lastWords() []string {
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
