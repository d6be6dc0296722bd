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
	episode         = 5   // mistakes within so many moves of each other are one
	lastGasp        = 15  // of the last so many moves of a lost game, one is enough
	lastStretch     = 200 // a corner lost within so many moves of the end turned the game
	mostSuspects    = 300
	movesPerSuspect = 10 // so that the time grows no faster than the game
	reviewSeed      = 1  // the same record always gives the same review

	siftingEffort effort = 3

	// Below this, a gap in the play-outs shows the steady player's whims more than a mistake.
	leastRegret value = 15_000
)

// A review is what there is to learn from a game.
type review struct {
	game     *Game
	lessons  []lesson // in the order of play
	chances  []int    // of lasting, in 100, at even steps from the first position to the last
	accuracy accuracy
}

// A lesson is a costly move, a better one, and why.
type lesson struct {
	after          int // so many moves
	board          Board
	corner         Cell // that the player was keeping, or noCell
	played, better choice
	reason
	lostCorner bool   // for good
	graver     string // what the move did besides, if it missed the win or risked the game
}

func (l lesson) cost() int { return l.better.lasted - l.played.lasted }

// weightiestFirst puts the loss of a corner, which turns a game, before any other cost.
func weightiestFirst(a, b lesson) int {
	switch {
	case a.lostCorner && b.lostCorner:
		return b.after - a.after
	case a.lostCorner:
		return -1
	case b.lostCorner:
		return 1
	}
	return b.cost() - a.cost()
}

func (l lesson) String() string {
	return fmt.Sprintf("Move %d: played %v, better %v", l.after+1, l.played, l.better)
}

// headline has the better move on one line in any window that shows the board.
func (l lesson) headline(d display) string {
	move, played, better := l.after+1, l.played.Direction, l.better.Direction
	return d.firstThatFits(l.String(),
		fmt.Sprintf("Move %d: played %v, better %v", move, played, better),
		fmt.Sprintf("Move %d: better %v", move, better),
		fmt.Sprintf("%d: better %v", move, better))
}

func (l lesson) why() string {
	switch {
	case l.graver != "":
		return sentence(l.graver) + " " + sentence(l.against)
	case l.lostCorner && l.cost() < playOuts/100:
		return sentence(l.against) + " It did not settle there again, though the figures are a tie."
	case l.lostCorner:
		return sentence(l.against) + " It did not settle there again."
	}
	return sentence(l.against)
}

// verdict grades the first move of a retry.
func (l lesson) verdict(tried Direction, endless bool) string {
	switch tried {
	case l.better.Direction:
		return sentence(fmt.Sprintf("yes: %v is the better move", l.better))
	case l.played.Direction:
		return sentence(fmt.Sprintf("the same mistake: %v, better %v", l.played, l.better))
	}
	other := playOut(l.board, tried, endless, reviewSeed)
	risksCorner := (l.habit == keepCorner || l.habit == leaveAWayOut) && !effectOf(l.board, l.corner, tried).isSafeInCorner()
	nearerTheMistake := isClearDrop(l.played, l.better) && 2*other.lasted < l.played.lasted+l.better.lasted
	if risksCorner || nearerTheMistake || isClearDrop(other, l.better) {
		return sentence(fmt.Sprintf("the same mistake, another way: %v, better %v", other, l.better))
	}
	return sentence(fmt.Sprintf("as good: %v, against %v", other, l.better))
}

// reviewGame works on all cores. Its progress is rough, and may come out of order.
func reviewGame(g *Game, progress func(percent int)) review {
	r := review{game: g, accuracy: accuracyOf(g)}
	suspects := findSuspects(g, func(done, of int) { progress(30 * done / of) })
	found := make([]bool, len(suspects))
	onAllCores(context.Background(), len(suspects), defaultEffort, func(s *solver, i int) {
		found[i] = suspects[i].judge(s, g)
		progress(30 + 50*i/len(suspects))
	})
	var lessons []lesson
	for i, l := range suspects {
		if found[i] {
			lessons = append(lessons, l)
		}
	}
	r.lessons = chooseLessons(g, lessons)
	r.chances = chancesOfLasting(g, func(done, of int) { progress(80 + 20*done/of) })
	return r
}

