package main

import "math/rand/v2"

const (
	side        = 4
	winningTile = 2048
)

// A Board holds the tiles, row by row; 0 is an empty cell. It is a value: each
// step returns a new board, and == tells whether anything moved.
type Board [side][side]int

// A Cell is a place on the board, counted from 0 at the top left.
type Cell struct{ Row, Col int }

var noCell = Cell{-1, -1}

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

// compressLeft pushes the tiles of each row to its left end, in order.
func compressLeft(b Board) Board {
	for r := range b {
		row := &b[r]
		write := 0
		for read := range row {
			if row[read] != 0 {
				row[write], row[read] = row[read], row[write]
				write++
			}
		}
	}
	return b
}

// mergeLeft joins equal neighbours, starting at the left end, and closes the
// gaps that this leaves. The points are the sum of the tiles it made.
func mergeLeft(b Board) (merged Board, points int) {
	for r := range b {
		row := &b[r]
		for c := range side - 1 {
			if row[c] != 0 && row[c] == row[c+1] {
				row[c] *= 2
				row[c+1] = 0 // the gap keeps the new tile from merging again
				points += row[c]
			}
		}
	}
	return compressLeft(b), points
}

// Right is left in a mirror. Up and down are left and right once rows and
// columns have changed places.

func compressRight(b Board) Board { return mirror(compressLeft(mirror(b))) }
func compressUp(b Board) Board    { return transpose(compressLeft(transpose(b))) }
func compressDown(b Board) Board  { return transpose(compressRight(transpose(b))) }

func mergeRight(b Board) (Board, int) {
	b, points := mergeLeft(mirror(b))
	return mirror(b), points
}

func mergeUp(b Board) (Board, int) {
	b, points := mergeLeft(transpose(b))
	return transpose(b), points
}

func mergeDown(b Board) (Board, int) {
	b, points := mergeRight(transpose(b))
	return transpose(b), points
}

func mirror(b Board) (mirrored Board) {
	for r := range b {
		mirrored[r] = [side]int{b[r][3], b[r][2], b[r][1], b[r][0]}
	}
	return mirrored
}

func transpose(b Board) (transposed Board) {
	for c := range b {
		transposed[c] = [side]int{b[0][c], b[1][c], b[2][c], b[3][c]}
	}
	return transposed
}

// Move returns the board after a move, before the new tile, and the points.
func (b Board) Move(d Direction) (moved Board, points int) {
	switch d {
	case Left:
		return mergeLeft(compressLeft(b))
	case Right:
		return mergeRight(compressRight(b))
	case Up:
		return mergeUp(compressUp(b))
	default:
		return mergeDown(compressDown(b))
	}
}

// AddTile puts a 2 (nine times in ten) or a 4 in a random empty cell, and says
// where. A full board stays as it is.
//
// Saved games depend on these two draws and their order. They use the bare
// generator, whose output is fixed by its algorithm; the bias of taking a
// remainder is below one part in 2^60.
func (b Board) AddTile(luck *rand.PCG) (Board, Cell) {
	empty := make([]Cell, 0, side*side)
	for r := range b {
		for c := range b[r] {
			if b[r][c] == 0 {
				empty = append(empty, Cell{r, c})
			}
		}
	}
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
		for c, tile := range &b[r] {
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
