package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func entriesOf(text string) []entry {
	return slices.Collect(newEntryReader(asUTF8(strings.NewReader(text)), false).entries)
}

func adviceOn(b Board) string {
	return advice{moves: newSolver(leastEffort).rankMoves(b)}.String()
}

func TestBoardsAreFoundInEverySpelling(t *testing.T) {
	var text string
	var want []Board
	for _, b := range sampleBoards() {
		for _, spelling := range spellings(b) {
			text, want = text+spelling+"\n", append(want, b)
		}
	}
	for name, variant := range map[string]string{
		"as it is":     text,
		"with a title": byteOrderMark + "2048\nBoards of 25 December,,,\n\n0,1,2,3\n" + text,
		"CR":           strings.ReplaceAll(text, "\n", "\r"),
		"UTF-16":       inUTF16(text, binary.LittleEndian),
	} {
		got := entriesOf(variant)
		for i := range min(len(got), len(want)) {
			if got[i].board != want[i] {
				t.Fatalf("%s: board %d is %+v, want %v", name, i, got[i], want[i])
			}
		}
		if len(got) != len(want) {
			t.Errorf("%s: %d boards, want %d", name, len(got), len(want))
		}
	}
}

func TestBadBoardGetsOneErrorAndTheNextIsRead(t *testing.T) {
	const row, drawn, rule = "2 0 0 4\n", "| 2 | | | 4 |\n", "+---+\n"
	const good = "8 0 0 0\n" + row + row + row
	for bad, want := range map[string]struct {
		line  int
		cause string
	}{
		"hello\n":                          {5, `"hello" is not a board`},
		"this is no board\n":               {5, `"this" is not a board`},
		"a,b,c,d\n":                        {5, `"a,b,c,d" is not a board`},
		"[]\n":                             {5, "want 4 rows"},
		"2,2,2\n":                          {5, "got 3 cells"},
		"2,2\n":                            {5, "got 2 cells"},
		strings.Repeat("2 ", 15) + "\n":    {5, "got 15 cells"},
		strings.Repeat("2", 1<<20) + "\n":  {5, "a line is at most 4096 bytes"},
		"2 0 0\n" + row + row + row:        {5, "row 1: want 4 cells, got 3"},
		row + "2 0 0\n" + row + row:        {6, "row 2: want 4 cells, got 3"},
		row + row + "2 0 3 0\r\n" + row:    {7, `row 3, cell 3: "3"`},
		row + "2,N/A,0,0\n" + row + row:    {6, `row 2, cell 2: "N"`},
		row + row + row + "\n":             {5, "the board ends after 3 rows"},
		row + "\n":                         {5, "the board ends after 1 row"},
		drawn + drawn + rule:               {5, "the board ends after 2 rows"},
		drawn + rule + drawn + "Score 4\n": {5, "the board ends after 2 rows"},
	} {
		got := entriesOf(good + bad + good)
		if len(got) != 3 || got[1].err == nil || got[1].line != want.line || !strings.Contains(got[1].err.Error(), want.cause) || got[2].board != board(good) {
			t.Errorf("%.40q: got %+v, want %v", bad, got, want)
		}
	}
}

// described gives each entry as its board, or as its line and error.
func described(entries []entry) (texts []string) {
	for _, e := range entries {
		if e.err != nil {
			texts = append(texts, fmt.Sprint(e.line, ": ", e.err))
		} else {
			texts = append(texts, e.board.String())
		}
	}
	return texts
}

