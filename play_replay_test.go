//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func TestReplayPlaysAndHandsOverToARetry(t *testing.T) {
	emptyFolder(t)
	plant(t, 1, played(1, "wasdusd"))
	w := launch(t, "-replay")
	mustContain(t, w.ready(), "Move 0 of 5\n"+gridAfter(1, "")+"Next move: up\n")
	mustContain(t, w.play(" +++++", "Move 5 of 5"), "Move 1 of", "Move 2 of", "Move 3 of", "Move 4 of")
	w.play("\033[D\033[D\r", "assisted\n"+gridAfter(1, "was"))
	mustHold(t, "wasdusd")
	w.play("d", gridAfter(1, "wasd"))
	mustContain(t, w.quit(), "-resume")
	mustHold(t, "wasd", "wasdusd")
}

func TestReviewShowsTheBoardAtOnce(t *testing.T) {
	emptyFolder(t)
	g := weakGame(3)
	plant(t, 1, g)
	w := launch(t, "-review")
	firstFrame, _, _ := strings.Cut(w.await(gridOf(g.Positions[257].Board)+"Move 258: played left"), frameEnd)
	mustContain(t, firstFrame, gridOf(g.Now().Board), "Reviewing... ")
	mustContain(t, w.quit(), "Move 258: played left")
}

func TestKeysAnswerDuringAReview(t *testing.T) {
	w := launch(t, "-review", "testdata/long-game.txt")
	w.await("Reviewing... ")
	w.play("\033[H", "Move 1 of 22261")
	w.quit()
	mustLack(t, string(w.output), "costly")
}

func TestReplayWithNoTerminalPrintsEveryPosition(t *testing.T) {
	emptyFolder(t)
	g := lostGame(1)
	out, _, status := script(t, "", "-replay", plant(t, 1, g))
	frames := strings.SplitAfter(out, "\n\n")
	if len(frames) != len(g.Positions)+1 || !strings.HasSuffix(out, "GAME OVER\n\n") || status != 0 {
		t.Fatalf("status %d and %d frames for %d positions", status, len(frames)-1, len(g.Positions))
	}
	mustLack(t, out, "Next move")
	for i, p := range g.Positions {
		mustContain(t, frames[i], gridOf(p.Board))
	}
}

func TestReplayRefusals(t *testing.T) {
	large := filepath.Join(t.TempDir(), "large.txt")
	writeFile(t, large, readFile(t, sampleRecord)+strings.Repeat("\n", maxRecordSize))
	for path, want := range map[string]string{
		large:         "large.txt: too large: a record is at most 1 MiB",
		"/dev/zero":   "too large",
		"testdata":    "testdata: is a directory",
		"go.mod":      "go.mod: line 1: not a saved game",
		"\033[2Jgone": `\x1b[2Jgone: no such file`,
	} {
		if out, errs, status := script(t, "", "-replay", path); out != "" || status != exitFailure || !strings.Contains(errs, want) {
			t.Errorf("%q: status %d, errors %q, want %q", path, status, errs, want)
		}
	}
}

func (r *replay) pressAll(keys ...key) *replay {
	for _, pressed := range keys {
		r.press(pressed)
	}
	return r
}

func TestReplayKeys(t *testing.T) {
	r := &replay{game: lostGame(1), pace: watchable} // of 242 moves
	for _, test := range []struct {
		keys []key
		move int
	}{
		{[]key{'a', 'd', 'd'}, 2}, {[]key{pageDown, pageDown}, 102}, {[]key{pageUp}, 52}, {[]key{pageUp, pageUp}, 0},
		{[]key{end, 'd', 'a'}, 241}, {[]key{pageDown, tab}, 242}, {[]key{home}, 0},
	} {
		if got := r.pressAll(test.keys...).move; got != test.move {
			t.Fatalf("%v leads to move %d, want %d", test.keys, got, test.move)
		}
	}
	mustSay(t, r.pressAll('d').view(plainText), "Next move: left")
	r.pressAll(end, ' ') // from the start again
	if wait := r.nextStepDue().Sub(r.lastStep); wait != time.Second/5 || r.pressAll(tick).move != 1 {
		t.Errorf("a tick after %v leads to move %d", wait, r.move)
	}
	if !r.pressAll(' ').nextStepDue().IsZero() {
		t.Error("Space did not pause")
	}
}