// findSuspects returns the moves that lost a corner, and those that a quick search
// likes least.
func findSuspects(g *Game, progress func(done, of int)) []lesson {
	regrets := make([]value, g.Moves())
	onAllCores(context.Background(), g.Moves(), siftingEffort, func(s *solver, move int) {
		regrets[move] = s.regret(g.Positions[move].Board, g.Positions[move+1].Last)
		progress(move, g.Moves())
	})
	var moves []int
	for move, regret := range regrets {
		if regret >= leastRegret {
			moves = append(moves, move)
		}
	}
	slices.SortStableFunc(moves, func(a, b int) int { return cmp.Compare(regrets[b], regrets[a]) })

	suspects := cornersLost(g)
	for _, move := range moves[:min(len(moves), mostSuspects, max(mostLessons, g.Moves()/movesPerSuspect))] {
		suspects = append(suspects, suspect(g, move))
	}
	return suspects
}

func suspect(g *Game, move int) lesson {
	return lesson{after: move, board: g.Positions[move].Board, corner: keptCorner(g.Positions[:move+1]),
		played: choice{Direction: g.Positions[move+1].Last}}
}

// cornersLost finds, for each corner that the player kept, the move that gave it up for
// good. If that move was forced, the one to blame is the one before, which ran the risk.
func cornersLost(g *Game) (suspects []lesson) {
	for _, corner := range corners {
		move := g.Moves()
		for move >= 0 && !isKept(g.Positions[:move+1], corner) {
			move--
		}
		if move < 0 || move == g.Moves() || !takesFromCorner(g.Positions[move].Board, corner, g.Positions[move+1].Last) {
			continue
		}
		if move > 0 && isForcedOut(g.Positions[move].Board, corner) {
			move--
		}
		l := suspect(g, move)
		l.corner, l.lostCorner = corner, true
		suspects = append(suspects, l)
	}
	return suspects
}

// judge fills a suspect in, and reports whether it is a lesson.
func (l *lesson) judge(s *solver, g *Game) bool {
	played, better := l.played.Direction, s.bestMove(l.board)
	if better == played {
		return false
	}
	var explained bool
	if l.lostCorner {
		l.reason, explained = explainCorner(l.board, l.corner, effectOf(l.board, l.corner, played), effectOf(l.board, l.corner, better))
		if r, _ := explain(l.board, noCell, played, better); r.habit == takeTheWin || r.habit == checkTheTile {
			l.graver = r.against
		}
	} else if s.regret(l.board, played) >= leastRegret {
		l.reason, explained = explain(l.board, l.corner, played, better)
	}
	if !explained {
		return false
	}
	l.played, l.better = playOut(l.board, played, g.Endless, reviewSeed), playOut(l.board, better, g.Endless, reviewSeed)

	// The steady player cares little for a corner. So where the game was lost soon after
	// it, it is enough that the play-outs do not contradict the lesson.
	switch {
	case !l.lostCorner || g.Status() == Won || g.Moves()-l.after > lastStretch:
		return isClearDrop(l.played, l.better)
	case g.Status() == Lost:
		return float64(l.cost()) >= -2*noise(l.played, l.better)
	}
	return l.cost() > 0
}

// noise is the standard error of the gap between two choices.
func noise(a, b choice) float64 {
	variance := func(n int) float64 { return float64(n*(playOuts-n)) / playOuts }
	return math.Sqrt(variance(a.lasted) + variance(b.lasted))
}

// isClearDrop wants a drop well clear of the noise, and either a tenth of all play-outs
// or half of those that the better move kept alive.
func isClearDrop(worse, better choice) bool {
	drop := better.lasted - worse.lasted
	return float64(drop) > 4*noise(worse, better) && drop >= min(playOuts/10, worse.lasted)
}

// chooseLessons gives each episode one lesson, the weightiest episodes first. That lesson
// is the loss of a corner, or else the episode's earliest mistake.
func chooseLessons(g *Game, found []lesson) (chosen []lesson) {
	slices.SortStableFunc(found, weightiestFirst)
	isGasp := func(l lesson) bool { return g.Status() == Lost && l.after >= g.Moves()-lastGasp }
	isTold := func(l lesson) bool {
		return slices.ContainsFunc(chosen, func(c lesson) bool {
			return max(l.after-c.after, c.after-l.after) <= episode || isGasp(l) && isGasp(c) && !c.lostCorner
		})
	}
	for _, worst := range found {
		if len(chosen) == mostLessons || isTold(worst) {
			continue
		}
		earliest := worst
		for _, l := range found {
			if !worst.lostCorner && worst.after-episode <= l.after && l.after < earliest.after && !isTold(l) {
				earliest = l
			}
		}
		chosen = append(chosen, earliest)
	}
	slices.SortFunc(chosen, func(a, b lesson) int { return a.after - b.after })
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
		// Values grow with the tiles, and so do regrets. A fixed scale would flatter short games.
		scale := 1 + math.Abs(float64(s.evaluate(pack(b))))/25
		marks[i] = math.Exp(-float64(s.regret(b, g.Positions[move+1].Last)) / scale)
	})
	a := accuracy{positions: len(marks)}
	for _, mark := range marks {
		a.marks += mark
	}
	return a
}

