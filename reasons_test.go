package main

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The checks in this file work on the Board alone, with none of the code that they test.

func slid(b Board, d Direction) Board {
	moved, _ := b.Move(d)
	return moved
}

func movesThatKeep(b Board, corner Cell) (moves []Direction) {
	for _, d := range directions {
		if moved := slid(b, d); moved != b && moved[corner.Row][corner.Col] >= b[corner.Row][corner.Col] {
			moves = append(moves, d)
		}
	}
	return moves
}

// overNewTiles averages a figure over all that can appear on a board.
func overNewTiles(b Board, figure func(Board) float64) (sum float64) {
	for i := range side * side {
		if b[i/side][i%side] == 0 {
			two, four := b, b
			two[i/side][i%side], four[i/side][i%side] = 2, 4
			sum += 0.9*figure(two) + 0.1*figure(four)
		}
	}
	return sum / float64(countOf(b, 0))
}

func chanceOfBeingForced(b Board, corner Cell, d Direction) float64 {
	return overNewTiles(slid(b, d), func(next Board) float64 {
		if next.CanMove() && len(movesThatKeep(next, corner)) == 0 {
			return 1
		}
		return 0
	})
}

func chanceOfLosing(b Board, d Direction, within int) float64 {
	if countOf(slid(b, d), 0) > within {
		return 0
	}
	return overNewTiles(slid(b, d), func(next Board) float64 {
		least := 1.0
		for _, d := range directions {
			if slid(next, d) != next {
				least = min(least, chanceOfLosing(next, d, within-1))
			}
		}
		return least
	})
}

func countOf(b Board, tile int) (n int) {
	for i := range side * side {
		if b[i/side][i%side] == tile {
			n++
		}
	}
	return n
}

// inALine reports whether some row or column, read either way, passes a test.
func inALine(b Board, test func(Line) bool) bool {
	for _, turned := range []Board{b, mirror(b), transposed(b), mirror(transposed(b))} {
		if slices.ContainsFunc(turned[:], test) {
			return true
		}
	}
	return false
}

// A claim is a sentence about two moves, with its numbers.
type claim struct {
	board         Board
	corner        Cell
	worse, better Direction
	n             []int
}

// joins reports whether a move joins two tiles of a value.
func joins(b Board, d Direction, tile int) bool {
	lines := b
	if d == Up || d == Down {
		lines = transposed(b)
	}
	return slices.ContainsFunc(lines[:], func(l Line) bool {
		return hasNeighbours(slices.DeleteFunc(l[:], func(t int) bool { return t == 0 }), tile, tile)
	})
}

func hasNeighbours(tiles []int, first, second int) bool {
	for i := 1; i < len(tiles); i++ {
		if tiles[i-1] == first && tiles[i] == second {
			return true
		}
	}
	return false
}

func (c claim) linesUp(d Direction) bool {
	return joins(slid(c.board, d), Left, c.n[0]) || joins(slid(c.board, d), Up, c.n[0])
}

func (c claim) loses(d Direction, within int) int {
	return int(math.Round(100*chanceOfLosing(c.board, d, within) + 1e-9))
}

func (c claim) keeps(d Direction) bool {
	return c.corner != noCell && slices.Contains(movesThatKeep(c.board, c.corner), d)
}

func (c claim) hasInMiddle(d Direction) bool {
	b := slid(c.board, d)
	return slices.Contains([]int{b[1][1], b[1][2], b[2][1], b[2][2]}, c.n[0])
}

func (c claim) hasTogether(d Direction) bool {
	return inALine(slid(c.board, d), func(l Line) bool { return hasNeighbours(l[:], c.n[0], c.n[1]) })
}

func (c claim) wedges(d Direction) bool {
	wedged := func(a, b, z int) bool { return a == c.n[0] && z == c.n[1] && 0 < b && b < z }
	return inALine(slid(c.board, d), func(l Line) bool { return wedged(l[0], l[1], l[2]) || wedged(l[1], l[2], l[3]) })
}

func (c claim) shifts(d Direction) bool {
	for i := range side * side {
		if was, is := c.board[i/side][i%side], slid(c.board, d)[i/side][i%side]; was == c.n[0] && is != was && is != 2*was {
			return true
		}
	}
	return false
}

func (c claim) room(d Direction) (most int) {
	for _, next := range directions {
		most = max(most, countOf(slid(slid(c.board, d), next), 0))
	}
	return most
}

