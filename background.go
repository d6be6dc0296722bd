package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

// An event is plain data that tells the loop what has happened: a command, a
// tick, the solver's answer, and so on.
type event any

// A redraw is the event that asks for nothing but a turn of the loop.
type redraw struct{}

// A crash is a panic on its way to the loop, which alone can restore the terminal.
type crash string

// An inbox takes events from other goroutines to the loop.
type inbox struct {
	events chan event
	bell   *os.File // gets a byte for each event, where the loop waits on files
}

func (in inbox) post(e event) {
	in.events <- e
	if in.bell != nil {
		in.bell.Write([]byte{0})
	}
}

// forwardPanic is for a goroutine to defer.
func (in inbox) forwardPanic() {
	if cause := recover(); cause != nil {
		in.post(crash(fmt.Sprintf("%v\n\n%s", cause, debug.Stack())))
	}
}

// inParallel shares the calls do(0) to do(n-1) among all cores, and waits for
// them. A core makes no more calls once one of them has returned false.
func inParallel(n int, do func(i int) (more bool)) {
	cores := min(n, runtime.GOMAXPROCS(0))
	ended := inbox{events: make(chan event, cores)}
	var taken atomic.Int64
	for range cores {
		go func() {
			defer ended.forwardPanic()
			for i := taken.Add(1) - 1; i < int64(n) && do(int(i)); i = taken.Add(1) - 1 {
			}
			ended.post(nil)
		}()
	}
	for range cores {
		if report, crashed := (<-ended.events).(crash); crashed {
			panic(string(report))
		}
	}
}
