//go:build unix

package main

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// A window is a pseudo-terminal with a program in it, and the test as its user.
type window struct {
	testing.TB
	cmd        *exec.Cmd
	user, tty  *os.File // the two ends
	shellModes *term.State
	output     []byte
	seen       int // how much of the output await has returned
	exited     chan struct{}
}

const exitMark = "<exited>"

func launch(t testing.TB, args ...string) *window { return open(t, exec.Command(program, args...)) }

func open(t testing.TB, cmd *exec.Cmd) *window { return openSized(t, cmd, 80, 24) }

// openSized starts a command in a window, which is each of its standard files
// that is not yet set.
func openSized(t testing.TB, cmd *exec.Cmd, cols, rows uint16) *window {
	user, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	w := &window{TB: t, cmd: cmd, user: user, tty: tty, exited: make(chan struct{})}
	user.Fd() // makes reads block, the same in every window
	w.resize(cols, rows)
	w.shellModes = w.modes()
	if cmd.Stdin == nil {
		cmd.Stdin = tty
	}
	if cmd.Stdout == nil {
		cmd.Stdout = tty
	}
	cmd.Stderr = tty
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, &syscall.SysProcAttr{})
	cmd.SysProcAttr.Setsid, cmd.SysProcAttr.Setctty, cmd.SysProcAttr.Ctty = true, true, 2
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		cmd.Wait()
		close(w.exited)
		tty.WriteString(exitMark) // after all that the program wrote
	}()
	t.Cleanup(w.close)
	return w
}

func (w *window) close() {
	w.cmd.Process.Kill()
	w.user.Close()
	<-w.exited
	w.tty.Close()
}

func (w *window) press(keys string) {
	if _, err := w.user.WriteString(keys); err != nil {
		w.Error(err)
	}
}

func (w *window) resize(cols, rows uint16) {
	if err := pty.Setsize(w.user, &pty.Winsize{Cols: cols, Rows: rows}); err != nil {
		w.Fatal(err)
	}
}

func (w *window) modes() *term.State {
	modes, err := term.GetState(int(w.tty.Fd()))
	if err != nil {
		w.Fatal(err)
	}
	return modes
}

// await reads until the unseen output shows the text, and returns that output
// as it is visible.
func (w *window) await(text string) string {
	w.Helper()
	deadline := time.Now().Add(patience)
	for from := w.seen; !strings.Contains(visible(string(w.output[from:])), text); {
		from = max(from, len(w.output)-frameBudget) // the text may begin in what is here
		if !w.read(time.Until(deadline)) {
			w.Fatalf("no %q in:\n%s", text, printableLines(visible(string(w.output[w.seen:]))))
		}
	}
	shown := bytes.TrimSuffix(w.output[w.seen:], []byte(exitMark)) // finish must still find the mark
	w.seen += len(shown)
	return visible(string(shown))
}

// read adds to the output, and reports false if none came in time.
func (w *window) read(limit time.Duration) bool {
	fd := int(w.user.Fd())
	var ready unix.FdSet
	ready.Set(fd)
	timeout := unix.NsecToTimeval(max(0, limit.Nanoseconds()))
	if n, err := unix.Select(fd+1, &ready, nil, nil, &timeout); n <= 0 {
		return err == unix.EINTR
	}
	var chunk [8192]byte
	n, _ := w.user.Read(chunk[:])
	w.output = append(w.output, chunk[:n]...)
	return n > 0
}

// play presses keys, and returns the output up to the text that they lead to.
func (w *window) play(keys, until string) string {
	w.Helper()
	w.press(keys)
	return w.await(until)
}

// frameEnd ends each frame but a question's.
const frameEnd = "Q quit\n"

// ready waits for the first frame, and returns it.
func (w *window) ready() string {
	w.Helper()
	return w.await(frameEnd)
}

// finish checks the exit status and that the terminal is as it was found. It
// returns what the program left on the main screen.
func (w *window) finish(status int) string {
	w.Helper()
	w.await(exitMark)
	output := strings.TrimSuffix(string(w.output), exitMark)
	if got := w.cmd.ProcessState.ExitCode(); got != status {
		w.Errorf("status %d, want %d:\n%s", got, status, printableLines(visible(output)))
	}
	if modes := w.modes(); !reflect.DeepEqual(modes, w.shellModes) {
		w.Errorf("the modes are %+v, and were %+v", modes, w.shellModes)
	}
	w.mustBeTidy()
	screens := strings.Split(output, mainScreen)
	return visible(screens[len(screens)-1])
}

// mustBeTidy checks that each mode which an escape code has changed is back.
func (w *window) mustBeTidy() {
	w.Helper()
	for _, mode := range []string{"1049", "25", "1000", "1006", "2004"} {
		if bytes.Count(w.output, []byte("\033[?"+mode+"h")) != bytes.Count(w.output, []byte("\033[?"+mode+"l")) {
			w.Errorf("mode %s was not put back:\n%s", mode, printableLines(string(w.output)))
		}
	}
}

// mustLeaveNoKeys checks what the shell would read next.
func (w *window) mustLeaveNoKeys() {
	w.Helper()
	term.MakeRaw(int(w.tty.Fd()))
	w.press("!")
	var next [1]byte
	if w.tty.Read(next[:]); next[0] != '!' {
		w.Errorf("the shell reads %q", next)
	}
}

func (w *window) quit() string {
	w.Helper()
	w.press("q")
	return w.finish(0)
}

func (w *window) awaitExit() {
	w.Helper()
	select {
	case <-w.exited:
	case <-time.After(patience):
		w.Fatal("the program lingers")
	}
}
