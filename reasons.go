package main

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
)

// A habit is what would have avoided one kind of mistake. docs/strategy.md has their worth.
type habit string

const (
	takeTheWin   habit = "join two 1024s as soon as they meet"
	checkTheTile habit = "when the board is nearly full, check that every new tile leaves you a move"
	keepCorner   habit = "keep your largest tile in its corner"
	leaveAWayOut habit = "leave yourself a move that keeps the corner, whatever tile comes"
	keepTogether habit = "keep tiles of like size side by side, and the largest on an edge"
	lookAhead    habit = "look two moves ahead, and join what you can"
)

// A reason is a fact that sets a better move above a worse one, and that the player can
// check on the board.
type reason struct {
	habit    habit
	against  string // the worse move, for a lesson
	inFavour string // of the better move, and short, for a hint
}

// explain finds the weightiest difference between two moves. It speaks of a corner only
// if it is given the one that the player is keeping.
func explain(b Board, corner Cell, worseMove, betterMove Direction) (r reason, found bool) {
	worse, better := effectOf(b, corner, worseMove), effectOf(b, corner, betterMove)
	aboutCorner, isAboutCorner := explainCorner(b, corner, worse, better)
	together, say := largestApart(better.after, worse.after), fmt.Sprintf
	switch {
	case better.wins && !worse.wins:
		r = reason{takeTheWin,
			say("%v makes 2048 at once", betterMove),
			say("%v makes 2048 at once", betterMove)}
	case worse.locks == 100 && better.locks < 100:
		r = reason{checkTheTile,
			say("%v loses at once, whatever tile comes", worseMove),
			say("%v has a chance, but %v loses at once", betterMove, worseMove)}
	case worse.locks > better.locks:
		r = reason{checkTheTile,
			say("after %v, the next tile ends the game %d times in 100; after %v, %d", worseMove, worse.locks, betterMove, better.locks),
			say("%v is safer: after %v, the next tile ends the game %d times in 100", betterMove, worseMove, worse.locks)}
	case isAboutCorner:
		r = aboutCorner
	case better.made > max(worse.made, worse.ready, 8):
		r = reason{lookAhead,
			say("%v joins two %ds; %v parts them", betterMove, better.made/2, worseMove),
			say("%v joins two %ds, which %v would part", betterMove, better.made/2, worseMove)}
	case worse.inMiddle > max(better.inMiddle, 32, b.Highest()/4) && tally(better.after)[worse.inMiddle] > 0:
		r = reason{keepTogether,
			say("%v leaves your %d in the middle of the board; %v has it on an edge", worseMove, worse.inMiddle, betterMove),
			say("%v has your %d on an edge; %v would leave it in the middle", betterMove, worse.inMiddle, worseMove)}
	case together.smaller > max(largestApart(worse.after, better.after).smaller, 8):
		r = reason{keepTogether,
			say("%v has your %d beside your %d, to build on; %v has them apart", betterMove, together.larger, together.smaller, worseMove),
			say("%v has your %d beside your %d; %v would have them apart", betterMove, together.larger, together.smaller, worseMove)}
	case better.ready > max(worse.made, worse.ready, 8):
		r = reason{lookAhead,
			say("%v lines up two %ds to join next; %v does not", betterMove, better.ready/2, worseMove),
			say("%v lines up two %ds to join next", betterMove, better.ready/2)}
	case worse.locksSoon >= better.locksSoon+2:
		r = reason{lookAhead,
			say("%v clogs the board: even with the best play, it locks within %d moves about %s in 100; after %v, %d",
				worseMove, soon, count(worse.locksSoon, "time"), betterMove, better.locksSoon),
			say("%v is less likely than %v to lock the board within %d moves", betterMove, worseMove, soon)}
	case worse.wedge.smaller > max(better.wedge.smaller, 8):
		r = reason{keepTogether,
			say("%v wedges a smaller tile between your %d and %d; %v does not", worseMove, worse.wedge.larger, worse.wedge.smaller, betterMove),
			say("%v is tidier: %v would wedge a smaller tile between your %d and %d", betterMove, worseMove, worse.wedge.larger, worse.wedge.smaller)}
	case worse.shifted > max(better.shifted, worse.made, 16):
		r = reason{keepTogether,
			say("%v pushes your %d out of its place; %v leaves it there", worseMove, worse.shifted, betterMove),
			say("%v leaves your %d in its place, which %v would not", betterMove, worse.shifted, worseMove)}
	case better.made > max(worse.made, 8):
		r = reason{lookAhead,
			say("%v joins two %ds while it can; %v puts that off", betterMove, better.made/2, worseMove),
			say("%v joins two %ds", betterMove, better.made/2)}
	case better.room > worse.room:
		r = reason{lookAhead,
			say("%v and one more move can leave %s; after %v, only %d", betterMove, count(better.room, "empty cell"), worseMove, worse.room),
			say("%v and one more move can leave %s, more than after %v", betterMove, count(better.room, "empty cell"), worseMove)}
	default:
		return r, false
	}
	if better.leavesCorner && !better.wins {
		r.against, r.inFavour = cornerGivesWay+r.against, cornerGivesWay+r.inFavour
	}
	return r, true
}

