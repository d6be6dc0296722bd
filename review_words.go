package main

import (
	"fmt"
	"strings"
)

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
	text := canvas{display: plainText}
	text.line(figuresMeaning(g))
	for _, c := range r.costly {
		text.line("")
		text.line(c.String())
		text.grid(g.Positions[c.after])
		text.line(c.reason())
	}
	return string(text.out)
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
		if b[at.Row][at.Col] = tile; !b.CanMove() {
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
