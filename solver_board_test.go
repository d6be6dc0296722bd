package main

import "testing"

func unpack(p packed) (b Board) {
	for r := range b {
		for c, rank := range ranksOf(int(uint16(p >> (16 * r)))) {
			b[r][c] = 1 << rank &^ 1
		}
	}
	return b
}

func TestEveryRowMovesAsOnTheBoard(t *testing.T) {
	for row := range packed(rowCount) {
		inRow := row << (16 * (row % side))
		for _, p := range []packed{inRow, inRow.transpose()} {
			for d, got := range slides().moves(p) {
				want, _ := unpack(p).Move(Direction(d))
				for cell := range side * side {
					tile := &want[cell/side][cell%side]
					*tile = min(*tile, 1<<maxRank)
				}
				if unpack(got) != want {
					t.Fatalf("move %v of %v = %v, want %v", Direction(d), unpack(p), unpack(got), want)
				}
			}
		}
	}
}

func TestPackedBoardMatchesTheBoard(t *testing.T) {
	for _, b := range randomBoards(500, 14) {
		p := pack(b)
		if unpack(p) != b || unpack(p.transpose()) != transpose(b) {
			t.Fatalf("%v packs as %016x", b, p)
		}
		twos := unpack(p.emptyCells())
		for cell := range side * side {
			if r, c := cell/side, cell%side; (b[r][c] == 0) != (twos[r][c] == 2) {
				t.Fatalf("%v has the empty cells %v", b, twos)
			}
		}
	}
}

func TestPackLowersHugeTiles(t *testing.T) {
	for text, want := range map[string]string{
		"32768,32768,2,0/0,0,0,0/0,0,0,0/0,0,0,0":                               "16384,16384,2,0/0,0,0,0/0,0,0,0/0,0,0,0",
		"131072,32768,16384,1024/4,0,0,0/0,0,0,0/0,0,0,0":                       "16384,8192,4096,1024/4,0,0,0/0,0,0,0/0,0,0,0",
		"131072,65536,32768,16384/1024,2048,4096,8192/512,256,128,64/0,8,16,32": "32768,16384,8192,4096/256,512,1024,2048/128,64,32,16/0,2,4,8",
	} {
		if got := unpack(pack(board(text))); got != board(want) {
			t.Errorf("%s packs as %v, want %s", text, got, want)
		}
	}
}
