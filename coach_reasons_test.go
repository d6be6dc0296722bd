package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The checks in this file work on the Board alone, with none of the code that they test.

func isLegal(b Board, d Direction) bool { return slid(b, d) != b }

func slid(b Board, d Direction) Board {
	moved, _ := b.Move(d)
	return moved
}

// movesThatKeep lists those that leave the largest tile, or more, in one of some corners.
func movesThatKeep(b Board, homes ...Cell) (moves []Direction) {
	for _, d := range directions {
		moved := slid(b, d)
		if moved != b && slices.ContainsFunc(homes, func(at Cell) bool { return moved[at.Row][at.Col] >= b.Highest() }) {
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

func chanceOfBeingForced(b Board, d Direction, homes ...Cell) float64 {
	return overNewTiles(slid(b, d), func(next Board) float64 {
		if next.CanMove() && len(movesThatKeep(next, homes...)) == 0 {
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

// winsIn reports whether a move makes the first 2048 within so many, whatever tiles come.
func winsIn(b Board, d Direction, moves int) bool {
	moved := slid(b, d)
	if moved == b || b.Status() == Won || moved.Highest()<<(moves-1) < 2048 {
		return false
	} else if moved.Status() == Won {
		return true
	}
	for i := range 2 * side * side {
		next := moved
		if cell := &next[i/2/side][i/2%side]; *cell == 0 {
			*cell = 2 << (i % 2)
			if !slices.ContainsFunc(directions[:], func(d Direction) bool { return winsIn(next, d, moves-1) }) {
				return false
			}
		}
	}
	return true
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

func (c claim) linesUp(b Board) bool { return joins(b, Left, c.n[0]) || joins(b, Up, c.n[0]) }

func (c claim) inMiddle(b Board) bool {
	return slices.Contains([]int{b[1][1], b[1][2], b[2][1], b[2][2]}, c.n[0])
}

func (c claim) inCorner(b Board) bool {
	return slices.Contains([]int{b[0][0], b[0][3], b[3][0], b[3][3]}, c.n[0])
}

func (c claim) together(b Board) bool {
	return inALine(b, func(l Line) bool { return hasNeighbours(l[:], c.n[0], c.n[1]) })
}

func (c claim) wedged(b Board) bool {
	wedged := func(a, b, z int) bool { return a == c.n[0] && z == c.n[1] && 0 < b && b < z }
	return inALine(b, func(l Line) bool { return wedged(l[0], l[1], l[2]) || wedged(l[1], l[2], l[3]) })
}

// makes reports whether a move brings about what was not so before.
func (c claim) makes(d Direction, isSo func(Board) bool) bool {
	return !isSo(c.board) && isSo(slid(c.board, d))
}

// undoes reports whether a move ends what was so, other than by joining the tiles named.
func (c claim) undoes(d Direction, isSo func(Board) bool) bool {
	return isSo(c.board) && !isSo(slid(c.board, d)) && !slices.ContainsFunc(c.n, func(tile int) bool { return joins(c.board, d, tile) })
}

// chancesAre checks the last two numbers, which are the worse and the better move's.
func (c claim) chancesAre(of func(Direction) float64) bool {
	isNear := func(d Direction, n int) bool { return math.Abs(100*of(d)-float64(n)) < 1 && (n == 0) == (of(d) == 0) }
	worse, better := c.n[len(c.n)-2], c.n[len(c.n)-1]
	return worse > better && isNear(c.worse, worse) && isNear(c.better, better)
}

// next averages the best that one more move can make of a figure.
func (c claim) next(d Direction, figure func(Board) int) float64 {
	return overNewTiles(slid(c.board, d), func(b Board) float64 {
		best := figure(b)
		if moves := slices.DeleteFunc(slices.Clone(directions[:]), func(d Direction) bool { return slid(b, d) == b }); len(moves) > 0 {
			best = figure(slid(b, slices.MaxFunc(moves, func(x, y Direction) int { return figure(slid(b, x)) - figure(slid(b, y)) })))
		}
		return float64(best)
	})
}

func likeness(b Board) (sum int) {
	for _, turned := range []Board{b, transposed(b)} {
		for _, l := range turned {
			for i := 1; i < side; i++ {
				if l[i-1] > 0 && l[i] > 0 {
					sum -= rank(max(l[i-1], l[i]) / min(l[i-1], l[i]))
				}
			}
		}
	}
	return sum
}

const leftToTheRisks = "nothing, as the risks are told apart from it"

// meanings says when each sentence is true. W and B stand for the worse and the better
// move, N for a number, and C for a chance.
var meanings = map[string]func(c claim) bool{
	leftToTheRisks: func(c claim) bool {
		return dangerOf(c.board, c.better).isLess(dangerOf(c.board, c.worse)) && (isGrave(c.board, c.worse) || isGrave(c.board, c.better))
	},
	"B makes 2048 at once": func(c claim) bool { return slid(c.board, c.better).Status() == Won },
	"B leads to 2048 in N moves, whatever tiles come": func(c claim) bool {
		return c.n[0] > 1 && winsIn(c.board, c.better, c.n[0]) && !winsIn(c.board, c.better, c.n[0]-1)
	},
	"after W, you lose C within 4 moves; after B, C": func(c claim) bool {
		return c.chancesAre(func(d Direction) float64 { return chanceOfLosing(c.board, d, 4) }) && chanceOfLosing(c.board, c.worse, 4) < 0.1
	},
	"W takes your N from its corner; B does not": func(c claim) bool {
		keep := movesThatKeep(c.board, corners[:]...)
		return c.inCorner(c.board) && c.board.Highest() == c.n[0] && slices.Contains(keep, c.better) && !slices.Contains(keep, c.worse)
	},
	"after W, the new tile forces your largest tile from its corner C; after B, C": func(c claim) bool {
		return c.chancesAre(func(d Direction) float64 { return chanceOfBeingForced(c.board, d, corners[:]...) })
	},
	"B lines up two Ns; W does not":                            func(c claim) bool { return c.makes(c.better, c.linesUp) && !c.makes(c.worse, c.linesUp) },
	"W parts two Ns; B does not":                               func(c claim) bool { return c.undoes(c.worse, c.linesUp) && !c.undoes(c.better, c.linesUp) },
	"W parts your N from your N; B does not":                   func(c claim) bool { return c.undoes(c.worse, c.together) && !c.undoes(c.better, c.together) },
	"B puts your N in a corner; W does not":                    func(c claim) bool { return c.makes(c.better, c.inCorner) && !c.makes(c.worse, c.inCorner) },
	"W puts your N in the middle of the board; B does not":     func(c claim) bool { return c.makes(c.worse, c.inMiddle) && !c.makes(c.better, c.inMiddle) },
	"B brings your N to an edge; W does not":                   func(c claim) bool { return c.undoes(c.better, c.inMiddle) && !c.undoes(c.worse, c.inMiddle) },
	"W wedges a smaller tile between your N and N; B does not": func(c claim) bool { return c.makes(c.worse, c.wedged) && !c.makes(c.better, c.wedged) },
	"B leaves your largest tile in a corner; W does not": func(c claim) bool {
		return isCornered(slid(c.board, c.better)) && !isCornered(slid(c.board, c.worse))
	},
	"B sets up N.N joins for the next move, on average; W, N.N": func(c claim) bool {
		joinsAre := func(d Direction, tenths int) bool {
			joins := c.next(d, func(b Board) int { return countOf(b, 0) }) - float64(countOf(slid(c.board, d), 0)-1)
			return math.Abs(10*joins-float64(tenths)) < 0.51
		}
		better, worse := 10*c.n[0]+c.n[1], 10*c.n[2]+c.n[3]
		return better > worse && joinsAre(c.better, better) && joinsAre(c.worse, worse)
	},
	"B keeps tiles of like size closer together: W leaves your N beside your N": func(c claim) bool {
		return c.next(c.better, likeness) > c.next(c.worse, likeness) && c.n[1] >= 4*c.n[0] &&
			c.together(slid(c.board, c.worse)) && !c.together(slid(c.board, c.better))
	},
	"B keeps tiles of like size closer together than W does": func(c claim) bool {
		return c.next(c.better, likeness) > c.next(c.worse, likeness)
	},
	"no simple fact on the board says why": func(claim) bool { return true },
}

var sentences = map[string]*regexp.Regexp{}

// meaningOf returns the meaning that makes a text true, or "" if none does.
func (c claim) meaningOf(text string) string {
	text = strings.ReplaceAll(strings.ToLower(text), "never", "0 times in 100")
	if against, isContrary := strings.CutSuffix(text, " still, the search prefers "+c.better.String()+"."); isContrary {
		return claim{board: c.board, worse: c.better, better: c.worse}.meaningOf(against)
	}
	if text == "still, the search prefers "+c.better.String()+"." {
		return claim{board: c.board, worse: c.better, better: c.worse}.meaningOf("")
	}
	for meaning, isTrue := range meanings {
		form := strings.NewReplacer("W", c.worse.String(), "B", c.better.String(), "N", `(\d+)`, "C", `(\d+) times? in 100`).Replace("^" + meaning + `\.$`)
		if meaning == leftToTheRisks {
			form = "^$"
		}
		if sentences[form] == nil {
			sentences[form] = regexp.MustCompile(form)
		}
		match := sentences[form].FindStringSubmatch(text)
		if match == nil {
			continue
		}
		for _, number := range match[1:] {
			n, _ := strconv.Atoi(number)
			c.n = append(c.n, n)
		}
		if isTrue(c) {
			return meaning
		}
	}
	return ""
}

func TestEveryReasonIsTrueOfItsBoard(t *testing.T) {
	t.Parallel()
	used := map[string]bool{"B leaves your largest tile in a corner; W does not": true} // only an example says so
	for _, g := range []*Game{slipsFromCorner.play(1), weakGame(3), weakGame(4), player{choose: carefully}.play(1), solved(1, 2000), forcedGame(),
		gameOf("2,4,8,16/4,8,16,32/0,32,64,128/1024,1024,2,4", madeMove{winInTwo, Down})} {
		for i := g.Moves(); i >= 0; i -= 1 + (g.Moves()-i)/40 { // most closely at the end
			b, effects := g.Positions[i].Board, []effect{}
			for _, d := range slides().legalMoves(pack(b), nil) {
				effects = append(effects, effectOf(b, isKeepingACorner(g.Positions[:i+1]), false, d))
			}
			for _, better := range effects {
				for _, worse := range effects {
					text := explain(better, worse).text
					meaning := claim{board: b, worse: worse.move, better: better.move}.meaningOf(text)
					if meaning == "" {
						t.Fatalf("%v, %v against %v: %q", b, better.move, worse.move, text)
					}
					used[meaning] = true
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

// anyBoard has a move, and tiles from a few sizes, so that some can join.
func anyBoard(random *rand.Rand) Board {
	for {
		var b Board
		sizes, gaps := random.Perm(rank(largestTile))[:2+random.IntN(14)], random.IntN(8)
		for i := range side * side {
			if random.IntN(side*side) >= gaps {
				b[i/side][i%side] = 2 << sizes[random.IntN(len(sizes))]
			}
		}
		if b.CanMove() && b.Highest() > 0 {
			return b
		}
	}
}

func movesOf(b Board) []Direction {
	return slices.DeleteFunc(slices.Clone(directions[:]), func(d Direction) bool { return !isLegal(b, d) })
}

func isCornered(b Board) bool { return claim{n: []int{b.Highest()}}.inCorner(b) }

var aSentence = regexp.MustCompile(`\S.*?\.( |$)`)

func sentencesOf(text string) (all []string) {
	for _, s := range aSentence.FindAllString(strings.ToLower(text), -1) {
		all = append(all, strings.TrimPrefix(strings.TrimSpace(s), "but "))
	}
	return all
}

// isTrueOfSomeMoves goes by the moves that a sentence names.
func isTrueOfSomeMoves(text string, b Board) bool {
	for _, d := range movesOf(b) {
		var tile int
		says := func(format string) bool {
			_, err := fmt.Sscanf(strings.Replace(text, "each", d.String(), 1), d.String()+format, &tile)
			return err == nil
		}
		switch {
		case strings.HasPrefix(text, "risk in 4 moves"):
			return listsEveryRisk(text, b)
		case text == fmt.Sprintf("%v is the only move.", d):
			return len(movesOf(b)) == 1
		case text == "no simple fact on the board says why.", strings.HasPrefix(text, fmt.Sprintf("the search prefers %v to ", d)),
			text == fmt.Sprintf("still, the search prefers %v.", d), strings.HasSuffix(text, fmt.Sprintf(" and %v close.", d)),
			says(" joins the %ds.") && joins(b, d, tile),
			says(" leaves two %ds ready to join.") && claim{n: []int{tile}}.linesUp(slid(b, d)),
			says(" leaves your %d in a corner.") && claim{n: []int{tile}}.inCorner(slid(b, d)):
			return true
		}
		for _, worse := range movesOf(b) {
			isNamed := strings.Contains(text, d.String())
			if isNamed && (claim{board: b, worse: worse, better: d}).meaningOf(text) != "" {
				return true
			}
		}
	}
	return false
}

func TestHintsAreTrueOfAnyBoard(t *testing.T) {
	random, s := rand.New(rand.NewPCG(3, 0)), newSolver(leastEffort)
	for i := range 400 {
		b := anyBoard(random)
		hint := hintReason(b, i%2 == 0 && isCornered(b), false, s.bestMove(b))
		all := sentencesOf(hint)
		if len(all) == 0 || slices.ContainsFunc(all, func(text string) bool { return !isTrueOfSomeMoves(text, b) }) {
			t.Errorf("%v: %s", b, hint)
		}
	}
}

// tightBoard has a move, and one empty cell at most.
func tightBoard(random *rand.Rand) (b Board) {
	for len(movesOf(b)) == 0 {
		for i := range side * side {
			b[i/side][i%side] = 2 << random.IntN(8)
		}
		b[random.IntN(side)][random.IntN(side)] *= random.IntN(2)
	}
	return b
}

var listedRisk = regexp.MustCompile(`(\w+) (\d+)%( at once)?(?: \((\d+)% at once\))?`)

// listsEveryRisk wants each legal move once, with its true figures, and after the first the safest first.
func listsEveryRisk(text string, b Board) bool {
	isTrue := func(n int, risk float64) bool {
		return math.Abs(100*risk-float64(n)) < 1 && (n == 0) == (risk == 0) && (n == 100) == (risk > 1-1e-9)
	}
	unnamed, above := movesOf(b), danger{}
	for place, listed := range listedRisk.FindAllStringSubmatch(text, -1) {
		var risk danger
		risk.soon, _ = strconv.Atoi(listed[2])
		risk.atOnce, _ = strconv.Atoi(listed[4])
		if listed[3] != "" {
			risk.atOnce = risk.soon
		}
		i := slices.IndexFunc(unnamed, func(d Direction) bool { return d.String() == listed[1] })
		if i < 0 || listed[2] == listed[4] || place > 1 && risk.isLess(above) ||
			!isTrue(risk.soon, chanceOfLosing(b, unnamed[i], 4)) || !isTrue(risk.atOnce, chanceOfLosing(b, unnamed[i], 1)) {
			return false
		}
		unnamed, above = slices.Delete(unnamed, i, i+1), risk
	}
	return len(unnamed) == 0
}

type danger struct{ soon, atOnce int }

func (x danger) isLess(y danger) bool {
	return y.soon-x.soon >= 2 || y.soon-x.soon > -2 && x.atOnce < y.atOnce
}

// riskOf is in 100, and keeps 0 and 100 for what is sure.
func riskOf(b Board, d Direction, within int) int {
	risk := chanceOfLosing(b, d, within)
	if risk == 0 || risk > 1-1e-9 {
		return int(math.Round(100 * risk))
	}
	return min(max(1, int(math.Round(100*risk+1e-9))), 99)
}

func isGrave(b Board, d Direction) bool { return riskOf(b, d, 1) > 0 || riskOf(b, d, 4) >= 10 }

func dangerOf(b Board, d Direction) danger { return danger{riskOf(b, d, 4), riskOf(b, d, 1)} }

// checkStill wants a safer move, or else a fact against the hinted one just before.
func checkStill(t *testing.T, b Board, hinted Direction, hint string) {
	all := sentencesOf(hint)
	at := slices.Index(all, fmt.Sprintf("still, the search prefers %v.", hinted))
	hasACause := func(d Direction) bool {
		return dangerOf(b, d).isLess(dangerOf(b, hinted)) || at > 0 && claim{board: b, worse: hinted, better: d}.meaningOf(all[at-1]) != ""
	}
	if at >= 0 && !slices.ContainsFunc(movesOf(b), hasACause) {
		t.Errorf("%v: nothing speaks against %v in: %s", b, hinted, hint)
	}
}

func TestHintListsEveryRiskOnATightBoard(t *testing.T) {
	t.Parallel()
	random, listed, overruled := rand.New(rand.NewPCG(4, 0)), 0, 0
	for i := range 400 {
		b := tightBoard(random)
		moves := movesOf(b)
		best := moves[i%len(moves)] // a low effort may give any of them
		hint := hintReason(b, isCornered(b), false, best)
		isRisky := slices.ContainsFunc(moves, func(d Direction) bool { return isGrave(b, d) })
		own := dangerOf(b, best)
		hasASafer := slices.ContainsFunc(moves, func(d Direction) bool { other := dangerOf(b, d); return other.soon < 100 && other.isLess(own) })
		checkStill(t, b, best, hint)
		if strings.HasPrefix(hint, "Risk in 4 moves: "+best.String()) != isRisky || isRisky && !listsEveryRisk(sentencesOf(hint)[0], b) {
			t.Errorf("%v: %s", b, hint)
		}
		if isRisky {
			listed++
			mustLack(t, hint, "you lose")
		}
		if isRisky && hasASafer {
			overruled++
			mustContain(t, hint, "Still, the search prefers "+best.String())
		}
	}
	if listed < 100 || listed > 390 || overruled < 20 {
		t.Errorf("%d hints had a list, and %d a safer move", listed, overruled)
	}
}

func TestHintOnARiskyBoard(t *testing.T) {
	for start, want := range map[string]string{
		"8,128,4,128/32,256,0,64/128,2,16,32/128,16,128,16": "up 5%, right 10%, down 45%, left 100%.",
		"2,2,8,4/8,32,16,4/16,128,64,16/32,256,2,32":        "up 0%, right 0%, down 90%, left 90% at once. Up lines up two 16s; right does not.",
		"4,8,2,2/8,32,16,8/16,128,64,16/32,256,2,32":        "left 90% at once, right 90% at once. The search finds left and right close. Each joins the 2s.",
		"8,4,2,0/16,32,16,4/32,64,32,8/256,128,64,16":       "right 100% at once, up 100% at once.",
		"0,8,32,8/16,64,128,16/8,256,32,64/32,16,8,128":     "left 100% at once, up 100% at once.",
		"2,0,128,4/2,16,256,8/8,128,32,2/2,16,8,4":          "up 0%, down 5%, right 10% at once, left 81%.",
		"2,0,4,16/16,128,16,8/4,256,64,4/2,8,32,2":          "up 10% at once, left 3%, right 12% (10% at once). Still, the search prefers up.",
		"4,16,4,8/32,64,256,2/4,128,16,8/4,4,2,2":           "up 1%, down 0%, left 45%, right 45%. Down parts your 64 from your 32; up does not.",
		"4,256,64,256/64,16,256,4/2,8,8,256/4,16,8,16":      "down 4%, left 1%, right 10%, up 100% at once. Still, the search prefers down.",
		"8,2,4,128/64,32,64,32/128,8,2,4/64,32,2,2":         "down 0%, up 0%, right 100%, left 99% (90% at once). The search prefers down to up. No simple fact on the board says why.",
		"0,2,64,2/4,8,32,8/8,512,256,16/1024,8,64,4":        "left 10% at once, up 91%.",
		"2,16,4,8/4,2,32,256/16,4,4,64/32,2,16,2":           "left 91% (10% at once), right 90% at once.",
		"2,4,128,2/32,64,8,4/16,8,64,16/2,2,2,4":            "right 9%, left 99% (90% at once).",
	} {
		b := board(start)
		if got := hintReason(b, false, false, hintFor(b, defaultEffort)); got != "Risk in 4 moves: "+want {
			t.Errorf("%s: got %q, want %q", start, got, want)
		}
	}
}

func TestHintListsARiskThatReadsAsTen(t *testing.T) {
	b := board("256,4,32,256/32,8,8,128/256,32,0,64/32,32,2,8")
	if risk := chanceOfLosing(b, Left, 4); risk >= 0.1 {
		t.Fatalf("the risk is %v", risk)
	}
	mustContain(t, hintReason(b, false, false, hintFor(b, defaultEffort)), "Risk in 4 moves: ", " 10%")
}

func TestNoLossIsForeseenBeyondAWin(t *testing.T) {
	b := board("1024,512,512,8/16,32,64,128/64,128,256,32/16,32,64,128")
	mustLack(t, hintReason(b, true, false, Left), "Risk")
	mustContain(t, hintReason(b, true, true, Left), "left 91%, right 100%")
}

func TestEndlessWinHasItsRisksListed(t *testing.T) {
	b := board("32,1024,1024,512/2,128,8,16/512,16,32,512/2,32,8,1024")
	for endless, want := range map[bool]string{false: "Left makes 2048 at once.", true: "Risk in 4 moves: left 100% at once, right 99% (10% at once). Still, the search prefers left. Left makes 2048 at once."} {
		if got := hintReason(b, false, endless, hintFor(b, defaultEffort)); got != want {
			t.Errorf("endless %v: got %q", endless, got)
		}
	}
	if won := effectOf(b, false, false, Left); won.locks > 0 {
		t.Error("a tile may end a game that is won")
	}
}

func TestHintSpeaksOfTheRealChoice(t *testing.T) {
	for start, want := range map[string]string{
		"2,0,0,0/2,8,0,0/2,8,16,0/1024,512,128,8":          "The search finds right and down close. Right leaves your 1024 in a corner. Down joins the 8s.",
		"0,0,2,2/2,2,4,4/4,4,32,32/1024,256,128,8":         "The search finds left and right close. Each joins the 32s.",
		"0,0,2,0/0,2,2,0/0,4,4,0/128,64,32,32":             "The search finds down and left close. Down joins the 2s. Left joins the 32s.",
		"0,0,0,0/8,4,2,2/32,64,128,32/512,4,2,64":          "Up takes your 512 from its corner; left does not. Still, the search prefers up.",
		"0,2,0,0/0,0,0,8/0,2,4,2/0,128,16,4":               "Left puts your 128 in a corner; right does not.",
		"2,4,8,16/4,8,16,32/8,16,32,64/0,0,0,0":            "Down is the only move.",
		"16384,16384,0,0/0,0,0,0/0,0,0,0/0,0,16384,131072": "The search finds up and down close. Each leaves two 16384s ready to join.",
		"0,2,0,0/8,256,4,2/4,2,64,16/2,8,32,4":             "The search finds left and right close. Right leaves two 2s ready to join.",
		"2,2,2,2/2,2,2,2/0,2,2,2/4,4,4,4":                  "Down keeps tiles of like size closer together than up does.",
		"0,8,16,4/4,128,64,16/32,8,32,8/2,4,4,2":           "The search finds up and left close. Up leaves two 4s ready to join. Left joins the 4s.",
		aboutToWin:                                         "Left makes 2048 at once.",
	} {
		b := board(start)
		if got := hintReason(b, isKeepingACorner([]Position{{Board: b}}), false, hintFor(b, defaultEffort)); got != want {
			t.Errorf("%s: got %q, want %q", start, got, want)
		}
	}
}

func TestNamedPairIsNotLeftByTheBetterMoveToo(t *testing.T) {
	b := board("0,2,0,0/8,256,4,2/4,2,64,16/2,8,32,4") // both leave a 2 beside the 256
	mustLack(t, aboutNeighbours(effectOf(b, false, false, Right), effectOf(b, false, false, Up)), "your 2 beside your 256")
}

func TestMoveIsBlamedOnlyForWhatItChanged(t *testing.T) {
	for _, c := range changesOf(board("2,8,2,0/8,16,8,2/16,64,256,8/32,128,2,32"), Right) { // only the top row moves
		t.Errorf("right %s", c.text)
	}
	b := board("0,0,4,0/0,0,512,0/0,0,0,512/0,4,512,0") // down also puts a 512 in a corner, and makes a 1024
	mustLack(t, explain(effectOf(b, false, false, Right), effectOf(b, false, false, Down)).text, "puts your 512 in a corner")
	if effectOf(board("0,0,0,0/0,0,0,0/2,0,0,0/256,0,0,0"), true, false, Right).leavesCorner {
		t.Error("a move to another corner counts as leaving")
	}
}

func TestOnlyACornerThatIsMostlyHeldIsKept(t *testing.T) {
	in, out := Position{Board: Board{{256, 4}}}, Position{Board: Board{{4, 256}}}
	for name, test := range map[string]struct {
		history []Position
		want    bool
	}{
		"always":            {slices.Repeat([]Position{in}, 30), true},
		"four in five":      {slices.Repeat([]Position{out, in, in, in, in}, 6), true},
		"every other time":  {slices.Repeat([]Position{out, in}, 15), false},
		"until just now":    {append(slices.Repeat([]Position{in}, 30), out), false},
		"with a small tile": {[]Position{{Board: Board{{32, 4}}}}, false},
	} {
		if isKeepingACorner(test.history) != test.want {
			t.Errorf("%s: want %v", name, test.want)
		}
	}
}
