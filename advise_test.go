package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func adviceOn(b Board) string {
	return advice{moves: newSolver(leastEffort).rankMoves(b)}.String()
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

func TestNarrowSheetThatPassesForTitlesIsToldWhy(t *testing.T) {
	_, errs, _ := script(t, ",,2\n,2,\n", "-advise")
	mustContain(t, errs, "the input has no board; the sheet has only 3 columns; "+errCutShort.Error())
}

func TestTitlesAreNamedAndAreNoFailure(t *testing.T) {
	out, errs, status := script(t, strings.Repeat("Board \033[2J\n"+lockedBoard+"\n", 100), "-advise")
	if out != strings.Repeat("none\n", 100) || status != 0 || strings.Count(errs, "\n") != mostTitlesNamed+1 {
		t.Errorf("status %d, errors %q, output %q", status, errs, out)
	}
	mustContain(t, errs, `2048: line 3: passed over as a title: "Board \x1b[2J"`, "100 lines in all")
}

func TestSheetWithBlankCellsSaysHowItWasCut(t *testing.T) {
	const full, high, gap = "2,,,\n4,,,\n8,,,\n16,,,\n", "2,,,\n4,,,\n8,,,\n,,,\n", ",,,\n"
	zeros := strings.ReplaceAll(full, ",", ",0")
	for text, want := range map[string]string{
		"128,8,,2\n128,4,,\n,2,,\n,,,\n,,,\n128,8,2,\n128,4,,\n2,2,,\n": "no empty row",
		full + gap + gap + gap + high:                                   "2 empty rows",
		full + gap + gap + gap + "2,,,\n":                               "no empty row",
		full + full + gap:                                               "no empty row",
		full + gap + full + gap + full:                                  "1 empty row",
		high + gap + full + gap + full:                                  "1 empty row",
		full + full + "Next sheet\n" + gap + full:                       "0 to 1 empty row",
		full + full:                      "",
		high:                             "",
		high + lockedBoard + "\n" + high: "",
		zeros + gap + zeros:              "",
	} {
		if want != "" {
			want = "2048: read as boards with " + want + " between them; if that is wrong, write 0 for an empty cell\n"
		}
		_, errs, status := script(t, text, "-advise", "-effort", "1")
		if status != 0 || !strings.HasSuffix(errs, want) || strings.Count(errs, "read as") != strings.Count(want, "\n") {
			t.Errorf("%q: status %d, errors %q, want %q", text, status, errs, want)
		}
	}
}

func TestCutIsToldThoughABoardIsBad(t *testing.T) {
	_, errs, _ := script(t, "2,,,\n4,,,\n8,,,\n,,,\n2,,,\n4,,,\n8,,,\n3,,,\n", "-advise", "-effort", "1")
	mustContain(t, errs, `"3" is not a power of two`, "read as boards with no empty row")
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
		answer, err := a.take(entriesOf(start + "\n" + test.line)[1])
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

func TestNamedFileIsReadAsItsBytesWouldBe(t *testing.T) {
	t.Chdir(t.TempDir())
	sheet := "My boards\r\n" + sheetOf(board(riskyBoard), "") + "c1\n"
	for name, text := range map[string]string{
		"boards.csv": sheet, "-wide.csv": inUTF16(sheet, binary.LittleEndian), "bad": "2,3\n" + lockedBoard, "empty": "",
		strings.Repeat("2 ", 15) + "2": lockedBoard,
	} {
		writeFile(t, name, text)
		want := fmt.Sprint(script(t, text, "-advise", "-effort", "1"))
		for _, args := range [][]string{{"-advise", name, "-effort", "1"}, {"-advise", "-effort", "1", name}, {"-effort", "1", "-advise=" + name}} {
			if got := fmt.Sprint(script(t, "never read\n", args...)); got != want {
				t.Errorf("%q: got %q, want %q", args, got, want)
			}
		}
	}
}

func TestFileOfBoardsThatCannotBeReadIsNamed(t *testing.T) {
	for name, want := range map[string]string{"1/2/3/4/5/6/7/8/gone.csv": "8/gone.csv: no such file", "testdata": "testdata: is a directory", "\033[2J": `\x1b[2J: no such`} {
		if out, errs, status := script(t, lockedBoard, "-advise", name); out != "" || status != exitFailure || !strings.Contains(errs, want) || strings.Count(errs, "\n") != 1 {
			t.Errorf("%q: status %d, output %q, errors %q", name, status, out, errs)
		}
	}
}

func TestAdviseIsStillASwitch(t *testing.T) {
	for arg, want := range map[string]bool{"-advise=1": true, "-advise=true": true, "-advise=0": false, "-advise=false": false} {
		if o, err := parseFlags([]string{arg}); err != nil || o.advise != want || o.file != "" {
			t.Errorf("%s: %+v, %v", arg, o, err)
		}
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
	ask("hello", "error")
	b := board("4096,2048,2,0/0,0,0,0/0,0,0,0/0,0,0,0")
	for _, spelling := range spellings(b) {
		ask(spelling, adviceOn(b))
	}
	ask("2 0 0 0\n2 0 0 0\n2 0 0 0\n\n"+b.String(), "error")
	if !answers.Scan() || answers.Text() != adviceOn(b) {
		t.Errorf("the board after a short one gets %q", answers.Text())
	}
	in.Close()
	cmd.Wait()
	if cmd.ProcessState.ExitCode() != exitFailure || !strings.HasPrefix(errs.String(), "2048: line 2: ") || strings.Count(errs.String(), ": line ") != 2 {
		t.Errorf("%v, with the errors %q", cmd.ProcessState, errs.String())
	}
	if _, err := os.Stat(folder); err == nil {
		t.Error("something was saved")
	}
}
