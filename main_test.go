package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"
)

// program is the path of the built game.
var program string

// patience is how long a test waits for what should come at once.
const patience = 30 * time.Second

func TestMain(m *testing.M) {
	switch where := os.Getenv(troubleVariable); where {
	case "":
	case "full disk":
		os.Exit(m.Run())
	case "endless search":
		s := newSession(options{effort: mostEffort})
		s.beginFresh(newGame(Start{}))
		s.search = endlessSearch(s)
		exit(run(s, play))
	case "restless fingers":
		s := newSession(options{})
		s.terminal.fingersRest = time.Hour
		saved, _ := readRecord(lastMoveRecord)
		exit(run(s, (&replay{game: saved.Game, isReview: true}).loop))
	default:
		runPanickingLoop(where)
	}
	folder, err := os.MkdirTemp("", "2048-test")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	os.Chmod(folder, 0o755)                     // one test runs the program as another user
	program = filepath.Join(folder, "2048.exe") // Windows needs the ending, and no other minds it
	info, _ := debug.ReadBuildInfo()
	withRaceDetector := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	if out, err := exec.Command("go", "build", fmt.Sprint("-race=", withRaceDetector), "-o", program).CombinedOutput(); err != nil {
		panic(fmt.Sprint(err, "\n", string(out)))
	}
	if signal.Ignored(os.Interrupt) { // as in a background job; the tests' shells would inherit that
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	}
	os.Setenv("GORACE", "atexit_sleep_ms=0 halt_on_error=1")
	os.Setenv("XDG_STATE_HOME", folder) // no test may touch the player's games
	os.Setenv("TERM", "xterm-256color")
	os.Setenv("LC_ALL", "C")
	os.Unsetenv("NO_COLOR")
	m.Run()
}

// troubleVariable has the tests' own binary meet a full disk, a search or a wait that never ends, or a panic.
const troubleVariable = "TROUBLE_IN_2048"

const lastMoveRecord = "testdata/last-move.txt" // its review opens on the losing move, left

// runPanickingLoop fails at the first key: in the loop, beside it, or in a search.
func runPanickingLoop(where string) {
	run(newSession(options{}), func(s *session) error {
		repaint(s.terminal, view{reminders: gameKeys})
		getch(s.terminal, time.Time{})
		switch where {
		case "loop":
			panic("on purpose")
		case "search":
			onAllCores(context.Background(), 1, leastEffort, func(*solver, int) { panic("on purpose") })
		case "beside":
			s.terminal.runBeside(func() { panic("on purpose") })
		}
		select {}
	})
}

// emptyFolder gives the test a folder of its own for saved games, not yet made.
func emptyFolder(t testing.TB) string {
	home := t.TempDir()
	t.Setenv("XDG_STATE_HOME", home)
	return filepath.Join(home, "2048")
}

// script runs the program with no terminal.
func script(t testing.TB, keys string, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	var out, errs strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(keys), &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func mustContain(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("no %q in:\n%s", part, printableLines(text))
		}
	}
}

func mustLack(t testing.TB, text, part string) {
	t.Helper()
	if strings.Contains(text, part) {
		t.Fatalf("%q in:\n%s", part, printableLines(text))
	}
}

func printableLines(text string) string {
	return strings.ReplaceAll(printable(text[max(0, len(text)-3000):]), `\n`, "\n")
}

var escapeCode = regexp.MustCompile("\033\\[[0-9;?]*[a-zA-Z]|\r")

// visible drops what takes no room on the screen.
func visible(output string) string { return escapeCode.ReplaceAllString(output, "") }

// gridOf is a board as the player reads it.
func gridOf(b Board) string { return joinLines(drawGrid(plainText, Position{Board: b})) }

// gridAfter is the grid that a seed and some keys lead to.
func gridAfter(seed uint64, keys string) string {
	return gridOf(played(seed, keys).Now().Board)
}

func TestScriptGetsAFrameForEachChange(t *testing.T) {
	want := `Score 0
---------------------
|    |    |    |    |
---------------------
|    |   2|    |   2|
---------------------
|    |    |    |    |
---------------------
|    |    |    |    |
---------------------

Score 4 +4
` + gridAfter(1, "a") + "\n"
	if out, errs, status := script(t, "x\x0c\x1aa\nqd", "-seed", "1"); out != want || errs != "" || status != 0 {
		t.Errorf("status %d, errors %q, output:\n%s", status, errs, out)
	}
}

