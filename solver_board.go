package main

import (
	"math/bits"
	"sync"
)

// A packed board is the solver's own: the rank of each tile in four bits, with
// the top left cell lowest. A row is 16 bits, so a table can hold its every move.
type packed uint64

const (
	rowCount = 1 << 16
	maxRank  = 15
)

// pack fits a board that can move into four bits a cell. Where the highest tile
// leaves no room to merge, ranks are lowered into those that no tile has, which
// keeps their order and which of them are equal.
func pack(b Board) (p packed) {
	var present, gaps uint // sets of ranks
	for _, row := range b {
		present |= uint(row[0] | row[1] | row[2] | row[3])
	}
	highest := rank(b.Highest())
	for r := highest; r > 0 && highest-bits.OnesCount(gaps) >= maxRank; r-- {
		gaps |= 1 << r &^ present
	}
	for i := range side * side {
		r := rank(b[i/side][i%side])
		p |= packed(r-bits.OnesCount(gaps&(1<<r-1))) << (4 * i)
	}
	return p
}

// transpose swaps cells across the diagonal: first within each 2×2 block, then
// the two blocks that lie off it.
func (p packed) transpose() packed {
	swap := (p ^ p>>12) & 0x0000_f0f0_0000_f0f0
	p ^= swap | swap<<12
	swap = (p ^ p>>24) & 0x0000_0000_ff00_ff00
	return p ^ (swap | swap<<24)
}

// emptyCells has the lowest bit of each empty cell set.
func (p packed) emptyCells() packed {
	p |= p >> 2
	p |= p >> 1
	return ^p & 0x1111_1111_1111_1111
}

func ranksOf(row int) [side]int {
	return [side]int{row & 15, row >> 4 & 15, row >> 8 & 15, row >> 12}
}

// A slideTable gives each row after a move in one direction.
type slideTable [rowCount]uint16

func (t *slideTable) slide(p packed) packed {
	return packed(t[uint16(p)]) | packed(t[uint16(p>>16)])<<16 | packed(t[uint16(p>>32)])<<32 | packed(t[p>>48])<<48
}

type slideTables struct{ left, right slideTable }

// slides learns the moves from the game's own rules, at first use.
var slides = sync.OnceValue(func() *slideTables {
	t := new(slideTables)
	for first := 0; first < rowCount; first += side { // a board moves four rows at once
		var b Board
		for r := range b {
			for c, rank := range ranksOf(first + r) {
				b[r][c] = 1 << rank &^ 1
			}
		}
		left, _ := b.Move(Left)
		right, _ := b.Move(Right)
		for r := range b {
			t.left[first+r], t.right[first+r] = packRow(left[r]), packRow(right[r])
		}
	}
	return t
})

// packRow has two tiles of the highest rank merge into one of the same.
func packRow(tiles [side]int) (row uint16) {
	for c, tile := range tiles {
		row |= uint16(min(rank(tile), maxRank)) << (4 * c)
	}
	return row
}

// moves returns the board after each move, by Direction.
func (t *slideTables) moves(p packed) [4]packed {
	turned := p.transpose()
	return [...]packed{
		Left:  t.left.slide(p),
		Right: t.right.slide(p),
		Up:    t.left.slide(turned).transpose(),
		Down:  t.right.slide(turned).transpose(),
	}
}

// legalMoves appends the moves that change the board.
func (t *slideTables) legalMoves(p packed, legal []Direction) []Direction {
	for d, moved := range t.moves(p) {
		if moved != p {
			legal = append(legal, Direction(d))
		}
	}
	return legal
}
