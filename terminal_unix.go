//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

type platform struct {
	// The other end of the inbox's bell, so that a single select waits for both
	// keys and events. A goroutine that read the keys would cost each of them a
	// switch of threads.
	ringing *os.File

	input      [4096]byte
	inputEnded bool
	continued  chan os.Signal
}

func (t *terminal) listen() (err error) {
	if t.ringing, t.inbox.bell, err = os.Pipe(); err != nil {
		return err
	}
	t.continued = make(chan os.Signal, 1)
	signal.Notify(t.continued, unix.SIGCONT)

	signals := make(chan os.Signal, 8)
	signal.Notify(signals, unix.SIGWINCH, unix.SIGCONT)
	if t.holdsTerminal() {
		signal.Notify(signals, unix.SIGTSTP)
	}
	go t.relay(signals)
	if !t.display.watched {
		go t.watchOutput()
	}
	return nil
}

func (t *terminal) relay(signals <-chan os.Signal) {
	for sig := range signals {
		switch sig {
		case unix.SIGWINCH:
			t.inbox.post(windowResized)
		case unix.SIGTSTP:
			t.inbox.post(stopAsked)
		case unix.SIGCONT:
			t.inbox.post(jobContinued)
		}
	}
}

// watchOutput ends a game whose pipe has lost its reader, even while no key
// comes to make it write.
func (t *terminal) watchOutput() {
	output := []unix.PollFd{{Fd: int32(t.out.Fd()), Events: unix.POLLHUP}} // macOS watches only what is asked for
	for {
		if _, err := unix.Poll(output, -1); err != unix.EINTR {
			break
		}
	}
	if output[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0 {
		t.inbox.post(signalled(unix.SIGPIPE))
	}
}

// wait uses select because poll does not work on all of macOS's terminal devices.
func (t *terminal) wait(due time.Time) (input []byte, e event, err error) {
	in, bell := int(t.in.Fd()), int(t.ringing.Fd())
	var ready unix.FdSet
	ready.Set(bell)
	if !t.inputEnded {
		ready.Set(in)
	}
	var timeout *unix.Timeval
	if !due.IsZero() {
		left := unix.NsecToTimeval(max(0, time.Until(due).Nanoseconds()))
		timeout = &left
	}
	if _, err := unix.Select(max(in, bell)+1, &ready, nil, nil, timeout); err == unix.EINTR {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, fmt.Errorf("cannot wait for a key: %w", err)
	}

	if ready.IsSet(in) {
		n, err := t.in.Read(t.input[:])
		if t.inputEnded = err == io.EOF; t.inputEnded {
			return nil, t.endOfInput(), nil
		} else if err != nil {
			return nil, nil, err
		}
		input = t.input[:n]
	}
	if ready.IsSet(bell) {
		t.ringing.Read(make([]byte, 1))
		e = <-t.inbox.events
	} else if !due.IsZero() && !time.Now().Before(due) {
		e = tick{}
	}
	return input, e, nil
}

func (t *terminal) useEscapes(bool) error { return nil }

func isClosedPipe(err error) bool { return errors.Is(err, unix.EPIPE) }

// holdsTerminal reports whether a shell needs anything put back before it goes on.
func (t *terminal) holdsTerminal() bool { return t.keyboard || t.display.escapes }

func (t *terminal) suspend() error {
	t.forgetContinued()
	if err := t.leaveScreen(nil); err != nil {
		return err
	}
	// A signal to the whole job may have stopped go run, and so given the shell its turn.
	if !t.inBackground() {
		t.restoreModes()
		stop, catchAgain := stopSignal()
		t.stopGroup(stop)
		catchAgain()
	}
	return t.enter()
}

func (t *terminal) forgetContinued() {
	select {
	case <-t.continued:
	default:
	}
}

// jobTick is ample time for a signal to arrive.
const jobTick = 50 * time.Millisecond

// stopGroup reports whether the job stopped and was continued. It signals the
// whole process group: under go run, the shell watches the go command, not us.
func (t *terminal) stopGroup(sig unix.Signal) bool {
	if len(t.continued) == 0 { // else the system has stopped it on the way here
		unix.Kill(0, sig)
	}

	// Kill returns before the stop takes hold, and with no job-control shell it
	// never does. Counting ticks keeps the time spent stopped out of the limit.
	for range 6 {
		select {
		case <-t.continued:
			return true
		case <-time.After(jobTick):
		}
	}
	return false
}

// awaitTurn keeps a background job stopped. The kernel would stop it too, but
// only after it had saved the shell's editing modes as the ones to restore, and
// before it could act on the SIGTERM with which kill wakes it.
func (t *terminal) awaitTurn() error {
	for t.holdsTerminal() && t.inBackground() {
		t.forgetContinued()
		select {
		case <-t.alive.Done():
			return context.Cause(t.alive)
		case <-time.After(jobTick):
		}
		if t.inBackground() && !t.stopGroup(unix.SIGTTOU) {
			break
		}
	}
	return nil
}

func (t *terminal) inBackground() bool {
	tty := t.out
	if t.keyboard {
		tty = t.in
	}
	answer, err := unix.IoctlGetInt(int(tty.Fd()), unix.TIOCGPGRP)
	foreground := int(int32(answer) | int32(int64(answer)>>32)) // it fills half an int; the byte order says which
	own, _ := unix.Getpgid(0)
	return err == nil && foreground != 0 && foreground != own
}
