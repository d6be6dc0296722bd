package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"
)

const (
	alternateScreen = "\033[?1049h\033[?25l" // with no cursor

	// A terminal that has no alternate screen would keep the last frame, so that is
	// erased first.
	mainScreen = resetStyle + "\033[H\033[J\033[?25h\033[?1049l"

	// Unless it reports the mouse, a terminal turns the wheel into arrow keys; and
	// unless it marks a paste, that looks like typing.
	reportsOn  = "\033[?1000h\033[?1006h\033[?2004h"
	reportsOff = "\033[?2004l\033[?1006l\033[?1000l"
)

// A terminal is the program's input and output, either of which may be a pipe or a
// file. What differs by system is in the files sys_*.go.
type terminal struct {
	scripted    bool                       // the keys come from a pipe or a file
	keys        chan key                   // read, and not yet taken by getch
	readError   error                      // set before the key endOfInput is sent
	shellModes  atomic.Pointer[term.State] // set while the terminal is raw
	inPaste     atomic.Bool
	hadKeys     bool
	fingersRest time.Duration // after so long with no key, a player has seen that the game is over

	job   job             // the program, as its shell sees it
	alive context.Context // until a fatal signal, which is its cause

	display    display
	newline    string
	entered    atomic.Bool // the alternate screen is showing
	lastFrame  string
	isTooSmall bool // for the last frame
}

// newTerminal looks at the input and output, and changes nothing yet.
func newTerminal(big bool) *terminal {
	t := &terminal{scripted: !isTerminal(os.Stdin), keys: make(chan key, 64), display: newDisplay(), newline: "\n"}
	t.fingersRest = 400 * time.Millisecond
	t.display.big = big

	// A raw terminal does not add the \r itself, and a pipe may lead back to it.
	info, err := os.Stdout.Stat()
	toFile := err == nil && info.Mode().IsRegular()
	if t.display.watched || !t.scripted && !toFile {
		t.newline = "\r\n"
	}
	return t
}

// open catches the signals, and waits until the program has the foreground.
func (t *terminal) open() error {
	t.alive = untilFatalSignal()
	context.AfterFunc(t.alive, t.exitIfStuck)
	signal.Ignore(syscall.SIGPIPE) // write reports it

	var changed *os.File // what a shell needs put back before it goes on
	switch {
	case !t.scripted:
		changed = os.Stdin
	case t.display.escapes:
		changed = os.Stdout
	}
	t.job.watch(changed, t.keys)
	return t.job.awaitForeground(t.alive)
}

// enterScreen must follow makeRaw: until then, an older Windows console does not pass on
// the request for mouse reports.
func (t *terminal) enterScreen() error {
	if !t.display.escapes || t.entered.Load() {
		return nil
	}
	if err := enableEscapes(); err != nil {
		t.display.escapes, t.display.colour = false, false
		return nil
	}
	t.entered.Store(true)
	return t.write(alternateScreen + t.ifKeyboard(reportsOn))
}

// leaveScreen goes back to the main screen, and writes a text there.
func (t *terminal) leaveScreen(text string) error {
	wasEntered := t.entered.Swap(false)
	if wasEntered {
		defer restoreEscapes()
		text = t.ifKeyboard(reportsOff) + mainScreen + text
	}
	return t.write(text)
}

// ifKeyboard is for reports, which nobody would read if the keys came from a pipe.
func (t *terminal) ifKeyboard(codes string) string {
	if t.scripted {
		return ""
	}
	return codes
}

func (t *terminal) write(text string) error {
	if text == "" {
		return nil
	}
	_, err := os.Stdout.WriteString(strings.ReplaceAll(text, "\n", t.newline))
	return err
}

// restore leaves the terminal as it was found. It may be called again.
func (t *terminal) restore() {
	t.leaveScreen("")
	restoreModes(t)
}

// close takes the error that ended the run, if one did, and returns the one to exit with.
func (t *terminal) close(err error, gameEnded bool) error {
	if !t.scripted {
		if gameEnded && err == nil { // the player's fingers go on for a few keys
			t.discardKeys(t.fingersRest, 5*t.fingersRest, true)
		}
		t.discardKeys(10*time.Millisecond, 500*time.Millisecond, false) // a paste is not all there at once
	}
	if t.display.watched && !isTerminal(os.Stdout) {
		err = signalled(syscall.SIGHUP) // the window was closed, and the signal may be yet to come
	}
	return cmp.Or(context.Cause(t.alive), err)
}

// discardKeys keeps the keys that were meant for the game from the shell. It ends when
// the keyboard has been quiet for so long, or at the limit. If interruptible, a quit key
// or a signal ends it too.
func (t *terminal) discardKeys(quiet, limit time.Duration, interruptible bool) {
	var interrupted <-chan struct{}
	if interruptible {
		interrupted = t.alive.Done()
	}
	timeIsUp, isQuiet := time.After(limit), time.After(quiet)
	for {
		select {
		case pressed := <-t.keys:
			if pressed == 'q' && interruptible {
				return
			} else if pressed.isTyped() {
				isQuiet = time.After(quiet)
			}
		case <-isQuiet:
			return
		case <-timeIsUp:
			return
		case <-interrupted:
			return
		}
	}
}

// measureWindow is called for each frame, since Windows has no signal for a resize.
func (t *terminal) measureWindow() {
	cols, rows, err := term.GetSize(int(os.Stdout.Fd()))
	if err == nil && t.display.escapes {
		t.display.cols, t.display.rows = cols, rows
	}
}

// alarm never rings while the board cannot be seen, so that nothing moves unseen.
func (t *terminal) alarm(due time.Time) <-chan time.Time {
	if due.IsZero() || t.isTooSmall {
		return nil
	}
	return time.After(time.Until(due))
}

