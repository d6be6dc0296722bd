package main

import (
	"fmt"
	"slices"
	"time"
)

// A replayScreen shows a game one position at a time, with its review if asked.
type replayScreen struct {
	settings // for a retry
	game     *Game
	move     int // how many were made before the position shown
	pace     pace
	playing  bool
	lastStep time.Time
	review   *review // nil in a plain replay
}

const movesPerPage = 50

func newReplayScreen(g *Game, set settings) *replayScreen {
	return &replayScreen{settings: set, game: g, pace: watchable}
}

// newReviewScreen shows the end of the game until the costly moves are found.
func newReviewScreen(g *Game, set settings) *replayScreen {
	r := newReplayScreen(g, set)
	r.move, r.review = g.Moves(), &review{}
	return r
}

func (r *replayScreen) update(e event) screen {
	switch e {
	case cmdLeft:
		r.stopAt(r.move - 1)
	case cmdRight:
		r.stopAt(r.move + 1)
	case cmdPageUp:
		r.stopAt(r.move - movesPerPage)
	case cmdPageDown:
		r.stopAt(r.move + movesPerPage)
	case cmdHome, cmdUp:
		r.stopAt(0)
	case cmdEnd, cmdDown:
		r.stopAt(r.game.Moves())
	case cmdTab, cmdBackTab:
		r.goToCostlyMove(e == cmdTab)
	case cmdSpace:
		if r.playing, r.lastStep = !r.playing, time.Now(); r.atEnd() {
			r.move = 0
		}
	case cmdFaster, cmdSlower:
		r.pace = r.pace.after(e.(command))
	case tick{}:
		if r.playing {
			r.move, r.lastStep = r.move+1, time.Now()
		}
	case cmdEnter:
		return retryScreen(r.game, r.move, r.settings)
	case cmdQuit:
		return nil
	}
	if news, ok := e.(review); ok && !r.review.done() {
		// A player who has begun to look around is left there.
		if r.review = &news; len(news.costly) > 0 && r.atEnd() {
			r.move = slices.MaxFunc(news.costly, byCost).after
		}
	}
	r.playing = r.playing && !r.atEnd()
	return r
}

func (r *replayScreen) stopAt(move int) {
	r.move, r.playing = max(0, min(move, r.game.Moves())), false
}

func (r *replayScreen) atEnd() bool { return r.move == r.game.Moves() }

// findCostlyMove says where the position shown stands among the costly moves.
func (r *replayScreen) findCostlyMove() (i int, isOne bool) {
	if r.review == nil {
		return 0, false
	}
	return slices.BinarySearchFunc(r.review.costly, r.move, func(c costlyMove, move int) int { return c.after - move })
}

// goToCostlyMove goes round from the last to the first, and back.
func (r *replayScreen) goToCostlyMove(next bool) {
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

func (r *replayScreen) wants() (want request) {
	if r.playing {
		want.tick = r.pace.next(r.lastStep)
	}
	if r.review != nil && !r.review.done() {
		want.job.review = r.game
	}
	return want
}

func (r *replayScreen) gameInPlay() *Game { return nil }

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
func (r *replayScreen) plainView() view {
	v := view{Position: r.game.Positions[r.move], besideScore: []string{fmt.Sprintf("Move %d of %d", r.move, r.game.Moves())}}
	if r.atEnd() {
		v.messages = result(r.game.Status())
	}
	return v
}

func (r *replayScreen) view(saveStatus) view {
	v := r.plainView()
	v.reminders, v.wordy = replayKeys, true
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
	case r.review == nil:
	case !r.review.done():
		say(fmt.Sprintf("Reviewing... %d%%", r.review.percent))
	case len(r.review.costly) == 0:
		say(noCostlyMove)
	default:
		say(count(len(r.review.costly), "costly move") + "; Tab goes to the next")
	}
	return v
}

func (r *replayScreen) lastWords(saveStatus) []string {
	if i, isOne := r.findCostlyMove(); isOne {
		return []string{r.review.costly[i].String(), r.review.costly[i].reason()}
	}
	return r.plainView().messages
}
