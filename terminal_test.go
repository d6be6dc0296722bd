//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

func TestGameToItsEnd(t *testing.T) {
	for start, want := range map[string]string{aboutToWin: "YOU WIN!", aboutToLose: "GAME OVER"} {
		emptyFolder(t)
		w := launch(t, "-seed", "1", "-board", start)
		w.ready()
		w.press("a")
		last := playKeys(newGame(Start{1, board(start)}), "a").Now()
		screen := w.finish(0)
		mustContain(t, screen, gridOf(last.Board)+want+"\n")
		if !strings.HasPrefix(screen, "Score ") || strings.Count(screen, "Score ") != 1 {
			t.Errorf("the main screen holds:\n%s", screen)
		}
	}
}

func TestQuitKeys(t *testing.T) {
	for _, key := range []string{"q", "Q", "\x03", "\x04", "\033[1;\x03", "nq"} {
		w := launch(t, "-seed", "1")
		w.ready()
		w.press(key)
		mustContain(t, w.finish(0), gridAfter(1, ""))
	}
}

func TestKeysArePlayedInOrder(t *testing.T) {
	w := launch(t, "-seed", "1")
	w.ready()
	w.play("\033[A\033OS\033[[Aф\033ｓ\xd1L\033[", gridAfter(1, "wasd"))
	w.play("D", gridAfter(1, "wasda")) // the rest of an arrow, in a later read
	pasted := strings.Repeat("wdsa", 10)
	w.press(pasted)
	mustContain(t, w.quit(), gridAfter(1, "wasda"+pasted))
}

func TestKeyThatChangesNothingWritesNothing(t *testing.T) {
	w := launch(t, "-board", "2,4,0,0/0,0,0,0/0,0,0,0/0,0,0,0")
	w.ready()
	w.press("awxuy+ \033\033OS")
	w.quit()
	if frames := strings.Count(string(w.output), clearScreen); frames != 1 {
		t.Errorf("%d frames", frames)
	}
}

func TestWaitingKeysDoNotReachTheShell(t *testing.T) {
	w := launch(t)
	w.ready()
	w.press("q" + strings.Repeat("d", 10_000)) // more than one read takes
	w.finish(0)
	w.mustLeaveNoKeys()
}

// A slow machine only makes the wait longer.
func TestKeysAfterTheEndAreDropped(t *testing.T) {
	emptyFolder(t)
	w := launch(t, "-board", aboutToLose)
	w.ready()
	began := time.Now()
	w.press("addd")
	w.finish(0)
	w.mustLeaveNoKeys()
	if waited := time.Since(began); waited < 400*time.Millisecond {
		t.Errorf("the shell had the keyboard after %v", waited)
	}
}

// discarding runs discardKeys, and returns a channel that is closed at its end.
func discarding(waiting *terminal, quiet, limit time.Duration) <-chan struct{} {
	left := make(chan struct{})
	go func() {
		waiting.discardKeys(quiet, limit, true)
		close(left)
	}()
	return left
}

func TestEachKeyProlongsTheWaitForQuiet(t *testing.T) {
	for quiet := 40 * time.Millisecond; ; quiet *= 2 {
		waiting := &terminal{keys: make(chan key), alive: t.Context()}
		left := discarding(waiting, quiet, time.Hour)
		pressedAt := <-time.After(quiet / 2)
		select {
		case <-left: // the key came too late, so try a longer wait
		case waiting.keys <- 'd':
			<-left
			if waited := time.Since(pressedAt); waited < quiet {
				t.Errorf("the wait ended %v after a key", waited)
			}
			return
		}
	}
}

func TestWaitForQuietEnds(t *testing.T) {
	for name, test := range map[string]struct {
		endlessly    key
		quiet, limit time.Duration
	}{
		"at a quit key":                  {'q', time.Hour, time.Hour},
		"however long the fingers go on": {'d', time.Hour, time.Millisecond},
		"though a review wakes the loop": {workDone, 50 * time.Millisecond, time.Hour},
	} {
		waiting := &terminal{keys: make(chan key), alive: t.Context()}
		for left, timeIsUp := discarding(waiting, test.quiet, test.limit), time.After(patience); left != nil; {
			select {
			case waiting.keys <- test.endlessly:
			case <-left:
				left = nil
			case <-timeIsUp:
				t.Fatalf("it does not end %s", name)
			}
		}
	}
}

// Ctrl-S holds all output back, until raw mode turns flow control off.
func TestRawModeComesBeforeAnyOutput(t *testing.T) {
	w := open(t, exec.Command("sh", "-c", `read line; exec "$0"`, program))
	w.press("\x13\n")
	w.ready()
	w.quit()
}

