//go:build unix

package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestReplayKeys(t *testing.T) {
	emptyFolder(t)
	path := plant(t, 1, played(1, "wasdusd"))
	before := readFile(t, path)
	w := launch(t, "-replay", path)
	mustContain(t, w.ready(), "Move 0 of 5\n"+gridAfter(1, ""))
	w.play("\033[D\033[C\033[C", "Move 2 of 5\n"+gridAfter(1, "wa"))
	w.play("\033[F\033[C\033[D", "Move 4 of 5\n"+gridAfter(1, "wass"))
	w.play("\033[H", "Move 0 of 5")
	mustContain(t, w.play(" +++++", "Move 5 of 5"), "Move 1 of", "Move 2 of", "Move 3 of", "Move 4 of")
	mustContain(t, w.quit(), gridAfter(1, "wassd"))
	if readFile(t, path) != before || len(recordPaths()) != 1 {
		t.Error("the replay changed the folder")
	}
}

func TestReplayWithNoTerminalPrintsEveryPosition(t *testing.T) {
	emptyFolder(t)
	g := lostGame(1)
	out, _, status := script(t, "", "-replay", plant(t, 1, g))
	frames := strings.SplitAfter(out, "\n\n")
	if len(frames) != len(g.Positions)+1 || !strings.HasSuffix(out, "GAME OVER\n\n") || status != 0 {
		t.Fatalf("status %d and %d frames for %d positions", status, len(frames)-1, len(g.Positions))
	}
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
