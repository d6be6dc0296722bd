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
	move     int // how many were made before the position shown
	pace     pace
	playing  bool
	lastStep time.Time

	reviewing chan review // delivers the review; nil unless it is under way
	percent   atomic.Int32
	review    *review
}

const movesPerPage = 50

// replayGame serves -replay and -review.
func replayGame(o options) error {
	s := newSession(o)
	defer s.close()
	saved, err := s.saves.find(o.game, (*gameList).toReplay)
	if err != nil {
		return err
	}
	r := &replay{game: saved.Game, pace: watchable}
	if !s.scripted && s.terminal.display.watched {
		return run(s, r.loop)
	}

	exitOnSignal()
	if o.review {
		return s.terminal.write(reviewText(r.game, reviewGame(r.game, func(int) {})))
	}
	for r.move = range r.game.Positions {
		if err := s.terminal.write(drawFrame(plainText, r.plainView())); err != nil {
			return err
		}
	}
	return nil
}

func (r *replay) loop(s *session) error {
	if s.review {
		r.startReview(s.terminal)
	}
	for {
		r.receiveReview()
		s.lastWords = r.lastWords()
		if err := repaint(s.terminal, r.view()); err != nil {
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
			s.lastWords = nil
			s.retry(r.game, r.move)
			return play(s)
		default:
			r.press(pressed)
		}
	}
}

// startReview shows the end of the game until the costly moves are found.
func (r *replay) startReview(t *terminal) {
	found := make(chan review, 1)
	r.move, r.reviewing = r.game.Moves(), found
	t.runBeside(func() {
		found <- reviewGame(r.game, func(percent int) {
			before := r.percent.Swap(int32(percent))
			if before != int32(percent) {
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
		if len(found.costly) > 0 && r.atEnd() {
			r.move = slices.MaxFunc(found.costly, byCost).after
		}
	default:
	}
}

func (r *replay) press(pressed key) {
	switch pressed {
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
		r.goToCostlyMove(pressed == tab)
	case ' ':
		r.playing, r.lastStep = !r.playing, time.Now()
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
	r.move, r.playing = max(0, min(move, r.game.Moves())), false
}

func (r *replay) atEnd() bool { return r.move == r.game.Moves() }

// findCostlyMove says where the position shown stands among the costly moves.
func (r *replay) findCostlyMove() (i int, isOne bool) {
	if r.review == nil {
		return 0, false
	}
	return slices.BinarySearchFunc(r.review.costly, r.move, func(c costlyMove, move int) int { return c.after - move })
}

// goToCostlyMove goes round from the last to the first, and back.
func (r *replay) goToCostlyMove(next bool) {
	if r.review == nil || len(r.review.costly) == 0 {
		return
	}
	i, isOne := r.findCostlyMove()
	if !next {
		i += len(r.review.costly) - 1
	} else if isOne {
		i++
	}
	r.stopAt(r.review.costly[i%len(r.review.costly)].after)
}

var replayKeys = []string{
	"Left/Right step  PgUp/PgDn, Home/End jump  Space play  Enter play on  Q quit",
	"Arrows step  Space play  Enter play on  Q quit",
	"Arrows  Space  Enter  Q quit",
	"Arrows  Space  Q quit",
}

var reviewKeys = []string{
	"Tab/Shift-Tab costly moves  Enter try again  Left/Right step  Q quit",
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

func (r *replay) view() view {
	v := r.plainView()
	v.reminders, v.wrapMessages = replayKeys, true
	say := func(messages ...string) { v.messages = append(v.messages, messages...) }
	if i, isOne := r.findCostlyMove(); isOne && !r.playing {
		c := r.review.costly[i]
		v.besideScore = append(v.besideScore, fmt.Sprintf("next: costly move %d of %d", i+1, len(r.review.costly)))
		v.reminders = reviewKeys
		say(c.String(), c.reason(), figuresMeaning(r.game))
		return v
	}
	if r.playing {
		v.reminders = playingKeys
		say("Playing at " + r.pace.String())
	}
	if !r.atEnd() {
		say("Next move: " + r.game.Positions[r.move+1].Last.String())
	}
	switch {
	case r.reviewing != nil:
		say(fmt.Sprintf("Reviewing... %d%%", r.percent.Load()))
	case r.review == nil:
	case len(r.review.costly) == 0:
		say(noCostlyMove)
	default:
		say(count(len(r.review.costly), "costly move") + "; Tab goes to the next")
	}
	return v
}

func (r *replay) lastWords() []string {
	if i, isOne := r.findCostlyMove(); isOne {
		return []string{r.review.costly[i].String(), r.review.costly[i].reason()}
	}
	return r.plainView().messages
}
