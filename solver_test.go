package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

func hintFor(b Board, e effort) Direction {
	return newSolver(e).bestMove(b)
}

func TestWinningMoveIsTheHint(t *testing.T) {
	for _, text := range []string{
		"1024,1024,16,32/16,32,64,128/8,16,32,64/2,2,64,128",
		"2,2,4,4/0,1024,0,0/0,0,8,0/512,1024,8,512",
		"512,256,128,1024/2,2,4,1024/8,16,32,64/16,32,64,128",
	} {
		b := board(text)
		if moved, _ := b.Move(hintFor(b, leastEffort)); moved.Status() != Won {
			t.Errorf("%v: the hint leads to %v", b, moved)
		}
	}
}

// diesAtOnce reports whether no tile that can follow the move leaves another.
func diesAtOnce(b Board, d Direction) bool {
	moved, _ := b.Move(d)
	for cell := range side * side {
		for _, tile := range []int{2, 4} {
			if next := moved; next[cell/side][cell%side] == 0 {
				next[cell/side][cell%side] = tile
				if next.CanMove() {
					return false
				}
			}
		}
	}
	return true
}

func TestHintAvoidsCertainDeath(t *testing.T) {
	s, tried := newSolver(leastEffort), 0
	for _, b := range randomBoards(30000, 10) {
		fatal, safe := 0, 0
		for _, d := range directions {
			if moved, _ := b.Move(d); moved == b || moved.Status() == Won {
				continue
			} else if diesAtOnce(b, d) {
				fatal++
			} else {
				safe++
			}
		}
		if fatal == 0 || safe == 0 {
			continue
		}
		tried++
		if d := s.bestMove(b); diesAtOnce(b, d) {
			if moved, _ := b.Move(d); moved.Status() != Won {
				t.Errorf("%v: %v loses at once, and another move does not", b, d)
			}
		}
	}
	if tried < 100 {
		t.Errorf("only %d such boards were tried", tried)
	}
}