func near(a, b int) bool { return max(a-b, b-a) <= 1 }

// meanings says when each sentence is true. W and B stand for the worse and the better
// move, and N for a number. After the bar is the form for a hint.
var meanings = map[string]func(c claim) bool{
	"B makes 2048 at once": func(c claim) bool { return slid(c.board, c.better).Status() == Won },
	"W loses at once, whatever tile comes|B has a chance, but W loses at once": func(c claim) bool {
		return c.loses(c.worse, 1) == 100 && c.loses(c.better, 1) < 100
	},
	"after W, the next tile ends the game N times in 100; after B, N": func(c claim) bool {
		return c.loses(c.worse, 1) == c.n[0] && c.loses(c.better, 1) == c.n[1] && c.n[0] > c.n[1]
	},
	"B is safer: after W, the next tile ends the game N times in 100": func(c claim) bool {
		return c.loses(c.worse, 1) == c.n[0] && c.loses(c.better, 1) < c.n[0]
	},
	"W takes your N from its corner; B keeps it there|B keeps your N in its corner": func(c claim) bool {
		return c.keeps(c.better) && !c.keeps(c.worse) && c.board[c.corner.Row][c.corner.Col] == c.n[0]
	},
	"after W, the new tile leaves only [a-z ]+ N times? in N, which takes your N from its corner; after B, it never does": func(c claim) bool {
		return c.keeps(c.better) && chanceOfBeingForced(c.board, c.corner, c.better) == 0 && slid(c.board, c.worse)[c.corner.Row][c.corner.Col] == c.n[2] &&
			math.Abs(chanceOfBeingForced(c.board, c.corner, c.worse)-float64(c.n[0])/float64(c.n[1])) < 1e-9
	},
	"after B, no new tile can force your largest out of its corner": func(c claim) bool {
		return c.keeps(c.better) && chanceOfBeingForced(c.board, c.corner, c.better) == 0
	},
	"B joins two Ns; W parts them|B joins two Ns, which W would part": func(c claim) bool {
		return joins(c.board, c.better, c.n[0]) && !joins(c.board, c.worse, c.n[0]) && !c.linesUp(c.worse)
	},
	"B joins two Ns while it can; W puts that off": func(c claim) bool {
		return joins(c.board, c.better, c.n[0]) && !joins(c.board, c.worse, c.n[0])
	},
	"B joins two Ns": func(c claim) bool { return joins(c.board, c.better, c.n[0]) },
	"W leaves your N in the middle of the board; B has it on an edge|B has your N on an edge; W would leave it in the middle": func(c claim) bool {
		return c.hasInMiddle(c.worse) && !c.hasInMiddle(c.better) && countOf(slid(c.board, c.better), c.n[0]) > 0
	},
	"B has your N beside your N, to build on; W has them apart|B has your N beside your N; W would have them apart": func(c claim) bool {
		return c.hasTogether(c.better) && !c.hasTogether(c.worse)
	},
	"B lines up two Ns to join next; W does not": func(c claim) bool { return c.linesUp(c.better) && !c.linesUp(c.worse) },
	"B lines up two Ns to join next":             func(c claim) bool { return c.linesUp(c.better) },
	"W clogs the board: even with the best play, it locks within N moves about N times? in 100; after B, N": func(c claim) bool {
		return near(c.loses(c.worse, c.n[0]), c.n[1]) && near(c.loses(c.better, c.n[0]), c.n[2]) && c.n[1] > c.n[2]
	},
	"B is less likely than W to lock the board within N moves": func(c claim) bool { return c.loses(c.better, c.n[0]) < c.loses(c.worse, c.n[0]) },
	"W wedges a smaller tile between your N and N; B does not|B is tidier: W would wedge a smaller tile between your N and N": func(c claim) bool {
		return c.wedges(c.worse) && !c.wedges(c.better)
	},
	"W pushes your N out of its place; B leaves it there|B leaves your N in its place, which W would not": func(c claim) bool {
		return c.shifts(c.worse) && !c.shifts(c.better)
	},
	"B and one more move can leave N empty cells; after W, only N": func(c claim) bool {
		return c.room(c.better) == c.n[0] && c.room(c.worse) == c.n[1] && c.n[0] > c.n[1]
	},
	"B and one more move can leave N empty cells, more than after W": func(c claim) bool {
		return c.room(c.better) == c.n[0] && c.room(c.worse) < c.n[0]
	},
	"B leaves N empty cells?": func(c claim) bool { return countOf(slid(c.board, c.better), 0) == c.n[0] },
	"B is the only move":      func(c claim) bool { return slid(c.board, c.worse) == c.board },
}