func TestNoBoardIsPassedOverOrShifted(t *testing.T) {
	const good = "2,2,0,0/0,0,0,0/0,0,0,0/0,0,0,4"
	rows := strings.ReplaceAll(good, "/", "\n") + "\n"
	blanks := strings.ReplaceAll(rows, "0", "")
	commented := "# " + strings.ReplaceAll(good, "/", "\n# ") + "\n"
	for text, want := range map[string][]string{
		"2,x,x,2/x,4,x,x/x,x,x,x/x,x,x,8\n" + good:                       {`1: row 1, cell 2: "x"`, good},
		"x x x x\n2 0 0 0\n2 0 0 0\n2 0 0 0\n" + good:                    {`1: row 1, cell 1: "x"`, good},
		"2,nan,nan,nan\n0,0,0,0\n0,0,0,0\n0,0,0,0\n":                     {`1: row 1, cell 2: "nan"`},
		"2 two 0 0\n2 0 0 0\n2 0 0 0\n2 0 0 0\n":                         {`1: row 1, cell 2: "two"`},
		"123456789ABCDEF0\n" + good:                                      {"1: sixteen hex digits are exponents", good},
		"ABCDEF0123456789\n" + good:                                      {"1: sixteen hex digits are exponents", good},
		`{"grid":{"size":4,"cel` + "\n" + good:                           {"1: not the web game's state", good},
		good + "\nScore 120: " + good + "\n" + good:                      {good, `2: row 1, cell 1: "Score`, good},
		"Boards,,,\n,,,\n" + rows:                                        {good},
		rows + ",,,\n" + rows:                                            {good, good},
		"Boards,,,\n,,,\n" + blanks:                                      {"2: an empty row under a title", good},
		"Boards\t\t\t\n\t\t\t\n" + strings.ReplaceAll(blanks, ",", "\t"): {"2: an empty row under a title", good},
		"a,b,c,d\n,,,\n,,,\n,,,\n2,,,\n":                                 {"0,0,0,0/0,0,0,0/0,0,0,0/2,0,0,0"},
		"col 1,col 2,col 3,col 4\n" + rows:                               {good},
		"Top 10 boards - part 2, saved 25/12/2026\n" + rows:              {good},
		commented + rows:                                                 {`1: row 1, cell 1: "#`, good},
		strings.ReplaceAll(commented, ",", " ") + rows:                   {`1: row 1, cell 1: "#"`, good},
		strings.Replace(rows, "\n", "\n\n", 1) + rows:                    {good, good},
		strings.Replace(rows, "0\n0,0,0,4", "0\n \n\n0,0,0,4", 1) + rows: {good, good},
	} {
		if got := described(entriesOf(text)); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTheGamesOwnFramesAreBoards(t *testing.T) {
	for _, args := range [][]string{{"-seed", "1"}, {"-endless", "-board", aboutToWin}, {"-board", aboutToLose}, {"-replay", "testdata/format-1-board.txt"}} {
		frames, _, _ := script(t, "a?nyp", args...)
		out, errs, status := script(t, frames, "-advise", "-effort", "1")
		if strings.Count(out, "\n") != strings.Count(frames, "Score ") || errs != "" || status != 0 {
			t.Errorf("%v: status %d, errors %q, output %q", args, status, errs, out)
		}
	}
}

func TestTextWithNoBoardIsAFailure(t *testing.T) {
	for text, want := range map[string]int{"My boards\n": exitFailure, "Score 4\n-----\n": exitFailure, "": 0, " \n\n": 0} {
		if out, errs, status := script(t, text, "-advise"); out != "" || status != want || strings.Contains(errs, "no board") != (want != 0) {
			t.Errorf("%q: status %d, errors %q, output %q", text, status, errs, out)
		}
	}
}

func TestFollowingAGame(t *testing.T) {
	const start = "0,0,0,0/0,0,0,0/0,0,0,0/1024,1024,0,4" // the advice is left
	a := adviser{solver: newSolver(leastEffort)}
	for _, test := range []struct{ line, want string }{
		{"c2", "a board must come first"},
		{start, start},
		{"undo", "there is no earlier position"},
		{"down c2", "down moves no tile"},
		{"b4", "b4 is not empty after left; the empty cells are a1 "},
		{"e1", `"e1" is not a board, a move, or a cell`},
		{"c2 8", `a new tile is a 2 or a 4, not "8"`},
		{"up", "say where the new tile appeared"},
		{"l", `"l" is not a move: write left, right, up or down`},
		{"r c2", `"r" is not a move: write left, right, up or down`},
		{"u c2", `"u" is not a move: write left, right, up or down`},
		{"c2", "0,0,0,0/0,0,2,0/0,0,0,0/2048,4,0,0"},
		{"undo", start},
		{"D1 4", "0,0,0,4/0,0,0,0/0,0,0,0/2048,4,0,0"},
		{"up c2", "2048,4,0,4/0,0,2,0/0,0,0,0/0,0,0,0"},
		{"d a4 4", "0,0,2048,8/0,0,0,2/0,0,0,0/4,0,0,0"},
		{lockedBoard, lockedBoard},
		{"a1", "no move is left"},
		{"undo", "0,0,2048,8/0,0,0,2/0,0,0,0/4,0,0,0"},
	} {
		answer, err := a.take(classify(test.line, 1, false).entry)
		got := answer.board.String()
		if err != nil {
			got = err.Error()
		} else if answer.String() != adviceOn(answer.board) {
			t.Errorf("%s: the advice is %v", test.line, answer)
		}
		if !strings.HasPrefix(got, test.want) {
			t.Fatalf("%s: got %s, want %s", test.line, got, test.want)
		}
	}
	for range 2 * undoLimit {
		a.take(entry{board: board(lockedBoard)})
	}
	if len(a.history) != 1+undoLimit {
		t.Errorf("%d positions are kept", len(a.history))
	}
}

func TestAdviseOnOneBoard(t *testing.T) {
	out, errs, status := script(t, "never read\n"+lockedBoard, "-advise", "-board", "[2,0,0,0, 4,4,0,0, 16,8,2,0, 128,32,8,2]")
	if !strings.HasPrefix(out, "right ") || len(strings.Fields(out)) != 3 || errs != "" || status != 0 {
		t.Errorf("status %d, errors %q, output %q", status, errs, out)
	}
}

func TestAdviseAnswersABotLineByLine(t *testing.T) {
	folder := emptyFolder(t)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	var errs strings.Builder
	cmd := exec.CommandContext(ctx, program, "-advise", "-effort", "1")
	cmd.Stderr = &errs
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewScanner(out)
	ask := func(question, want string) {
		io.WriteString(in, question+"\n")
		if !answers.Scan() || answers.Text() != want {
			t.Fatalf("%q: got %q, want %q", question, answers.Text(), want)
		}
	}
	ask(lockedBoard, "none")
	ask("2,2,2", "error")
	b := board("4096,2048,2,0/0,0,0,0/0,0,0,0/0,0,0,0")
	for _, spelling := range spellings(b) {
		ask(spelling, adviceOn(b))
	}
	rows := strings.ReplaceAll(b.String(), "/", "\n")
	ask("2,2,2", "error")
	ask(rows, adviceOn(b))
	ask("2 0 0 0\n2 0 0 0\n2 0 0 0\n", "error")
	ask(rows, adviceOn(b))
	ask("2 0 0 0\n2 0 0 0\n2 0 0 0\n\n"+rows, "error")
	if !answers.Scan() || answers.Text() != adviceOn(b) {
		t.Errorf("the board after a short one gets %q", answers.Text())
	}
	in.Close()
	cmd.Wait()
	if cmd.ProcessState.ExitCode() != exitFailure || !strings.HasPrefix(errs.String(), "2048: line 2: ") || strings.Count(errs.String(), "\n") != 4 {
		t.Errorf("%v, with the errors %q", cmd.ProcessState, errs.String())
	}
	if _, err := os.Stat(folder); err == nil {
		t.Error("something was saved")
	}
}

func FuzzEntries(f *testing.F) {
	f.Add(strings.Join(spellings(board(aboutToLose)), "\nup c2 4\nundo\n"))
	f.Add("title\n2 0 0\n2 0 0 0\n\n2 0 0 0\n2 0 0 0\nc2")
	f.Fuzz(func(t *testing.T, text string) {
		a := adviser{solver: newSolver(leastEffort)}
		lastLine := 0
		for _, e := range entriesOf(text) {
			if _, err := a.take(e); e.line <= lastLine || err != nil && strings.ContainsAny(err.Error(), "\n\033") {
				t.Errorf("after Line %d comes line %d, with the error %q", lastLine, e.line, err)
			}
			lastLine = e.line
		}
	})
}
