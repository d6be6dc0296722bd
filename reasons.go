package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// A reason is a fact that sets one move above another, and that the player can check on the board.
type reason struct {
	weight weight
	text   string
}

// A weight orders the reasons. Between slight and mayLockSoon, it is the size of the tiles at stake.
type weight int

const (
	contrary weight = -1 // the gravest fact is against the better move
	noFact   weight = 0
	slight   weight = 1
)

const (
	mayLockSoon weight = math.MaxInt32 - 5 + iota
	risksCorner
	losesCorner
	locksSoon
	locksAtOnce
	winsAtOnce
)

// lockHorizon is how many moves ahead a locked board is foreseen.
const lockHorizon = 4

// A chance is from 0 to 1.
type chance float64

func (c chance) String() string {
	if c == 0 {
		return "never"
	}
	return count(max(1, int(math.Round(100*float64(c)))), "time") + " in 100"
}

// explain says why one move is better than another. Where the weightiest fact is against
// it, or there is none, it does not make up a cause.
func explain(better, worse effect) reason {
	switch pro, con := advantage(better, worse), advantage(worse, better); {
	case pro.weight >= max(con.weight, slight):
		return reason{pro.weight, sentence(pro.text)}
	case con.weight >= risksCorner:
		return reason{contrary, fmt.Sprintf("%s Still, the search prefers %v.", sentence(con.text), better.move)}
	}
	return reason{noFact, fmt.Sprintf("The search prefers %v to %v; no simple fact on the board says why.", better.move, worse.move)}
}

// advantage is the weightiest fact in favour of one move, if there is any.
func advantage(good, bad effect) reason {
	contrast := func(w weight, harm string, badChance, goodChance chance) reason {
		return reason{w, fmt.Sprintf("after %v, %s %v; after %v, %v", bad.move, harm, badChance, good.move, goodChance)}
	}
	clog := fmt.Sprintf("the best play loses within %d moves", lockHorizon)
	switch {
	case good.wins && !bad.wins:
		return reason{winsAtOnce, fmt.Sprintf("%v makes 2048 at once", good.move)}
	case bad.locks > good.locks:
		return contrast(locksAtOnce, "the next tile ends the game", bad.locks, good.locks)
	case bad.locksSoon >= good.locksSoon+0.1:
		return contrast(locksSoon, clog, bad.locksSoon, good.locksSoon)
	case bad.leavesCorner && !good.leavesCorner:
		return reason{losesCorner, fmt.Sprintf("%v takes your %d from its corner; %v does not", bad.move, bad.cornerTile, good.move)}
	case bad.cornerTile > 0 && leaveAWayOut.favours(good.outlook, bad.outlook):
		return contrast(risksCorner, "the new tile forces your largest tile from its corner", bad.forcedOut, good.forcedOut)
	case bad.locksSoon >= good.locksSoon+0.02:
		return contrast(mayLockSoon, clog, bad.locksSoon, good.locksSoon)
	}

	var weightiest reason
	switch {
	case lookAhead.favours(good.outlook, bad.outlook) && good.empty <= side:
		weightiest = reason{slight, fmt.Sprintf("%v sets up more joins for the next move than %v", good.move, bad.move)}
	case good.roughnessNext <= bad.roughnessNext-2:
		weightiest = reason{slight, fmt.Sprintf("over two moves, %v keeps tiles of like size closer together than %v", good.move, bad.move)}
	}
	compare := func(does, doesNot effect, isGain bool) {
		for _, c := range does.changes {
			if c.isGain == isGain && c.weight > weightiest.weight && !slices.Contains(doesNot.changes, c) {
				weightiest = reason{c.weight, fmt.Sprintf("%v %s; %v does not", does.move, c.text, doesNot.move)}
			}
		}
	}
	compare(good, bad, true)
	compare(bad, good, false)
	return weightiest
}

// hintReason warns of a move that may end the game. It then speaks of the choice that is
// left: between the best move and the strongest of its rivals that do the least harm.
func hintReason(history []Position, best Direction) string {
	b, keepsCorner := history[len(history)-1].Board, isKeepingACorner(history)
	s, e := newSolver(defaultEffort), effectOf(b, keepsCorner, best)
	legal := s.slides.legalMoves(pack(b), nil)
	switch {
	case e.wins:
		return explain(e, effect{}).text
	case len(legal) == 1:
		return sentence(fmt.Sprintf("%v is the only move", best))
	}

	values := s.values(pack(b), legal)
	rivals := slices.DeleteFunc(legal, func(d Direction) bool { return d == best })
	slices.SortStableFunc(rivals, func(x, y Direction) int { return cmp.Compare(values[y], values[x]) })
	var reasons []reason
	for _, rival := range rivals {
		r := explain(e, effectOf(b, keepsCorner, rival))
		if r.weight == noFact && values[best]-values[rival] < leastRegret && lastAlike(b, best, rival) {
			r.text = sentence(fmt.Sprintf("%v and %v are about as good", best, rival))
		}
		if noFact < r.weight && r.weight < risksCorner {
			r.weight = noFact // the rival does no grave harm, so its strength decides
		}
		reasons = append(reasons, r)
	}
	byWeight := func(x, y reason) int { return cmp.Compare(x.weight, y.weight) }
	gravest, mildest := slices.MaxFunc(reasons, byWeight), slices.MinFunc(reasons, byWeight)
	switch {
	case gravest.weight < locksSoon:
		return mildest.text
	case mildest.weight < locksSoon:
		return gravest.text + " " + mildest.text
	}
	return gravest.text
}

var corners = [...]Cell{{0, 0}, {0, side - 1}, {side - 1, 0}, {side - 1, side - 1}}

