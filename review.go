package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// The method and its figures are in docs/review.md.
const (
	mostLessons     = 5
	episode         = 5  // Mistakes within five moves of each other give one lesson.
	lastMoves       = 15 // A lost game's last 15 moves give at most one lesson.
	leastSuspects   = 10
	movesPerSuspect = 20 // A longer game has more suspects, up to mostSuspects.
	mostSuspects    = 300
	reviewSeed      = 1 // The same record always gives the same review.

	siftingEffort effort = 3

	// Below this, a gap in the play-outs shows the steady player's whims more than a mistake.
	leastRegret value = 15_000
)

// A review is what there is to learn from a game.
type review struct {
	gameSummary
	lessons []lesson // in the order of play
}

// A suspect is a move that may have been costly.
type suspect struct {
	movesBefore int
	regret      value // by a quick search
}

// A lesson is a costly move, a better one, and why.
type lesson struct {
	movesBefore    int
	board          Board
	keepsCorner    bool
	played, better choice
	why            reason
}

func (l lesson) cost() int { return l.better.lasted - l.played.lasted }

func costliestFirst(a, b lesson) int { return b.cost() - a.cost() }

func (l lesson) String() string {
	return fmt.Sprintf("Move %d: played %v, better %v", l.movesBefore+1, l.played, l.better)
}

// headline has the better move on one line in any window that shows the board.
func (l lesson) headline(d display) string {
	move, played, better := l.movesBefore+1, l.played.Direction, l.better.Direction
	return d.firstThatFits(l.String(),
		fmt.Sprintf("Move %d: played %v, better %v", move, played, better),
		fmt.Sprintf("Move %d: better %v", move, better),
		fmt.Sprintf("%d: better %v", move, better))
}

func (l lesson) effectOf(c choice) effect { return effectOf(l.board, l.keepsCorner, c.Direction) }

// verdict grades the first move of a retry.
func (l lesson) verdict(tried Direction, endless bool) string {
	switch tried {
	case l.better.Direction:
		return fmt.Sprintf("Yes: %v is the better move.", l.better)
	case l.played.Direction:
		return fmt.Sprintf("The same mistake: %v, better %v. %s", l.played, l.better, l.why.text)
	}
	other := playOut(l.board, tried, endless, reviewSeed)
	isNearerTheMistake := 2*other.lasted < l.played.lasted+l.better.lasted
	if isNearerTheMistake || isClearDrop(other, l.better) {
		return fmt.Sprintf("Also a mistake: %v, better %v. %s", other, l.better, explain(l.effectOf(l.better), l.effectOf(other)).text)
	}
	return fmt.Sprintf("As good: %v, against %v.", other, l.better)
}

// contradicts reports whether the better move breaks the advised habit or a lower one, for
// anything less than to win or to stay alive.
func (l lesson) contradicts(advised habit) bool {
	played, better := l.effectOf(l.played), l.effectOf(l.better)
	for h := range advised + 1 {
		if h.favours(played.outlook, better.outlook) {
			return l.why.weight < locksSoon
		}
	}
	return false
}

// reviewGame works on all cores. Its progress is rough, and may come out of order.
func reviewGame(g *Game, progress func(percent int)) review {
	r := review{gameSummary: gameSummary{game: g, accuracy: accuracyOf(g), conduct: conductOf(g)}}
	suspects := findSuspects(g, func(done, of int) { progress(30 * done / of) })
	lessons, isCostly := make([]lesson, len(suspects)), make([]bool, len(suspects))
	onAllCores(context.Background(), len(suspects), defaultEffort, func(s *solver, i int) {
		lessons[i], isCostly[i] = suspects[i].judge(s, g)
		progress(30 + 50*i/len(suspects))
	})
	advised, hasAdvice := r.conduct.nextRung()
	var found []lesson
	for i, l := range lessons {
		if isCostly[i] && !(hasAdvice && l.contradicts(advised)) {
			found = append(found, l)
		}
	}
	r.lessons = chooseLessons(g, found)
	r.chances = chancesOfLasting(g, func(done, of int) { progress(80 + 20*done/of) })
	return r
}