func TestWheelAndPastePlayNothing(t *testing.T) {
	w := launch(t, "-seed", "1")
	w.ready()
	mustContain(t, string(w.output), "\033[?1000h", "\033[?2004h")
	w.press("\033[<65;3;3M\033[200~sad quip\033[201~w\033[200~never ends\x03")
	mustContain(t, w.finish(0), gridAfter(1, "w"))
}

func TestSignalsRestoreTheTerminal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		w := launch(t, "-seed", "1")
		w.ready()
		w.cmd.Process.Signal(signal)
		mustContain(t, w.finish(128+int(signal)), gridAfter(1, ""))
	}
}

func TestPanicRestoresTheTerminal(t *testing.T) {
	for _, where := range []string{"loop", "search", "beside"} {
		t.Setenv(troubleVariable, where)
		w := open(t, exec.Command(os.Args[0]))
		w.ready()
		w.press("a")
		mustContain(t, w.finish(2), "panic: on purpose")
	}
}

func TestFailedWriteRestoresTheTerminal(t *testing.T) {
	readOnly, err := os.Open("go.mod")
	if err != nil {
		t.Fatal(err)
	}
	defer readOnly.Close()
	cmd := exec.Command(program)
	cmd.Stdout = readOnly
	mustContain(t, open(t, cmd).finish(exitFailure), "2048: write /dev/stdout: bad file descriptor")
}

func TestClosedPipeEndsTheProgram(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(program)
	cmd.Stdout = writer
	w := open(t, cmd)
	writer.Close()
	reader.Read(make([]byte, 1))
	reader.Close()
	w.finish(128 + int(syscall.SIGPIPE))
}

func TestClosedTerminalEndsTheProgram(t *testing.T) {
	const withNoSignal = `trap "" HUP; "$0"; exit $?` // only the shell gets the SIGHUP
	for _, args := range [][]string{{program}, {program, "-auto"}, {"sh", "-c", withNoSignal, program}} {
		w := open(t, exec.Command(args[0], args[1:]...))
		w.ready()
		w.user.Close()
		w.awaitExit()
		if status := w.status(); status != 128+int(syscall.SIGHUP) {
			t.Errorf("%v: status %d", args, status)
		}
	}
}

func TestSignalEndsAGameWhoseOutputIsStuck(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	defer writer.Close()
	writer.SetWriteDeadline(time.Now().Add(10 * time.Millisecond))
	writer.Write(make([]byte, 1<<24)) // more than any pipe holds
	cmd := exec.Command(program)
	cmd.Stdout = writer
	w := open(t, cmd)
	for began := time.Now(); reflect.DeepEqual(w.modes(), w.shellModes); time.Sleep(time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatal("the terminal never became raw")
		}
	}
	w.cmd.Process.Signal(syscall.SIGTERM)
	w.finish(128 + int(syscall.SIGTERM))
}

func TestGameStartsWithManyFilesOpen(t *testing.T) {
	cmd := exec.Command(program, "-seed", "1")
	cmd.ExtraFiles = slices.Repeat([]*os.File{os.Stdin}, 1100)
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil || limit.Cur < 4096 {
		t.Skip("this system allows too few open files")
	}
	syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit) // or the program would get the shell's lower limit
	w := open(t, cmd)
	w.ready()
	w.play("a", gridAfter(1, "a"))
	w.quit()
}

func TestStopEndsAPaste(t *testing.T) {
	w := launch(t, "-seed", "1")
	w.ready()
	w.play("w\033[200~its end goes to the shell", gridAfter(1, "w"))
	w.cmd.Process.Signal(syscall.SIGTSTP)
	w.ready()
	w.play("a", gridAfter(1, "wa"))
	w.quit()
}

// Where there is no alternate screen, the last frame must go before the last board comes.
func TestLastFrameIsErased(t *testing.T) {
	w := launch(t)
	w.ready()
	w.quit()
	frames := strings.Split(string(w.output), "Q quit")
	beforeTheSwitch, _, _ := strings.Cut(frames[len(frames)-1], "\033[?1049l")
	mustContain(t, beforeTheSwitch, "\033[H\033[J")
}

func TestResizeAndRepaint(t *testing.T) {
	w := launch(t, "-seed", "1")
	w.ready()
	w.play("\x0c", gridAfter(1, ""))
	w.resize(20, 24)
	w.await("too small")
	w.play("d\x0c", "too small") // the move would be blind, and is not made
	w.resize(0, 0)
	w.await(gridAfter(1, ""))
	w.play("a", gridAfter(1, "a"))
	w.quit()
}

