package main

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

// A job is work in the background. The zero job is none.
type job struct{ stop context.CancelFunc }

func (j job) cancel() {
	if j.stop != nil {
		j.stop()
	}
}

// background does slow work beside the loop, so that no key waits for it. The
// function that the work returns runs in the loop, unless the job was cancelled.
func (t *terminal) background(work func(context.Context) (finish func())) job {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		var finish func()
		rethrow := holdPanic(func() { finish = work(ctx) })
		t.post(event{task: func() error {
			if rethrow(); ctx.Err() == nil {
				finish()
			}
			return nil
		}})
	}()
	return job{stop}
}

// inParallel shares the calls do(0) to do(n-1) among all cores, and waits for
// them. A core makes no more calls once one of them has returned false.
func inParallel(n int, do func(i int) (more bool)) {
	workers := min(n, runtime.GOMAXPROCS(0))
	done := make(chan func(), workers)
	var taken atomic.Int64
	for range workers {
		go func() {
			done <- holdPanic(func() {
				for {
					if i := taken.Add(1) - 1; i >= int64(n) || !do(int(i)) {
						return
					}
				}
			})
		}()
	}
	for range workers {
		rethrow := <-done
		rethrow()
	}
}

// holdPanic calls f, and returns a function that repeats its panic, if any. Only
// the loop's goroutine can restore the terminal, so each panic must move there.
func holdPanic(f func()) (rethrow func()) {
	defer func() {
		if cause := recover(); cause != nil {
			report := fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
			rethrow = func() { panic(report) }
		}
	}()
	f()
	return func() {}
}
