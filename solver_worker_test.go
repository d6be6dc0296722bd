package main

import "testing"

func TestWorkerAnswersEachJob(t *testing.T) {
	answers := inbox{events: make(chan event, 4)}
	w := startWorker(t.Context(), answers, leastEffort)
	for _, b := range []Board{board(aboutToWin), board(aboutToLose)} {
		w.assign(job{search: b})
		if got, want := <-answers.events, (suggestion{b, hintFor(b, leastEffort)}); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestWorkerDropsTheJobsThatWereReplaced(t *testing.T) {
	answers := inbox{events: make(chan event)}
	w := startWorker(t.Context(), answers, leastEffort)
	w.busy.Lock() // as a long search would
	for _, b := range randomBoards(1000, 3) {
		w.assign(job{search: b})
	}
	w.assign(job{search: board(aboutToWin)})
	w.busy.Unlock()
	if got := <-answers.events; got != (suggestion{board(aboutToWin), Left}) {
		t.Errorf("the first answer is %v", got)
	}
}

func TestWorkerGoesOnWithTheSameJob(t *testing.T) {
	w := &worker{alive: t.Context(), orders: make(chan order, 1)}
	w.assign(job{search: board(aboutToWin)})
	begun := <-w.orders
	if w.assign(begun.job); begun.ctx.Err() != nil || len(w.orders) > 0 {
		t.Error("the job was begun again")
	}
}
