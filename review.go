package main

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
)

// The method and its figures are in docs/review.md.
const (
	mostCostlyMoves = 5
	reviewSeed      = 1  // the same record always gives the same review
	movesPerSuspect = 10 // so that the time grows no faster than the game

	siftingEffort effort = 3

	// Below this, a gap in the play-outs shows the steady player's whims more than a mistake.
	leastRegret value = 15_000
)

// A review is the costly moves of a game, once all the work is done.
type review struct {
	percent int
	costly  []costlyMove // in the order of play
}

func (r review) done() bool { return r.percent == 100 }

// A costlyMove is a move, and a better one.
type costlyMove struct {
	after          int // so many moves
	board          Board
	played, better choice
}

func (c costlyMove) cost() int { return c.better.lasted - c.played.lasted }

func byCost(a, b costlyMove) int { return cmp.Compare(a.cost(), b.cost()) }

// matters wants a drop well clear of the noise, and either a tenth of all play-outs
// or half of those that the better move kept alive.
func (c costlyMove) matters() bool {
	variance := func(n int) float64 { return float64(n*(playOuts-n)) / playOuts }
	noise := math.Sqrt(variance(c.played.lasted) + variance(c.better.lasted))
	return float64(c.cost()) > 4*noise && c.cost() >= min(playOuts/10, c.played.lasted)
}

// reviewGame works on all cores. A quick search sifts the moves, and the default
// search and the play-outs judge the few that it likes least.
func reviewGame(ctx context.Context, g *Game, progress func(percent int)) review {
	const siftingPercent = 10
	regrets := make([]value, g.Moves())
	searchEach(ctx, len(regrets), siftingEffort, func(done int) { progress(siftingPercent * done / len(regrets)) },
		func(s *solver, move int) { regrets[move] = s.regret(ctx, g, move) })

	var suspects []costlyMove
	for move, regret := range regrets {
		if regret >= leastRegret {
			suspects = append(suspects, costlyMove{after: move, board: g.Positions[move].Board})
		}
	}
	slices.SortStableFunc(suspects, func(a, b costlyMove) int { return cmp.Compare(regrets[b.after], regrets[a.after]) })
	suspects = suspects[:min(len(suspects), max(mostCostlyMoves, g.Moves()/movesPerSuspect))]

	searchEach(ctx, len(suspects), defaultEffort, func(done int) { progress(siftingPercent + (99-siftingPercent)*done/len(suspects)) },
		func(s *solver, i int) {
			c := &suspects[i]
			c.played.Direction, c.better.Direction = g.Positions[c.after+1].Last, s.bestMove(ctx, c.board)
			if c.better != c.played && s.regret(ctx, g, c.after) >= leastRegret {
				c.played = s.playOut(c.board, c.played.Direction, g.Endless, reviewSeed)
				c.better = s.playOut(c.board, c.better.Direction, g.Endless, reviewSeed)
			}
		})

	costly := slices.DeleteFunc(suspects, func(c costlyMove) bool { return !c.matters() })
	slices.SortStableFunc(costly, func(a, b costlyMove) int { return byCost(b, a) })
	costly = costly[:min(len(costly), mostCostlyMoves)]
	slices.SortFunc(costly, func(a, b costlyMove) int { return a.after - b.after })
	return review{100, costly}
}

// searchEach lends each call a solver, and counts the calls that are done.
func searchEach(ctx context.Context, n int, e effort, progress func(done int), search func(s *solver, i int)) {
	solvers := sync.Pool{New: func() any { return newSolver(tunedEvaluator(), e) }}
	var counting sync.Mutex
	done := 0
	inParallel(n, func(i int) bool {
		s := solvers.Get().(*solver)
		search(s, i)
		solvers.Put(s)
		counting.Lock()
		defer counting.Unlock()
		done++
		progress(done)
		return ctx.Err() == nil
	})
}

// regret is how much better the search likes its best move than the one played.
func (s *solver) regret(ctx context.Context, g *Game, move int) (regret value) {
	b, next := g.Positions[move].Board, g.Positions[move+1]
	p := pack(b)
	legal := s.slides.legalMoves(p, make([]Direction, 0, len(directions)))
	if _, canWin := winningMove(b); canWin && next.Board.Status() != Won {
		return math.MaxInt32
	} else if canWin || len(legal) == 1 {
		return 0
	}
	values := s.values(ctx, p, legal)
	for _, d := range legal {
		regret = max(regret, values[d]-values[next.Last])
	}
	return regret
}
