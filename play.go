package main

// A session is one sitting: the game in play, and what surrounds it on screen.
type session struct {
	options options
	game    *Game

	notice    string // shown until the board changes
	announced bool   // that this game has reached 2048
	asking    bool   // whether to start a new game
	quit      bool
}

func newSession(o options) *session {
	s := &session{options: o}
	s.begin(newGame(o.start))
	return s
}

func (s *session) begin(g *Game) {
	if s.options.endless {
		g.PlayOn()
	}
	s.game, s.notice = g, ""
	s.announced = g.Now().Board.Status() == Won
}

func (s *session) handle(c command) {
	d, isMove := c.direction()
	switch {
	case c == cmdQuit || c == cmdEndOfInput:
		s.quit = true
	case s.asking:
		s.asking = false
		if c == cmdYes {
			s.options.start = Start{Seed: s.options.start.Seed + 1}
			s.begin(newGame(s.options.start))
		}
	case isMove:
		s.move(d)
	case c == cmdUndo && s.game.Undo():
		s.notice = ""
	case c == cmdNew:
		s.asking = true
	}
}

func (s *session) move(d Direction) {
	if !s.game.Move(d) {
		return
	}
	s.notice = ""
	if s.game.Endless && !s.announced && s.game.Now().Board.Status() == Won {
		s.notice, s.announced = "You reached 2048! Play on.", true
	}
}

func (s *session) over() bool { return s.quit || s.game.Status() != Playing }

var gameKeys = []string{"WASD move  U undo  N new  Q quit", "WASD move  Q quit"}

func (s *session) view() view {
	v := view{Position: s.game.Now(), message: s.notice, reminders: gameKeys}
	if s.asking {
		v.message, v.reminders = "New game? y/n", nil
	}
	return v
}

func (s *session) lastWords() []string {
	switch s.game.Status() {
	case Won:
		return []string{"YOU WIN!"}
	case Lost:
		return []string{"GAME OVER"}
	}
	return nil
}
