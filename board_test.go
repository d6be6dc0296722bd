package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCompress(t *testing.T) {
	for _, test := range []struct{ before, after Line }{
		{Line{2, 0, 0, 2}, Line{2, 2, 0, 0}},
		{Line{0, 0, 0, 2}, Line{2, 0, 0, 0}},
		{Line{0, 8, 2, 4}, Line{8, 2, 4, 0}},
		{Line{2, 4, 8, 16}, Line{2, 4, 8, 16}},
		{Line{0, 0, 0, 0}, Line{0, 0, 0, 0}},
	} {
		for d, compress := range [...]func(Line) Line{Left: compressLeft, Right: compressRight, Up: compressUp, Down: compressDown} {
			before, want := toward(test.before, Direction(d)), toward(test.after, Direction(d))
			if got := compress(before); got != want {
				t.Errorf("compress %v of %v = %v, want %v", Direction(d), before, got, want)
			}
		}
	}
}

var mergeCases = []struct {
	before, after Line
	points        int
}{
	{Line{2, 2, 2, 0}, Line{4, 2, 0, 0}, 4},
	{Line{2, 2, 0, 0}, Line{4, 0, 0, 0}, 4},
	{Line{4, 4, 0, 0}, Line{8, 0, 0, 0}, 8},
	{Line{2, 2, 2, 2}, Line{4, 4, 0, 0}, 8},
	{Line{2, 2, 4, 8}, Line{4, 4, 8, 0}, 4}, // a tile merges once in a move
	{Line{4, 2, 2, 0}, Line{4, 4, 0, 0}, 4},
	{Line{2, 4, 2, 4}, Line{2, 4, 2, 4}, 0},
	{Line{0, 2, 0, 2}, Line{4, 0, 0, 0}, 4}, // a merge compresses first
}

func TestMerge(t *testing.T) {
	merge := [...]func(Line) (Line, int){Left: mergeLeft, Right: mergeRight, Up: mergeUp, Down: mergeDown}
	for _, test := range mergeCases {
		for _, d := range directions {
			before, want := toward(test.before, d), toward(test.after, d)
			if got, points := merge[d](before); got != want || points != test.points {
				t.Errorf("merge %v of %v = %v, %d; want %v, %d", d, before, got, points, want, test.points)
			}
		}
	}
}

func TestMove(t *testing.T) {
	before := board("2,0,2,0/4,4,0,2/0,0,2,0/0,0,0,4")
	for _, test := range []struct {
		direction Direction
		after     string
		points    int
	}{
		{Left, "4,0,0,0/8,2,0,0/2,0,0,0/4,0,0,0", 12},
		{Right, "0,0,0,4/0,0,8,2/0,0,0,2/0,0,0,4", 12},
		{Up, "2,4,4,2/4,0,0,4/0,0,0,0/0,0,0,0", 4},
		{Down, "0,0,0,0/0,0,0,0/2,0,0,2/4,4,4,4", 4},
	} {
		if got, points := before.Move(test.direction); got != board(test.after) || points != test.points {
			t.Errorf("move %v = %v, %d; want %v, %d", test.direction, got, points, test.after, test.points)
		}
	}
}

func TestStatus(t *testing.T) {
	for _, test := range []struct {
		name, board string
		want        Status
	}{
		{"an empty cell", "2,4,16,0/32,2,4,16/128,64,32,2/2,4,8,0", Playing},
		{"a 2048 tile", "2,4,16,2048/32,2,4,16/128,64,32,2/2,4,8,0", Won},
		{"a row ends as the next begins", "2,4,2,4/4,2,4,2/2,4,2,4/4,2,4,2", Lost},
		{"a pair in the last row", "2,4,2,4/4,2,4,2/2,4,2,4/4,2,8,8", Playing},
		{"a pair in the last column", "2,4,2,4/4,2,4,2/2,4,2,8/4,2,4,8", Playing},
		{"2048 on a locked board", "2048,4,2,4/4,2,4,2/2,4,2,4/4,2,4,2", Won},
	} {
		if got := board(test.board).Status(); got != test.want {
			t.Errorf("%s: status %v, want %v", test.name, got, test.want)
		}
	}
}

// slideModel moves a line towards its first cell in one pass, with none of the
// tutorial's steps.
func slideModel(before Line) (after Line, points int) {
	tiles := slices.DeleteFunc(before[:], func(tile int) bool { return tile == 0 })
	for i := 0; len(tiles) > 0; i++ {
		after[i], tiles = tiles[0], tiles[1:]
		if len(tiles) > 0 && tiles[0] == after[i] {
			after[i], tiles = after[i]+tiles[0], tiles[1:]
			points += after[i]
		}
	}
	return after, points
}

