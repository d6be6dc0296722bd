package main

import (
	"fmt"
	"time"
)

// A replayScreen shows a finished or unfinished game, one position at a time.
type replayScreen struct {
	game     *Game
	move     int // how many were made before the position shown
	pace     pace
	playing  bool
	lastStep time.Time
}

func newReplayScreen(g *Game) *replayScreen { return &replayScreen{game: g, pace: watchable} }

func (r *replayScreen) update(e event) screen {
	switch e {
	case cmdLeft:
		r.stopAt(r.move - 1)
	case cmdRight:
		r.stopAt(r.move + 1)
	case cmdHome, cmdUp:
		r.stopAt(0)
	case cmdEnd, cmdDown:
		r.stopAt(r.game.Moves())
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
	case cmdQuit:
		return nil
	}
	r.playing = r.playing && !r.atEnd()
	return r
}

func (r *replayScreen) stopAt(move int) {
	r.move, r.playing = max(0, min(move, r.game.Moves())), false
}

func (r *replayScreen) atEnd() bool { return r.move == r.game.Moves() }

func (r *replayScreen) wants() (want request) {
	if r.playing {
		want.tick = r.pace.next(r.lastStep)
	}
	return want
}

func (r *replayScreen) gameInPlay() *Game { return nil }

var replayKeys = []string{
	"Left/Right step  Home/End jump  Space play  +/- pace  Q quit",
	"Arrows step  Space play  Q quit",
	"Arrows  Space  Q quit",
}

func (r *replayScreen) view(saved saveStatus) view {
	v := view{
		Position:    r.game.Positions[r.move],
		besideScore: []string{fmt.Sprintf("Move %d of %d", r.move, r.game.Moves())},
		messages:    r.lastWords(saved),
		reminders:   replayKeys,
	}
	if r.playing {
		v.messages = []string{"Playing at " + r.pace.String()}
	}
	return v
}

func (r *replayScreen) lastWords(saveStatus) []string {
	if !r.atEnd() {
		return nil
	}
	return result(r.game.Status())
}
