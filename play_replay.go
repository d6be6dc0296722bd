package main

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"
)

// A replay shows a game one position at a time, with its review if asked.
type replay struct {
	game     *Game
	isReview bool
	move     int // how many were made before the position shown
	pace     pace
	playing  bool
	lastStep time.Time

	wantsHint bool // for the position shown
	hint      []string

	reviewing chan review // delivers the review; nil unless it is under way
	percent   atomic.Int32
	review    *review
}

const movesPerPage = 50

// replayGame serves -replay and -review.
func replayGame(o options) error {
	s := newSession(o)
	defer s.close()
	saved, err := s.find(o.game, (*gameList).toReplay)
	if err != nil {
		return err
	}
	r := &replay{game: saved.Game, isReview: o.review, pace: watchable}
	if !s.terminal.scripted && s.terminal.display.watched {
		return run(s, r.loop)
	}

	exitOnSignal()
	if o.review {
		return s.terminal.write(reviewGame(r.game, func(int) {}).text(s.terminal.display))
	}
	for r.move = range r.game.Positions {
		if err := s.terminal.write(drawFrame(plainText, r.plainView())); err != nil {
			return err
		}
	}
	return nil
}

func (r *replay) loop(s *session) error {
	if r.isReview {
		r.startReview(s.terminal)
	}
	for {
		r.seekHint(s)
		s.terminal.measureWindow() // the view is fitted to it
		v := r.view(s.terminal.display)
		s.replayView = view{Position: v.Position, besideScore: v.besideScore, messages: r.lastWords()}
		if err := repaint(s.terminal, v); err != nil {
			return err
		}
		pressed, err := getch(s.terminal, r.nextStepDue())
		if err != nil {
			return err
		}
		switch pressed {
		case 'q':
			return nil
		case enter:
			err = r.retry(s)
			if err != errBackToReview {
				return err
			}
		default:
			r.press(pressed)
		}
		r.receiveReview() // not before the first frame, which always shows the end of the game
	}
}

// retry plays on from the position shown.
func (r *replay) retry(s *session) error {
	s.retry(r.game, r.move)
	s.inReview, s.lessons = r.isReview, r.lessonsAt(s.game.Moves()) // from a lost board, it begins a move earlier
	err := playRetry(s)
	if err == errBackToReview {
		s.leaveGame()
		r.receiveReview()
		r.press(tab)
	}
	return err
}

// playRetry is play, except that losing a review's retry does not end the program: the other
// lessons would go with it. A game begun with N is no retry, and ends as any other does.
func playRetry(s *session) error {
	for {
		err := play(s)
		isLostRetry := s.inReview && s.game.IsRetry && s.game.Status() == Lost
		if err != nil || !isLostRetry {
			return err
		}
		if err := awaitUndo(s); err != nil {
			return err
		}
	}
}

// The result and the keys share a line, since the smallest window has only one.
var lostRetryLines = []string{
	"GAME OVER  U undo  Tab back to the review  Q quit",
	"GAME OVER  U undo  Tab review  Q quit",
	"GAME OVER  U Tab Q",
}

func lostRetryView(s *session) view {
	v := s.view()
	v.messages = slices.Insert(v.messages, 0, s.terminal.display.firstThatFits(lostRetryLines...))
	v.reminders = nil
	return v
}

// awaitUndo keeps a lost retry on the screen, until its last move is taken back or the player leaves.
func awaitUndo(s *session) error {
	for s.game.Status() == Lost {
		s.save()
		s.terminal.measureWindow() // the view is fitted to it
		if err := repaint(s.terminal, lostRetryView(s)); err != nil {
			return err
		}
		pressed, err := getch(s.terminal, time.Time{})
		if err != nil {
			return err
		}
		switch pressed {
		case 'u':
			s.undo()
		case tab:
			return errBackToReview
		case 'q':
			return errQuit
		}
	}
	return nil
}

// startReview shows the end of the game until the lessons are found.
func (r *replay) startReview(t *terminal) {
	found := make(chan review, 1)
	r.move, r.reviewing = r.game.Moves(), found
	t.runBeside(func() {
		found <- reviewGame(r.game, func(percent int) {
			if int32(percent) > r.percent.Load() {
				r.percent.Store(int32(percent))
				t.wake()
			}
		})
	})
}

// receiveReview never waits. A player who has begun to look around is left there.
func (r *replay) receiveReview() {
	select {
	case found := <-r.reviewing:
		r.review, r.reviewing = &found, nil
		if r.atEnd() && !r.wantsHint {
			r.move = found.opening()
		}
	default:
	}
}

func (r *replay) press(pressed key) {
	switch pressed {
	case '?':
		r.playing, r.wantsHint = false, true
	case 'a':
		r.stopAt(r.move - 1)
	case 'd':
		r.stopAt(r.move + 1)
	case pageUp:
		r.stopAt(r.move - movesPerPage)
	case pageDown:
		r.stopAt(r.move + movesPerPage)
	case home, 'w':
		r.stopAt(0)
	case end, 's':
		r.stopAt(r.game.Moves())
	case tab, shiftTab:
		r.goToLesson(pressed == tab)
	case ' ':
		r.playing, r.lastStep, r.wantsHint = !r.playing, time.Now(), false
		if r.atEnd() {
			r.move = 0
		}
	case '+', '-':
		r.pace = r.pace.after(pressed)
	case tick:
		r.move, r.lastStep = r.move+1, time.Now()
	}
	r.playing = r.playing && !r.atEnd()
}