// awaitingReview is at the end of a game, with the review ready to be received.
func awaitingReview(g *Game, found review) *replay {
	r := &replay{game: g, isReview: true, move: g.Moves(), reviewing: make(chan review, 1)}
	r.reviewing <- found
	return r
}

func TestTabGoesRoundTheLessons(t *testing.T) {
	g := lostGame(1)
	found := review{game: g, lessons: []lesson{{movesBefore: 10}, {movesBefore: 20}, {kind: turningPoint, movesBefore: 20, better: choice{Direction: Up}}, {kind: example, movesBefore: 30}}}
	r := awaitingReview(g, found)
	r.percent.Store(40)
	mustSay(t, r.pressAll(tab).view(plainText), "GAME OVER", "Reviewing... 40%")
	r.receiveReview()
	for _, test := range []struct {
		keys []key
		move int
	}{
		{nil, 20}, {[]key{tab}, 30}, {[]key{tab}, 10}, {[]key{shiftTab}, 30},
		{[]key{'a', shiftTab}, 20}, {[]key{'a', tab}, 20}, {[]key{end, tab}, 10},
	} {
		if got := r.pressAll(test.keys...).move; got != test.move {
			t.Fatalf("%v leads to move %d, want %d", test.keys, got, test.move)
		}
	}

	for pressed, want := range map[key]int{'a': g.Moves() - 1, '?': g.Moves()} {
		r = awaitingReview(g, found).pressAll(pressed)
		r.receiveReview()
		if r.move != want {
			t.Errorf("a player who had pressed %c is taken to move %d", pressed, r.move)
		}
	}
}

func TestRetryAtTheEndOfAGame(t *testing.T) {
	won := playKeys(newGame(Start{Board: board(aboutToWin)}), "a")
	for g, moves := range map[*Game]int{lostGame(1): 241, won: 1} {
		steps, s := len(g.Steps), testSession(t, options{})
		s.retry(g, g.Moves())
		if s.game.Now() != g.Positions[moves] || s.game.Status() != Playing || !s.game.Assisted() || len(g.Steps) != steps {
			t.Errorf("the retry is %q", s.game.Steps)
		}
	}
}

func TestReviewUsesOneNumberForOneMove(t *testing.T) {
	found := reviewOf(forcedGame())
	found.lessons = []lesson{{played: choice{Direction: Down}, why: reason{slight, "Why."}}}
	r := awaitingReview(forcedGame(), found)
	r.receiveReview()
	mustContain(t, drawFrame(plainText, r.view(plainText)), "Move 1 of 2  lesson 1 of 1\n", "\nMove 1: played down (", "\nWhy.\nEach % is a simple, steady player's chance")
	mustContain(t, drawFrame(plainText, r.pressAll('d').view(plainText)), "Move 2 of 2\n", "\nMove 2: played up\n")
	mustContain(t, drawFrame(plainText, r.pressAll('d').view(plainText)), "After 2 moves\n")
}

func TestBetterMoveShowsInEveryWindow(t *testing.T) {
	long := recordedGame(t, "testdata/long-game.txt")
	l := lesson{movesBefore: 1200, played: choice{Down, 1000}, better: choice{Right, 1000}, why: reason{slight, strings.Repeat("a long reason ", 9)}}
	r := awaitingReview(long, review{game: long, chances: make([]int, chartWidth), lessons: []lesson{l}})
	r.receiveReview()
	d := colourTerminal
	d.blocks = true
	for _, d.big = range []bool{false, true} {
		for d.cols = 21; d.cols <= 81; d.cols += 3 {
			for d.rows = 10; d.rows <= 40; d.rows++ {
				frame := visible(drawFrame(d, r.view(d)))
				lines := strings.Split(frame, "\n")
				tooWide := slices.ContainsFunc(lines, func(line string) bool { return utf8.RuneCountInString(line) > d.cols })
				if tooWide || len(lines) > d.rows || !strings.Contains(frame, "better right") || !strings.Contains(frame, "2048") {
					t.Fatalf("in %dx%d:\n%s", d.cols, d.rows, frame)
				}
			}
		}
	}
}

func TestMissedWinAndItsVerdictNameTheMoveInASmallWindow(t *testing.T) {
	g := lostBy(transposed(board(winInTwo)), Left)
	l, _ := findMissedWin(g)
	l.movesBefore = 1200
	for cols, want := range map[int]string{21: "Move 1201: right wins", 40: "Missed win, move 1201: right wins"} {
		d := colourTerminal
		d.cols, d.rows = cols, 10
		mustContain(t, l.headline(d), want)
		mustContain(t, drawFrame(d, view{Position: g.Now(), messages: []string{l.verdict(Left)}}), "No: right leads to")
	}
}