func TestEveryLineAgainstModel(t *testing.T) {
	values := []int{0, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048}
	n := len(values)
	for i := range n * n * n * n {
		before := Line{values[i%n], values[i/n%n], values[i/n/n%n], values[i/n/n/n]}
		after, wantPoints := slideModel(before)
		for _, d := range directions {
			from, want := lay(before, d, i%side), lay(after, d, i%side)
			if got, points := from.Move(d); got != want || points != wantPoints {
				t.Fatalf("move %v of %v = %v, %d; want %v, %d", d, from, got, points, want, wantPoints)
			}
		}
	}
}

func TestMoveKeepsTheSum(t *testing.T) {
	sum := func(b Board) (total int) {
		for _, row := range b {
			total += row[0] + row[1] + row[2] + row[3]
		}
		return total
	}
	for _, b := range randomBoards(2000, 6) {
		for _, d := range directions {
			if moved, _ := b.Move(d); sum(moved) != sum(b) {
				t.Fatalf("move %v of %v = %v", d, b, moved)
			}
		}
	}
}

func TestMirroredBoardsGiveMirroredResults(t *testing.T) {
	inMirror := [...]Direction{Left: Right, Right: Left, Up: Up, Down: Down}
	for _, b := range randomBoards(2000, 6) {
		for _, d := range directions {
			want, wantPoints := b.Move(d)
			if got, points := mirror(b).Move(inMirror[d]); mirror(got) != want || points != wantPoints {
				t.Fatalf("move %v of %v differs in a mirror", d, b)
			}
		}
	}
}

func TestLostExactlyWhenNothingMoves(t *testing.T) {
	lost := 0
	for _, b := range randomBoards(20000, 10) {
		stuck := !slices.ContainsFunc(directions[:], func(d Direction) bool { return isLegal(b, d) })
		if stuck != (b.Status() == Lost) {
			t.Fatalf("%v: stuck is %v, status %v", b, stuck, b.Status())
		}
		if stuck {
			lost++
		}
	}
	if lost < 100 {
		t.Errorf("only %d lost boards were tried", lost)
	}
}

func TestNewTileOdds(t *testing.T) {
	const draws, emptyCells = 100_000, 11
	before := board("2,0,0,4/0,8,0,0/0,0,0,16/32,0,0,0")
	luck := rand.NewPCG(1, 2)
	fours, landings := 0, map[Cell]int{}
	for range draws {
		after, at := before.AddTile(luck)
		tile := after[at.Row][at.Col]
		after[at.Row][at.Col] = 0
		if after != before || tile != 2 && tile != 4 {
			t.Fatalf("a %d at %v leaves %v", tile, at, after)
		}
		fours += tile / 4
		landings[at]++
	}
	check := func(what any, count int, odds float64) {
		if deviation := math.Sqrt(draws * odds * (1 - odds)); math.Abs(float64(count)-draws*odds) > 4*deviation {
			t.Errorf("%v: %d times in %d, want about %.0f", what, count, draws, draws*odds)
		}
	}
	check("a 4", fours, 0.1)
	check("cells used", len(landings)*draws/emptyCells, 1)
	for at, count := range landings {
		check(at, count, 1.0/emptyCells)
	}
}

func TestFullBoardGetsNoTile(t *testing.T) {
	full := board(lockedBoard)
	if got, at := full.AddTile(rand.NewPCG(1, 2)); got != full || at != noCell {
		t.Errorf("got %v with a tile at %v", got, at)
	}
}

const (
	lockedBoard = "2,4,2,4/4,2,4,2/2,4,2,4/4,2,4,2"
	aboutToWin  = "1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,0"          // by a move left
	aboutToLose = "0,8,16,32/16,32,64,128/8,16,32,64/16,32,64,128" // by a move left
)

func board(text string) Board {
	b, err := parseBoard(text)
	if err != nil {
		panic(err)
	}
	return b
}

// toward turns a case that is written for a move left into one for the direction.
func toward(l Line, d Direction) Line {
	if d == Right || d == Down {
		slices.Reverse(l[:])
	}
	return l
}

func mirror(b Board) Board {
	for r := range b {
		slices.Reverse(b[r][:])
	}
	return b
}

// lay puts a line in one row or column, with its first cell where a move in
// the direction ends.
func lay(l Line, d Direction, lane int) (b Board) {
	for i, tile := range l {
		at := [...]Cell{Left: {lane, i}, Right: {lane, side - 1 - i}, Up: {i, lane}, Down: {side - 1 - i, lane}}[d]
		b[at.Row][at.Col] = tile
	}
	return b
}

// randomBoards fills each cell with nothing or a tile up to the rank, all
// equally likely.
func randomBoards(n, highestRank int) []Board {
	random := rand.New(rand.NewPCG(20, 48))
	boards := make([]Board, n)
	for i := range boards {
		for cell := range side * side {
			boards[i][cell/side][cell%side] = 1 << random.IntN(highestRank+1) &^ 1
		}
	}
	return boards
}
