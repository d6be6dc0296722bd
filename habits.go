package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
)

// A habit is a rung of the ladder. Each is worth most to a player who has those below it:
// see docs/strategy.md.
type habit int

const (
	lookAhead habit = iota
	keepTogether
	keepCorner
	leaveAWayOut
	checkTheTile
)

// A player has a habit who keeps it passMark times in 100. The marks lie between the
// figures of scripted players with the habit and without.
var ladder = [...]struct {
	label, advice          string
	passMark, leastChances int
}{
	lookAhead:    {"Looked ahead", "look two moves ahead, and join what you can", 80, 10},
	keepTogether: {"Kept like beside like", "keep tiles of like size side by side", 85, 10},
	keepCorner:   {"Largest tile in a corner", "keep your largest tile in a corner", 50, 40},
	leaveAWayOut: {"Left a way out", "leave yourself a move that keeps the corner, whatever tile comes", 80, 5},
	checkTheTile: {"Checked the new tile", "when the board is nearly full, check that every new tile leaves you a move", 80, 5},
}

// favours reports whether a habit prefers one move to another. The first two habits compare
// only moves that are otherwise alike, so that a player is not faulted for keeping another.
func (h habit) favours(a, b outlook) bool {
	switch h {
	case lookAhead:
		return a.inCorner == b.inCorner && a.empty == b.empty && a.emptyNext >= b.emptyNext+0.5
	case keepTogether:
		return a.inCorner == b.inCorner && math.Abs(a.emptyNext-b.emptyNext) < 0.5 &&
			a.roughness < b.roughness && a.roughnessNext <= b.roughnessNext-1
	case keepCorner:
		return a.inCorner && !b.inCorner
	case leaveAWayOut:
		return a.inCorner && a.forcedOut == 0 && b.forcedOut > 0
	}
	return a.locks < b.locks
}

// An outlook is what a player can foresee of a move.
type outlook struct {
	inCorner         bool // the largest tile is in one
	empty, roughness int

	// The best that one more move can reach, on average over the new tile.
	emptyNext, roughnessNext float64

	locks     chance // that the new tile leaves no move
	forcedOut chance // that it leaves only moves which take the largest tile from the corner
}

// outlookOf takes the board after a move, before its new tile.
func outlookOf(p packed) outlook {
	o := outlook{inCorner: p.highestInCorners() == p.highest(), empty: p.countEmpty(), roughness: roughness(p)}
	for next, likelihood := range p.newTiles {
		mostEmpty, leastRough, canMove, canStay := 0, math.MaxInt, false, false
		for _, moved := range slides().moves(next) {
			if moved != next {
				mostEmpty, leastRough = max(mostEmpty, moved.countEmpty()), min(leastRough, roughness(moved))
				canMove, canStay = true, canStay || moved.highestInCorners() >= p.highestInCorners()
			}
		}
		switch {
		case !canMove:
			o.locks += likelihood
			leastRough = roughness(next)
		case o.inCorner && !canStay:
			o.forcedOut += likelihood
		}
		o.emptyNext += float64(likelihood) * float64(mostEmpty)
		o.roughnessNext += float64(likelihood) * float64(leastRough)
	}
	return o
}

// roughness counts the doublings between neighbouring tiles.
func roughness(p packed) (doublings int) {
	for _, lines := range [...]packed{p, p.transpose()} {
		for ; lines != 0; lines >>= 16 {
			ranks := ranksOf(int(uint16(lines)))
			for i := range side - 1 {
				if a, b := ranks[i], ranks[i+1]; a > 0 && b > 0 {
					doublings += max(a-b, b-a)
				}
			}
		}
	}
	return doublings
}

// A tally counts the moves at which a habit made a difference, and those that kept it.
type tally struct{ kept, chances int }

func (t tally) percent() int { return 100 * t.kept / max(1, t.chances) }

// A conduct is how well each habit was kept, in one game or several.
type conduct [len(ladder)]tally

