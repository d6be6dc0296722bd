//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

const hasJobControl = true

type platform struct {
	// One byte goes through this pipe for each event, so that a single select
	// waits for both keys and events. A goroutine that read the keys would
	// cost each of them a switch of threads.
	wakeIn, wakeOut *os.File

	keys       [4096]byte
	inputEnded bool
	alive      context.Context
	continued  chan os.Signal
	stopSignal unix.Signal
}

func (t *terminal) listen() (err error) {
	if t.wakeIn, t.wakeOut, err = os.Pipe(); err != nil {
		return err
	}
	t.alive = t.catchFatalSignals()
	t.continued = make(chan os.Signal, 1)
	signal.Notify(t.continued, unix.SIGCONT)

	signals := make(chan os.Signal, 8)
	signal.Notify(signals, unix.SIGWINCH, unix.SIGCONT)
	t.stopSignal = unix.SIGTSTP
	if !t.keyboard && t.look.escapes {
		// With no raw keyboard, Ctrl-Z comes as a signal. Once caught, SIGTSTP
		// never stops a Go program again, so another has to do that.
		signal.Notify(signals, unix.SIGTSTP)
		t.stopSignal = unix.SIGTTIN
	}
	go t.relay(signals)
	if !t.look.watched {
		go t.watchOutput()
	}
	return nil
}

func (t *terminal) relay(signals <-chan os.Signal) {
	for sig := range signals {
		switch sig {
		case unix.SIGWINCH:
			t.post(event{command: cmdRepaint})
		case unix.SIGTSTP:
			t.post(event{command: cmdSuspend})
		case unix.SIGCONT: // if the stop came from outside, the shell has reset the modes
			t.post(event{task: t.makeRaw, command: cmdRepaint})
		}
	}
}

// watchOutput ends a game whose pipe has lost its reader, even while no key
// comes to make it write.
func (t *terminal) watchOutput() {
	output := []unix.PollFd{{Fd: int32(t.out.Fd())}}
	for {
		if _, err := unix.Poll(output, -1); err != unix.EINTR {
			break
		}
	}
	if output[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0 {
		t.post(event{task: func() error { return signalled(unix.SIGPIPE) }})
	}
}

func (t *terminal) wake() { t.wakeOut.Write([]byte{0}) }

// wait returns io.EOF once, at the end of the input. It uses select because
// poll does not work on all of macOS's terminal devices.
func (t *terminal) wait() (keys []byte, e event, err error) {
	in, wake := int(t.in.Fd()), int(t.wakeIn.Fd())
	var ready unix.FdSet
	ready.Set(wake)
	if !t.inputEnded {
		ready.Set(in)
	}
	if _, err := unix.Select(max(in, wake)+1, &ready, nil, nil, nil); err == unix.EINTR {
		return nil, event{}, nil
	} else if err != nil {
		return nil, event{}, fmt.Errorf("cannot wait for a key: %w", err)
	}
	if ready.IsSet(wake) {
		t.wakeIn.Read(t.keys[:1])
		e = <-t.events
	}
	if ready.IsSet(in) {
		var n int
		n, err = t.in.Read(t.keys[:])
		keys, t.inputEnded = t.keys[:n], err == io.EOF
	}
	return keys, e, err
}

// discardKeys reads until the keyboard falls quiet, since a long paste is not
// all there at once.
func (t *terminal) discardKeys() {
	const quiet, patience = 10 * time.Millisecond, 500 * time.Millisecond
	in := int(t.in.Fd())
	for start := time.Now(); time.Since(start) < patience; {
		var ready unix.FdSet
		ready.Set(in)
		timeout := unix.NsecToTimeval(quiet.Nanoseconds())
		n, err := unix.Select(in+1, &ready, nil, nil, &timeout)
		if err == unix.EINTR {
			continue
		}
		if n <= 0 {
			return
		}
		if _, err := t.in.Read(t.keys[:]); err != nil {
			return
		}
	}
}

func (t *terminal) useEscapes(bool) error { return nil }

func (t *terminal) stopJob() { t.stopGroup(t.stopSignal) }

// jobTick is ample time for a signal to arrive.
const jobTick = 50 * time.Millisecond

// stopGroup reports whether the job stopped and was continued. It signals the
// whole process group: under go run, the shell watches the go command, not us.
func (t *terminal) stopGroup(sig unix.Signal) bool {
	select {
	case <-t.continued: // an old one
	default:
	}
	unix.Kill(0, sig)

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
	for t.inBackground() {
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
	answer, err := unix.IoctlGetInt(int(t.in.Fd()), unix.TIOCGPGRP)
	foreground := int(int32(answer) | int32(int64(answer)>>32)) // it fills half an int; the byte order says which
	own, _ := unix.Getpgid(0)
	return err == nil && foreground != 0 && foreground != own
}