const cornerGivesWay = "leave the corner, because "

// explainCorner finds a harm to the corner that the better move avoids.
func explainCorner(b Board, corner Cell, worse, better effect) (r reason, found bool) {
	switch {
	case worse.leavesCorner && !better.leavesCorner:
		return reason{keepCorner,
			fmt.Sprintf("%v takes your %d from its corner; %v keeps it there", worse.move, b.Highest(), better.move),
			fmt.Sprintf("%v keeps your %d in its corner", better.move, b.Highest())}, true
	case worse.forcedOut.times > 0 && better.isSafeInCorner():
		var forced []string
		for _, d := range directions {
			if worse.forcedMoves[d] {
				forced = append(forced, d.String())
			}
		}
		return reason{leaveAWayOut,
			fmt.Sprintf("after %v, the new tile leaves only %s %v, which takes your %d from its corner; after %v, it never does",
				worse.move, strings.Join(forced, " or "), worse.forcedOut, worse.after[corner.Row][corner.Col], better.move),
			fmt.Sprintf("after %v, no new tile can force your largest out of its corner", better.move)}, true
	}
	return r, false
}

// hintReason sets the solver's move against each of the others, the strongest first.
func hintReason(history []Position, best Direction) string {
	b, corner := history[len(history)-1].Board, keptCorner(history)
	e := effectOf(b, corner, best)
	if e.wins {
		return sentence(fmt.Sprintf("%v makes 2048 at once", best))
	}
	rivals := slices.DeleteFunc(newSolver(siftingEffort).rankMoves(b), func(d Direction) bool { return d == best })
	for _, rival := range rivals {
		if r, found := explain(b, corner, rival, best); found {
			return sentence(r.inFavour)
		}
	}
	fact := fmt.Sprintf("%v leaves %s", best, count(len(emptyCells(e.after)), "empty cell"))
	switch {
	case len(rivals) == 0:
		fact = fmt.Sprintf("%v is the only move", best)
	case e.made > 0:
		fact = fmt.Sprintf("%v joins two %ds", best, e.made/2)
	case e.ready > 0:
		fact = fmt.Sprintf("%v lines up two %ds to join next", best, e.ready/2)
	}
	if e.leavesCorner {
		fact = cornerGivesWay + fact
	}
	return sentence(fact)
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

var corners = [...]Cell{{0, 0}, {0, side - 1}, {side - 1, 0}, {side - 1, side - 1}}

// keptCorner is noCell if the player is keeping none.
func keptCorner(history []Position) Cell {
	for _, corner := range corners {
		if isKept(history, corner) {
			return corner
		}
	}
	return noCell
}

// isKept reports whether a corner holds the largest tile in the last of the positions,
// and has held it in four of five lately.
func isKept(history []Position, corner Cell) bool {
	const lately, leastTile = 20, 64
	if now := history[len(history)-1].Board; now.Highest() < leastTile || !holdsLargest(now, corner) {
		return false
	}
	recent, held := history[max(0, len(history)-lately):], 0
	for _, p := range recent {
		if holdsLargest(p.Board, corner) {
			held++
		}
	}
	return 5*held >= 4*len(recent)
}

func holdsLargest(b Board, at Cell) bool { return b[at.Row][at.Col] == b.Highest() }

// An effect is what a move does.
type effect struct {
	move  Direction
	after Board // before the new tile
	wins  bool

	made  int // the largest tile that it makes
	ready int // the largest that the next move could make
	room  int // the most empty cells that the next move could leave, new tiles aside

	inMiddle int  // the largest tile in the four cells off the edge
	shifted  int  // the largest tile that leaves its cell
	wedge    pair // the largest tiles with a smaller one between them

	locks     int // times in 100 that the new tile leaves no move
	locksSoon int // and, with the best play, that one of the next few does

	leavesCorner bool
	forcedOut    odds                  // that the new tile leaves no move but out of the corner
	forcedMoves  [len(directions)]bool // the moves that are left then
}

type pair struct{ larger, smaller int }

func pairOf(a, b int) pair { return pair{max(a, b), min(a, b)} }

// soon is a number of moves.
const soon = 4

func (e effect) isSafeInCorner() bool { return !e.leavesCorner && e.forcedOut.times == 0 }

func effectOf(before Board, corner Cell, d Direction) effect {
	b, _ := before.Move(d)
	e := effect{move: d, after: b, made: largestMade(before, b), wedge: largestWedge(b)}
	e.wins = before.Highest() < winningTile && b.Highest() >= winningTile
	e.inMiddle = max(b[1][1], b[1][2], b[2][1], b[2][2])
	for _, next := range directions {
		moved, _ := b.Move(next)
		e.ready, e.room = max(e.ready, largestMade(b, moved)), max(e.room, len(emptyCells(moved)))
	}
	for r, row := range before {
		for c, tile := range row {
			if b[r][c] != tile && b[r][c] != 2*tile {
				e.shifted = max(e.shifted, tile)
			}
		}
	}
	if !e.wins {
		e.locks = int(math.Round(100 * chanceOfLocking(pack(b), 1)))
		e.locksSoon = int(math.Round(100 * chanceOfLocking(pack(b), soon)))
	}
	if corner != noCell {
		e.leavesCorner = takesFromCorner(before, corner, d)
		if !e.leavesCorner {
			e.forcedOut, e.forcedMoves = oddsOfBeingForced(b, corner)
		}
	}
	return e
}

func takesFromCorner(b Board, corner Cell, d Direction) bool {
	moved, _ := b.Move(d)
	return moved[corner.Row][corner.Col] < b[corner.Row][corner.Col]
}

// isForcedOut reports whether there is a move, and none that keeps the corner.
func isForcedOut(b Board, corner Cell) bool {
	return b.CanMove() && !slices.ContainsFunc(directions[:], func(d Direction) bool { return isLegal(b, d) && !takesFromCorner(b, corner, d) })
}

// oddsOfBeingForced tries every new tile on a board.
func oddsOfBeingForced(b Board, corner Cell) (o odds, moves [len(directions)]bool) {
	for _, at := range emptyCells(b) {
		for tile, times := range map[int]int{2: 9, 4: 1} {
			next := b
			next[at.Row][at.Col] = tile
			o.in += times
			if isForcedOut(next, corner) {
				o.times += times
				for _, d := range directions {
					moves[d] = moves[d] || isLegal(next, d)
				}
			}
		}
	}
	return o, moves
}

// odds are an exact chance.
type odds struct{ times, in int }

// String is in hundredths where that is exact, and else in the lowest terms.
func (o odds) String() string {
	in := 100
	if o.times*in%o.in != 0 {
		in = 1
		for o.times*in%o.in != 0 {
			in++
		}
	}
	return fmt.Sprint(count(o.times*in/o.in, "time"), " in ", in)
}

// chanceOfLocking is the chance that one of so many new tiles leaves no move, for a player
// who cares for nothing else.
func chanceOfLocking(p packed, tiles int) (chance float64) {
	empty := p.emptyCells()
	cells := bits.OnesCount64(uint64(empty))
	if cells > tiles {
		return 0
	}
	afterTile := func(p packed) float64 {
		least := 1.0
		for _, moved := range slides().moves(p) {
			if moved != p && least > 0 {
				least = min(least, chanceOfLocking(moved, tiles-1))
			}
		}
		return least
	}
	for ; empty != 0; empty &= empty - 1 {
		two := empty & -empty
		chance += 0.9*afterTile(p|two) + 0.1*afterTile(p|two<<1)
	}
	return chance / float64(cells)
}

func isLegal(b Board, d Direction) bool {
	moved, _ := b.Move(d)
	return moved != b
}

// tally counts the cells by their tiles.
func tally(b Board) map[int]int {
	cells := map[int]int{}
	for i := range side * side {
		cells[b[i/side][i%side]]++
	}
	return cells
}

// largestMade finds the largest tile that a move has made of two.
func largestMade(before, after Board) (largest int) {
	had := tally(before)
	for tile, n := range tally(after) {
		if n > had[tile] {
			largest = max(largest, tile)
		}
	}
	return largest
}

// linesOf returns the rows and the columns.
func linesOf(b Board) (lines []Line) {
	for i := range side {
		lines = append(lines, b[i], Line{b[0][i], b[1][i], b[2][i], b[3][i]})
	}
	return lines
}

func neighbours(b Board) (pairs []pair) {
	for _, line := range linesOf(b) {
		for i := range side - 1 {
			pairs = append(pairs, pairOf(line[i], line[i+1]))
		}
	}
	return pairs
}

// largestApart finds a tile with its half beside it on one board, where the other board
// has both, but apart.
func largestApart(together, apart Board) (largest pair) {
	has, others := tally(apart), neighbours(apart)
	for _, p := range neighbours(together) {
		if p.larger == 2*p.smaller && p.smaller > largest.smaller && has[p.larger] > 0 && has[p.smaller] > 0 && !slices.Contains(others, p) {
			largest = p
		}
	}
	return largest
}

func largestWedge(b Board) (largest pair) {
	for _, line := range linesOf(b) {
		for i := 1; i < side-1; i++ {
			if p := pairOf(line[i-1], line[i+1]); 0 < line[i] && line[i] < p.smaller && p.smaller > largest.smaller {
				largest = p
			}
		}
	}
	return largest
}