func TestColourCanBeTurnedOff(t *testing.T) {
	for _, test := range []struct{ variable, value, unwanted string }{
		{"NO_COLOR", "1", "8;5;"},
		{"TERM", "dumb", "\033"},
		{"TERM", "linux", "8;5;"},
	} {
		t.Run(test.variable, func(t *testing.T) {
			t.Setenv(test.variable, test.value)
			for _, look := range []string{"-big=false", "-big"} {
				w := launch(t, look, "-board", aboutToWin)
				w.ready()
				w.press("aq")
				mustContain(t, w.finish(0), "2048", "YOU WIN!")
				mustLack(t, string(w.output), test.unwanted)
			}
		})
	}
}

func TestSuspendWithNoShellPlaysOn(t *testing.T) {
	w := launch(t, "-seed", "1")
	w.ready()
	w.play("\x1a", gridAfter(1, ""))
	w.play("a", gridAfter(1, "a"))
	w.quit()
}

const prompt = "shell> "

func openShell(t *testing.T) *window {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("no bash to give job control")
	}
	t.Setenv("PS1", prompt)
	t.Setenv("HISTFILE", os.DevNull)
	// With no line editor, the shell's modes at its prompt are those it started with.
	w := open(t, exec.Command("bash", "--norc", "--noediting", "-i"))
	w.await(prompt)
	return w
}

func stopsWith() syscall.Signal {
	if runtime.GOOS == "linux" {
		return syscall.SIGTSTP
	}
	return syscall.SIGTTOU
}

// Under sh, as under go run, the shell watches the game's parent.
func TestSuspendGivesTheShellBack(t *testing.T) {
	for _, command := range []string{program, `sh -c '"$0" "$@"; exit' ` + program} {
		w := openShell(t)
		w.play(command+" -seed 1\n", frameEnd)
		for _, keys := range []string{"a", "aw"} {
			mustContain(t, w.play("\x1a", prompt), "Stopped")
			if !reflect.DeepEqual(w.modes(), w.shellModes) {
				t.Fatalf("%s: the shell has the modes %+v", command, w.modes())
			}
			w.mustBeTidy()
			w.play("echo $?\n", fmt.Sprint(128+int(stopsWith()), "\n", prompt))
			w.play("fg\n", frameEnd)
			w.play(keys[len(keys)-1:], gridAfter(1, keys))
		}
		w.play("q", prompt)
		w.press("exit\n")
		w.finish(0)
	}
}

func TestGameStoppedFromOutsideIsRawAgainWhenContinued(t *testing.T) {
	w := launch(t, "-seed", "1")
	w.ready()
	term.Restore(int(w.tty.Fd()), w.shellModes) // as a shell does when its job stops
	w.cmd.Process.Signal(syscall.SIGCONT)
	w.ready()
	w.play("a", gridAfter(1, "a"))
	w.quit()
}

func TestTerminalLeftNonBlockingDoesNotEndTheGame(t *testing.T) {
	w := launch(t, "-seed", "1")
	w.ready()
	fd := w.tty.Fd()
	if err := unix.SetNonblock(int(fd), true); err != nil {
		t.Fatal(err)
	}
	w.press("x") // ends the read that is under way
	w.await(frameEnd)
	if flags, err := unix.FcntlInt(fd, unix.F_GETFL, 0); err != nil || flags&unix.O_NONBLOCK != 0 {
		t.Errorf("the terminal has the flags %#x: %v", flags, err)
	}
	w.play("a", gridAfter(1, "a"))
	w.quit()
}

func TestStopFromOutsideIsAsCtrlZ(t *testing.T) {
	w := openShell(t)
	w.play(program+" -seed 1\n", frameEnd)
	for range 2 {
		w.stopFromOutside()
		mustContain(t, w.await(prompt), "Stopped")
		w.mustBeTidy()
		w.play("fg\n", frameEnd)
	}
	w.play("a", gridAfter(1, "a"))
	w.play("q", prompt)
}

func TestGameInTheBackgroundLeavesTheTerminalAlone(t *testing.T) {
	for _, args := range []string{"-seed 1", "-auto </dev/null"} {
		w := openShell(t)
		w.play("set -b; "+program+" "+args+"\n", frameEnd)
		w.play("\x1a", prompt)
		mustLack(t, w.play("bg\n", "Stopped"), "Score")
		w.play("kill %1\n", "Exit 143")
		w.press("exit 0\n")
		w.finish(0)
	}
}

