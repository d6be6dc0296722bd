package main

import (
	"math/rand/v2"
	"slices"
	"testing"
)

const (
	winInTwo    = "16,4,1024,64/128,32,128,1024/64,8,128,32/2,16,32,4" // by down
	winInThree  = "0,0,2,0/4,32,8,0/8,64,512,64/1024,512,4,2"          // by up
	winToPutOff = "2,4,8,16/4,8,16,32/8,32,0,128/1024,1024,2,4"        // left wins at once, and up in two
)

func TestSureWinIsTakenAndNamed(t *testing.T) {
	for _, test := range []struct {
		board string
		move  Direction
		hint  string
	}{
		{winInTwo, Down, "Down leads to 2048 in 2 moves, whatever tiles come."},
		{"32,0,2,16/8,128,8,64/1024,2,128,16/16,1024,32,32", Up, "Up leads to 2048 in 2 moves, whatever tiles come."},
		{"16,32,2,128/1024,512,2,64/64,512,2,32/8,32,128,64", Up, "Up leads to 2048 in 2 moves, whatever tiles come."},
		{"2,0,0,0/16,8,2,0/2,16,2,2/1024,512,512,32", Left, "Left leads to 2048 in 2 moves, whatever tiles come."},
		{winInThree, Up, "Up leads to 2048 in 3 moves, whatever tiles come."},
		{"1024,512,256,32/128,256,64,16/16,32,2,2/4,8,2,0", Down, "Down leads to 2048 in 4 moves, whatever tiles come."},
		{"256,128,16,0/512,8,1024,0/32,1024,4,0/1024,32,128,0", Right, "Right leads to 2048 in 4 moves, whatever tiles come."}, // the only move
		{winToPutOff, Left, "Left makes 2048 at once."},
	} {
		b := board(test.board)
		for _, e := range []effort{leastEffort, defaultEffort, mostEffort} {
			if got := hintFor(b, e); got != test.move {
				t.Errorf("%v at effort %d: got %v, want %v", b, e, got, test.move)
			}
		}
		if got := hintReason(b, isCornered(b), false, test.move); got != test.hint {
			t.Errorf("%v: got %q", b, got)
		}
		mustContain(t, hintReason(b, isCornered(b), true, test.move), test.hint)
	}
}

// nearWin is a cramped board whose large tiles add up to 2048.
func nearWin(random *rand.Rand) Board {
	large := [][]int{{1024, 1024}, {1024, 512, 512}, {512, 512, 512, 512}, {1024, 512, 256, 256}, {1024, 512, 256, 128, 128}}
	b, cells := tightBoard(random), random.Perm(side*side/2)
	for i, tile := range large[random.IntN(len(large))] {
		b[cells[i]/side][cells[i]%side] = tile
	}
	return b
}

func TestSureWinsAreExactAndRankedFirst(t *testing.T) {
	t.Parallel()
	random, s, seen := rand.New(rand.NewPCG(5, 0)), newSolver(leastEffort), map[int]bool{}
	for range 1000 {
		b := nearWin(random)
		var lengths []int
		for _, d := range s.rankMoves(b) {
			length := 1
			for length < 5 && !winsIn(b, d, length) {
				length++
			}
			if got := movesToWin(b, d); got != length%5 {
				t.Errorf("%v wins on %v in %d moves, not %d", d, b, length%5, got)
			}
			lengths, seen[length] = append(lengths, length), true
		}
		if !slices.IsSorted(lengths) {
			t.Errorf("%v: the moves %v win in %v", b, s.rankMoves(b), lengths)
		}
	}
	if len(seen) != 5 {
		t.Errorf("the wins had only these lengths: %v", seen)
	}
}

func TestOnlyTheFirst2048IsAWin(t *testing.T) {
	if hasSureWin(board("2048,0,0,0/0,0,0,0/0,0,0,0/1024,1024,2,4")) {
		t.Error("a second 2048 is a sure win")
	}
}
