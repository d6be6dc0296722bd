package main

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"strings"
)

const (
	side        = 4
	winningTile = 2048
)

// A Board holds the tiles, row by row; 0 is an empty cell. It is a value: each
// step returns a new board, and == tells whether anything moved.
type Board [side][side]int

// With another side, the build stops here: reversed and mergeColumns spell out four cells,
// and the solver packs sixteen into 64 bits.
var _ [4][4]int = Board{}

// String writes the board as -board reads it: 2,0,0,2/0,4,0,0/...
func (b Board) String() string {
	var rows []string
	for _, row := range b {
		rows = append(rows, fmt.Sprintf("%d,%d,%d,%d", row[0], row[1], row[2], row[3]))
	}
	return strings.Join(rows, "/")
}

// A Cell is a place on the board, counted from 0 at the top left.
type Cell struct{ Row, Col int }

var noCell = Cell{-1, -1}

// String names a cell by its column's letter and its row's number: a1 is top left.
func (c Cell) String() string { return fmt.Sprintf("%c%d", 'a'+c.Col, 1+c.Row) }

// A Direction is where a move pushes the tiles.
type Direction int

const (
	Left Direction = iota
	Right
	Up
	Down
)

var directions = [...]Direction{Left, Right, Up, Down}

func (d Direction) String() string {
	return [...]string{Left: "left", Right: "right", Up: "up", Down: "down"}[d]
}

// Status tells whether a game goes on.
type Status int

const (
	Playing Status = iota
	Won
	Lost
)

// A Line is one row, from the left, or one column, from the top.
type Line = [side]int

// compressLeft pushes the tiles of a row to its left end, in order.
func compressLeft(row Line) (compressed Line) {
	write := 0
	for read := range row {
		if row[read] != 0 {
			compressed[write] = row[read]
			write++
		}
	}
	return compressed
}

// Right is left in a mirror. Since a column is read from the top, up and down do
// to it what left and right do to a row.

func compressRight(row Line) Line   { return reversed(compressLeft(reversed(row))) }
func compressUp(column Line) Line   { return compressLeft(column) }
func compressDown(column Line) Line { return compressRight(column) }

func reversed(line Line) Line { return Line{line[3], line[2], line[1], line[0]} }

// joinPairs makes one tile of two equal neighbours, starting at the line's first
// cell. The points are the sum of the tiles that it made.
func joinPairs(line Line) (joined Line, points int) {
	for i := range side - 1 {
		if line[i] != 0 && line[i] == line[i+1] {
			line[i] *= 2
			line[i+1] = 0 // the gap keeps the new tile from merging again
			points += line[i]
		}
	}
	return line, points
}

// Each merge compresses, joins the pairs from the far end, and compresses again
// to close the gaps.

func mergeLeft(row Line) (merged Line, points int) {
	row, points = joinPairs(compressLeft(row))
	return compressLeft(row), points
}

func mergeRight(row Line) (merged Line, points int) {
	row, points = joinPairs(reversed(compressRight(row)))
	return compressRight(reversed(row)), points
}

func mergeUp(column Line) (merged Line, points int) {
	column, points = joinPairs(compressUp(column))
	return compressUp(column), points
}

func mergeDown(column Line) (merged Line, points int) {
	column, points = joinPairs(reversed(compressDown(column)))
	return compressDown(reversed(column)), points
}

// Move merges each row or column. It returns the board before the new tile.
func (b Board) Move(d Direction) (moved Board, points int) {
	switch d {
	case Left:
		return b.mergeRows(mergeLeft)
	case Right:
		return b.mergeRows(mergeRight)
	case Up:
		return b.mergeColumns(mergeUp)
	default:
		return b.mergeColumns(mergeDown)
	}
}

func (b Board) mergeRows(merge func(Line) (Line, int)) (moved Board, points int) {
	for r := range side {
		row, gain := merge(b[r])
		moved[r] = row
		points += gain
	}
	return moved, points
}

func (b Board) mergeColumns(merge func(Line) (Line, int)) (moved Board, points int) {
	for c := range side {
		column, gain := merge(Line{b[0][c], b[1][c], b[2][c], b[3][c]})
		for r := range side {
			moved[r][c] = column[r]
		}
		points += gain
	}
	return moved, points
}

// AddTile puts a 2 (nine times in ten) or a 4 in a random empty cell, and says
// where. A full board stays as it is.
//
// Saved games depend on these two draws and their order. They use the bare
// generator, whose output is fixed by its algorithm; the bias of taking a
// remainder is below one part in 2^60.
func (b Board) AddTile(luck *rand.PCG) (Board, Cell) {
	empty := emptyCells(b)
	if len(empty) == 0 {
		return b, noCell
	}
	at := empty[luck.Uint64()%uint64(len(empty))]
	b[at.Row][at.Col] = 2
	if luck.Uint64()%10 == 0 {
		b[at.Row][at.Col] = 4
	}
	return b, at
}

// emptyCells lists them in reading order.
func emptyCells(b Board) []Cell {
	empty := make([]Cell, 0, side*side)
	for r := range b {
		for c := range b[r] {
			if b[r][c] == 0 {
				empty = append(empty, Cell{r, c})
			}
		}
	}
	return empty
}

// Status looks for a win first, so a move that makes 2048 and also locks the
// board wins.
func (b Board) Status() Status {
	switch {
	case b.Highest() >= winningTile:
		return Won
	case b.CanMove():
		return Playing
	default:
		return Lost
	}
}

// CanMove reports whether there is an empty cell or a pair of equal neighbours.
func (b Board) CanMove() bool {
	for r := range b {
		for c, tile := range b[r] {
			if tile == 0 || c+1 < side && tile == b[r][c+1] || r+1 < side && tile == b[r+1][c] {
				return true
			}
		}
	}
	return false
}

// Highest returns the value of the highest tile.
func (b Board) Highest() (highest int) {
	for r := range b {
		highest = max(highest, b[r][0], b[r][1], b[r][2], b[r][3])
	}
	return highest
}

// rank is a tile's power of two: 1 for 2, 11 for 2048, and 0 for no tile.
func rank(tile int) int { return bits.Len(uint(tile) >> 1) }

// A Position is a game at one moment.
type Position struct {
	Board   Board
	Score   int
	Last    Direction // the move that led here
	Gain    int       // the points of that move
	NewTile Cell      // the tile that came after that move
	luck    rand.PCG  // kept here, so that a move taken back brings the same tile again
}

// Move is a whole turn: the tiles slide, and only if something moved does a new
// tile appear.
func (p Position) Move(d Direction) Position {
	moved, points := p.Board.Move(d)
	if moved == p.Board {
		return p
	}
	p.Board, p.NewTile = moved.AddTile(&p.luck)
	p.Score += points
	p.Last, p.Gain = d, points
	return p
}
