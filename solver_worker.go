package main

import (
	"context"
	"sync"
)

// A job is work for the solver. The zero job is none.
type job struct {
	search Board // for its best move
	review *Game // which must not change meanwhile
}

// A suggestion is the answer to a search. It names its board, so one that comes
// too late does no harm.
type suggestion struct {
	board Board
	move  Direction
}

// A worker does one job at a time beside the loop, so that no key waits for it.
type worker struct {
	alive   context.Context
	answers inbox
	orders  chan order // holds the one that is waiting to begin
	current job
	cancel  context.CancelFunc

	busy   sync.Mutex // a cancelled job may not have returned yet
	effort effort
	solver *solver // made at the first search
}

type order struct {
	job
	ctx context.Context
}

// startWorker has the answers posted to the inbox. A cancelled job has none.
func startWorker(alive context.Context, answers inbox, e effort) *worker {
	w := &worker{alive: alive, answers: answers, orders: make(chan order, 1), effort: e}
	go func() {
		defer answers.forwardPanic()
		for o := range w.orders {
			if answer := w.do(o); answer != nil {
				answers.post(answer)
			}
		}
	}()
	return w
}

// assign replaces the job in hand, unless it is the same.
func (w *worker) assign(j job) {
	if j == w.current {
		return
	}
	if w.cancel != nil {
		w.cancel()
	}
	select {
	case <-w.orders: // it never began
	default:
	}
	if w.current = j; j != (job{}) {
		o := order{job: j}
		o.ctx, w.cancel = context.WithCancel(w.alive)
		w.orders <- o
	}
}

// doNow replaces the job in hand, and waits for the answer.
func (w *worker) doNow(j job) event {
	w.assign(job{})
	return w.do(order{j, w.alive})
}

func (w *worker) do(o order) event {
	w.busy.Lock()
	defer w.busy.Unlock()
	var answer event
	if o.review != nil {
		told := 0
		answer = reviewGame(o.ctx, o.review, func(percent int) {
			if percent > told {
				told = percent
				w.answers.post(review{percent: percent})
			}
		})
	} else {
		if w.solver == nil {
			w.solver = newSolver(tunedEvaluator(), w.effort)
		}
		answer = suggestion{o.search, w.solver.bestMove(o.ctx, o.search)}
	}
	if o.ctx.Err() != nil {
		return nil
	}
	return answer
}