// unlessPasted turns a pasted key into noKey. Ctrl-C always gets through, so that a paste
// which never ends cannot lock the keyboard.
func (t *terminal) unlessPasted(pressed key) key {
	switch {
	case pressed == pasteBegins, pressed == pasteEnds:
		t.inPaste.Store(!t.scripted && pressed == pasteBegins)
	case pressed == ctrlC:
		return 'q'
	case !t.inPaste.Load():
		return pressed
	}
	return noKey
}

// restAfterCtrlZ waits for the program to stop. Until then, a read could take the shell's keys.
func (t *terminal) restAfterCtrlZ(pressed key) {
	if pressed == ctrlZ && !t.scripted {
		time.Sleep(2 * jobPause)
	}
}

// endsInput tells getch of a failed read. A passing one is tried again, once resume has set the terminal up.
func (t *terminal) endsInput(err error) bool {
	if t.scripted || !isPassingReadError(err) {
		t.readError = err
		t.keys <- endOfInput
		return true
	}
	t.keys <- jobContinued
	time.Sleep(jobPause)
	return false
}

// intercept acts on the keys that concern the terminal, and holds back those that
// would change a game which cannot be seen. Each becomes noKey.
func (t *terminal) intercept(pressed key) (key, error) {
	t.hadKeys = t.hadKeys || pressed.isTyped()
	var err error
	switch {
	case pressed == endOfInput && t.readError != io.EOF:
		return noKey, t.readError
	case pressed == outputClosed:
		return noKey, signalled(syscall.SIGPIPE)
	case pressed == endOfInput && !t.scripted:
		return 'q', nil
	case pressed == workDone, pressed == ctrlZ && (t.scripted || !canSuspend):
		return noKey, nil
	case pressed == ctrlZ, pressed == stopAsked:
		err = t.suspend()
	case pressed == jobContinued:
		err = t.resume()
	case pressed == ctrlL, pressed == windowResized:
	case pressed != 'q' && !t.scripted && t.isTooSmall:
		return noKey, nil
	default:
		return pressed, nil
	}
	if t.display.watched {
		t.lastFrame = "" // so that it is drawn again
	}
	return noKey, err
}

// suspend gives the shell back until the player returns with fg.
func (t *terminal) suspend() error {
	t.job.forgetContinued()
	if err := t.leaveScreen(""); err != nil {
		return err
	}
	// A signal to the whole job may have stopped go run, and so given the shell its turn.
	if !t.job.inBackground() {
		restoreModes(t)
		t.job.suspend()
	}
	t.inPaste.Store(false) // its end may have gone to the shell
	return t.resume()
}

// resume sets the modes again that a shell or another program has changed.
func (t *terminal) resume() error {
	if err := t.job.awaitForeground(t.alive); err != nil {
		return err
	}
	t.job.makeBlocking()
	if err := makeRaw(t); err != nil {
		return err
	}
	return t.enterScreen()
}

// wake has the loop go round, and so repaint. A full queue of keys will do that too.
func (t *terminal) wake() {
	select {
	case t.keys <- workDone:
	default:
	}
}

// runBeside does some work beside the loop, and wakes it at the end.
func (t *terminal) runBeside(work func()) {
	go func() {
		finished := false
		defer func() {
			if !finished { // a panic is about to end the program
				t.restore()
			}
		}()
		work()
		finished = true
		t.wake()
	}()
}

// exitIfStuck gives the loop a second to leave after a fatal signal. It never hears of
// the signal if it is writing to an output that nobody reads.
func (t *terminal) exitIfStuck() {
	time.Sleep(time.Second)
	restoreModes(t)
	go t.leaveScreen("") // it may be stuck too
	time.Sleep(100 * time.Millisecond)
	exit(context.Cause(t.alive))
}

// signalled is the error of a run that a signal ended.
type signalled syscall.Signal

func (s signalled) Error() string { return syscall.Signal(s).String() }

// untilFatalSignal returns a context that ends with that signal as its cause.
func untilFatalSignal() context.Context {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGINT) {
		signal.Notify(signals, syscall.SIGINT)
	}
	underNohup := signal.Ignored(syscall.SIGHUP) && !isTerminal(os.Stdout) // FreeBSD's leaves the input as it is
	if !underNohup {
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() { cancel(signalled((<-signals).(syscall.Signal))) }()
	return ctx
}

// exitOnSignal is for a run that has nothing to put back.
func exitOnSignal() {
	alive := untilFatalSignal()
	context.AfterFunc(alive, func() { exit(context.Cause(alive)) })
}

const (
	exitFailure = 1
	exitUsage   = 2
	exitSignal  = 128 // plus its number
)

// errReported is a failure whose causes were told as they came.
var errReported = errors.New("see the errors above")

// exit ends the program with the status for an error, or for none.
func exit(err error) {
	var sig signalled
	switch {
	case err == nil:
		os.Exit(0)
	case errors.As(err, &sig):
		if sig == signalled(syscall.SIGINT) {
			dieOfInterrupt()
		}
		os.Exit(exitSignal + int(sig))
	case isClosedPipe(err):
		os.Exit(exitSignal + int(syscall.SIGPIPE))
	case err != errReported:
		warn(err)
	}
	os.Exit(exitFailure)
}

// printWrapped breaks lines between words if the output is a terminal.
func printWrapped(out *os.File, text string) {
	cols, _, _ := term.GetSize(int(out.Fd()))
	fmt.Fprint(out, joinLines(display{cols: max(cols, 0)}.wrap(text)))
}

func warn(problems ...error) {
	for _, err := range problems {
		fmt.Fprintln(os.Stderr, warningOf(err))
	}
}

func warningOf(err error) string { return "2048: " + printable(err.Error()) }
