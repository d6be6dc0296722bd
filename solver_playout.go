package main

import (
	"math/bits"
	"math/rand/v2"
)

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
func (s *solver) playOut(b Board, d Direction, endless bool, seed uint64) choice {
	c, start := choice{Direction: d}, s.slides.moves(pack(b))[d]
	luck := rand.NewPCG(seed, uint64(start))
	for range playOuts {
		p, moves := start, 0
		for ; p != 0 && moves < horizon && (endless || !p.has(rank(winningTile))); moves++ {
			p = s.steadyMove(p.withTile(luck.Uint64()))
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
func (s *solver) steadyMove(p packed) (best packed) {
	bestGlance := noValue
	for _, moved := range s.slides.moves(p) {
		if glance := s.glance(p, moved); glance > bestGlance {
			best, bestGlance = moved, glance
		}
	}
	return best
}

func (p packed) has(rank int) bool { return (p ^ packed(rank)*0x1111_1111_1111_1111).emptyCells() != 0 }

// withTile is AddTile from one draw, for a board that has an empty cell.
func (p packed) withTile(draw uint64) packed {
	empty := p.emptyCells()
	for range (draw >> 32) * uint64(bits.OnesCount64(uint64(empty))) >> 32 {
		empty &= empty - 1
	}
	two := empty & -empty
	if uint32(draw)%10 == 0 {
		return p | two<<1
	}
	return p | two
}