const noCostlyMove = "No costly move: none was clearly worse than another that you had."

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
		text += fmt.Sprintf("\n%v\n%s%s\n", l, drawGrid(plainText, r.game.Positions[l.after]), l.why())
	}
	return text + "\n" + strings.Join(r.summary(d, -1), "\n") + "\n"
}

// summary tells the story of the game. It marks the position after so many moves, if
// that is not negative.
func (r review) summary(d display, shown int) []string {
	width := min(len(r.chances), cmp.Or(d.cols, chartWidth))
	chances, marks := make([]int, width), []byte(strings.Repeat(" ", width))
	for i := range chances {
		chances[i] = r.chances[rescale(i, width, len(r.chances))]
	}
	for _, l := range r.lessons {
		marks[rescale(l.after, len(r.game.Positions), width)] = '!'
	}
	legend := fmt.Sprintf("Chance to last %d more moves, from start to end", horizon)
	if len(r.lessons) > 0 {
		legend += "; ! costly move"
	}
	if shown >= 0 {
		marks[rescale(shown, len(r.game.Positions), width)] = '^'
		legend += "; ^ shown"
	}
	return slices.Concat(
		d.wrap(r.ending()+" "+r.aboutAccuracy()),
		[]string{d.chart(chances, 100), strings.TrimRight(string(marks), " ")},
		d.wrap(legend),
		d.wrap(r.advice()))
}

func (r review) ending() string {
	g := r.game
	state := [...]string{Playing: "Unfinished", Won: "Won", Lost: "Lost"}[g.Status()]
	return fmt.Sprintf("%s after %s, with %s and a tile of %d.", state, count(g.Moves(), "move"), count(g.Now().Score, "point"), g.Now().Board.Highest())
}

func (r review) aboutAccuracy() string {
	switch helped := r.game.OwnMoves() < r.game.Moves(); {
	case !r.accuracy.isKnown() && helped:
		return "No accuracy: the solver helped before any tight position."
	case !r.accuracy.isKnown():
		return "No accuracy: no position was tight."
	case helped:
		return fmt.Sprintf("Accuracy %d, until the solver helped at move %d.", r.accuracy.percent(), r.game.OwnMoves()+1)
	}
	return fmt.Sprintf("Accuracy %d.", r.accuracy.percent())
}

// advice names the one habit to work on: the one that lost a corner, or else the one
// whose lack cost the most in all.
func (r review) advice() string {
	if len(r.lessons) == 0 {
		return r.adviceWithNoLesson()
	}
	worst, costs := slices.MinFunc(r.lessons, weightiestFirst), map[habit]int{}
	for _, l := range r.lessons {
		costs[l.habit] += l.cost()
	}
	if !worst.lostCorner {
		worst = slices.MaxFunc(r.lessons, func(a, b lesson) int { return costs[a.habit] - costs[b.habit] })
	}
	return "To work on: " + string(worst.habit) + "."
}

// adviceWithNoLesson points to where the chance fell the most.
func (r review) adviceWithNoLesson() string {
	const leastFall = 10
	steepest, fall := 0, 0
	for i := 1; i < len(r.chances); i++ {
		if r.chances[i-1]-r.chances[i] > fall {
			steepest, fall = i, r.chances[i-1]-r.chances[i]
		}
	}
	switch {
	case fall >= leastFall:
		move := func(i int) int { return rescale(i, len(r.chances), len(r.game.Positions)) }
		return fmt.Sprintf("To work on: %s. The chance fell most from move %d, from %d%% to %d%%; try it again from there.",
			lookAhead, move(steepest-1)+1, r.chances[steepest-1], r.chances[steepest])
	case r.game.Status() == Won:
		return "To work on: a larger tile. You were never in danger, and -resume plays on past 2048."
	}
	return "To work on: " + string(lookAhead) + "."
}
