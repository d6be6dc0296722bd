package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/term"
)

// The method and the figures are in docs/performance.md.

// timeKey presses a key, and times the output until it has the ending so many
// times. It reads with none of await's work.
func (w *window) timeKey(key, ending string, times int) time.Duration {
	var room [16384]byte
	size, began := 0, time.Now()
	w.press(key)
	for bytes.Count(room[:size], []byte(ending)) < times {
		n, err := w.user.Read(room[size:])
		if err != nil {
			w.Fatal(err)
		}
		size += n
	}
	return time.Since(began)
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}

// procNumber reads the number after a label in one of a process's files. It is
// 0 once the process has ended.
func (w *window) procNumber(file, label string) (sum float64) {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/%s", w.cmd.Process.Pid, file))
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		_, rest, _ := strings.Cut(string(data), label)
		var n float64
		fmt.Sscan(rest, &n)
		sum += n
	}
	return sum
}

// BenchmarkKeyToFrame plays 1,000 saved moves in each iteration. The keys go to
// the game and to cat in turn, so that both meet the same noise.
func BenchmarkKeyToFrame(b *testing.B) {
	seed, keys := longGame(b)
	for _, test := range []struct {
		name, look string
		from       int
	}{{"move=1", "-big=false", 0}, {"move=20000", "-big=false", 20000}, {"big", "-big", 0}} {
		b.Run(test.name, func(b *testing.B) {
			cat := open(b, exec.Command("cat"))
			term.MakeRaw(int(cat.tty.Fd()))
			var game, floor []time.Duration
			var writes float64
			for b.Loop() {
				emptyFolder(b)
				start := newGame(Start{Seed: seed})
				start.PlayOn()
				plant(b, 1, playKeys(start, keys[:test.from]))
				w := launch(b, "-resume", test.look)
				w.ready()
				writes -= w.procNumber("io", "syscw:")
				for key := range strings.SplitSeq(keys[test.from:][:1000], "") {
					game = append(game, w.timeKey(key, "Q quit\r\n", 1))
					floor = append(floor, cat.timeKey(key, key, 1))
				}
				writes += w.procNumber("io", "syscw:")
				w.close()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(game)/1e3, "µs/key")
			b.ReportMetric(median(floor)/1e3, "µs/cat")
			b.ReportMetric(median(game)/median(floor), "×floor")
			b.ReportMetric(writes/float64(len(game)), "writes/key")
		})
	}
}

// BenchmarkHint asks for 200 hints in each iteration, and times each to its frame. Before as
// many other moves, it asks and moves at once, and times the move. A run's first hint also builds
// the solver's tables, so it has a figure of its own.
func BenchmarkHint(b *testing.B) {
	seed, keys := longGame(b)
	var firsts, hints, moves []time.Duration
	for b.Loop() {
		emptyFolder(b)
		w := launch(b, "-resume", plant(b, 1, played(seed, keys[:500])))
		w.ready()
		for i := 500; i < 900; i += 2 {
			if took := w.timeKey("?", "Q quit\r\n", 1); i == 500 {
				firsts = append(firsts, took)
			} else {
				hints = append(hints, took)
			}
			w.timeKey(keys[i:i+1], "Q quit\r\n", 1)
			grid := gridAfter(seed, keys[:i+2])
			w.press("?")
			time.Sleep(2 * time.Millisecond) // the search ends, and its reason is under way
			began := time.Now()
			w.play(keys[i+1:i+2], grid)
			moves = append(moves, time.Since(began))
		}
		w.close()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(firsts)/1e6, "ms/first-hint")
	b.ReportMetric(median(hints)/1e6, "ms/hint")
	b.ReportMetric(float64(slices.Max(hints))/1e6, "ms/slowest-hint")
	b.ReportMetric(median(moves)/1e6, "ms/move")
}

