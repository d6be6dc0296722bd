package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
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

func TestTitlesAreNamedAndAreNoFailure(t *testing.T) {
	out, errs, status := script(t, strings.Repeat("Board \033[2J\033]0;x\a\n"+lockedBoard+"\n", 100), "-advise")
	if out != strings.Repeat("none\n", 100) || status != 0 || strings.Count(errs, "\n") != mostNamed+1 {
		t.Errorf("status %d, errors %q, output %q", status, errs, out)
	}
	mustContain(t, errs, `2048: line 3: passed over as a title: "Board \x1b]0;x\a"`, "100 lines or fields in all")
	mustLack(t, errs, "\033")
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

func TestDashIsStandardInput(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "-", aboutToWin)
	for _, args := range [][]string{{"-advise", "-"}, {"-advise=-"}} {
		if out, errs, status := script(t, lockedBoard, args...); out != "none\n" || errs != "" || status != 0 {
			t.Errorf("%q: status %d, errors %q, output %q", args, status, errs, out)
		}
	}
}

func TestInputThatIsAlsoTheOutputIsRefused(t *testing.T) {
	const refusal = "the input is also the output\n"
	for _, way := range []string{"named", "as standard input", "for the errors"} {
		path := filepath.Join(t.TempDir(), "boards.txt")
		writeFile(t, path, lockedBoard+"\n")
		file, err := os.OpenFile(path, forAppending, 0)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		var other strings.Builder
		cmd := exec.CommandContext(ctx, program, "-advise", path)
		cmd.Stdout, cmd.Stderr = file, &other
		if way == "as standard input" {
			cmd.Args, cmd.Stdin = cmd.Args[:2], file
		} else if way == "for the errors" {
			cmd.Stdout, cmd.Stderr = &other, file
		}
		cmd.Run()
		written := strings.TrimPrefix(readFile(t, path), lockedBoard+"\n") + other.String()
		if cmd.ProcessState.ExitCode() != exitFailure || !strings.HasSuffix(written, refusal) || strings.Count(written, "\n") != 1 {
			t.Errorf("%s: %v, after %.200q", way, cmd.ProcessState, written)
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
		ask(spelling+"\n", adviceOn(b))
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