// lately is a number of positions.
const lately = 20

func isKeepingACorner(history []Position) bool {
	return slices.ContainsFunc(corners[:], func(corner Cell) bool { return isKept(history, corner) })
}

// isKept reports whether a corner holds the largest tile in the last of the positions,
// and has held it in four of five lately.
func isKept(history []Position, corner Cell) bool {
	const leastTile = 64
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

// takesFromCorner is for a board whose largest tile is in a corner. To go to another is not to leave.
func takesFromCorner(b Board, d Direction) bool {
	return slides().moves(pack(b))[d].highestInCorners() < pack(b).highest()
}

// An effect is all that a move does.
type effect struct {
	outlook
	move      Direction
	wins      bool
	locksSoon chance
	changes   []change

	cornerTile   int // the tile that the player is keeping in a corner, or 0
	leavesCorner bool
}

func effectOf(before Board, keepsCorner bool, d Direction) effect {
	after, _ := before.Move(d)
	if before.Highest() < winningTile && after.Highest() >= winningTile {
		return effect{move: d, wins: true}
	}
	e := effect{outlook: outlookOf(pack(after)), move: d, locksSoon: chanceOfLocking(pack(after), lockHorizon), changes: changesOf(before, d)}
	if keepsCorner {
		e.cornerTile, e.leavesCorner = before.Highest(), takesFromCorner(before, d)
	}
	return e
}

// chanceOfLocking is the chance that one of so many new tiles leaves no move, for a player
// who cares for nothing else.
func chanceOfLocking(p packed, tiles int) (sum chance) {
	if p.countEmpty() > tiles {
		return 0
	}
	for next, likelihood := range p.newTiles {
		least := chance(1)
		for _, moved := range slides().moves(next) {
			if moved != next && least > 0 {
				least = min(least, chanceOfLocking(moved, tiles-1))
			}
		}
		sum += likelihood * least
	}
	return sum
}

// A change is something that a move does to the tiles, for better or worse.
type change struct {
	reason
	isGain bool
}

// changesOf lists only what differs after a move, so that none is blamed for what was there.
func changesOf(before Board, d Direction) (changes []change) {
	after, _ := before.Move(d)
	leastWeight := weight(max(32, before.Highest()/16)) // smaller tiles are seldom the cause
	note := func(w weight, isGain bool, text string) {
		if w >= leastWeight {
			changes = append(changes, change{reason{w, text}, isGain})
		}
	}
	had, has, joined := patternsOf(before), patternsOf(after), joinedBy(before, d)
	for _, p := range has {
		if !slices.Contains(had, p) {
			note(p.madeWeight*weight(p.smaller), p.isGood, fmt.Sprintf(p.made, p.larger, p.smaller))
		}
	}
	for _, p := range had {
		if !slices.Contains(has, p) && !slices.Contains(joined, p.larger) && !slices.Contains(joined, p.smaller) {
			note(p.undoneWeight*weight(p.smaller), !p.isGood, fmt.Sprintf(p.undone, p.larger, p.smaller))
		}
	}
	return changes
}

// joinedBy lists a tile of each pair that a move joins.
func joinedBy(b Board, d Direction) (tiles []int) {
	lines := linesOf(b)
	if d == Up || d == Down {
		lines = lines[side:]
	}
	for _, line := range lines[:side] {
		line = compressLeft(line)
		for i := range side - 1 {
			if line[i] > 0 && line[i] == line[i+1] {
				tiles = append(tiles, line[i])
			}
		}
	}
	return tiles
}

// linesOf returns the rows, and then the columns.
func linesOf(b Board) []Line {
	lines := slices.Clone(b[:])
	for c := range side {
		lines = append(lines, Line{b[0][c], b[1][c], b[2][c], b[3][c]})
	}
	return lines
}

// A pattern is a way in which one or two tiles stand.
type pattern struct {
	patternKind
	larger, smaller int
}

type patternKind struct {
	isGood                   bool
	made, undone             string
	madeWeight, undoneWeight weight // in multiples of the smaller tile; 0 for a change that tells nothing
}

var (
	linedUp    = patternKind{true, "lines up two %[1]ds", "parts two %[1]ds", 2, 4}
	besideHalf = patternKind{true, "", "parts your %d from your %d", 0, 2}
	inCorner   = patternKind{true, "puts your %[1]d in a corner", "", 2, 0}
	inMiddle   = patternKind{false, "puts your %[1]d in the middle of the board", "brings your %[1]d to an edge", 1, 1}
	wedged     = patternKind{false, "wedges a smaller tile between your %d and %d", "", 1, 0}
)

func patternsOf(b Board) (patterns []pattern) {
	note := func(kind patternKind, x, y int) { patterns = append(patterns, pattern{kind, max(x, y), min(x, y)}) }
	largest := b.Highest()
	if slices.ContainsFunc(corners[:], func(corner Cell) bool { return holdsLargest(b, corner) }) {
		note(inCorner, largest, largest)
	}
	for _, tile := range [...]int{b[1][1], b[1][2], b[2][1], b[2][2]} {
		note(inMiddle, tile, tile)
	}
	for _, tile := range slices.Concat(joinedBy(b, Left), joinedBy(b, Up)) {
		note(linedUp, tile, tile)
	}
	for _, line := range linesOf(b) {
		for i := 1; i < side; i++ {
			if line[i] > 0 && (line[i-1] == 2*line[i] || 2*line[i-1] == line[i]) {
				note(besideHalf, line[i-1], line[i])
			}
			if i+1 < side && 0 < line[i] && line[i] < min(line[i-1], line[i+1]) {
				note(wedged, line[i-1], line[i+1])
			}
		}
	}
	return patterns
}