// BenchmarkFlood presses 200,000 keys of each kind at once, and reports the most memory
// that any kind took.
func BenchmarkFlood(b *testing.B) {
	const flood = 200_000
	var resident float64
	for b.Loop() {
		for keys, args := range map[string][]string{
			"adu": {"-seed", "1"},
			"?":   {"-effort", "9", "-board", slowBoard},
			"p":   {"-effort", "9", "-board", slowBoard},
			"+-":  {"-effort", "9", "-board", slowBoard, "-auto"},
			" -":  {"-replay", sampleRecord},
		} {
			emptyFolder(b)
			w := launch(b, args...)
			w.ready()
			last, ending := "n", "New game?"
			if args[0] == "-replay" {
				last, ending = "\033[F", "Move 950 of"
			}
			go w.press(strings.Repeat(keys, flood/len(keys)) + last)
			for !bytes.Contains(w.output, []byte(ending)) {
				w.output = w.output[max(0, len(w.output)-len(ending)):]
				if !w.read(patience) {
					b.Fatalf("%q: no answer", keys)
				}
			}
			resident = max(resident, w.procNumber("status", "VmHWM:"))
			w.close()
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(resident/1024, "MiB")
}

// fillFolder saves games of up to 2,000 moves, 1,000 on average, all unfinished.
func fillFolder(b *testing.B, games int) (folder string) {
	folder = emptyFolder(b)
	seed, keys := longGame(b)
	g := &Game{Start: Start{Seed: seed}}
	for i := range games {
		g.Steps = []Step("+" + keys[:1+i*7%2000])
		plant(b, i, g)
	}
	return folder
}

func BenchmarkFirstFrame(b *testing.B) {
	for _, test := range []struct {
		name    string
		games   int
		noIndex bool
	}{{"games=0", 0, false}, {"games=10000", 10000, false}, {"games=10000,no-index", 10000, true}} {
		b.Run(test.name, func(b *testing.B) {
			fillFolder(b, test.games)
			if !test.noIndex {
				loadList(b)
			}
			var times []time.Duration
			var resident float64
			for b.Loop() {
				began := time.Now()
				w := launch(b)
				w.timeKey("", "Q quit\r\n", 1)
				times = append(times, time.Since(began))
				resident = max(resident, w.procNumber("status", "VmHWM:"))
				w.close()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(times)/1e6, "ms")
			b.ReportMetric(resident/1024, "MiB")
		})
	}
}

func BenchmarkStats(b *testing.B) {
	index := filepath.Join(fillFolder(b, 10000), indexName)
	for _, name := range []string{"games=10000,no-index", "games=10000"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if strings.HasSuffix(name, "no-index") {
					writeFile(b, index, "")
				}
				out, _, _ := script(b, "", "-stats")
				mustContain(b, out, "Games played  10000\n")
			}
		})
	}
}

// BenchmarkProgress adds twenty unaided wins to the 10,000 games, for -stats to judge.
func BenchmarkProgress(b *testing.B) {
	fillFolder(b, 10000)
	for seed := range uint64(20) {
		plant(b, 10000+int(seed), solved(seed, 2000))
	}
	loadList(b)
	for b.Loop() {
		out, _, _ := script(b, "", "-stats")
		mustContain(b, out, "10 before")
	}
}

func BenchmarkGames(b *testing.B) {
	fillFolder(b, 10000)
	loadList(b)
	for b.Loop() {
		out, _, _ := script(b, "", "-games")
		mustContain(b, out, "\n10000 ")
	}
}

// sloppyGame is the solver's, with a slip in every three moves while the board has
// room. It goes further back after each loss, as a game may be doomed long before its
// end. A slip spares the tiles above 64, or the game would never get far.
func sloppyGame(moves int) *Game {
	g, s, random := newGame(Start{Seed: 1}), newSolver(4), rand.New(rand.NewPCG(1, 2))
	g.PlayOn()
	for losses := 0; g.Moves() < moves; {
		switch board, slip := g.Now().Board, Direction(random.IntN(len(directions))); {
		case g.Status() == Lost:
			losses++
			for range random.IntN(500 * losses) {
				g.Undo()
			}
		case random.IntN(3) == 0 && countOf(board, 0) > 3 && largestShifted(board, slip) <= 64:
			g.Move(slip)
		default:
			g.Move(s.bestMove(board))
		}
	}
	return g.Retry(moves)
}

func largestShifted(b Board, d Direction) (largest int) {
	for i := range side * side {
		if was, is := b[i/side][i%side], slid(b, d)[i/side][i%side]; is != was && is != 2*was {
			largest = max(largest, was)
		}
	}
	return largest
}

