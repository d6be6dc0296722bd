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
	mostCostlyMoves = 5
	reviewSeed      = 1  // the same record always gives the same review
	movesPerSuspect = 10 // so that the time grows no faster than the game

	siftingEffort effort = 3

	// Below this, a gap in the play-outs shows the steady player's whims more than a mistake.
	leastRegret value = 15_000
)

// A review is the costly moves of a game.
type review struct {
	costly []costlyMove // in the order of play
}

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
func reviewGame(g *Game, progress func(percent int)) review {
	const siftingPercent = 10
	regrets := make([]value, g.Moves())
	onAllCores(context.Background(), len(regrets), siftingEffort, func(s *solver, move int) {
		regrets[move] = s.regret(g.Positions[move].Board, g.Positions[move+1].Last)
		progress(siftingPercent * move / len(regrets))
	})

	var suspects []costlyMove
	for move, regret := range regrets {
		if regret >= leastRegret {
			suspects = append(suspects, costlyMove{after: move, board: g.Positions[move].Board})
		}
	}
	slices.SortStableFunc(suspects, func(a, b costlyMove) int { return cmp.Compare(regrets[b.after], regrets[a.after]) })
	suspects = suspects[:min(len(suspects), max(mostCostlyMoves, g.Moves()/movesPerSuspect))]

	onAllCores(context.Background(), len(suspects), defaultEffort, func(s *solver, i int) {
		c := &suspects[i]
		c.played.Direction, c.better.Direction = g.Positions[c.after+1].Last, s.bestMove(c.board)
		if c.better != c.played && s.regret(c.board, c.played.Direction) >= leastRegret {
			c.played = playOut(c.board, c.played.Direction, g.Endless, reviewSeed)
			c.better = playOut(c.board, c.better.Direction, g.Endless, reviewSeed)
		}
		progress(siftingPercent + (99-siftingPercent)*i/len(suspects))
	})

	costly := slices.DeleteFunc(suspects, func(c costlyMove) bool { return !c.matters() })
	slices.SortStableFunc(costly, func(a, b costlyMove) int { return byCost(b, a) })
	costly = costly[:min(len(costly), mostCostlyMoves)]
	slices.SortFunc(costly, func(a, b costlyMove) int { return a.after - b.after })
	return review{costly}
}

const (
	playOuts = 1000
	horizon  = 100 // how many moves a play-out must last
	soon     = 10
)

// A choice is a move, and how its play-outs went.
type choice struct {
	Direction
	lasted, lostSoon int
}

// playOut has a steady player go on after the move, many times. That player takes
// the move that looks best with no search. The tiles come from the seed, never from
// the game: a move is judged by what could be known.
func playOut(b Board, d Direction, endless bool, seed uint64) choice {
	c, start := choice{Direction: d}, slides().moves(pack(b))[d]
	luck := rand.NewPCG(seed, uint64(start))
	for range playOuts {
		p, moves := start, 0
		for ; p != 0 && moves < horizon && (endless || !p.has(rank(winningTile))); moves++ {
			p = steadyMove(p.withTile(luck.Uint64()))
		}
		if p != 0 {
			c.lasted++
		} else if moves <= soon {
			c.lostSoon++
		}
	}
	return c
}

// steadyMove returns the board after the move that looks best, or 0 if there is none.
func steadyMove(p packed) (best packed) {
	bestGlance := noValue
	for _, moved := range slides().moves(p) {
		if glance := tunedEvaluator().glance(p, moved); glance > bestGlance {
			best, bestGlance = moved, glance
		}
	}
	return best
}

const noCostlyMove = "No costly move: none was clearly worse than another that you had."

func figuresMeaning(g *Game) string {
	goal := " or win"
	if g.Endless {
		goal = ""
	}
	return fmt.Sprintf("The figures are a simple, steady player's chance to last %d more moves%s.", horizon, goal)
}

func (c costlyMove) String() string {
	return fmt.Sprintf("Move %d: played %v, better %v", c.after+1, c.played, c.better)
}

func (c choice) String() string {
	return fmt.Sprintf("%v (%d%%)", c.Direction, percent(c.lasted))
}

func percent(ofPlayOuts int) int { return (100*ofPlayOuts + playOuts/2) / playOuts }

// reviewText is a finished review for a reader who cannot step through it.
func reviewText(g *Game, r review) string {
	if len(r.costly) == 0 {
		return noCostlyMove + "\n"
	}
	text := figuresMeaning(g) + "\n"
	for _, c := range r.costly {
		text += fmt.Sprintf("\n%v\n%s%s\n", c, drawGrid(plainText, g.Positions[c.after]), c.reason())
	}
	return text
}