var patterns = map[string]*regexp.Regexp{}

// meaningOf returns the meaning that makes a text true, or "" if none does.
func (c claim) meaningOf(text string) string {
	text, givesWay := strings.CutPrefix(text, cornerGivesWay)
	leaves := c.corner != noCell && !c.keeps(c.better) && slid(c.board, c.better).Status() != Won
	if givesWay != leaves {
		return ""
	}
	for meaning, isTrue := range meanings {
		pattern := strings.NewReplacer("W", c.worse.String(), "B", c.better.String(), "N", `(\d+)`).Replace("^(?:" + meaning + ")$")
		if patterns[pattern] == nil {
			patterns[pattern] = regexp.MustCompile(pattern)
		}
		match := patterns[pattern].FindStringSubmatch(text)
		if match == nil {
			continue
		}
		c.n = nil
		for _, number := range match[1:] {
			if n, err := strconv.Atoi(number); err == nil {
				c.n = append(c.n, n)
			}
		}
		if isTrue(c) {
			return meaning
		}
	}
	return ""
}

func TestEveryReasonIsTrueOfItsBoard(t *testing.T) {
	used := map[string]bool{}
	games := []*Game{slipsFromCorner.play(1), weakGame(3), weakGame(4), solved(1, 2000), forcedGame(), newGame(Start{Board: board(aboutToLose)}),
		newGame(Start{Board: board("2,4,8,16/4,8,16,32/8,16,32,64/0,0,0,0")})}
	for _, g := range games {
		for i := g.Moves(); i >= 0; i -= 1 + (g.Moves()-i)/20 { // most closely at the end
			b, corner := g.Positions[i].Board, keptCorner(g.Positions[:i+1])
			if b.Status() != Playing {
				continue
			}
			legal := slides().legalMoves(pack(b), nil)
			for _, better := range legal {
				hint, hintIsTrue := strings.ToLower(strings.TrimSuffix(hintReason(g.Positions[:i+1], better), ".")), false
				for _, worse := range directions {
					c := claim{board: b, corner: corner, worse: worse, better: better}
					if meaning := c.meaningOf(hint); meaning != "" && worse != better {
						used[meaning], hintIsTrue = true, true
					}
					if !slices.Contains(legal, worse) {
						continue
					}
					if r, found := explain(b, corner, worse, better); found {
						if c.meaningOf(r.against) == "" || c.meaningOf(r.inFavour) == "" || worse == better {
							t.Fatalf("%v, %v against %v: %q", b, better, worse, r)
						}
						used[c.meaningOf(r.against)], used[c.meaningOf(r.inFavour)] = true, true
					}
				}
				if !hintIsTrue || len(strings.TrimPrefix(hint, cornerGivesWay)) >= 80 {
					t.Fatalf("%v, with the hint %v: %q", b, better, hint)
				}
			}
		}
	}
	for meaning := range meanings {
		if !used[meaning] {
			t.Errorf("no board gave the reason %q", meaning)
		}
	}
}

func TestOddsAreExact(t *testing.T) {
	for o, want := range map[odds]string{{9, 50}: "18 times in 100", {10, 30}: "1 time in 3", {9, 70}: "9 times in 70", {1, 40}: "1 time in 40"} {
		if o.String() != want {
			t.Errorf("got %v, want %s", o, want)
		}
	}
}

func TestOnlyACornerThatIsMostlyHeldIsKept(t *testing.T) {
	in, out := Position{Board: Board{{256, 4}}}, Position{Board: Board{{4, 256}}}
	for name, test := range map[string]struct {
		history []Position
		want    Cell
	}{
		"always":            {slices.Repeat([]Position{in}, 30), Cell{0, 0}},
		"four in five":      {slices.Repeat([]Position{out, in, in, in, in}, 6), Cell{0, 0}},
		"every other time":  {slices.Repeat([]Position{out, in}, 15), noCell},
		"until just now":    {append(slices.Repeat([]Position{in}, 30), out), noCell},
		"with a small tile": {[]Position{{Board: Board{{32, 4}}}}, noCell},
	} {
		if got := keptCorner(test.history); got != test.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}
