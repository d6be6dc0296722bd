package main

import (
	"context"
	"sync"
	"time"
)

// A helper runs the solver for hints and autoplay, beside the loop.
type helper struct {
	terminal *terminal
	effort   effort
	bestMove func(context.Context, Board) Direction

	playing  bool // autoplay is on
	thinking bool
	pace     pace
	lastMove time.Time
	search   job
}

func newHelper(e effort, t *terminal) helper {
	solver := sync.OnceValue(func() *solver { return newSolver(tunedEvaluator(), e) })
	var busy sync.Mutex // a cancelled search may not have returned yet
	h := helper{terminal: t, effort: e, pace: watchable, bestMove: func(ctx context.Context, b Board) Direction {
		busy.Lock()
		defer busy.Unlock()
		return solver().bestMove(ctx, b)
	}}
	if !t.look.watched {
		h.pace = fullSpeed
	}
	return h
}

// think replaces any search with one for this board, whose move goes to found.
// In autoplay, that waits for the pace.
func (h *helper) think(b Board, found func(Direction)) {
	h.search.cancel()
	h.thinking = true
	pace, lastMove := fullSpeed, h.lastMove
	if h.playing {
		pace = h.pace
	}
	h.search = h.terminal.background(func(ctx context.Context) func() {
		d := h.bestMove(ctx, b)
		pace.wait(ctx, lastMove)
		return func() {
			h.thinking, h.lastMove = false, time.Now()
			found(d)
		}
	})
}

func (h *helper) stop() {
	h.search.cancel()
	h.playing, h.thinking = false, false
}

// status is empty when there is nothing to tell. Up to the default effort a
// hint comes so soon that a word before it would only flicker.
func (h *helper) status() string {
	switch {
	case h.playing:
		return "Autoplay at " + h.pace.String()
	case h.thinking && h.effort > defaultEffort:
		return "Thinking..."
	}
	return ""
}
