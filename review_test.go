package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func reviewOf(g *Game) []costlyMove { return reviewGame(g, func(int) {}).costly }

// weakGame is lost by one of three players in turn: one who pushes to a corner
// without looking, one who moves at random, and one who sees one move ahead and
// often slips.
func weakGame(seed uint64) *Game {
	g, random := newGame(Start{Seed: seed}), rand.New(rand.NewPCG(seed, 1))
	for g.Status() == Playing {
		switch p := pack(g.Now().Board); {
		case seed%3 == 0:
			_ = g.Move(Left) || g.Move(Down) || g.Move(Right) || g.Move(Up)
		case seed%3 == 1 || random.IntN(10) == 0:
			g.Move(Direction(random.IntN(len(directions))))
		default:
			moves := slides().moves(p)
			g.Move(Direction(slices.Index(moves[:], steadyMove(p))))
		}
	}
	return g
}

// plantedGame has the solver play, past 2048 if need be, until one move loses at once
// and its own does not. It then makes the first. It is nil if that never comes.
func plantedGame(seed uint64, e effort, endless bool) *Game {
	g, s := newGame(Start{Seed: seed}), newSolver(e)
	if endless {
		g.PlayOn()
	}
	for g.Status() == Playing {
		b := g.Now().Board
		best := s.bestMove(b)
		for _, d := range directions {
			if moved, _ := b.Move(d); moved != b && diesAtOnce(b, d) && !diesAtOnce(b, best) && (endless || moved.Status() != Won) {
				g.Move(d)
				return g
			}
		}
		g.Move(best)
	}
	return nil
}

func namesLastMove(g *Game) bool {
	return slices.ContainsFunc(reviewOf(g), func(c costlyMove) bool { return c.after == g.Moves()-1 && c.played.lasted == 0 })
}

// isConfirmed plays a costly move out again, on other seeds.
func isConfirmed(c costlyMove) bool {
	return playOut(c.board, c.better.Direction, false, 77).lasted > playOut(c.board, c.played.Direction, false, 78).lasted
}