func TestScripts(t *testing.T) {
	for _, test := range []struct {
		name, keys string
		args       []string
		frames     int
		ending     string
	}{
		{"only a line end", "\n", []string{"-seed", "0"}, 1, gridAfter(0, "") + "\n"},
		{"a win", "ad", []string{"-board", aboutToWin}, 2, "YOU WIN!\n"},
		{"a loss", "ad", []string{"-board", aboutToLose}, 2, "GAME OVER\n"},
		{"lost from the start", "d", []string{"-board", lockedBoard}, 1, "GAME OVER\n"},
		{"undo to the start", "wauuu", []string{"-seed", "1"}, 5, gridAfter(1, "") + "\n"},
		{"a new game", "any", []string{"-seed", "1"}, 4, gridAfter(2, "") + "\n"},
		{"a new game, by lines", "a\nn\r\n\ty\n", []string{"-seed", "1"}, 4, gridAfter(2, "") + "\n"},
		{"a new game, after keys with no meaning", "anx1€y", []string{"-seed", "1"}, 4, gridAfter(2, "") + "\n"},
		{"no new game", "ann", []string{"-seed", "1"}, 4, gridAfter(1, "a") + "\n"},
		{"the marks of a paste", "\033[200~wa\033[201~", []string{"-seed", "1"}, 3, gridAfter(1, "wa") + "\n"},
		{"a hint", "?", []string{"-board", "2,4,8,16/4,8,16,32/8,16,32,64/0,0,0,0"}, 2, "Hint: down\n\n"},
	} {
		out, errs, status := script(t, test.keys, test.args...)
		if strings.Count(out, "Score ") != test.frames || !strings.HasSuffix(out, test.ending) || errs != "" || status != 0 {
			t.Errorf("%s: status %d, errors %q, output:\n%s", test.name, status, errs, out)
		}
	}
}

func TestNoTerminalAndNoKeys(t *testing.T) {
	out, errs, status := script(t, "", "-seed", "0")
	if out != "Score 0\n"+gridAfter(0, "")+"\n" || errs != "2048: the game needs a terminal, or keys from a pipe\n" || status != 0 {
		t.Errorf("status %d, errors %q, output:\n%s", status, errs, out)
	}
}

func TestBoardThatIsAlreadyWon(t *testing.T) {
	out, errs, status := script(t, "?", "-board", "4096,2048,2,0/0,0,0,0/0,0,0,0/0,0,0,0")
	if !strings.HasSuffix(out, "-\n\nYOU WIN!\n") || strings.Count(errs, "\n") != 1 || status != 0 {
		t.Errorf("status %d, errors %q, output:\n%s", status, errs, out)
	}
	mustContain(t, errs, "-endless", "-advise")
}

func TestEndlessSaysOnceThat2048WasReached(t *testing.T) {
	out, _, _ := script(t, "asduuuasd", "-endless", "-seed", "1", "-board", aboutToWin)
	mustLack(t, out, "YOU WIN!")
	if said, frames := strings.Count(out, "You reached 2048"), strings.Count(out, "Score "); said != 1 || frames != 10 {
		t.Errorf("said %d times in %d frames", said, frames)
	}
}

func TestAutoPlaysToTheEndOfTheGame(t *testing.T) {
	out, errs, status := script(t, "", "-auto", "-effort", "2", "-seed", "1")
	again, _, _ := script(t, "", "-auto", "-effort", "2", "-seed", "1")
	if !strings.HasSuffix(out, "-\n\nYOU WIN!\n") || strings.Count(out, "Score ") < 900 || status != 0 || again != out || errs != "" {
		t.Errorf("status %d, output:\n%s", status, printableLines(out))
	}
}

func TestGameMayLookLikeAFlag(t *testing.T) {
	text := textOf(record{Game: played(1, "wa")})
	t.Chdir(t.TempDir())
	writeFile(t, "-x.txt", text)
	for flag, want := range map[string]string{"-replay": "Move 2 of 2", "-resume": gridAfter(1, "wa"), "-review": "No costly move"} {
		for _, args := range [][]string{{flag, "-x.txt"}, {flag, "-big", "-x.txt"}} {
			out, _, _ := script(t, "", args...)
			mustContain(t, out, want)
		}
	}
}