// findSuspects returns the moves that a quick search likes least, and those that lost a corner.
func findSuspects(g *Game, progress func(done, of int)) []suspect {
	all := make([]suspect, g.Moves())
	onAllCores(context.Background(), g.Moves(), siftingEffort, func(s *solver, move int) {
		all[move] = suspect{move, s.regret(g.Positions[move].Board, g.Positions[move+1].Last)}
		progress(move, g.Moves())
	})
	suspects := slices.DeleteFunc(slices.Clone(all), func(s suspect) bool { return s.regret < leastRegret })
	slices.SortStableFunc(suspects, func(a, b suspect) int { return cmp.Compare(b.regret, a.regret) })
	suspects = suspects[:min(len(suspects), mostSuspects, leastSuspects+g.Moves()/movesPerSuspect)]
	for _, move := range cornersLost(g) {
		suspects = append(suspects, all[max(0, move-1):move+1]...) // the move before may have forced it
	}
	return suspects
}

// cornersLost finds each move that took the largest tile from a kept corner, never to return.
// It gives the number of moves before it.
func cornersLost(g *Game) (moves []int) {
	for _, corner := range corners {
		move := g.Moves()
		for move >= 0 && !holdsLargest(g.Positions[move].Board, corner) {
			move--
		}
		if move < 0 || move == g.Moves() || !takesFromCorner(g.Positions[move].Board, g.Positions[move+1].Last) {
			continue
		}
		for i := max(0, move-lately); i <= move; i++ { // the tile may have come back for a moment
			if isKept(g.Positions[:i+1], corner) {
				moves = append(moves, move)
				break
			}
		}
	}
	return moves
}

// judge makes a lesson of a suspect, if the full search and the play-outs both find it costly.
func (m suspect) judge(s *solver, g *Game) (l lesson, isCostly bool) {
	history := g.Positions[:m.movesBefore+1]
	b, played := history[m.movesBefore].Board, g.Positions[m.movesBefore+1].Last
	better := s.bestMove(b)
	if better == played || s.regret(b, played) < leastRegret {
		return l, false
	}
	l = lesson{movesBefore: m.movesBefore, board: b, keepsCorner: isKeepingACorner(history)}
	l.played = playOut(b, played, g.Endless, reviewSeed)
	if !isClearDrop(l.played, choice{lasted: playOuts}) { // no move could be clearly better
		return l, false
	}
	l.better = playOut(b, better, g.Endless, reviewSeed)
	if !isClearDrop(l.played, l.better) {
		return l, false
	}
	l.why = explain(l.effectOf(l.better), l.effectOf(l.played))
	return l, true
}

// isClearDrop wants a drop of over four standard errors, and either a tenth of all play-outs
// or half of those that the better move kept alive.
func isClearDrop(worse, better choice) bool {
	variance := func(n int) float64 { return float64(n*(playOuts-n)) / playOuts }
	drop, standardError := better.lasted-worse.lasted, math.Sqrt(variance(worse.lasted)+variance(better.lasted))
	return float64(drop) > 4*standardError && drop >= min(playOuts/10, worse.lasted)
}

// chooseLessons takes the costliest episodes, and names the earliest mistake of each that has a plain reason.
func chooseLessons(g *Game, found []lesson) (chosen []lesson) {
	slices.SortStableFunc(found, costliestFirst)
	isNearTheEnd := func(l lesson) bool { return g.Status() == Lost && l.movesBefore >= g.Moves()-lastMoves }
	overlapsALesson := func(l lesson) bool {
		return slices.ContainsFunc(chosen, func(c lesson) bool {
			return max(l.movesBefore-c.movesBefore, c.movesBefore-l.movesBefore) <= episode || isNearTheEnd(l) && isNearTheEnd(c)
		})
	}
	for _, costliest := range found {
		if len(chosen) == mostLessons || overlapsALesson(costliest) {
			continue
		}
		earliest := costliest
		for _, l := range found {
			isEarlier := costliest.movesBefore-episode <= l.movesBefore && l.movesBefore < earliest.movesBefore
			if isEarlier && l.why.weight > noFact && !overlapsALesson(l) {
				earliest = l
			}
		}
		chosen = append(chosen, earliest)
	}
	slices.SortFunc(chosen, func(a, b lesson) int { return a.movesBefore - b.movesBefore })
	return chosen
}

