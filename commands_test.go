//go:build unix

package main

import (
	"path/filepath"
	"strings"
	"testing"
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
	mustHold(t, "?wasd", "wasdusd")
}

func TestReviewShowsTheBoardAtOnce(t *testing.T) {
	emptyFolder(t)
	g := weakGame(3)
	plant(t, 1, g)
	w := launch(t, "-review")
	firstFrame, _, _ := strings.Cut(w.await(gridOf(g.Positions[257].Board)+"Move 258: played left"), frameEnd)
	mustContain(t, firstFrame, gridOf(g.Now().Board), "Reviewing... 0%")
	mustContain(t, w.quit(), "Move 258: played left")
}

func TestKeysAnswerDuringAReview(t *testing.T) {
	w := launch(t, "-review", "testdata/long-game.txt")
	w.await("Reviewing... 1%")
	w.play("\033[H", "Move 0 of 22261")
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
