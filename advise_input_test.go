package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

// readAll takes the text in pieces. With each entry, it gives the number of pieces taken by then.
func readAll(pieces ...string) (entries []entry, taken []int, notes string) {
	in := &pieceReader{pieces: pieces}
	r := newEntryReader(false, func(errs ...error) { notes += fmt.Sprintln(errs[0]) })
	r.found = func(e entry) { entries, taken = append(entries, e), append(taken, in.taken) }
	r.read(bufio.NewReader(in))
	return entries, taken, notes
}

type pieceReader struct {
	pieces []string
	taken  int // The end counts as one more.
	rest   string
}

func (p *pieceReader) Read(to []byte) (int, error) {
	for ; p.rest == ""; p.rest = p.pieces[p.taken-1] {
		if p.taken++; p.taken > len(p.pieces) {
			return 0, io.EOF
		}
	}
	n := copy(to, p.rest)
	p.rest = p.rest[n:]
	return n, nil
}

func entriesOf(text string) []entry {
	decoded, _ := io.ReadAll(asUTF8(strings.NewReader(text)))
	entries, _, _ := readAll(string(decoded))
	return entries
}

func TestBoardsAreFoundInEverySpelling(t *testing.T) {
	t.Parallel()
	var text string
	var want []Board
	for _, b := range sampleBoards() {
		for _, spelling := range spellings(b) {
			text, want = text+spelling+"\n\n\n", append(want, b)
		}
	}
	for name, variant := range map[string]string{
		"as it is":     text,
		"with a title": byteOrderMark + "2048\nBoards of 25 December,,,\n\n0,1,2,3\n" + text,
		"CR":           strings.ReplaceAll(text, "\n", "\r"),
		"UTF-16":       inUTF16(text, binary.LittleEndian),
	} {
		got := entriesOf(variant)
		for i := range min(len(got), len(want)) {
			if got[i].board != want[i] {
				t.Fatalf("%s: board %d is %+v, want %v", name, i, got[i], want[i])
			}
		}
		if len(got) != len(want) {
			t.Errorf("%s: %d boards, want %d", name, len(got), len(want))
		}
	}
}

func TestBadBoardGetsOneErrorAndTheNextIsRead(t *testing.T) {
	const row, drawn, rule = "2 0 0 4\n", "| 2 | | | 4 |\n", "+---+\n"
	const good = "8 0 0 0\n" + row + row + row
	for bad, want := range map[string]struct {
		line  int
		cause string
	}{
		"hello\n":                    {5, `"hello" is not a board`},
		"go up c2\n":                 {5, `"go" is not a board`},
		"2...\n.4..\n....\n...8\n\n": {5, errSpelling.Error()},
		"2000/0400/0000/0008\n":      {5, errSpelling.Error()},
		"2 □ □ □\n□ □ □ □\n□ □ □ □\n□ □ □ □\n": {5, errSpelling.Error()},
		"[]\n":                             {5, "want 4 rows"},
		"2,2,2\n":                          {5, "got 1 up to line 5"},
		"2,2\n":                            {5, "got 1 up to line 5"},
		strings.Repeat("2 ", 15) + "\n":    {5, "got 15 cells"},
		strings.Repeat("2", 1<<20) + "\n":  {5, "a line is at most 4096 bytes"},
		"2 0 0\n" + row + row + row:        {5, "row 1: want 4 cells, got 3"},
		row + "2 0 0\n" + row + row:        {6, "row 2: want 4 cells, got 3"},
		row + row + "2 0 3 0\r\n" + row:    {7, `row 3, cell 3: "3"`},
		row + "2,N/A,0,0\n" + row + row:    {6, `row 2, cell 2: "N"`},
		row + row + row + "\n":             {5, "want 4 rows to a board, got 3"},
		row + "\n":                         {5, "got 1 up to line 5"},
		drawn + drawn + rule:               {5, "want 4 rows to a board, got 2"},
		drawn + rule + drawn + "Score 4\n": {5, "want 4 rows to a board, got 2"},
	} {
		got := entriesOf(good + bad + good)
		if len(got) != 3 || got[1].err == nil || got[1].line != want.line || !strings.Contains(got[1].err.Error(), want.cause) || got[2].board != board(good) {
			t.Errorf("%.40q: got %+v, want %v", bad, got, want)
		}
	}
}

// described gives each entry as its board, or as its line and error.
func described(entries []entry) (texts []string) {
	for _, e := range entries {
		if e.err != nil {
			texts = append(texts, fmt.Sprint(e.line, ": ", e.err))
		} else {
			texts = append(texts, e.board.String())
		}
	}
	return texts
}