const (
	playOuts      = 1000 // for a lesson
	chartPlayOuts = 300
	horizon       = 100 // how many moves a play-out must last
)

// A choice is a move, and how many of its play-outs lasted.
type choice struct {
	Direction
	lasted int
}

func (c choice) String() string {
	return fmt.Sprintf("%v (%d%%)", c.Direction, (100*c.lasted+playOuts/2)/playOuts)
}

func playOut(b Board, d Direction, endless bool, seed uint64) choice {
	return choice{d, countLasting(slides().moves(pack(b))[d], playOuts, endless, seed)}
}

// lastAlike reports whether the play-outs of two moves end within three points of each other.
func lastAlike(b Board, x, y Direction) bool {
	endless := b.Status() == Won
	gap := playOut(b, x, endless, reviewSeed).lasted - playOut(b, y, endless, reviewSeed).lasted
	return max(gap, -gap) <= 3*playOuts/100
}

// countLasting has a steady player go on from a board that awaits its new tile, many
// times. The tiles come from the seed, never from the game: a move is judged by what
// could be known.
func countLasting(start packed, times int, endless bool, seed uint64) (lasted int) {
	luck := rand.NewPCG(seed, uint64(start))
	for range times {
		p := start
		for moves := 0; p != 0 && moves < horizon && (endless || !p.has(rank(winningTile))); moves++ {
			p = steadyMove(p.withTile(luck.Uint64()))
		}
		if p != 0 {
			lasted++
		}
	}
	return lasted
}

// steadyMove returns the board after the move that looks best with no search, or 0 if
// there is none.
func steadyMove(p packed) (best packed) {
	e, bestGlance := tunedEvaluator(), noValue
	for _, moved := range slides().moves(p) {
		if glance := e.glance(p, moved); glance > bestGlance {
			best, bestGlance = moved, glance
		}
	}
	return best
}

const chartWidth = 60

func chancesOfLasting(g *Game, progress func(done, of int)) []int {
	chances := make([]int, min(chartWidth, len(g.Positions)))
	onAllCores(context.Background(), len(chances), leastEffort, func(_ *solver, i int) {
		switch b := g.Positions[rescale(i, len(chances), len(g.Positions))].Board; {
		case !g.Endless && b.Status() == Won:
			chances[i] = 100
		case b.CanMove():
			chances[i] = 100 * countLasting(steadyMove(pack(b)), chartPlayOuts, g.Endless, reviewSeed) / chartPlayOuts
		}
		progress(i, len(chances))
	})
	return chances
}

// rescale takes a place among so many to the nearest among another number of them.
func rescale(i, from, to int) int {
	return int(math.Round(float64(i) * float64(to-1) / float64(max(1, from-1))))
}

const noCostlyMove = "No costly move: the review found no clear mistake."

func (r review) figuresMeaning() string {
	goal := " or win"
	if r.game.Endless {
		goal = ""
	}
	return fmt.Sprintf("The figures are a simple, steady player's chance to last %d more moves%s.", horizon, goal)
}

// text is the review for a reader who cannot step through it.
func (r review) text(d display) string {
	text := r.figuresMeaning() + "\n"
	if len(r.lessons) == 0 {
		text = noCostlyMove + "\n"
	}
	for _, l := range r.lessons {
		text += fmt.Sprintf("\n%v\n%s%s\n", l, plainText.joinLines(drawGrid(plainText, r.game.Positions[l.movesBefore])), l.why.text)
	}
	return text + "\n" + strings.Join(slices.Concat(r.paragraphs(d, r.lessons, -1)...), "\n") + "\n"
}