func TestHint(t *testing.T) {
	emptyFolder(t)
	w := launch(t, "-seed", "1")
	w.ready()
	w.play("a", "Best 4")
	best := hintFor(played(1, "a").Now().Board, defaultEffort)
	hint := fmt.Sprintf("Hint: %v\n%s\n", best, hintReason(played(1, "a").Now().Board, false, false, best))
	mustContain(t, w.play("?", hint), gridAfter(1, "a"), "Best 4  assisted")
	w.quit()
	mustHold(t, "a?")
}

func TestAutoplay(t *testing.T) {
	emptyFolder(t)
	w := launch(t, "-seed", "1", "-effort", "2")
	w.ready()
	w.play("p", "assisted")
	w.play("-", "Autoplay at 2/s")
	w.play("p", "P auto")
	w.play("p", "P pause")
	w.play("a", "P auto") // a move takes control back
	w.press("p++++++++")
	screen := w.finish(0)

	// Which game this was depends on when the keys arrived.
	r, err := readRecord(recordPaths()[0])
	if err != nil || !r.Assisted() || r.Status() == Playing {
		t.Fatalf("the record is not of a whole assisted game: %v", err)
	}
	mustContain(t, screen, "Best 0  assisted\n"+gridOf(r.Now().Board)+result(r.Status())[0])
}

// slowBoard takes the greatest effort over a second.
const slowBoard = "2,64,8,2/512,512,64,32/0,4,2,256/512,8,64,32"

func TestKeysAnswerWhileTheSolverThinks(t *testing.T) {
	emptyFolder(t)
	t.Setenv(troubleVariable, "endless search")
	w := open(t, exec.Command(os.Args[0]))
	w.ready()
	w.play("?", "Thinking...")
	w.play("n", "New game?")
	w.quit()
	mustLack(t, string(w.output), "Hint:")
}

func TestHeldKeyDoesNotHoldTheSolverUp(t *testing.T) {
	for held, flag := range map[string]string{"?": "-auto=false", "+": "-auto"} {
		w := launch(t, flag, "-seed", "1", "-effort", "7", "-board", slowBoard)
		w.ready()
		for began := time.Now(); !bytes.Contains(w.output, []byte("assisted")); w.read(time.Millisecond) {
			w.press(held + "x\033[<64;9;9M")
			if time.Since(began) > patience {
				t.Fatalf("with %s held, the solver never ends", held)
			}
		}
		w.quit()
	}
}

func TestNothingMovesInATinyWindow(t *testing.T) {
	for _, keyboard := range []bool{true, false} {
		cmd := exec.Command(program, "-auto", "-effort", "1", "-seed", "1")
		if !keyboard {
			cmd.Stdin = strings.NewReader("")
		}
		w := openSized(t, cmd, 15, 5)
		w.await("too small")
		// Another game is the clock: it starts later, and makes two moves at the same pace.
		launch(t, "-auto", "-effort", "1", "-seed", "1").await(gridOf(solved(1, 2).Now().Board))
		w.resize(80, 24)
		if shown := w.await(gridOf(solved(1, 1).Now().Board)); !strings.Contains(shown, gridAfter(1, "")) {
			t.Errorf("the game went on unseen, to:\n%s", shown)
		}
	}
}

func TestInterruptedBenchReportsWhatItHas(t *testing.T) {
	w := launch(t, "-bench", "1000000", "-effort", "1")
	w.await("Played 2 of 1000000 games")
	w.press("\x03")
	screen := w.finish(128 + int(syscall.SIGINT))
	if !regexp.MustCompile(`Games +[1-9]\d* of 1000000, .*\nMean score +\d+`).MatchString(screen) {
		t.Errorf("the screen holds:\n%s", screen)
	}
}

func TestInterruptEndsAShellsLoop(t *testing.T) {
	w := openShell(t)
	w.play(`bash -c 'for i in 1 2; do "$0" -bench 1000000 -effort 1; done' `+program+"\n", "Played 1 of")
	w.play("\x03", prompt)
	w.play("echo $?\n", "130\n")
}

func TestBenchOutlivesAHangupUnderNohup(t *testing.T) {
	for _, input := range []string{"</dev/null", ""} { // FreeBSD's nohup leaves the input alone
		w := open(t, exec.Command("sh", "-c", `trap "" HUP; exec "$0" -bench 1000000 -effort 1 >/dev/null `+input, program))
		w.await("Played 0 of")
		w.cmd.Process.Signal(syscall.SIGHUP)
		w.await("Played 8 of")
		w.cmd.Process.Signal(syscall.SIGTERM)
		w.finish(128 + int(syscall.SIGTERM))
	}
}

