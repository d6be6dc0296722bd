package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"
)

const (
	enterScreen = "\033[?1049h\033[?25l" // the alternate screen, with no cursor
	leaveScreen = resetStyle + "\033[?25h\033[?1049l"
)

// A terminal is the program's input and output, either of which may be a pipe
// or a file. Each platform adds these methods:
//
//	listen       starts to deliver input and signals
//	wait         blocks until there are keys, an event, or both
//	wake         makes wait notice an event that was just queued
//	awaitTurn    returns once the terminal is this program's to change
//	useEscapes   has the output obey escape codes, or puts it back as it was
//	discardKeys  drops the keys that are waiting
//	stopJob      stops the program until its shell continues it
type terminal struct {
	in, out  *os.File
	keyboard bool // the input is a terminal
	look     display

	shellModes atomic.Pointer[term.State] // set while the keyboard is raw
	entered    bool                       // the alternate screen is showing

	events chan event
	platform
}

// An event is something other than a key that the loop must act on.
type event struct {
	task    func() error // runs first; an error ends the loop
	command command
}

// signalled is the error of a run that a signal ended.
type signalled syscall.Signal

func (s signalled) Error() string { return syscall.Signal(s).String() }
func (s signalled) status() int   { return 128 + int(s) }

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// newTerminal looks at the input and output, and changes nothing yet.
func newTerminal(in, out *os.File, big bool) *terminal {
	t := &terminal{in: in, out: out, keyboard: isTerminal(in), events: make(chan event, 16)}
	t.look = display{big: big, watched: isTerminal(out), newline: "\n"}
	t.look.escapes = t.look.watched && os.Getenv("TERM") != "dumb"
	t.look.colour = t.look.escapes && os.Getenv("NO_COLOR") == ""

	// A raw terminal does not add the \r itself, and a pipe may lead back to it.
	info, err := out.Stat()
	toFile := err == nil && info.Mode().IsRegular()
	if t.look.watched || t.keyboard && !toFile {
		t.look.newline = "\r\n"
	}
	return t
}

// display describes the output as it is at this moment.
func (t *terminal) display() display {
	d := t.look
	if d.escapes {
		if cols, rows, err := term.GetSize(int(t.out.Fd())); err == nil {
			d.cols, d.rows = cols, rows
		}
	}
	return d
}

// enter takes the terminal over. Whether or not it fails, leave undoes it.
func (t *terminal) enter() error {
	if err := t.makeRaw(); err != nil {
		return err
	}
	if t.look.escapes && t.useEscapes(true) != nil {
		t.look.escapes, t.look.colour = false, false
	}
	if !t.look.escapes {
		return nil
	}
	t.entered = true
	return t.write([]byte(enterScreen))
}

// makeRaw has keys arrive at once and without echo. It may be called again.
func (t *terminal) makeRaw() error {
	if !t.keyboard {
		return nil
	}
	if err := t.awaitTurn(); err != nil {
		return err
	}
	modes, err := term.MakeRaw(int(t.in.Fd()))
	if err != nil {
		return fmt.Errorf("cannot set up the terminal: %w", err)
	}
	t.shellModes.CompareAndSwap(nil, modes)
	return nil
}

// leave gives the terminal back, with some last words on the main screen.
func (t *terminal) leave(parting []byte) error {
	defer t.restoreModes()
	if t.entered {
		t.entered = false
		defer t.useEscapes(false)
		parting = append([]byte(leaveScreen), parting...)
	}
	return t.write(parting)
}

// close is leave for the last time. Keys meant for the game must not reach the
// shell, so those that are waiting are dropped.
func (t *terminal) close(parting []byte) error {
	if t.shellModes.Load() != nil {
		t.discardKeys()
	}
	return t.leave(parting)
}

func (t *terminal) restoreModes() {
	if modes := t.shellModes.Swap(nil); modes != nil {
		term.Restore(int(t.in.Fd()), modes) // fails only when the terminal is gone
	}
}

// suspend gives the shell back until the player returns with fg.
func (t *terminal) suspend() error {
	if !hasJobControl || !t.keyboard && !t.look.watched {
		return nil
	}
	if err := t.leave(nil); err != nil {
		return err
	}
	t.stopJob()
	return t.enter()
}

func (t *terminal) write(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	_, err := t.out.Write(text)
	if errors.Is(err, syscall.EPIPE) {
		return signalled(syscall.SIGPIPE)
	}
	return err
}

// post hands an event to the loop. It is for other goroutines to call.
func (t *terminal) post(e event) {
	t.events <- e
	t.wake()
}

// catchFatalSignals has each signal that would kill the program end the loop
// instead. The context tells of that signal too, for those who wait elsewhere.
func (t *terminal) catchFatalSignals() context.Context {
	signal.Ignore(syscall.SIGPIPE) // write reports it
	alive := untilFatalSignal()
	context.AfterFunc(alive, func() {
		cause := context.Cause(alive).(signalled)
		// The loop never hears of it if it is stuck writing to an output that nobody reads.
		time.AfterFunc(time.Second, func() {
			t.restoreModes()
			os.Exit(cause.status())
		})
		t.post(event{task: func() error { return cause }})
	})
	return alive
}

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

// statusLine returns a function that rewrites one line of a terminal, and does
// nothing on any other output.
func statusLine(out *os.File) func(text string) {
	if !isTerminal(out) {
		return func(string) {}
	}
	width := 0
	return func(text string) {
		width = max(width, len(text)+len("^C")) // as the terminal echoes it
		fmt.Fprintf(out, "\r%*s\r%s", width, "", text)
	}
}
