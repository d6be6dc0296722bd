package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// A signalEvent is what a signal that is not fatal tells.
type signalEvent int

const (
	windowResized signalEvent = iota
	stopAsked
	jobContinued
)

// signalled is the error of a run that a signal ended.
type signalled syscall.Signal

func (s signalled) Error() string { return syscall.Signal(s).String() }
func (s signalled) status() int   { return 128 + int(s) }

// untilFatalSignal returns a context that ends with that signal as its cause.
func untilFatalSignal() context.Context {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT)
	if underNohup := signal.Ignored(syscall.SIGHUP) && !isTerminal(os.Stdin) && !isTerminal(os.Stdout); !underNohup {
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, end := context.WithCancelCause(context.Background())
	go func() { end(signalled((<-signals).(syscall.Signal))) }()
	return ctx
}

// exitOnSignal is for a run that has nothing to put back.
func exitOnSignal() {
	alive := untilFatalSignal()
	context.AfterFunc(alive, func() { os.Exit(context.Cause(alive).(signalled).status()) })
}

// endOnSignal wakes the loop at a fatal signal. The loop never hears of it if it
// is stuck writing to an output that nobody reads, so it has a second to leave.
func (t *terminal) endOnSignal() {
	<-t.alive.Done()
	go t.inbox.post(redraw{})
	time.Sleep(time.Second)
	t.restoreModes()
	go t.leaveScreen(nil) // it may be stuck too
	time.Sleep(100 * time.Millisecond)
	os.Exit(context.Cause(t.alive).(signalled).status())
}