// reason names the plainest difference that the two moves make to the board. It is
// a fact that the player can check, and need not be the whole cause.
func (c costlyMove) reason() string {
	played, better := c.played.Direction, c.better.Direction
	worse, best := effectOf(c.board, played), effectOf(c.board, better)
	say := func(format string, args ...any) string {
		text := fmt.Sprintf(format, args...)
		return strings.ToUpper(text[:1]) + text[1:]
	}
	switch {
	case best.made == winningTile && c.board.Highest() < winningTile:
		return say("%v makes 2048 at once.", better)
	case worse.risk == 100:
		return say("%v loses at once, whatever tile comes.", played)
	case worse.risk > best.risk:
		return say("after %v, the next tile ends the game %d times in 100; after %v, %d.", played, worse.risk, better, best.risk)
	case best.cornered && !worse.cornered && isCornered(c.board):
		return say("%v pulls your %d out of its corner; %v keeps it there.", played, c.board.Highest(), better)
	case best.cornered && !worse.cornered:
		return say("%v puts your %d in a corner; %v does not.", better, max(best.made, c.board.Highest()), played)
	case best.made > max(worse.made, worse.ready, 8):
		return say("%v joins the two %ds; %v parts them.", better, best.made/2, played)
	case best.ready > max(worse.made, worse.ready, 8):
		return say("%v lines up two %ds to join next; %v does not.", better, best.ready/2, played)
	case worse.shifted > max(best.shifted, best.made, worse.made, 16):
		return say("%v pushes your %d out of its place; %v leaves it there.", played, worse.shifted, better)
	case best.made > max(worse.made, 8):
		return say("%v joins the two %ds now; %v puts that off.", better, best.made/2, played)
	case best.empty > worse.empty:
		return say("%v leaves %s; %v leaves %d.", better, count(best.empty, "empty cell"), played, worse.empty)
	case best.pairs > worse.pairs:
		return say("%v leaves %s to join next; %v leaves %d.", better, count(best.pairs, "pair"), played, worse.pairs)
	case percent(c.played.lostSoon) >= percent(c.better.lostSoon)+5:
		return say("%v clogs the board: it locks within %d moves %d times in 100; after %v, %d.",
			played, soon, percent(c.played.lostSoon), better, percent(c.better.lostSoon))
	case worse.trapped > best.trapped:
		return say("%v leaves %s shut in by larger ones; %v leaves %d.", played, count(worse.trapped, "tile"), better, best.trapped)
	}
	return say("the difference shows only some moves later: try %v, and see.", better)
}

// An effect is what a move does, before its new tile.
type effect struct {
	made     int  // the largest tile that it joins
	ready    int  // the largest that the next move could join
	pairs    int  // the most that the next move could join
	shifted  int  // the largest tile that leaves its cell
	empty    int  // cells
	trapped  int  // tiles with only larger neighbours
	cornered bool // the highest tile is in a corner
	risk     int  // in 100, that the new tile leaves no move
}

func effectOf(before Board, d Direction) effect {
	b, _ := before.Move(d)
	e := effect{made: largestMade(before, b), cornered: isCornered(b), empty: tally(b)[0]}
	for _, next := range directions {
		moved, _ := b.Move(next)
		e.ready, e.pairs = max(e.ready, largestMade(b, moved)), max(e.pairs, tally(moved)[0]-e.empty)
	}
	for r, row := range b {
		for c, tile := range row {
			if tile != before[r][c] {
				e.shifted = max(e.shifted, before[r][c])
			}
			if tile == 0 {
				e.risk += riskAt(b, Cell{r, c})
			} else if isTrapped(b, Cell{r, c}) {
				e.trapped++
			}
		}
	}
	return e
}

// riskAt is how many times in 100 a new tile in the cell leaves no move. It is 0
// unless that is the only empty cell.
func riskAt(b Board, at Cell) (risk int) {
	for tile, odds := range map[int]int{2: 90, 4: 10} {
		b[at.Row][at.Col] = tile
		if !b.CanMove() {
			risk += odds
		}
	}
	return risk
}

func isTrapped(b Board, at Cell) bool {
	r, c := at.Row, at.Col
	shuts := func(row, col int) bool { return min(row, col) < 0 || max(row, col) >= side || b[row][col] > b[r][c] }
	return shuts(r-1, c) && shuts(r+1, c) && shuts(r, c-1) && shuts(r, c+1)
}

func isCornered(b Board) bool {
	return max(b[0][0], b[0][side-1], b[side-1][0], b[side-1][side-1]) == b.Highest()
}

// tally counts the cells by their tiles.
func tally(b Board) map[int]int {
	cells := map[int]int{}
	for i := range side * side {
		cells[b[i/side][i%side]]++
	}
	return cells
}

func largestMade(before, after Board) (largest int) {
	had := tally(before)
	for tile, n := range tally(after) {
		if n > had[tile] {
			largest = max(largest, tile)
		}
	}
	return largest
}