func (c *conduct) add(more conduct) {
	for h, t := range more {
		c[h].kept += t.kept
		c[h].chances += t.chances
	}
}

// conductOf judges the player's own moves. Of a very long game, it takes an even sample.
func conductOf(g *Game) (c conduct) {
	const mostMoves = 1500
	moves := make([]conduct, min(g.OwnMoves(), mostMoves))
	onAllCores(context.Background(), len(moves), siftingEffort, func(s *solver, i int) {
		move := rescale(i, len(moves), g.OwnMoves())
		moves[i] = conductAt(s, pack(g.Positions[move].Board), g.Positions[move+1].Last)
	})
	for _, move := range moves {
		c.add(move)
	}
	return c
}

// conductAt sets the move played against each other one. A habit makes a difference where it
// favours one of the two and the search clearly agrees: strong players break habits at no cost.
func conductAt(s *solver, p packed, played Direction) (c conduct) {
	legal := slides().legalMoves(p, nil)
	search := sync.OnceValue(func() [len(directions)]value { return s.values(p, legal) }) // half of all moves need none
	clearGap := value(s.scaleOf(p) / 2)
	var outlooks [len(directions)]outlook
	for _, d := range legal {
		outlooks[d] = outlookOf(slides().moves(p)[d])
	}
	for h := range habit(len(ladder)) {
		beats := func(a, b Direction) bool {
			return h.favours(outlooks[a], outlooks[b]) && search()[a]-search()[b] > clearGap
		}
		switch {
		case h == keepCorner && outlooks[played].inCorner: // a corner counts at every move
			c[h] = tally{1, 1}
		case h == keepCorner, slices.ContainsFunc(legal, func(d Direction) bool { return beats(d, played) }):
			c[h] = tally{0, 1}
		case slices.ContainsFunc(legal, func(d Direction) bool { return beats(played, d) }):
			c[h] = tally{1, 1}
		}
	}
	return c
}

func (c conduct) isKnown(h habit) bool { return c[h].chances >= ladder[h].leastChances }

// nextRung is the lowest habit that is lacking. It does not pass over one of the first three
// that is unknown; chances for the others are too rare to wait for.
func (c conduct) nextRung() (next habit, found bool) {
	for h := range habit(len(ladder)) {
		if c.isKnown(h) && c[h].percent() < ladder[h].passMark {
			return h, true
		} else if !c.isKnown(h) && h <= keepCorner {
			break
		}
	}
	return 0, false
}

func (c conduct) figure(h habit) string {
	if h == keepCorner {
		return fmt.Sprintf("%s: %d%% of the game", ladder[h].label, c[h].percent())
	}
	return fmt.Sprintf("%s: %s in %d", ladder[h].label, count(c[h].kept, "time"), c[h].chances)
}

// advice takes the words for play that shows too little.
func (c conduct) advice(tooLittle string) string {
	switch h, isLacking := c.nextRung(); {
	case isLacking:
		return fmt.Sprintf("To work on: %s. %s; aim for %d%% or more.", ladder[h].advice, c.figure(h), ladder[h].passMark)
	case c.isKnown(lookAhead) && c.isKnown(keepTogether) && c.isKnown(keepCorner):
		return "To work on: no habit was found lacking."
	}
	return "To work on: " + tooLittle + " to tell."
}

// An accuracy says how well a game's tight positions were played, where skill tells.
type accuracy struct {
	marks     float64 // 1 for each best move, and less for a worse one
	positions int
}

func (a accuracy) isKnown() bool { return a.positions > 0 }

func (a accuracy) percent() int { return int(math.Round(100 * a.marks / float64(a.positions))) }

