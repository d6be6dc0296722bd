package main

import (
	"bufio"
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
	r := entryReader{rowReader: rowReader{note: func(errs ...error) { notes += fmt.Sprintln(errs[0]) }}}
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

// withItsEnd sets a board with blank cells between blank lines: its fourth row does not end it.
func withItsEnd(spelling string) string {
	if slices.ContainsFunc(splitLines(spelling), func(line string) bool { return hasBlankFields(row{text: line}) }) {
		return "\n" + spelling + "\n"
	}
	return spelling
}

func TestBoardsAreFoundInEverySpelling(t *testing.T) {
	t.Parallel()
	var text string
	var want []Board
	for _, b := range sampleBoards() {
		for _, spelling := range spellings(b) {
			text, want = text+withItsEnd(spelling)+"\n", append(want, b)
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
		"2,2,2\n":                          {5, "got 3 cells"},
		"2,2\n":                            {5, "got 2 cells"},
		strings.Repeat("2 ", 15) + "\n":    {5, "got 15 cells"},
		strings.Repeat("2", 1<<20) + "\n":  {5, "a line is at most 4096 bytes"},
		"2 0 0\n" + row + row + row:        {5, "row 1: want 4 cells, got 3"},
		row + "2 0 0\n" + row + row:        {6, "row 2: want 4 cells, got 3"},
		row + row + "2 0 3 0\r\n" + row:    {7, `row 3, cell 3: "3"`},
		row + "2,N/A,0,0\n" + row + row:    {6, `row 2, cell 2: "N"`},
		row + row + row + "\n":             {5, "the board ends after 3 rows"},
		row + "\n":                         {5, "got 4 cells in 1 row"},
		drawn + drawn + rule:               {5, "the board ends after 2 rows"},
		drawn + rule + drawn + "Score 4\n": {5, "the board ends after 2 rows"},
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
		`{"grid":{"size":4,"cel` + "\n" + good:                            {"1: not the web game's state", good},
		good + "\nScore 120: " + good + "\n" + good:                       {good, `2: row 1, cell 1: "Score`, good},
		"Boards,,,\n,,,\n" + rows:                                         {good},
		rows + ",,,\n" + rows:                                             {good, good},
		"Boards,,,\n" + blanks:                                            {good},
		"Boards\t\t\t\n" + strings.ReplaceAll(blanks, ",", "\t"):          {good},
		"a,b,c,d\n,,,\n,,,\n,,,\n2,,,\n":                                  {"2: the sheet up to line 5"},
		"2,0,0,0\n4,4,0,0\n16,8,2,0\n,,,\n" + rows:                        {"1: the board ends after 3 rows", good},
		"2,4,2,4\n4,2,4,2\n2,4,2,4\n,,,\n" + rows:                         {"1: the board ends after 3 rows", good},
		strings.Repeat("2 0 0 0\n2 0 0 0\n2 0 0 0\n\n", 2):                {"1: the board ends after 3 rows", "5: the board ends after 3 rows"},
		"2 4 8 16\n\n" + rows:                                             {"1: want 4 rows", good},
		rows[8:] + "\n" + strings.Replace(rows, "\n", "\n\n", 1):          {"1: the board ends after 3 rows", "5: cannot tell"},
		"My boards,,,\n,,,\na,b,c,d\n" + rows + ",,,\n":                   {good},
		rows + ",,,\n,,,\n,,,\n2,,,\n":                                    {good, "5: the sheet up to line 8"},
		"Opening\n" + rows + "Endgame\n" + rows:                           {good, good},
		"1.,,,\n" + rows + ",,,\n2.,,,\n" + rows:                          {good, good},
		"2048,\n" + rows:                                                  {good},
		"1,\n" + good + "\n2,\n" + good:                                   {good, good},
		strings.ReplaceAll("1,,,\n"+rows+"2,,,\n,,,\n"+rows, "\n", ",\n"): {good, good},
		rows + "2,,,,\n" + rows:                                           {good, "5: the board has a row of 5", good},
		"1,2,,,\n" + rows:                                                 {"1: the board has a row of 5", good},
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
	for text, want := range map[string]string{
		strings.TrimSuffix(indented(flat(a)), "\n]\n"):  "1: the brackets [ and ] do not pair up",
		indented(flat(a)[1:]):                           "1: want 4 rows, or 16 cells in one; got 15 cells",
		strings.Replace(indented(a), "16", "17", 1):     `14: row 3, cell 1: "17"`,
		"[\n" + strings.Repeat("2,\n", 2000) + "2\n]\n": "1: a line is at most",
	} {
		mustContain(t, described(entriesOf(text))[0], want)
	}
}

func TestOnlyTheGamesOwnLinesGoUnnamed(t *testing.T) {
	for _, title := range []string{"Scores from Monday", "Score 300 after lunch", "WASD is my way", "New games", "Game over boards", "Hint: keep a corner", "Next moves"} {
		_, _, notes := readAll(title + "\n" + lockedBoard)
		mustContain(t, notes, title)
	}
	own := slices.Concat(gameKeys, retryKeys[:2], autoplayKeys, lostRetryLines, []string{"Score 1200 +4  Best 2048  assisted", "Score 8  After 2 moves", "SCORE: 120",
		"Try move 3 again", "C continues your last game (8 points)", "Next move: up"})
	if got, _, notes := readAll(lockedBoard + "\n" + joinLines(own)); len(got) != 1 || notes != "" {
		t.Errorf("got %q, and the notes %q", described(got), notes)
	}
}

func TestFirstRowOfAWideSheetIsNoTitle(t *testing.T) {
	got, _, notes := readAll("2,,,,\n4,4,,,\n16,8,2,,\n128,32,8,2,\n")
	if len(got) != 1 || got[0].line != 1 || notes != "" {
		t.Errorf("got %q, and the notes %q", described(got), notes)
	}
}

func TestIndexColumnIsTheOnlyCauseNamed(t *testing.T) {
	got, _, notes := readAll("1 2 0 0 0\n2 4 4 0 0\n3 16 8 2 0\n4 128 32 8 2\n")
	if !slices.EqualFunc(described(got), []string{"1: row 1: want 4 cells, got 5"}, strings.HasPrefix) || notes != "" {
		t.Errorf("got %q, and the notes %q", described(got), notes)
	}
}

func TestLinesThatAreNoRowsAreNotKept(t *testing.T) {
	for _, line := range []string{"", ",,,", "-----", "Board 1"} {
		r := entryReader{rowReader: rowReader{found: func(entry) {}, note: func(...error) {}}}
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
			if _, err := a.take(e); e.line <= lastLine || err != nil && strings.ContainsAny(err.Error(), "\n\033") {
				t.Errorf("after Line %d comes line %d, with the error %q", lastLine, e.line, err)
			}
			lastLine = e.line
		}
	})
}