// longCarefulGame is by a player whom the solver often faults, so that many moves are played out.
func longCarefulGame() *Game {
	for seed := uint64(1); ; seed++ {
		if g := (player{choose: carefully}).play(seed); g.Moves() > 950 {
			return g
		}
	}
}

// BenchmarkReview times the program from its start to the finished review, against
// the default solver's time for as many moves of games to 2048.
func BenchmarkReview(b *testing.B) {
	began := time.Now()
	moves := solvedWith(defaultEffort, 1, 2000).Moves() + solvedWith(defaultEffort, 2, 2000).Moves()
	perMove := time.Since(began).Seconds() / float64(moves)
	for _, g := range []*Game{weakGame(1), weakGame(3), sloppyGame(1000), longCarefulGame(), sloppyGame(25000)} {
		b.Run(fmt.Sprint("moves=", g.Moves()), func(b *testing.B) {
			emptyFolder(b)
			path := plant(b, 1, g)
			var firstFrames []time.Duration
			var resident float64
			for b.Loop() {
				began := time.Now()
				w := launch(b, "-review", path)
				w.ready()
				firstFrames = append(firstFrames, time.Since(began))
				w.await("To work on")
				resident = max(resident, w.procNumber("status", "VmHWM:"))
				w.close()
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*g.Moves())/perMove, "×solver")
			b.ReportMetric(median(firstFrames)/1e6, "ms-to-board")
			b.ReportMetric(resident/1024, "MiB")
		})
	}
}

// BenchmarkIdle leaves a game alone for a second in each iteration, after 1,000 moves.
func BenchmarkIdle(b *testing.B) {
	emptyFolder(b)
	seed, keys := longGame(b)
	w := launch(b, "-endless", "-seed", fmt.Sprint(seed))
	w.ready()
	for key := range strings.SplitSeq(keys[:1000], "") {
		w.timeKey(key, "Q quit\r\n", 1)
	}
	time.Sleep(time.Second) // the runtime's own threads wind down
	before := w.procNumber("task/*/schedstat", "")
	for b.Loop() {
		time.Sleep(time.Second)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric((w.procNumber("task/*/schedstat", "")-before)/1e3/float64(b.N), "cpu-µs/s")
	b.ReportMetric(w.procNumber("status", "VmHWM:")/1024, "MiB")
}

// BenchmarkAutoplayMemory has the solver play one endless game in each
// iteration. From effort 7 up, its table is at its largest.
func BenchmarkAutoplayMemory(b *testing.B) {
	for _, e := range []effort{defaultEffort, 7} {
		b.Run(fmt.Sprint("effort=", e), func(b *testing.B) {
			emptyFolder(b)
			var resident float64
			for b.Loop() {
				w := launch(b, "-auto", "-endless", "-seed", "1", "-effort", fmt.Sprint(e))
				w.press("+++++")
				for !bytes.Contains(w.output, []byte(exitMark)) {
					w.output = nil
					w.read(patience)
					resident = max(resident, w.procNumber("status", "VmHWM:"))
				}
				w.close()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(resident/1024, "MiB")
		})
	}
}

// BenchmarkAdvise has the program answer 10,000 boards of the solver's games, and
// times its search on the same boards as -bench does.
func BenchmarkAdvise(b *testing.B) {
	const boards = 10_000
	for _, e := range []effort{1, 2, 3, defaultEffort} {
		b.Run(fmt.Sprint("effort=", e), func(b *testing.B) {
			var text []byte
			var sample []Board
			for seed := uint64(1); len(sample) < boards; seed++ {
				g := solved(seed, boards-len(sample))
				for _, p := range g.Positions[:g.Moves()] {
					text, sample = fmt.Appendln(text, p.Board), append(sample, p.Board)
				}
			}
			s := newSolver(e)
			var searching, advising time.Duration
			var resident float64
			for b.Loop() {
				began := time.Now()
				for _, board := range sample {
					s.bestMove(board)
				}
				searched := time.Now()
				resident = max(resident, answerAll(b, text, boards, "-advise", "-effort", fmt.Sprint(e)))
				searching, advising = searching+searched.Sub(began), advising+time.Since(searched)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(advising.Microseconds())/float64(b.N*boards), "µs/board")
			b.ReportMetric(float64(advising)/float64(searching), "×move")
			b.ReportMetric(resident, "MiB")
		})
	}
}

// BenchmarkAdviseReading shows how time and memory grow with a file. A one-line board ends each.
func BenchmarkAdviseReading(b *testing.B) {
	for _, file := range []struct {
		name, text string
		answers    int
	}{
		{"boards", "2,0,0,0\n4,4,0,0\n16,8,2,0\n128,32,8,2\n,,,\n", 1},
		{"blank cells", "2,,,\n4,4,,\n16,8,2,\n128,32,8,2\n,,,\n", 1},
		{"JSON under board", indentedJSON(`{"board": <A>, "score": 8}`), 1},
		{"JSON under grid", indentedJSON(`{"grid": <A>, "score": 8}`), 1},
		{"blank lines", strings.Repeat("\n,,,\n", 50), 0},
		{"titles", strings.Repeat("A title\n", 100), 0},
	} {
		for _, n := range []int{1000, 20_000} {
			b.Run(fmt.Sprint(file.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					text := strings.Repeat(file.text, n) + lockedBoard + "\n"
					b.ReportMetric(answerAll(b, []byte(text), n*file.answers+1, "-advise", "-effort", "1"), "MiB")
				}
			})
		}
	}
}

// BenchmarkAdviseList shows that memory does not grow with one list of boards.
func BenchmarkAdviseList(b *testing.B) {
	for _, n := range []int{4000, 40_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			text := indentedJSON(`{"steps": [` + strings.Repeat(`{"board": <A>, "score": 8},`, n-1) + "<B>]}")
			for b.Loop() {
				b.ReportMetric(answerAll(b, []byte(text), n, "-advise", "-effort", "1"), "MiB")
			}
		})
	}
}