// accuracyOf judges the player's own moves. Of a very long game, it takes an even sample.
func accuracyOf(g *Game) accuracy {
	const mostEmpty, mostPositions = 3, 300
	var tight []int
	for move, p := range g.Positions[:g.OwnMoves()] {
		if len(emptyCells(p.Board)) <= mostEmpty && len(slides().legalMoves(pack(p.Board), nil)) > 1 {
			tight = append(tight, move)
		}
	}
	marks := make([]float64, min(len(tight), mostPositions))
	onAllCores(context.Background(), len(marks), siftingEffort, func(s *solver, i int) {
		move := tight[rescale(i, len(marks), len(tight))]
		b := g.Positions[move].Board
		marks[i] = math.Exp(-float64(s.regret(b, g.Positions[move+1].Last)) / s.scaleOf(pack(b)))
	})
	a := accuracy{positions: len(marks)}
	for _, mark := range marks {
		a.marks += mark
	}
	return a
}

// A gameSummary is what a review says of the game as a whole.
type gameSummary struct {
	game     *Game
	chances  []int // of lasting, in 100, at even steps from the first position to the last
	accuracy accuracy
	conduct  conduct
}

// paragraphs fits the summary to a window, the least needed first. The chart marks the
// lessons, and the position after so many moves if that is not negative.
func (s gameSummary) paragraphs(d display, lessons []lesson, shown int) [][]string {
	var figures []string
	for h := range habit(len(ladder)) {
		if s.conduct.isKnown(h) {
			figures = append(figures, s.conduct.figure(h))
		}
	}
	return [][]string{s.chart(d, lessons, shown), d.wrap(s.story()), d.inColumns(figures), d.wrap(s.advice())}
}

func (s gameSummary) chart(d display, lessons []lesson, shown int) []string {
	width := min(len(s.chances), cmp.Or(d.cols, chartWidth))
	chances, marks := make([]int, width), []byte(strings.Repeat(" ", width))
	for i := range chances {
		chances[i] = s.chances[rescale(i, width, len(s.chances))]
	}
	for _, l := range lessons {
		marks[rescale(l.movesBefore, len(s.game.Positions), width)] = '!'
	}
	title := fmt.Sprintf("Chance to last %d more moves, from start to end", horizon)
	if len(lessons) > 0 {
		title += "; ! costly move"
	}
	if shown >= 0 {
		marks[rescale(shown, len(s.game.Positions), width)] = '^'
		title += "; ^ shown"
	}
	return append(d.wrap(title), d.chart(chances, 100), strings.TrimRight(string(marks), " "))
}

// story tells how the game ended, its accuracy, and of a corner that was lost on the way.
func (s gameSummary) story() string {
	g := s.game
	state := [...]string{Playing: "Unfinished", Won: "Won", Lost: "Lost"}[g.Status()]
	text := fmt.Sprintf("%s after %s, with %s and a tile of %d. %s",
		state, count(g.Moves(), "move"), count(g.Now().Score, "point"), g.Now().Board.Highest(), s.aboutAccuracy())
	if lost := cornersLost(g); len(lost) > 0 && g.Status() != Won {
		move := slices.Max(lost)
		text += fmt.Sprintf(" Your %d left its corner for good at move %d.", g.Positions[move].Board.Highest(), move+1)
	}
	return text
}

func (s gameSummary) wasHelped() bool { return s.game.OwnMoves() < s.game.Moves() }

func (s gameSummary) aboutAccuracy() string {
	switch {
	case !s.accuracy.isKnown() && s.wasHelped():
		return "No accuracy: the solver helped before any tight position."
	case !s.accuracy.isKnown():
		return "No accuracy: no position was tight."
	case s.wasHelped():
		return fmt.Sprintf("Accuracy %d, until the solver helped at move %d.", s.accuracy.percent(), s.game.OwnMoves()+1)
	}
	return fmt.Sprintf("Accuracy %d.", s.accuracy.percent())
}

func (s gameSummary) advice() string {
	if s.wasHelped() {
		return s.conduct.advice("the solver helped too early")
	}
	return s.conduct.advice("the game is too short")
}