func TestCommandLineWorksInTheShell(t *testing.T) {
	cached := "/ab/" + strings.Repeat("0f", 32) + "-d/2048"
	for _, test := range []struct{ system, program, want string }{
		{"linux", "./2048", "./2048 x"},
		{"linux", "/home/zoë's games/2048", `'/home/zoë'\''s games/2048' x`},
		{"linux", "/tmp/go-build123/b001/exe/2048", "go run . x"},
		{"linux", "/var/cache" + cached, "go run . x"},
		{"linux", "/home/go-builds/2048", "/home/go-builds/2048 x"},
		{"windows", `C:\Temp\go-build123\b001\exe\2048.exe`, "go run . x"},
		{"windows", "2048", "2048.exe x"},
		{"windows", `.\2048.exe`, `.\2048.exe x`},
		{"windows", `.\2048`, `.\2048 x`},
		{"windows", `..\bin\2048.exe`, `..\bin\2048.exe x`},
		{"windows", `.\my games\2048.exe`, `.\my' 'games\2048.exe x`},
		{"windows", `\\host\games\2048.exe`, `//host/games/2048.exe x`},
		{"windows", `C:\go\bin\2048.exe`, "C:/go/bin/2048.exe x"},
		{"windows", `C:\Zoë's games\2048.exe`, `C:/Zoë"'"s' 'games/2048.exe x`},
		{"windows", `C:\a ’$b\2048.exe`, `C:/a' '"’"'$'b/2048.exe x`},
		{"windows", "C:\\a\033[2J\\2048.exe", `C:/a'\'x1b'['2J/2048.exe x`},
		{"linux", `/a\\b/2048`, `'/a'\\''\\'b/2048' x`},
		{"linux", "/a\033[2J/2048", `'/a'\\'x1b[2J/2048' x`},
	} {
		if got := commandLine(test.system, test.program, "x"); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestWrongCommandLines(t *testing.T) {
	for args, want := range map[string]string{
		"-fast":               "not defined: -fast",
		"-\033[2J":            `-\x1b[2J`,
		"play":                `unexpected argument "play"`,
		"-seed":               "needs an argument: -seed",
		"-seed -1":            `-seed: "-1" is not a whole number from 0 to 18446744073709551615`,
		"-board 2,2":          "-board: want 4 rows",
		"-effort 10":          `-effort: "10" is not a whole number from 1 to 9`,
		"-bench 0":            `-bench: "0" is not`,
		"-replay=":            "-replay: the file's name is empty",
		"-resume -seed 0":     "-resume cannot be used with -seed",
		"-stats -endless":     "-stats cannot be used with -endless",
		"-replay x.txt -auto": "-replay cannot be used with -auto",
		"-advise -seed 1":     "-advise cannot be used with -seed",
		"-replay a b":         `unexpected argument "b"`,
		"-review -replay":     "-replay cannot be used with -review",
		"-games -big":         "-games cannot be used with -big",
		"-bench 1 -resume":    "-bench cannot be used with -resume",
		"-advise a b":         `-advise reads one file, and "b" is a second`,
		"-advise a -seed 1":   "-advise cannot be used with -seed",

		"-advise a -board " + aboutToWin:                `cannot read the file "a" and -board at once`,
		"-advise 2,None,0,0" + strings.Repeat(",0", 12): "put -board before",
		"-advise " + aboutToWin:                         "put -board before",
		"-advise 2,,,/,,,/,3,,/,,,4":                    "put -board before",
		"-advise 3" + strings.Repeat(" 0", 15):          "put -board before",
	} {
		out, errs, status := script(t, "", strings.Fields(args)...)
		if out != "" || status != exitUsage || strings.Count(errs, "\n") != 1 || !strings.Contains(errs, want) {
			t.Errorf("%q: status %d, output %q, errors %q; want %q", args, status, out, errs, want)
		}
	}
}

func TestGameMayStandAnywhere(t *testing.T) {
	for args, want := range map[string]string{
		"-replay": "", "-replay x -big": "x", "-replay=x": "x", "-big -review 3": "3", "-review -big 3": "3",
		"-resume x -effort 2": "x", "-resume -effort 2": "", "-resume=true": "", "-resume=1": "1", "-replay=0": "0",
		"-review=false": "false", "-review=t": "t", "-advise=1": "1", "-replay -- -g.txt": "-g.txt",
	} {
		if o, err := parseFlags(strings.Fields(args)); err != nil || o.game+o.file != want || !(o.replay || o.review || o.resume || o.advise) {
			t.Errorf("%s: %+v, %v", args, o, err)
		}
	}
}

func TestRandomSeedsCanBeReadOut(t *testing.T) {
	for range 20 {
		if o, _ := parseFlags(nil); len(fmt.Sprint(o.start.Seed)) > 9 {
			t.Fatalf("the seed is %d", o.start.Seed)
		}
	}
}

func TestHelpAndVersion(t *testing.T) {
	for flag, want := range map[string]string{"-h": "Usage: 2048", "-version": " go1."} {
		if out, _, status := script(t, "", flag); status != 0 || !strings.Contains(out, want) {
			t.Errorf("%s: status %d, output %q", flag, status, out)
		}
	}
}