func TestNoBoardIsPassedOverOrShifted(t *testing.T) {
	const good = "2,2,0,0/0,0,0,0/0,0,0,0/0,0,0,4"
	rows := strings.ReplaceAll(good, "/", "\n") + "\n"
	blanks := strings.ReplaceAll(rows, "0", "")
	commented := "# " + strings.ReplaceAll(good, "/", "\n# ") + "\n"
	for text, want := range map[string][]string{
		"2,x,x,2/x,4,x,x/x,x,x,x/x,x,x,8\n" + good:                        {`1: row 1, cell 2: "x"`, good},
		"x x x x\n2 0 0 0\n2 0 0 0\n2 0 0 0\n" + good:                     {`1: row 1, cell 1: "x"`, good},
		"2,nan,nan,nan\n0,0,0,0\n0,0,0,0\n0,0,0,0\n":                      {`1: row 1, cell 2: "nan"`},
		"2 two 0 0\n2 0 0 0\n2 0 0 0\n2 0 0 0\n":                          {`1: row 1, cell 2: "two"`},
		"123456789ABCDEF0\n" + good:                                       {"1: sixteen hex digits are exponents", good},
		"ABCDEF0123456789\n" + good:                                       {"1: sixteen hex digits are exponents", good},
		`{"grid":{"size":4,"cel` + "\n" + good:                            {"1: a list is cut short", good},
		good + "\nScore 120: " + good + "\n" + good:                       {good, `2: row 1, cell 1: "Score`, good},
		"Boards,,,\n,,,\n" + rows:                                         {good},
		rows + ",,,\n" + rows:                                             {good, good},
		"Boards,,,\n" + blanks:                                            {good},
		"Boards\t\t\t\n" + strings.ReplaceAll(blanks, ",", "\t"):          {good},
		"a,b,c,d\n,,,\n,,,\n,,,\n2,,,\n":                                  {"2: up to line 5, blank cells"},
		"2,0,0,0\n4,4,0,0\n16,8,2,0\n,,,\n" + rows:                        {"1: want 4 rows to a board, got 3", good},
		"2,4,2,4\n4,2,4,2\n2,4,2,4\n,,,\n" + rows:                         {"1: want 4 rows to a board, got 3", good},
		strings.Repeat("2 0 0 0\n2 0 0 0\n2 0 0 0\n\n", 2):                {"1: want 4 rows to a board, got 3", "5: want 4 rows to a board, got 3"},
		"2 4 8 16\n\n" + rows:                                             {"1: want 4 rows", good},
		rows[8:] + "\n" + strings.Replace(rows, "\n", "\n\n", 1):          {"1: want 4 rows to a board, got 3", "5: want 4 rows to a board, got 1", "7: want 4 rows to a board, got 3"},
		"My boards,,,\n,,,\na,b,c,d\n" + rows + ",,,\n":                   {good},
		rows + ",,,\n,,,\n,,,\n2,,,\n":                                    {good, "5: up to line 8, blank cells"},
		"Opening\n" + rows + "Endgame\n" + rows:                           {good, good},
		"1.,,,\n" + rows + ",,,\n2.,,,\n" + rows:                          {good, good},
		"2048,\n" + rows:                                                  {good},
		rows + "2,,,,\n" + rows:                                           {good, good},
		strings.ReplaceAll("1,,,\n"+rows+"2,,,\n,,,\n"+rows, "\n", ",\n"): {good, good},
		"a\tb\tc\td\n\t\t\t\n2\t4\t8\t16\n4\t\t2\t\n2\t\t\t\n":            {"2: up to line 5, blank cells"},
		rows[16:] + "\n" + rows + rows + "\n" + rows[16:]:                 {"1: want 4 rows to a board, got 2", good, good, "13: want 4 rows to a board, got 2"},
		"Boards\n" + strings.Replace(rows, "0,0,0,0", "16,", 1) + rows:    {"3: this row has 2", good},
		"1,2,3,4\n" + rows + rows:                                         {good, good},
		"2 4\n2 4 8\n" + rows + rows:                                      {"1: want 4 rows to a board, got 2", good, good},
		"col 1,col 2,col 3,col 4\n" + rows:                                {good},
		"Top 10 boards - part 2, saved 25/12/2026\n" + rows:               {good},
		commented + rows:                                                  {`1: row 1, cell 1: "#`, good},
		strings.ReplaceAll(commented, ",", " ") + rows:                    {`1: row 1, cell 1: "#"`, good},
		strings.Replace(rows, "\n", "\n\n", 1) + rows:                     {good, good},
		strings.Replace(rows, "0\n0,0,0,4", "0\n \n\n0,0,0,4", 1) + rows:  {good, good},
	} {
		if got := described(entriesOf(text)); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestBoardsAsOtherProgramsWriteThem(t *testing.T) {
	const first, second = "2,0,0,0/4,4,0,0/16,8,2,0/128,32,8,2", "0,0,0,0/0,0,0,0/0,0,0,2/0,0,0,4"
	a, b := [side][side]int(board(first)), [side][side]int(board(second))
	indented := func(value any) string {
		text, _ := json.MarshalIndent(value, "", "  ")
		return string(text) + "\n"
	}
	flat := func(b Board) []int { return slices.Concat(b[0][:], b[1][:], b[2][:], b[3][:]) }
	inACell := func(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }
	oneLineA, _ := json.Marshal(a)
	oneLineB, _ := json.Marshal(b)
	for _, text := range []string{
		inACell(first) + "\r\n" + inACell(second) + "\r\n",
		"Boards,,\n," + inACell(first) + ",\n,,\n," + inACell(second) + ",\n",
		inACell(asWebState(a)) + "\n" + inACell(asWebState(b)),
		indented(a) + strings.ReplaceAll(indented(b), " 0", ` "-"`),
		indented(flat(a)) + strings.ReplaceAll(indented(flat(b)), " 0", " null"),
		indented([]Board{a, b}),
		indented([][]int{flat(a), flat(b)}),
		fmt.Sprintf("[\n  %s,\n  %s\n]\n", oneLineA, oneLineB),
	} {
		if got, _, notes := readAll(text); !slices.Equal(described(got), []string{first, second}) || strings.Count(notes, "title") != strings.Count(text, "Boards") {
			t.Errorf("%q: got %q, and the notes %q", text, described(got), notes)
		}
	}
	for text, want := range map[string][]string{
		strings.TrimSuffix(indented(flat(a)), "]\n"):          {"17: a list is cut short: the brackets from line 1 on do not pair up"},
		strings.TrimSuffix(indented(flat(a)), "]\n") + second: {"17: a list is cut short", second},
		"[[32,\n" + first: {"1: ", first},
		fmt.Sprintf("[%s, [], %s]", oneLineA, oneLineB):                        {first, `1: "[]" stands where a board should`, second},
		fmt.Sprintf("[%s, [2,4,8,2,2], %s]", oneLineA, oneLineB):               {first, `1: "[2,4,8,2,2]" stands where a board should`, second},
		fmt.Sprintf("[\n# early\n%s,\n# late one\n%s,\n]", oneLineA, oneLineB): {first, second},
		strings.TrimSuffix(string(oneLineA), "]"):                              {"1: a list is cut short"},
		strings.TrimSuffix(indented([]Board{a, b}), "]\n"):                     {first, second, "53: a list is cut short"},
		joinLines(splitLines(prettyWebState(a))[:30]):                          {"30: a list is cut short"},
		"[\n  2, 0, 0, 0,\n  4, 4, 0, 0,\n  16, 8, 2, 0,\n  4, 8, 2, 2\n":      {"5: a list is cut short"},
		"[[2,0,0,0],[4,4,0,0],\n" + sheetOf(a, "0") + sheetOf(b, "0"):          {"1: a list is cut short", first, second},
		indented(flat(a)[1:]):                                                {"1: want 4 rows, or 16 cells in one; got 15 cells"},
		indented(append(flat(a), 2)):                                         {"1: want 4 rows, or 16 cells in one; got 17 cells"},
		strings.Replace(indented([]Board{b, a, b}), "16", "17", 1):           {second, `41: row 3, cell 1: "17"`, second},
		fmt.Sprintf("[\n  %s,\n  ... 50 more items\n]\n", oneLineA):          {first, "3: the printer left boards out"},
		"[" + strings.Repeat(" ", mostBytesHeld) + "]\n" + second:            {"1: a line is at most 4096 bytes, or 4 MiB", second},
		fmt.Sprintf("[%s,%s]", oneLineA, strings.Repeat(" ", mostBytesHeld)): {"1: a line is at most"},
	} {
		if got := described(entriesOf(text)); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%.200q: got %q, want %q", text, got, want)
		}
	}
}

func prettyWebState(b Board) string {
	var text bytes.Buffer
	json.Indent(&text, []byte(asWebState(b)), "", "    ")
	return text.String() + "\n"
}

func TestListsAsTheirPrintersWrapThem(t *testing.T) {
	const first, second = "2,0,0,0/4,4,0,0/16,8,2,0/1024,32,8,2", "0,0,0,0/0,0,0,0/0,0,0,2/0,0,0,4"
	const a, b = "[[2, 0, 0, 0], [4, 4, 0, 0], [16, 8, 2, 0], [1024, 32, 8, 2]]", "[[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 2], [0, 0, 0, 4]]"
	for printer, text := range map[string]string{
		"Node": "[\n  2, 0,    0,  0, 4,\n  4, 0,    0, 16, 8,\n  2, 0, 1024, 32, 8,\n  2\n]\n" +
			"[\n  0, 0, 0, 0, 0, 0,\n  0, 0, 0, 0, 0, 2,\n  0, 0, 0, 4\n]\n",
		"NumPy": "[   2    0    0    0    4    4    0    0   16    8    2    0 1024   32\n    8    2]\n" +
			"[0. 0. 0. 0. 0. 0. 0. 0. 0. 0. 0. 2. 0. 0. 0. 4.]\n",
		"NumPy, 3-D": "[[[   2    0    0    0]\n  [   4    4    0    0]\n  [  16    8    2    0]\n  [1024   32    8    2]]\n\n" +
			" [[   0    0    0    0]\n  [   0    0    0    0]\n  [   0    0    0    2]\n  [   0    0    0    4]]]\n",
		"NumPy's repr": "array([[   2,    0,    0,    0,    4,    4,    0,    0,   16,    8,    2,\n           0, 1024,   32,    8,    2],\n" +
			"       [   0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0,\n           2,    0,    0,    0,    4]],\n      dtype=uint32)\n",
		"json.dumps":           "[" + a + ", " + b + "]",
		"pprint":               "[" + a + ",\n " + b + "]\n",
		"a list of arrays":     "[array(" + a + "), array(" + b + ", dtype=int32)]\n",
		"a list of strings":    "[\n  \"" + first + "\",\n  \"" + second + "\"\n]\n",
		"the web game's state": prettyWebState(board(first)) + prettyWebState(board(second)),
	} {
		if got, _, notes := readAll(text); !slices.Equal(described(got), []string{first, second}) || notes != "" {
			t.Errorf("%s: got %q, and the notes %q", printer, described(got), notes)
		}
	}
	if got := entriesOf("[" + strings.Repeat(a+", ", 999) + b + "]"); answersOf(got) != strings.Repeat(first+" ", 999)+second+" " {
		t.Errorf("a long line gets %.300q", described(got))
	}
}

func TestFramesOfAReplayAReviewAndARetry(t *testing.T) {
	t.Parallel()
	g := recordedGame(t, "testdata/hopeless.txt")
	found := reviewOf(g)
	for _, cols := range []int{40, 60, 80} {
		d := display{watched: true, escapes: true, blocks: cols > 40, cols: cols, rows: 50}
		views := []view{(&replay{game: g, move: 9}).view(d), (&replay{game: g, move: 9, playing: true}).view(d)}
		for _, move := range append(found.stops(), 9, g.Moves()) {
			views = append(views, (&replay{game: g, isReview: true, review: &found, move: move}).view(d))
		}
		l := found.lessons[len(found.lessons)-1]
		views = append(views, view{Position: g.Now(), besideScore: []string{"Best 8"}, messages: []string{l.verdict(l.better.Direction)}, reminders: retryKeys})
		for _, v := range views {
			frame := visible(drawFrame(d, v)) + "\n"
			if got := answersOf(entriesOf(frame + frame + "left c2 or so\n")); got != strings.Repeat(v.Board.String()+" ", 2)+"error " {
				t.Errorf("got %q from two of:\n%s", got, frame)
			}
		}
	}
	piped := drawFrame(plainText, view{Position: g.Now()})
	noKeys := "Score 4  Best 8\n" + gridOf(g.Now().Board)
	for _, text := range []string{piped + "left is my choice.", noKeys + "lfet", noKeys + "right, and then c2.", noKeys + "left, or is it right?"} {
		mustContain(t, answersOf(entriesOf(text)), "error")
	}
}

func TestGapInsideABoardIsNamed(t *testing.T) {
	got, _, notes := readAll(lockedBoard + "\n2 0 0 0\n2 0 0 0\n\n2 0 0 0\n2 0 0 0\n")
	if len(got) != 2 || got[1].err != nil || notes != "line 2: read as one board, though a gap stands between its rows\n" {
		t.Errorf("got %q, and the notes %q", described(got), notes)
	}
}

func TestOnlyTheGamesOwnLinesGoUnnamed(t *testing.T) {
	for _, title := range []string{"Scores from Monday", "Score 300 after lunch", "WASD is my way", "New games", "Game over boards", "Hint: keep a corner", "Next moves"} {
		_, _, notes := readAll(title + "\n" + lockedBoard)
		mustContain(t, notes, title)
	}
	own := slices.Concat(gameKeys, retryKeys, autoplayKeys, replayKeys, reviewKeys, playingKeys, lostRetryLines, []string{"Score 1200 +4  Best 2048  assisted", "Score 8  After 2 moves", "SCORE: 120",
		"Try move 3 again", "C continues your last game (8 points)", "Next move: up"})
	if got, _, notes := readAll(lockedBoard + "\n" + joinLines(own)); len(got) != 1 || notes != "" {
		t.Errorf("got %q, and the notes %q", described(got), notes)
	}
}

func TestColourCodesCountTowardALinesLength(t *testing.T) {
	text := "\033[32m" + listA + strings.Repeat(" ", mostBytesHeld) + listB
	if got := described(entriesOf(text)); len(got) != 1 || !strings.HasPrefix(got[0], "1: a line is at most") {
		t.Errorf("got %q", got)
	}
}

func TestSignAndNumberIsATitle(t *testing.T) {
	for _, title := range []string{"# 1\n", "> 2\n", "* 1\n", "== 16\n", "#1\n", "-- 4\n", "# 2,,,\n"} {
		for _, rows := range []string{sheetOf(board(boardA), "0"), sheetOf(board(boardA), ""), boardA + "\n"} {
			for _, text := range []string{title + rows + title + rows, rows + title + rows + title} {
				if got, _, notes := readAll(text); !slices.Equal(described(got), []string{boardA, boardA}) || strings.Count(notes, "as a title") != 2 {
					t.Errorf("%q: got %q, and the notes %q", text, described(got), notes)
				}
			}
		}
	}
	for _, shortRow := range []string{"- 2\n", ". 2\n", "_ 2\n", ",2\n"} {
		mustContain(t, answersOf(entriesOf(shortRow+boardA)), "error "+boardA)
	}
}

func TestFirstRowOfAWideSheetIsNoTitle(t *testing.T) {
	got, _, notes := readAll("2,,,,\n4,4,,,\n16,8,2,,\n128,32,8,2,\n")
	if len(got) != 1 || got[0].line != 1 || notes != "" {
		t.Errorf("got %q, and the notes %q", described(got), notes)
	}
}

func TestIndexColumnIsTheOnlyCauseNamed(t *testing.T) {
	for _, text := range []string{
		"1 2 0 0 0\n2 4 4 0 0\n3 16 8 2 0\n4 128 32 8 2\n",
		",0,1,2,3\n0,2,0,0,0\n1,4,4,0,0\n2,16,8,2,0\n3,128,32,8,2\n", // from pandas
	} {
		if got := described(entriesOf(text)); len(got) != 1 || !strings.Contains(got[0], "delete the spare column") {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestLinesThatAreNoRowsAreNotKept(t *testing.T) {
	for _, line := range []string{"", ",,,", "-----", "Board 1"} {
		r := newEntryReader(false, func(...error) {})
		r.found = func(entry) {}
		r.add(1, "2,,,")
		for number := range 100 {
			r.add(2+number, line)
		}
		if len(r.held) > 4*side {
			t.Errorf("%d lines of %q are kept", len(r.held), line)
		}
	}
}

func FuzzEntries(f *testing.F) {
	f.Add(strings.Join(spellings(board(aboutToLose)), "\nup c2 4\nundo\n"))
	f.Add("title\n2 0 0\n2 0 0 0\n\n2 0 0 0\n2 0 0 0\nc2")
	f.Fuzz(func(t *testing.T, text string) {
		a := adviser{solver: newSolver(leastEffort)}
		lastLine := 0
		for _, e := range entriesOf(text) {
			if _, err := a.take(e); e.line < lastLine || err != nil && strings.ContainsAny(err.Error(), "\n\033") {
				t.Errorf("after line %d comes line %d, with the error %q", lastLine, e.line, err)
			}
			lastLine = e.line
		}
	})
}