func TestHintFindsTheSafeMove(t *testing.T) {
	for text, want := range map[string]Direction{
		"2,8,4,2/32,16,8,0/64,128,64,32/2,256,8,1024":   Down, // risk 0, and right 91
		"2,8,4,2/32,16,8,0/64,128,64,32/2,256,8,4096":   Down,
		"256,4,64,2/4,128,32,16/2,16,8,4/2,8,4,2":       Down,  // 0, and up 82
		"2,8,2,4/16,32,8,8/4,4,256,64/1024,2,128,32":    Left,  // 2, and right 31
		"2,2,4,2/16,256,16,8/32,1024,64,128/4,128,32,8": Left,  // 54, and right 83; left looks far worse at first
		"2,64,128,4/32,8,32,16/8,2,4,4/512,8,2,2":       Right, // 6, and left 41; a later move of the safe line looks bad
		"4,2,4,16/4,32,128,4/4,16,64,16/2,8,32,512":     Down,  // 0; up leaves a tidier board, but 10 at once
	} {
		if got := hintFor(board(text), defaultEffort); got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestHintIsAlwaysLegal(t *testing.T) {
	s := newSolver(leastEffort)
	boards := append(randomBoards(300, 10), randomBoards(1000, 17)...)
	boards = append(boards, board(aboutToLose),
		board("131072,65536,32768,16384/1024,2048,4096,8192/512,256,128,64/0,8,16,32"),
		board("131072,131072,65536,32768/2048,4096,8192,16384/1024,512,256,128/8,16,32,64"))
	for _, b := range boards {
		if b.CanMove() && !isLegal(b, s.bestMove(b)) {
			t.Errorf("%v: the hint is not legal", b)
		}
	}
}

func TestHugeTilesGetSensibleHints(t *testing.T) {
	for _, test := range []struct {
		board   string
		highest int // after the hint
	}{
		{"32768,32768,4096,2048/128,256,512,1024/64,32,16,8/2,4,2,4", 65536},
		{"65536,4,2,4/65536,8,4,2/256,16,8,4/128,64,32,2", 131072},
		{"65536,32768,16384,8192/512,1024,2048,4096/256,128,64,32/4,4,8,16", 65536},
	} {
		b := board(test.board)
		if moved, _ := b.Move(hintFor(b, 3)); moved == b || moved.Highest() != test.highest {
			t.Errorf("%v: the hint leads to %v", b, moved)
		}
	}
}

func TestSameBoardSameMove(t *testing.T) {
	used := newSolver(2)
	bench{start: Start{Seed: 5}}.play(context.Background(), 0, func(b Board) Direction {
		fresh := newSolver(2)
		got, want := used.bestMove(b), fresh.bestMove(b)
		if got != want || fresh.work > 0 && used.work != fresh.work {
			t.Fatalf("%v: %v after other boards, %v before them", b, got, want)
		}
		return got
	})
}

func TestInterruptedSearchStopsWithALegalMove(t *testing.T) {
	b, s := board("2,4,8,0/0,2,0,0/0,0,0,0/0,0,0,0"), newSolver(mostEffort)
	s.interrupted = func() bool { return true }
	if d := s.bestMove(b); !isLegal(b, d) || s.work > s.budget/100 {
		t.Errorf("%v after %d boards", d, s.work)
	}
}

func TestDangerGetsALargerBudget(t *testing.T) {
	wary, careless := newSolver(3), newSolver(3)
	noDangerWork := tuned
	noDangerWork.dangerWork = 0
	careless.evaluator = newEvaluator(noDangerWork)
	for text, isDangerous := range map[string]bool{
		"2,64,8,2/512,512,64,32/0,4,2,256/512,8,64,32": true,
		"2,4,8,0/0,2,0,0/0,0,0,0/0,0,0,0":              false,
	} {
		wary.bestMove(board(text))
		careless.bestMove(board(text))
		if (wary.work > 2*careless.work) != isDangerous {
			t.Errorf("%s: %d boards searched, and %d with no regard to danger", text, wary.work, careless.work)
		}
	}
}

func TestSearchAllocatesNothing(t *testing.T) {
	s := newSolver(3)
	for _, b := range []Board{board("256,64,8,2/32,16,4,0/4,2,0,0/2,0,0,0"), board("65536,32768,8,2/32,16,4,0/4,2,0,0/2,0,0,0")} {
		if n := testing.AllocsPerRun(5, func() { s.bestMove(b) }); n != 0 {
			t.Errorf("%v: %v allocations", b, n)
		}
	}
}

func TestSolverWins(t *testing.T) {
	o := bench{start: Start{Seed: 1}, games: 4, effort: 3}.run(context.Background(), func(int) {})
	if fmt.Sprint(o.tiles) != "[2048 2048 2048 2048]" {
		t.Errorf("highest tiles %v", o.tiles)
	}
}

// BenchmarkSearch plays a game to 2048 in each iteration. It is the one to profile.
func BenchmarkSearch(b *testing.B) {
	s, work := newSolver(4), 0
	for game := 0; b.Loop(); game++ {
		bench{}.play(b.Context(), game, func(board Board) Direction {
			d := s.bestMove(board)
			work += s.work
			return d
		})
	}
	b.ReportMetric(float64(b.Elapsed())/float64(work), "ns/board")
}

// BenchmarkPlainDepth3 plays an endless game in each iteration, from seed 1.
func BenchmarkPlainDepth3(b *testing.B) {
	s, moves := newPlainSolver(), 0
	var scores []int
	for b.Loop() {
		end := bench{start: Start{Seed: 1}, endless: true}.play(b.Context(), len(scores), func(board Board) Direction {
			moves++
			return s.plainMove(board)
		})
		scores = append(scores, end.Score)
	}
	b.ReportMetric(mean(scores), "points/game")
	b.ReportMetric(float64(b.Elapsed())/float64(time.Millisecond)/float64(moves), "ms/move")
}

func solved(seed uint64, moves int) *Game { return solvedWith(leastEffort, seed, moves) }

// solvedWith has the solver make up to so many moves of a game.
func solvedWith(e effort, seed uint64, moves int) *Game {
	g, s := newGame(Start{Seed: seed}), newSolver(e)
	for g.Moves() < moves && g.Status() == Playing {
		g.Move(s.bestMove(g.Now().Board))
	}
	return g
}

func TestRankedMoves(t *testing.T) {
	s := newSolver(2)
	for _, b := range append(randomBoards(200, 12), board(lockedBoard), board(aboutToWin)) {
		ranked := s.rankMoves(b)
		legal := slices.DeleteFunc(slices.Clone(directions[:]), func(d Direction) bool { return !isLegal(b, d) })
		if !slices.Equal(slices.Sorted(slices.Values(ranked)), legal) || len(ranked) > 0 && ranked[0] != hintFor(b, 2) {
			t.Errorf("%v: %v", b, ranked)
		}
	}
	// Left alone takes the 1024 out of its corner.
	if ranked := s.rankMoves(board("0,0,4,1024/0,2,8,256/0,0,2,64/0,0,0,16")); ranked[len(ranked)-1] != Left {
		t.Errorf("left is not the last of %v", ranked)
	}
}

func unpack(p packed) (b Board) {
	for r := range b {
		for c, rank := range ranksOf(int(uint16(p >> (16 * r)))) {
			b[r][c] = 1 << rank &^ 1
		}
	}
	return b
}

func transposed(b Board) (turned Board) {
	for cell := range side * side {
		turned[cell%side][cell/side] = b[cell/side][cell%side]
	}
	return turned
}

func TestEveryRowMovesAsOnTheBoard(t *testing.T) {
	t.Parallel()
	for row := range packed(rowCount) {
		inRow := row << (16 * (row % side))
		for _, p := range []packed{inRow, inRow.transpose()} {
			for d, got := range slides().moves(p) {
				want, _ := unpack(p).Move(Direction(d))
				for cell := range side * side {
					tile := &want[cell/side][cell%side]
					*tile = min(*tile, 1<<maxRank)
				}
				if unpack(got) != want {
					t.Fatalf("move %v of %v = %v, want %v", Direction(d), unpack(p), unpack(got), want)
				}
			}
		}
	}
}

func TestPackedBoardMatchesTheBoard(t *testing.T) {
	for _, b := range randomBoards(500, 14) {
		p := pack(b)
		if unpack(p) != b || unpack(p.transpose()) != transposed(b) {
			t.Fatalf("%v packs as %016x", b, p)
		}
		twos := unpack(p.emptyCells())
		for cell := range side * side {
			if r, c := cell/side, cell%side; (b[r][c] == 0) != (twos[r][c] == 2) {
				t.Fatalf("%v has the empty cells %v", b, twos)
			}
		}
	}
}

func TestPackLowersHugeTiles(t *testing.T) {
	for text, want := range map[string]string{
		"32768,32768,2,0/0,0,0,0/0,0,0,0/0,0,0,0":                               "16384,16384,2,0/0,0,0,0/0,0,0,0/0,0,0,0",
		"131072,32768,16384,1024/4,0,0,0/0,0,0,0/0,0,0,0":                       "16384,8192,4096,1024/4,0,0,0/0,0,0,0/0,0,0,0",
		"131072,65536,32768,16384/1024,2048,4096,8192/512,256,128,64/0,8,16,32": "32768,16384,8192,4096/256,512,1024,2048/128,64,32,16/0,2,4,8",
	} {
		if got := unpack(pack(board(text))); got != board(want) {
			t.Errorf("%s packs as %v, want %s", text, got, want)
		}
	}
}

func TestReport(t *testing.T) {
	o := benchResults{
		scores:   []int{900, 100, 400, 200},
		tiles:    []int{4096, 1024, 2048, 2048},
		moves:    timings{time.Millisecond: 98, 2 * time.Millisecond: 1, 50 * time.Millisecond: 1},
		baseline: timings{250 * time.Microsecond: 1},
	}
	want := `Games          4 of 5, to the end, from seed 7, effort 3
Mean score     400
Median score   300
Reached 1024   100.0% (4)
Reached 2048   75.0% (3)
Reached 4096   25.0% (1)
Time per move  mean 1.500 ms, 99th percentile 2.000 ms
Plain depth 3  mean 0.250 ms, 99th percentile 0.250 ms, on every 100th board
`
	if got := (bench{Start{Seed: 7}, 5, true, 3}).report(o); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestBenchIsTheSameOnAnyNumberOfCores(t *testing.T) {
	folder := emptyFolder(t)
	var results []string
	for _, cores := range []string{"1", "3"} {
		t.Setenv("GOMAXPROCS", cores)
		out, errs, status := script(t, "", "-bench", "4", "-effort", "1")
		result, _, timed := strings.Cut(out, "Time per move")
		if !timed || errs != "" || status != 0 {
			t.Fatalf("status %d, errors %q, output:\n%s", status, errs, out)
		}
		results = append(results, result)
	}
	if results[0] != results[1] {
		t.Errorf("one core gives\n%sand three give\n%s", results[0], results[1])
	}
	if _, err := os.Stat(folder); err == nil {
		t.Error("-bench saved something")
	}
}
