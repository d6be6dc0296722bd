package main

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// A player is a script: a way to choose a move, and habits that rule some moves out first.
type player struct {
	name   string
	choose func(b Board, moves []Direction, random *rand.Rand) Direction
	habits []habit
	slips  float64 // the share of its moves that it makes at random
}

// homeCorner is the one that a scripted player keeps.
var homeCorner = Cell{side - 1, 0}

// follows reports whether a move is true to a habit.
func follows(h habit, b Board, d Direction) bool {
	after, _ := b.Move(d)
	switch h {
	case checkTheTile:
		return chanceOfLocking(pack(after), 1) == 0
	case keepCorner:
		return holdsLargest(after, homeCorner)
	case leaveAWayOut:
		forced, _ := oddsOfBeingForced(after, homeCorner)
		return !holdsLargest(after, homeCorner) || forced.times == 0
	case keepTogether: // its second half: the largest on an edge
		return max(after[1][1], after[1][2], after[2][1], after[2][2]) < after.Highest()
	}
	panic(h)
}

func (p player) play(seed uint64) *Game {
	g, random := newGame(Start{Seed: seed}), rand.New(rand.NewPCG(seed, 1))
	for g.Status() == Playing {
		b := g.Now().Board
		moves := slides().legalMoves(pack(b), nil)
		if random.Float64() < p.slips {
			g.Move(atRandom(b, moves, random))
			continue
		}
		for _, h := range p.habits {
			if kept := slices.DeleteFunc(slices.Clone(moves), func(d Direction) bool { return !follows(h, b, d) }); len(kept) > 0 {
				moves = kept
			}
		}
		g.Move(p.choose(b, moves, random))
	}
	return g
}

func atRandom(_ Board, moves []Direction, random *rand.Rand) Direction {
	return moves[random.IntN(len(moves))]
}

// bestBy prefers left, then down, then right, among moves of the same worth.
func bestBy(worth func(b Board, d Direction) int) func(Board, []Direction, *rand.Rand) Direction {
	return func(b Board, moves []Direction, _ *rand.Rand) Direction {
		inOrder := slices.DeleteFunc([]Direction{Left, Down, Right, Up}, func(d Direction) bool { return !slices.Contains(moves, d) })
		return slices.MaxFunc(inOrder, func(x, y Direction) int { return worth(b, x) - worth(b, y) })
	}
}

var (
	byRote = bestBy(func(Board, Direction) int { return 0 })

	oneAhead = bestBy(func(b Board, d Direction) int {
		_, points := b.Move(d)
		return points
	})

	twoAhead = bestBy(func(b Board, d Direction) (most int) {
		after, points := b.Move(d)
		for _, next := range directions {
			_, more := after.Move(next)
			most = max(most, 2*points+more) // points now are surer than points later
		}
		return most
	})

	forRoom   = overEveryTile(roominess)
	carefully = overEveryTile(func(p packed) int { return roominess(p) - roughness(p) })

	steadily = bestBy(func(b Board, d Direction) int { return int(tunedEvaluator().evaluate(slides().moves(pack(b))[d])) })
)

// overEveryTile looks two moves ahead, with each tile that may come between them.
func overEveryTile(worth func(packed) int) func(Board, []Direction, *rand.Rand) Direction {
	bestNext := func(p packed) int {
		best := -1_000_000
		for _, moved := range slides().moves(p) {
			if moved != p {
				best = max(best, worth(moved))
			}
		}
		return best
	}
	return bestBy(func(b Board, d Direction) int {
		p, sum, cells := slides().moves(pack(b))[d], 0, 0
		for empty := p.emptyCells(); empty != 0; empty &= empty - 1 {
			two := empty & -empty
			sum, cells = sum+9*bestNext(p|two)+bestNext(p|two<<1), cells+1
		}
		return 10 * sum / cells
	})
}

func roominess(p packed) int { return 6 * bits.OnesCount64(uint64(p.emptyCells())) }

// roughness sums the steps in rank between neighbouring tiles.
func roughness(p packed) (steps int) {
	for _, turned := range []packed{p, p.transpose()} {
		for row := range side {
			ranks := ranksOf(int(uint16(turned >> (16 * row))))
			for i := range side - 1 {
				if ranks[i] > 0 && ranks[i+1] > 0 {
					steps += max(ranks[i]-ranks[i+1], ranks[i+1]-ranks[i])
				}
			}
		}
	}
	return steps
}

func bySolver(b Board, _ []Direction, _ *rand.Rand) Direction { return hintFor(b, leastEffort) }

var (
	keepsCorner     = player{name: "careful, corner", choose: carefully, habits: []habit{keepCorner}}
	leavesAWayOut   = player{name: "careful, corner, way out", choose: carefully, habits: []habit{keepCorner, leaveAWayOut}}
	slipsFromCorner = player{name: "careful, corner, slips", choose: carefully, habits: []habit{keepCorner}, slips: 0.03}
)

var players = []player{
	{name: "at random", choose: atRandom},
	{name: "by rote", choose: byRote},
	{name: "one ahead", choose: oneAhead},
	{name: "two ahead", choose: twoAhead},
	{name: "two ahead, checks the tile", choose: twoAhead, habits: []habit{checkTheTile}},
	{name: "for room", choose: forRoom},
	{name: "careful", choose: carefully},
	{name: "careful, edge", choose: carefully, habits: []habit{keepTogether}},
	keepsCorner,
	leavesAWayOut,
	slipsFromCorner,
	{name: "steady, slips", choose: steadily, slips: 0.2},
	{name: "steady", choose: steadily},
	{name: "solver, slips", choose: bySolver, slips: 0.1},
	{name: "solver", choose: bySolver},
}

// BenchmarkPlayers plays a game by each player in each iteration. It gives the figures of
// docs/strategy.md, and shows how well accuracy ranks the players by their mean scores.
func BenchmarkPlayers(b *testing.B) {
	scores, accuracies, wins := make([]float64, len(players)), make([]float64, len(players)), make([]int, len(players))
	for seed := uint64(1); b.Loop(); seed++ {
		for i, p := range players {
			g := p.play(seed)
			scores[i] += float64(g.Now().Score)
			accuracies[i] += float64(accuracyOf(g).percent())
			if g.Status() == Won {
				wins[i]++
			}
		}
	}
	for i, p := range players {
		fmt.Printf("%-38s won %3d of %d, mean score %5.0f, accuracy %2.0f\n", p.name, wins[i], b.N, scores[i]/float64(b.N), accuracies[i]/float64(b.N))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(rankCorrelation(scores, accuracies), "rank-correlation")
}

// rankCorrelation is Spearman's, for lists with no ties.
func rankCorrelation(x, y []float64) float64 {
	sortedX, sortedY := slices.Sorted(slices.Values(x)), slices.Sorted(slices.Values(y))
	squares, n := 0, len(x)
	for i := range n {
		apart := slices.Index(sortedX, x[i]) - slices.Index(sortedY, y[i])
		squares += apart * apart
	}
	return 1 - 6*float64(squares)/float64(n*(n*n-1))
}