func TestWholeSummaryFitsWithTheBoard(t *testing.T) {
	g := forcedGame()
	g.Positions = append(slices.Repeat(g.Positions[:1], 1000), g.Positions...)
	l := lesson{board: board(boardA), played: choice{Direction: Down}, why: reason{slight, strings.Repeat("a long reason ", 11)}}
	r := awaitingReview(g, review{g, []lesson{l}, make([]int, chartWidth), accuracy{1, 1}, conductWith(512, 200, 200, 200, 200, 1500, 1500, 99, 99, 10, 99)})
	r.receiveReview()
	r.review.conduct.corner = tally{kept: 25000, chances: 25000}
	frame := visible(drawFrame(colourTerminal, r.view(colourTerminal)))
	mustContain(t, frame, gridOf(g.Positions[0].Board), "Chance to last", "Accuracy", "Each % is", "Looked ahead", "Checked the new tile", "or more.", "Q quit")
	if lines := strings.Count(frame, "\n") + 1; lines > 24 {
		t.Errorf("%d lines", lines)
	}

	short := colourTerminal
	short.rows = 16
	frame = visible(drawFrame(short, r.view(short)))
	mustContain(t, frame, gridOf(g.Positions[0].Board), "To work on")
	mustLack(t, frame, "Chance to last")
}

func TestHintInAReplayIsForThePositionShown(t *testing.T) {
	s, g := testSession(t, options{}), forcedGame()
	s.terminal.display.watched = true
	r := (&replay{game: g}).pressAll('d', '?', noKey, 'x')
	r.seekHint(s)
	<-s.search.done
	r.seekHint(s)
	mustSay(t, r.view(plainText), "Hint: up", "Up is the only move.", "Next move: up")
	r.pressAll('a').seekHint(s)
	mustSay(t, r.view(plainText), "Next move: down")
	r = &replay{game: lostGame(1)}
	r.pressAll(end, '?').seekHint(s)
	mustSay(t, r.view(plainText), "No move is left")
	if g.Assisted() {
		t.Error("the game has changed")
	}
}

func TestRetryIsGradedAndTabGoesBack(t *testing.T) {
	emptyFolder(t)
	g := weakGame(3)
	plant(t, 1, g)
	lessons := lessonsOf(g)
	first, last := lessons[0], lessons[len(lessons)-1]
	keyFor := func(c choice) string { return string(moveSteps[c.Direction]) }

	w := launch(t, "-review")
	w.await(last.String())
	w.play("\r", "Tab back to the review")
	w.play(keyFor(last.better), "Yes: up is the better move.")
	w.play("\t", first.String())
	w.play("\r"+keyFor(first.played), "The same mistake: "+first.better.Direction.String()+" is better.")
	w.play("\t", lessons[1].String())
	mustContain(t, w.quit(), lessons[1].String(), "Accuracy ", "To work on: ")
	if saved := savedSteps(t); len(saved) != 3 {
		t.Errorf("the records hold %q", saved)
	}

	w = launch(t, "-review")
	w.await(last.String())
	w.play("\r"+keyFor(last.played), "GAME OVER")
	mustContain(t, w.quit(), "The same mistake: up is better. After left, you lose 90 times in 100 within 4\nmoves", "\nGAME OVER\n")
}

func TestLostRetryWaitsForUndoTabOrQuit(t *testing.T) {
	emptyFolder(t)
	const lost = "GAME OVER  U undo  Tab back to the review  Q quit\nNot that one: down is safer. After left,"
	g := recordedGame(t, lastMoveRecord)
	w := launch(t, "-review", lastMoveRecord)
	w.await("Losing move, move 150")
	mustContain(t, w.play("\ra", lost), gridOf(g.Now().Board))
	shown := w.play("wasdny?pc \r\033[Zu", gridOf(g.Positions[149].Board)+"\nWASD move")
	if frames := strings.Count(shown, "Score "); frames != 1 {
		t.Errorf("the other keys drew %d frames", frames-1)
	}
	w.play("s", "Yes: down is safer.")
	w.play("ua", lost)
	w.play("\t", "Move 147: played right")
	w.play("\033[F\ra", lost) // from the end, the retry is of the last move
	w.resize(21, 10)
	w.await("GAME OVER  U Tab Q...\n" + gridOf(g.Now().Board)[:30])
	mustContain(t, w.quit(), gridOf(g.Now().Board)+"Not that one: down is\nsafer. After left,", "\ndown, never.\nGAME OVER\n")
	mustHold(t, string(g.Steps), string(g.Steps)+"usua")
}