// BenchmarkAdviseAtItsLimits gives the longest sheet with blank cells, and the longest line.
func BenchmarkAdviseAtItsLimits(b *testing.B) {
	const listed = "[[2, 0, 0, 0], [4, 4, 0, 0], [16, 8, 2, 0], [128, 32, 8, 2]], "
	for _, file := range []struct {
		name, start, board, end string
		boards                  int
	}{
		{"rows", "", "2,,,\n4,4,,\n16,8,2,\n128,32,8,2\n", "\n", mostRowsHeld / side},
		{"line", "[", listed, "]\n", (mostBytesHeld - 2) / len(listed)},
	} {
		b.Run(file.name, func(b *testing.B) {
			text := file.start + strings.Repeat(file.board, file.boards) + file.end
			for b.Loop() {
				b.ReportMetric(answerAll(b, []byte(text), file.boards, "-advise", "-effort", "1"), "MiB")
			}
		})
	}
}

// BenchmarkAdviseNumbers shows the memory that a long list of numbers takes: beside a board, and left open until the limit.
func BenchmarkAdviseNumbers(b *testing.B) {
	b.Run("beside a board", func(b *testing.B) {
		text := `{"board": ` + listA + `, "rewards": [` + strings.Repeat("0, ", 1_000_000) + "0]}\n" + listB + "\n"
		for b.Loop() {
			b.ReportMetric(answerAll(b, []byte(text), 2, "-advise", "-effort", "1"), "MiB")
		}
	})
	b.Run("left open", func(b *testing.B) {
		text := "[\n" + strings.Repeat(" "+strings.Repeat("0,", 2_000_000)+"\n", 3)
		for b.Loop() {
			cmd := exec.Command(program, "-advise")
			cmd.Stdin = strings.NewReader(text)
			out, _ := cmd.CombinedOutput()
			mustContain(b, string(out), "over 8 MiB")
			b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "MiB")
		}
	})
}

// answerAll returns the program's peak resident memory, in MiB, once it has written so many lines.
func answerAll(b *testing.B, input []byte, lines int, args ...string) float64 {
	cmd := exec.Command(program, args...)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	defer cmd.Wait()
	defer in.Close()
	go in.Write(input)
	for answers := bufio.NewScanner(out); lines > 0; lines-- {
		if !answers.Scan() {
			b.Fatalf("%d answers are missing", lines)
		}
	}
	return (&window{cmd: cmd}).procNumber("status", "VmHWM:") / 1024
}