func (r *replay) nextStepDue() time.Time {
	if !r.playing {
		return time.Time{}
	}
	return r.pace.next(r.lastStep)
}

func (r *replay) stopAt(move int) {
	r.move, r.playing, r.wantsHint = max(0, min(move, r.game.Moves())), false, false
}

func (r *replay) atEnd() bool { return r.move == r.game.Moves() }

// seekHint never waits; the end of the search wakes the loop.
func (r *replay) seekHint(s *session) {
	r.hint = nil
	if r.wantsHint && !r.game.Positions[r.move].Board.CanMove() {
		r.hint = []string{"No move is left"}
	} else if r.wantsHint {
		s.searchFrom(r.game.Positions[:r.move+1], r.game.Endless, true)
		if s.search.isDone() {
			r.hint = s.search.hint
		}
	}
}

func (r *replay) lessonsAt(move int) []lesson {
	if r.review == nil {
		return nil
	}
	return r.review.lessonsAt(move)
}

// goToLesson goes round from the last to the first, and back.
func (r *replay) goToLesson(next bool) {
	if r.review == nil || len(r.review.lessons) == 0 {
		return
	}
	stops := r.review.stops()
	i, isOne := slices.BinarySearch(stops, r.move)
	if !next {
		i += len(stops) - 1
	} else if isOne {
		i++
	}
	r.stopAt(stops[i%len(stops)])
}

var replayKeys = []string{
	"Left/Right step  PgUp/PgDn, Home/End  Space play  ? hint  Enter play on  Q quit",
	"Arrows step  Space play  ? hint  Enter play on  Q quit",
	"Arrows  Space  Enter  Q quit",
	"Arrows  Space  Q quit",
}

var reviewKeys = []string{
	"Tab/Shift-Tab next lesson  ? hint  Enter try again  Left/Right step  Q quit",
	"Tab next  Enter try again  Q quit",
	"Tab  Enter  Q quit",
}

var playingKeys = []string{"Space pause  +/- pace  Q quit", "Space pause  Q quit"}

// plainView is a position as it is printed for a reader who cannot step through them.
func (r *replay) plainView() view {
	v := view{Position: r.game.Positions[r.move], besideScore: []string{fmt.Sprintf("Move %d of %d", r.move, r.game.Moves())}}
	if r.atEnd() {
		v.messages = result(r.game.Status())
	}
	return v
}

func (r *replay) view(d display) view {
	v := r.plainView()
	v.reminders = replayKeys
	say := func(messages ...string) { v.messages = append(v.messages, messages...) }

	// A review is about choices, so it numbers a position by the move to be made from it.
	if r.isReview && !r.atEnd() {
		v.besideScore = []string{fmt.Sprintf("Move %d of %d", r.move+1, r.game.Moves())}
	} else if r.isReview {
		v.besideScore = []string{"After " + count(r.move, "move")}
	}
	if r.review != nil {
		v.summary = r.review.paragraphs(d, r.move)
	}

	lessons := r.lessonsAt(r.move)
	switch {
	case r.hint != nil:
		v.messages = slices.Clone(r.hint)
	case r.playing:
		v.reminders = playingKeys
		say("Playing at " + r.pace.String())
	case len(lessons) > 0:
		stops := r.review.stops()
		v.besideScore = append(v.besideScore, fmt.Sprintf("lesson %d of %d", 1+slices.Index(stops, r.move), len(stops)))
		v.reminders = reviewKeys
		headlines, sentences := describe(d, lessons)
		say(append(headlines, sentences...)...)
		if meaning := "Each % is " + r.review.figuresMeaning(); lessons[0].kind == costlyMove && d.fits(len(meaning), 2*gridHeight) {
			say(meaning)
		}
		return v
	}
	if !r.atEnd() && r.isReview {
		say(fmt.Sprintf("Move %d: played %v", r.move+1, r.game.Positions[r.move+1].Last))
	} else if !r.atEnd() {
		say("Next move: " + r.game.Positions[r.move+1].Last.String())
	}
	switch {
	case r.reviewing != nil:
		say(fmt.Sprintf("Reviewing... %d%%", r.percent.Load()))
	case r.isReview && len(r.review.lessons) > 0:
		say(count(len(r.review.stops()), "lesson") + "; Tab goes to the next")
	case r.isReview:
		say(r.review.noCostlyMove())
	}
	return v
}

func (r *replay) lastWords() []string {
	words := r.plainView().messages
	if lessons := r.lessonsAt(r.move); len(lessons) > 0 {
		headlines, sentences := describe(plainText, lessons)
		words = append(headlines, sentences...)
	}
	if r.review != nil {
		words = append(words, r.review.story(), r.review.advice())
	}
	return words
}