func TestInterruptThatWasIgnoredStaysIgnored(t *testing.T) {
	w := open(t, exec.Command("sh", "-c", `trap "" INT; exec "$0" -seed 1`, program))
	w.ready()
	w.cmd.Process.Signal(syscall.SIGINT)
	w.cmd.Process.Signal(syscall.SIGWINCH) // which is taken after it
	w.ready()
	w.play("a", gridAfter(1, "a"))
	w.quit()
}

func TestAdviceDialogue(t *testing.T) {
	for _, ending := range []string{"q\n", "Quit\n", "\x04"} {
		w := launch(t, "-advise", "-board", aboutToWin)
		mustContain(t, w.await("new tile after left> "), "undo", "a    b    c    d\n", "\n1 |1024|1024|    |    |\n", "\nleft ")
		if !reflect.DeepEqual(w.modes(), w.shellModes) {
			t.Error("the terminal is raw")
		}
		mustLack(t, w.play("\n", "> "), "want")
		mustContain(t, w.play("a1\n", "> "), "a1 is not empty")
		mustContain(t, w.play("c2 4\n", "> "), "Played left, and a 4 appeared in c2.", "1 |2048|", "2 |    |    |   4|    |")
		mustContain(t, w.play("d a1\n", "> "), "Played right, and a 2 appeared in a1.")
		mustLack(t, w.play("undo\n", "> "), "Played")
		mustContain(t, w.play("help\n", "> "), dialogueHelp)
		mustContain(t, w.play("?\n", "> "), dialogueHelp)
		mustContain(t, w.play("2 0 0\n", "> "), "got 3 cells")
		mustContain(t, w.play("2 0 0 0\n2 0 0 0\n\n", "> "), "want 4 rows to a board, got 2")
		for _, line := range []string{"1a", "d 2", "e1", "lfet d2", "4", "up d 2", "2,,4"} {
			mustContain(t, w.play(line+"\n", "> "), fmt.Sprintf("%q is not a turn: write c2, c2 4 or up c2", line))
		}
		mustContain(t, w.play("c2 8\n", "> "), "a new tile is a 2 or a 4")
		mustContain(t, w.play(strings.ReplaceAll(lockedBoard, "/", "\n")+"\n", "board> "), "\nnone\n")
		mustContain(t, w.play("My boards\n", "> "), "; a board is written like\n2,0,0,2/") // wrapped between words
		mustContain(t, w.play(",,,\n,,,\n,,,\n2,4,8,16\n", "> "), "4 |   2|   4|   8|  16|", "\nup\n")
		mustContain(t, w.play("2,,,\n4,,,\n\n", "> "), "write 0")
		w.resize(20, 24)
		w.play("2 0 0\n", "like\n2,0,0,2/0,4,0,0/0,0,0,0/0,0,0,8\n") // too long a word stays whole
		w.press(ending)
		w.finish(0)
	}
}

func TestNamedFileStartsNoDialogue(t *testing.T) {
	path := filepath.Join(t.TempDir(), "boards.txt")
	writeFile(t, path, lockedBoard)
	if screen := launch(t, "-advise", path).finish(0); screen != "none\n" {
		t.Errorf("the screen holds %q", screen)
	}
}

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
		from = max(from, len(w.output)-2000) // the text may begin in what is here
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
	if got := w.status(); got != status {
		w.Errorf("status %d, want %d:\n%s", got, status, printableLines(visible(output)))
	}
	if modes := w.modes(); !reflect.DeepEqual(modes, w.shellModes) {
		w.Errorf("the modes are %+v, and were %+v", modes, w.shellModes)
	}
	w.mustBeTidy()
	screens := strings.Split(output, mainScreen)
	return visible(screens[len(screens)-1])
}

// status is the exit status as a shell sees it. The program dies of no signal but SIGINT.
func (w *window) status() int {
	if w.cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGINT {
		return 128 + int(syscall.SIGINT)
	}
	return w.cmd.ProcessState.ExitCode()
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
	w.tty.Read(next[:])
	if next[0] != '!' {
		w.Errorf("the shell reads %q", next)
	}
}

func (w *window) stopFromOutside() {
	job, err := unix.IoctlGetInt(int(w.user.Fd()), unix.TIOCGPGRP)
	if err != nil || job <= 1 {
		w.Skip("cannot tell the game's process: ", err)
	}
	syscall.Kill(job, syscall.SIGTSTP)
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
