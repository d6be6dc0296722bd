package main

import "sync"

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
	var present [64]bool
	for _, row := range b {
		for _, tile := range row {
			present[rank(tile)] = true
		}
	}
	var skipped []int
	for r, highest := rank(b.Highest()), rank(b.Highest()); r > 0 && highest-len(skipped) >= maxRank; r-- {
		if !present[r] {
			skipped = append(skipped, r)
		}
	}
	for i := range side * side {
		r := rank(b[i/side][i%side])
		lowered := r
		for _, gap := range skipped {
			if gap < r {
				lowered--
			}
		}
		p |= packed(lowered) << (4 * i)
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