// BenchmarkReviewIsRight measures the figures of docs/review.md, a game of each kind
// in each iteration.
func BenchmarkReviewIsRight(b *testing.B) {
	var found, clean, named, confirmed, told, planted, won float64
	for weak, plant, win := uint64(1), uint64(1), uint64(1); b.Loop(); weak++ {
		for before := planted; planted == before; plant++ {
			if g := plantedGame(plant, defaultEffort, false); g != nil {
				if planted++; namesLastMove(g) {
					found++
				}
			}
		}
		for before := won; won == before; win++ {
			if g := solvedWith(defaultEffort, win, 2000); g.Status() == Won {
				if won++; len(reviewOf(g)) == 0 {
					clean++
				}
			}
		}
		costly := reviewOf(weakGame(weak))
		told += float64(min(1, len(costly)))
		for _, c := range costly {
			if named++; isConfirmed(c) {
				confirmed++
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(found, "planted-found")
	b.ReportMetric(clean, "wins-clean")
	b.ReportMetric(told, "weak-games-with-a-move")
	b.ReportMetric(named, "weak-named")
	b.ReportMetric(confirmed, "weak-confirmed")
}

func TestReviewNamesAMoveThatLosesAtOnce(t *testing.T) {
	for seed, games := uint64(1), 0; games < 3; seed++ {
		if g := plantedGame(seed, leastEffort, false); g != nil {
			if games++; !namesLastMove(g) {
				t.Errorf("seed %d: the last move is not named", seed)
			}
		}
	}
}

func TestReviewLeavesGoodPlayAlone(t *testing.T) {
	g := solvedWith(2, 1, 2000)
	if text := reviewText(g, review{costly: reviewOf(g)}); !strings.HasPrefix(text, "No costly move") || strings.Count(text, "\n") != 1 {
		t.Errorf("the review is:\n%s", text)
	}
}

func TestReviewIsConfirmedAndTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	g := weakGame(5)
	costly := reviewOf(g)
	if runtime.GOMAXPROCS(3); len(costly) != mostCostlyMoves || !slices.Equal(reviewOf(g), costly) {
		t.Fatalf("one core gives %v, and three %v", costly, reviewOf(g))
	}
	for i, c := range costly {
		if !isConfirmed(c) || c.better.Direction != hintFor(c.board, defaultEffort) || i > 0 && c.after <= costly[i-1].after {
			t.Errorf("%v, among %v", c, costly)
		}
	}
}

func TestReviewKnowsNothingOfTheTilesThatCame(t *testing.T) {
	const start = "16,4,4,4/32,16,8,4/64,32,16,8/256,64,32,16" // after left, only a 4 saves it
	reviews := map[Status]string{}
	for seed := uint64(0); len(reviews) < 2; seed++ {
		g := playKeys(newGame(Start{seed, board(start)}), "a")
		if _, seen := reviews[g.Status()]; !seen {
			reviews[g.Status()] = fmt.Sprint(reviewOf(g))
		}
	}
	if reviews[Lost] != reviews[Playing] || !strings.HasPrefix(reviews[Lost], "[Move 1: played left (") {
		t.Errorf("by the luck of the tile, the reviews are %v", reviews)
	}
}

func TestReachingTheWinCountsAsLasting(t *testing.T) {
	b := board("1024,1024,16,32/16,32,64,128/8,16,32,64/16,32,64,128")
	if won, endless := playOut(b, Left, false, 1).lasted, playOut(b, Left, true, 1).lasted; won != playOuts || endless != 0 {
		t.Errorf("%d play-outs last, and %d in an endless game", won, endless)
	}
}

func TestOnlyAClearDropMatters(t *testing.T) {
	for lasted, want := range map[[2]int]bool{
		{670, 970}: true, {500, 610}: true, {0, 30}: true,
		{900, 980}: false, {0, 8}: false, {0, 0}: false, {900, 600}: false,
	} {
		if c := (costlyMove{played: choice{lasted: lasted[0]}, better: choice{lasted: lasted[1]}}); c.matters() != want {
			t.Errorf("%v: want %v", lasted, want)
		}
	}
}

func TestReasons(t *testing.T) {
	for _, test := range []struct {
		board          string
		played, better Direction
		want           string
	}{
		{aboutToWin, Down, Left, "Left makes 2048 at once."},
		{aboutToLose, Left, Up, "Left loses at once, whatever tile comes."},
		{"16,4,4,4/32,16,8,4/64,32,16,8/256,64,32,16", Left, Up, "After left, the next tile ends the game 90 times in 100; after up, 0."},
		{"1024,64,64,8/4,128,4,4/16,32,0,0/0,0,0,4", Down, Up, "Down pulls your 1024 out of its corner; up keeps it there."},
		{"0,256,2,0/0,4,0,0/0,0,0,0/0,0,0,0", Right, Left, "Left puts your 256 in a corner; right does not."},
		{"256,2,4,8/32,32,0,0/8,0,0,0/4,0,0,0", Down, Left, "Left joins the two 32s; down parts them."},
		{"8,32,512,2/2,16,64,128/2,8,8,2/2,4,8,2", Up, Left, "Left lines up two 16s to join next; up does not."},
		{"4,32,2,512/0,4,8,256/0,8,32,16/2,0,4,8", Left, Right, "Left pushes your 256 out of its place; right leaves it there."},
		{"8,4,2,0/4,64,2,2/8,128,16,0/4,2,4,128", Down, Right, "Down clogs the board: it locks within 10 moves 23 times in 100; after right, 0."},
	} {
		b := board(test.board)
		c := costlyMove{board: b, played: playOut(b, test.played, false, 1), better: playOut(b, test.better, false, 1)}
		if got := c.reason(); got != test.want {
			t.Errorf("%s: got %q, want %q", test.board, got, test.want)
		}
	}
}

func TestReviewWithNoTerminal(t *testing.T) {
	emptyFolder(t)
	g := weakGame(3)
	plant(t, 1, g)
	out, errs, status := script(t, "", "-review")
	if errs != "" || status != 0 || strings.Count(out, "chance to last 100 more moves") != 1 {
		t.Errorf("status %d, errors %q, output:\n%s", status, errs, out)
	}
	mustContain(t, out, "\nMove 258: played left (9%), better up (86%)\n"+gridOf(g.Positions[257].Board))
}
