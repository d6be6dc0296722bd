package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"
)

const (
	alternateScreen = "\033[?1049h\033[?25l" // with no cursor
	mainScreen      = resetStyle + "\033[?25h\033[?1049l"

	// Unless it reports the mouse, a terminal turns the wheel into arrow keys; and
	// unless it marks a paste, that looks like typing.
	reportsOn  = "\033[?1000h\033[?1006h\033[?2004h"
	reportsOff = "\033[?2004l\033[?1006l\033[?1000l"
)

// A terminal is the program's input and output, either of which may be a pipe
// or a file. Each platform adds these methods:
//
//	listen      starts to deliver input and signals
//	wait        blocks until there is input, another event, or both
//	awaitTurn   returns once the terminal is this program's to change
//	useEscapes  has the output obey escape codes, or puts it back as it was
//	suspend     gives the shell back until the player returns with fg
type terminal struct {
	in, out  *os.File
	keyboard bool // the input is a terminal
	display  display

	shellModes atomic.Pointer[term.State] // set while the keyboard is raw
	entered    atomic.Bool                // the alternate screen is showing
	alive      context.Context            // until a fatal signal, which is its cause

	inbox     inbox
	decoder   decoder
	queue     []event // read, and not yet returned by getch
	queueRoom [8]event

	shown, spare []byte // the last frame, and memory for the next
	tooSmall     bool   // the last frame had no room for the board

	platform
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// newTerminal looks at the input and output, and changes nothing yet.
func newTerminal(big bool) *terminal {
	t := &terminal{in: os.Stdin, out: os.Stdout, keyboard: isTerminal(os.Stdin)}
	t.decoder.skipPastes = t.keyboard
	d := display{big: big, watched: isTerminal(t.out), newline: "\n"}
	d.escapes = d.watched && os.Getenv("TERM") != "dumb"
	d.colour = d.escapes && os.Getenv("NO_COLOR") == ""
	d.basic = hasBasicColours(os.Getenv("TERM"))

	// A raw terminal does not add the \r itself, and a pipe may lead back to it.
	info, err := t.out.Stat()
	toFile := err == nil && info.Mode().IsRegular()
	if d.watched || t.keyboard && !toFile {
		d.newline = "\r\n"
	}
	t.display = d
	return t
}

// measure notes the window's size.
func (t *terminal) measure() {
	if cols, rows, err := term.GetSize(int(t.out.Fd())); err == nil && t.display.escapes {
		t.display.cols, t.display.rows = cols, rows
	}
}

// open takes the terminal over. Whether or not it fails, close undoes it.
func (t *terminal) open() error {
	t.inbox.events = make(chan event, 16)
	t.alive = untilFatalSignal()
	signal.Ignore(syscall.SIGPIPE) // write reports it
	if err := t.listen(); err != nil {
		return err
	}
	go t.endOnSignal()
	return t.enter()
}

// enter may be called again, to set the modes that a shell has reset.
func (t *terminal) enter() error {
	if err := t.awaitTurn(); err != nil {
		return err
	}
	if err := t.makeRaw(); err != nil {
		return err
	}
	if !t.display.escapes || t.entered.Load() {
		return nil
	}
	if t.useEscapes(true) != nil {
		t.display.escapes, t.display.colour = false, false
		return nil
	}
	t.measure()
	t.entered.Store(true)
	t.decoder.inPaste = false // its end may have gone to the shell
	return t.write([]byte(alternateScreen + t.ifKeyboard(reportsOn)))
}

// ifKeyboard is for reports, which nobody would read if the keys came from a pipe.
func (t *terminal) ifKeyboard(codes string) string {
	if !t.keyboard {
		return ""
	}
	return codes
}

// leaveScreen goes back to the main screen, and writes some last words there.
func (t *terminal) leaveScreen(parting []byte) error {
	if t.entered.Swap(false) {
		defer t.useEscapes(false)
		parting = append([]byte(t.ifKeyboard(reportsOff)+mainScreen), parting...)
	}
	return t.write(parting)
}

// close gives the terminal back for good. Keys that were meant for the game must
// not reach the shell, so they are dropped until the keyboard falls quiet.
func (t *terminal) close(parting []byte, gameEnded bool) error {
	defer t.restoreModes()
	err := t.leaveScreen(parting)
	if t.shellModes.Load() == nil {
		return err
	}
	if gameEnded && err == nil { // the player's fingers go on for a few keys
		t.discardKeys(400*time.Millisecond, 2*time.Second, true)
	}
	t.discardKeys(10*time.Millisecond, 500*time.Millisecond, false) // a paste is not all there at once
	return cmp.Or(err, context.Cause(t.alive))
}

// discardKeys reads until the keyboard has been quiet for so long, or the patience is
// spent. If untilQuit, a quit key or a signal ends it too.
func (t *terminal) discardKeys(quiet, patience time.Duration, untilQuit bool) {
	due, last := time.Now().Add(quiet), time.Now().Add(patience)
	for !untilQuit || t.alive.Err() == nil && !slices.Contains(t.queue, event(cmdQuit)) {
		input, e, err := t.wait(due)
		if err != nil || e == (tick{}) && len(input) == 0 || time.Now().After(last) {
			return
		}
		t.queue = append(t.decoder.decode(t.queueRoom[:0], input), e)
		if len(input) > 0 {
			due = time.Now().Add(min(quiet, time.Until(last)))
		}
	}
}

// intercept acts on the events that concern the terminal, and holds back those
// that would change a game which cannot be seen. Each becomes a redraw.
func (t *terminal) intercept(e event) (_ event, err error) {
	switch e := e.(type) {
	case crash:
		panic(string(e))
	case error:
		return nil, e
	}
	_, isKey := e.(command)
	switch {
	case e == cmdSuspend && !t.keyboard: // a byte in a script has no shell to return to
		return redraw{}, nil
	case e == cmdSuspend, e == stopAsked:
		err = t.suspend()
	case e == jobContinued:
		err = t.enter()
	case e == cmdRepaint, e == windowResized:
	case t.tooSmall && e != cmdQuit && (t.keyboard || !isKey):
		return redraw{}, nil
	default:
		return e, nil
	}
	if t.measure(); t.display.watched {
		t.shown = t.shown[:0]
	}
	return redraw{}, err
}

// endOfInput is what the end of the input means: a keyboard has been closed.
func (t *terminal) endOfInput() command {
	if t.keyboard {
		return cmdQuit
	}
	return cmdEndOfInput
}

func (t *terminal) write(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	_, err := t.out.Write(text)
	return err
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
