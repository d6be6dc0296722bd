package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A player is a script: a way to choose a move, and habits that rule some moves out first.
type player struct {
	name     string
	choose   func(b Board, moves []Direction, random *rand.Rand) Direction
	habits   []habit
	strictly func(a, b outlook) bool // if set, it makes no move that this puts below another
	homes    []Cell                  // the corners that it may keep; by default, homeCorner
	slips    float64                 // the share of its moves that it makes at random
}

var (
	homeCorner = Cell{side - 1, 0}
	corners    = [...]Cell{{0, 0}, {0, side - 1}, homeCorner, {side - 1, side - 1}}
)

func holdsLargest(b Board, at Cell) bool { return b[at.Row][at.Col] == b.Highest() }

// follows reports whether a move is true to a habit.
func (p player) follows(h habit, b Board, d Direction) bool {
	after, homes := slid(b, d), p.homes
	if homes == nil {
		homes = []Cell{homeCorner}
	}
	isHome := slices.ContainsFunc(homes, func(home Cell) bool { return holdsLargest(after, home) })
	switch h {
	case checkTheTile:
		return chanceOfLosing(b, d, 1) == 0
	case keepCorner:
		return isHome
	case leaveAWayOut:
		return !isHome || chanceOfBeingForced(b, d, homes...) == 0
	}
	return max(after[1][1], after[1][2], after[2][1], after[2][2]) < after.Highest() // like beside like, on an edge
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
			if kept := slices.DeleteFunc(slices.Clone(moves), func(d Direction) bool { return !p.follows(h, b, d) }); len(kept) > 0 {
				moves = kept
			}
		}
		if p.strictly != nil {
			outlookAfter := func(d Direction) outlook { return outlookOf(b, d) }
			moves = slices.DeleteFunc(slices.Clone(moves), func(d Direction) bool {
				return slices.ContainsFunc(moves, func(other Direction) bool { return p.strictly(outlookAfter(other), outlookAfter(d)) })
			})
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
	carefully = overEveryTile(func(p packed) int { return roominess(p) - p.roughness() })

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

// The players think on the packed board, which is quicker.

func (p packed) rankAt(cell int) int { return int(p >> (4 * cell) & maxRank) }

func (p packed) roughness() (doublings int) {
	for _, lines := range [...]packed{p, p.transpose()} {
		for cell := range side * side {
			if a, b := lines.rankAt(cell), lines.rankAt(cell+1); cell%side < side-1 && a > 0 && b > 0 {
				doublings += max(a-b, b-a)
			}
		}
	}
	return doublings
}

func (p packed) newTiles(yield func(packed, chance) bool) {
	for empty := p.emptyCells(); empty != 0; empty &= empty - 1 {
		two, chanceOfFour := empty&-empty, certain/chance(10*p.countEmpty())
		if !yield(p|two, 9*chanceOfFour) || !yield(p|two<<1, chanceOfFour) {
			return
		}
	}
}

func roominess(p packed) int { return 6 * p.countEmpty() }

// A build is a kind of player that can take up any of the habits. Each has its own way of
// looking ahead, and of telling like from unlike.
type build struct {
	name      string
	ahead     func(p packed, worth func(packed) float64, random *rand.Rand) float64
	unlike    func(a, b float64) float64 // the cost of two neighbouring tiles, by their ranks
	homes     []Cell
	slips     float64
	inAnOrder bool // it breaks a tie in favour of left, right, up; the others, at random
}

var (
	ladderBuild = build{name: "ladder", ahead: onAverage, unlike: func(a, b float64) float64 { return math.Abs(a - b) }}

	otherBuilds = []build{
		{name: "imagines three tiles", ahead: imagining, homes: corners[:], slips: 0.01,
			unlike: func(a, b float64) float64 { return min(math.Abs(a-b), 4) * 1.5 }},
		{name: "fears the worst tile", ahead: fearfully, homes: corners[1:2], inAnOrder: true,
			unlike: func(a, b float64) float64 { return (a - b) * (a - b) / 4 }},
		{name: "minds large tiles", ahead: onAverage, homes: corners[:], slips: 0.02,
			unlike: func(a, b float64) float64 { return math.Abs(a-b) * max(a, b) / 5 }},
	}
)

func (m build) with(habits ...habit) player {
	worth := func(p packed) (sum float64) {
		for _, lines := range []packed{p, p.transpose()} {
			for cell := range side * side {
				a, b := lines.rankAt(cell), lines.rankAt(cell+1)
				if cell%side < side-1 && a > 0 && b > 0 && slices.Contains(habits, keepTogether) {
					sum -= m.unlike(float64(a), float64(b))
				}
			}
		}
		return sum + float64(roominess(p))
	}
	choose := func(b Board, moves []Direction, random *rand.Rand) Direction {
		var worths [len(directions)]float64
		for _, d := range moves {
			worths[d] = worth(slides().moves(pack(b))[d])
			if slices.Contains(habits, lookAhead) {
				worths[d] = m.ahead(slides().moves(pack(b))[d], worth, random)
			}
			if !m.inAnOrder {
				worths[d] += random.Float64() * 1e-6
			}
		}
		return slices.MaxFunc(moves, func(x, y Direction) int { return cmp.Compare(worths[x], worths[y]) })
	}
	lacks := func(h habit) bool { return !slices.Contains(habits, h) }
	return player{choose: choose, habits: slices.DeleteFunc([]habit{checkTheTile, keepCorner, leaveAWayOut}, lacks), homes: m.homes, slips: m.slips}
}

func bestNext(p packed, worth func(packed) float64) float64 {
	best := -1000.0
	for _, moved := range slides().moves(p) {
		if moved != p {
			best = max(best, worth(moved))
		}
	}
	return best
}

func onAverage(p packed, worth func(packed) float64, _ *rand.Rand) (mean float64) {
	for next, likelihood := range p.newTiles {
		mean += float64(likelihood) / float64(certain) * bestNext(next, worth)
	}
	return mean
}

func imagining(p packed, worth func(packed) float64, random *rand.Rand) (sum float64) {
	for range 3 {
		sum += bestNext(p.withTile(random.Uint64()), worth)
	}
	return sum
}

func fearfully(p packed, worth func(packed) float64, _ *rand.Rand) float64 {
	worst := math.Inf(1)
	for next := range p.newTiles {
		worst = min(worst, bestNext(next, worth))
	}
	return worst + onAverage(p, worth, nil)
}

// A snake runs from homeCorner along the bottom row, back along the next, and so on.
var snakeCells = [side * side]int{12, 13, 14, 15, 11, 10, 9, 8, 4, 5, 6, 7, 3, 2, 1, 0}

// snakeBuilders line their tiles up by size, as people are taught to.
var snakeBuilders = []player{
	{name: "weighs each cell", choose: snakeBy(weightedSnake, 2), habits: []habit{keepCorner}},
	{name: "counts the chain", choose: snakeBy(chainedSnake, 1), habits: []habit{keepCorner}},
}

// snakeBy plans so many moves more, and like most people forgets that new tiles will come.
func snakeBy(worth func(packed) float64, moves int) func(Board, []Direction, *rand.Rand) Direction {
	planned := worth
	for range moves {
		further := planned
		planned = func(p packed) float64 { return worth(p) + max(worth(p), bestNext(p, further)) }
	}
	return bestBy(func(b Board, d Direction) int { return int(1000 * planned(slides().moves(pack(b))[d])) })
}

// weightedSnake counts a tile for less with each cell that it lies from the head.
func weightedSnake(p packed) (sum float64) {
	weight := 16.0
	for _, cell := range snakeCells {
		sum += weight * float64(int(1)<<p.rankAt(cell)&^1)
		weight *= 0.6
	}
	return sum
}

// chainedSnake counts the tiles for as long as they fall from the head, and likes room.
func chainedSnake(p packed) float64 {
	sum, last := 4*p.countEmpty(), maxRank
	for _, cell := range snakeCells {
		rank := p.rankAt(cell)
		if rank == 0 || rank > last {
			break
		}
		sum, last = sum+rank<<rank/4, rank
	}
	return float64(sum)
}

func bySolver(b Board, _ []Direction, _ *rand.Rand) Direction { return hintFor(b, leastEffort) }

var (
	keepsCorner     = player{name: "careful, corner", choose: carefully, habits: []habit{keepCorner}}
	hasAWayOut      = player{name: "careful, corner, way out", choose: carefully, habits: []habit{keepCorner, leaveAWayOut}}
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
	hasAWayOut,
	slipsFromCorner,
	{name: "steady, slips", choose: steadily, slips: 0.2},
	{name: "steady", choose: steadily},
	{name: "solver, slips", choose: bySolver, slips: 0.1},
	{name: "solver", choose: bySolver},
}

// BenchmarkAccuracy plays a game by each player in each iteration, and shows how well
// accuracy ranks them by their mean scores.
func BenchmarkAccuracy(b *testing.B) {
	scores, accuracies := make([]float64, len(players)), make([]float64, len(players))
	for seed := uint64(1); b.Loop(); seed++ {
		for i, p := range players {
			g := p.play(seed)
			scores[i] += float64(g.Now().Score)
			accuracies[i] += float64(accuracyOf(g).percent())
		}
	}
	for i, p := range players {
		fmt.Printf("%-28s mean score %5.0f, accuracy %2.0f\n", p.name, scores[i]/float64(b.N), accuracies[i]/float64(b.N))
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