func TestLostRetryShowsItsKeysInEveryWindow(t *testing.T) {
	s := testSession(t, options{start: Start{Board: board(lockedBoard)}})
	s.notice = []string{"Verdict: " + strings.Repeat("a long reason ", 9)}
	d := colourTerminal
	for _, d.big = range []bool{false, true} {
		for d.cols = 21; d.cols <= 81; d.cols++ {
			for d.rows = 10; d.rows <= 30; d.rows++ {
				s.terminal.display = d
				frame := visible(drawFrame(d, lostRetryView(s)))
				_, keys, _ := strings.Cut(frame, "GAME OVER")
				keys, _, _ = strings.Cut(keys, "\n")
				mustContain(t, keys, " U ", " Tab ", " Q")
				if !d.big && d.rows >= 12 {
					mustContain(t, frame, "Verdict: ")
				}
			}
		}
	}
}

// The program is set to drop late keys for an hour, so the shell gets its turn only if Q drops none.
func TestQuitFromALostRetryDropsNoLateKeys(t *testing.T) {
	emptyFolder(t)
	t.Setenv(troubleVariable, "restless fingers")
	w := open(t, exec.Command("sh", "-c", `"$0"; echo prompt; read line; echo "ran $line"`, os.Args[0]))
	w.await("Losing move")
	w.play("\ra", "GAME OVER  U")
	w.play("q", "prompt\n")
	w.play("ls\n", "ran ls\n")
}

func TestRetryOpensByTheCommandThatItPrints(t *testing.T) {
	emptyFolder(t)
	real := weakGame(3).Retry(30)
	real.IsRetry = false
	plant(t, 1, real)
	w := launch(t, "-replay", lastMoveRecord)
	w.ready()
	w.play("\r"+strings.Repeat("wasd", 8), "assisted")
	left := w.quit()
	_, grid, _ := strings.Cut(left, "\n")
	command := strings.Fields(left)
	byName, _, _ := script(t, "", command[len(command)-2:]...)
	mustContain(t, byName, grid[:len(gridOf(Board{}))])
	last, _, _ := script(t, "", "-resume")
	mustContain(t, last, gridOf(real.Now().Board))
}

func TestWhatIsLeftOnTheScreenIsWrappedBetweenWords(t *testing.T) {
	for _, run := range []struct {
		args        []string
		until, keys string
	}{
		{[]string{"-review", lastMoveRecord}, "down", "q"},
		{[]string{"-seed", "1234567", "-board", aboutToLose}, "Score", "aq"},
		{[]string{"-board", "2048,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0"}, "Score", "q"},
	} {
		var words []string
		for _, cols := range []uint16{200, 80, 40, 21} {
			emptyFolder(t)
			w := openSized(t, exec.Command(program, run.args...), cols, 24)
			w.await(run.until)
			w.press(run.keys)
			screen, command, _ := strings.Cut(w.finish(0), program)
			if words == nil {
				words = strings.Fields(screen)
			}
			isTooWide := slices.ContainsFunc(splitLines(screen), func(line string) bool { return len(line) > int(cols) })
			if isTooWide || !slices.Equal(strings.Fields(screen), words) || strings.Count(command, "\n") > 1 {
				t.Errorf("%q, in %d columns:\n%s", run.args, cols, screen+program+command)
			}
		}
	}
}

func TestEveryOtherEndStillEndsTheProgram(t *testing.T) {
	emptyFolder(t)
	w := launch(t, "-replay", lastMoveRecord)
	w.ready()
	w.press("\033[F\ra")
	mustContain(t, w.finish(0), "\nGAME OVER\n")

	w = launch(t, "-review", plant(t, 1, playKeys(newGame(Start{Board: board(aboutToWin)}), "s")))
	w.await("To work on")
	w.press("\033[H\ra")
	mustContain(t, w.finish(0), "\nYOU WIN!\n")

	w = launch(t, "-review", lastMoveRecord)
	w.await("Losing move")
	w.press("\rny" + strings.Repeat("wasd", 500)) // enough to lose with any seed
	mustContain(t, w.finish(0), "\nGAME OVER\n", "\nNew best!\nTo see what went wrong:")
}
