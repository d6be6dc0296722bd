package main

import "slices"

// A sure win is a move that makes the first 2048 within winHorizon moves, itself included,
// whatever tiles come. The solver's search cannot find one: its evaluation is for an endless
// game, and often likes two 1024s better than a 2048.
const winHorizon = 4 // With one more, an open board would keep the player waiting.

// shortestWin finds the sure win that takes the fewest moves. They are 0 if there is none.
func shortestWin(b Board) (first Direction, moves int) { return shortestWinAmong(b, directions[:]...) }

// movesToWin is 0 for a move that is no sure win.
func movesToWin(b Board, d Direction) int {
	_, moves := shortestWinAmong(b, d)
	return moves
}

func hasSureWin(b Board) bool {
	_, moves := shortestWin(b)
	return moves > 0
}

func shortestWinAmong(b Board, candidates ...Direction) (first Direction, moves int) {
	if b.Highest() >= winningTile || !hasTilesToWin(b, winHorizon) {
		return 0, 0
	}
	for moves := 1; moves <= winHorizon; moves++ {
		for _, d := range candidates {
			if winsWithin(b, d, moves) {
				return d, moves
			}
		}
	}
	return 0, 0
}

// winsWithin tries every new tile after a move, and for each looks for a reply that still wins.
func winsWithin(b Board, d Direction, moves int) bool {
	moved, _ := b.Move(d)
	if moved.Highest() >= winningTile {
		return true
	}
	if moved == b || !hasTilesToWin(moved, moves-1) {
		return false
	}
	for _, at := range emptyCells(moved) {
		for _, tile := range [...]int{2, 4} {
			next := moved
			next[at.Row][at.Col] = tile
			if !slices.ContainsFunc(directions[:], func(reply Direction) bool { return winsWithin(next, reply, moves-1) }) {
				return false
			}
		}
	}
	return true
}

// hasTilesToWin adds up the tiles that could be part of a 2048 in so many moves: a move
// doubles a tile once at most.
func hasTilesToWin(b Board, moves int) bool {
	sum := 0
	for _, row := range b {
		for _, tile := range row {
			if tile<<moves >= winningTile {
				sum += tile
			}
		}
	}
	return sum >= winningTile
}
