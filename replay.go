package main

import (
	"context"
	"fmt"
	"time"
)

// A replay shows a finished or unfinished game, one position at a time.
type replay struct {
	terminal *terminal
	game     *Game
	move     int
	pace     pace
	playing  bool
	lastStep time.Time
	pending  job
	quit     bool
}

var replayKeys = []string{
	"Left/Right step  Home/End jump  Space play  +/- pace  Q quit",
	"Arrows step  Space play  Q quit",
	"Arrows  Space  Q quit",
}

func (r *replay) handle(c command) {
	switch c {
	case cmdLeft:
		r.move, r.playing = max(r.move-1, 0), false
	case cmdRight:
		r.move, r.playing = min(r.move+1, r.game.Moves()), false
	case cmdHome, cmdUp:
		r.move, r.playing = 0, false
	case cmdEnd, cmdDown:
		r.move = r.game.Moves()
	case cmdSpace:
		r.playing, r.lastStep = !r.playing, time.Now()
		if r.playing && r.move == r.game.Moves() {
			r.move = 0
		}
	case cmdFaster, cmdSlower:
		r.pace = r.pace.after(c)
	case cmdQuit:
		r.quit = true
	}
	r.schedule()
}

// schedule replaces the step that was due.
func (r *replay) schedule() {
	r.pending.cancel()
	if r.playing = r.playing && r.move < r.game.Moves(); !r.playing {
		return
	}
	pace, lastStep := r.pace, r.lastStep
	r.pending = r.terminal.background(func(ctx context.Context) func() {
		pace.wait(ctx, lastStep)
		return func() {
			r.move, r.lastStep = r.move+1, time.Now()
			r.schedule()
		}
	})
}

func (r *replay) view() view {
	v := view{
		Position:  r.game.Positions[r.move],
		asides:    []string{fmt.Sprintf("Move %d of %d", r.move, r.game.Moves())},
		reminders: replayKeys,
	}
	switch {
	case r.playing:
		v.messages = []string{"Playing at " + r.pace.String()}
	case r.move == r.game.Moves():
		v.messages = result(r.game.Status())
	}
	return v
}

func (r *replay) over() bool { return r.quit }

func (r *replay) lastWords() []string {
	if r.move < r.game.Moves() {
		return nil
	}
	return result(r.game.Status())
}

// printAll writes every position, for a reader who cannot step through them.
func (r *replay) printAll() error {
	var frame []byte
	for r.move = range r.game.Positions {
		frame = display{newline: "\n"}.frame(frame, r.view())
		if err := r.terminal.write(frame); err != nil {
			return err
		}
	}
	return nil
}
