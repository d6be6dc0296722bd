package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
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

func TestBoardsAreFoundInEverySpelling(t *testing.T) {
	t.Parallel()
	var text string
	var want []Board
	for _, b := range sampleBoards() {
		for _, spelling := range spellings(b) {
			text, want = text+spelling+"\n", append(want, b)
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
		"2,x,x,2/x,4,x,x/x,x,x,x/x,x,x,8\n" + good:                       {`1: row 1, cell 2: "x"`, good},
		"x x x x\n2 0 0 0\n2 0 0 0\n2 0 0 0\n" + good:                    {`1: row 1, cell 1: "x"`, good},
		"2,nan,nan,nan\n0,0,0,0\n0,0,0,0\n0,0,0,0\n":                     {`1: row 1, cell 2: "nan"`},
		"2 two 0 0\n2 0 0 0\n2 0 0 0\n2 0 0 0\n":                         {`1: row 1, cell 2: "two"`},
		"123456789ABCDEF0\n" + good:                                      {"1: sixteen hex digits are exponents", good},
		"ABCDEF0123456789\n" + good:                                      {"1: sixteen hex digits are exponents", good},
		`{"grid":{"size":4,"cel` + "\n" + good:                           {"1: not the web game's state", good},
		good + "\nScore 120: " + good + "\n" + good:                      {good, `2: row 1, cell 1: "Score`, good},
		"Boards,,,\n,,,\n" + rows:                                        {good},
		rows + ",,,\n" + rows:                                            {good, good},
		"Boards,,,\n,,,\n" + blanks:                                      {good},
		"Boards\t\t\t\n\t\t\t\n" + strings.ReplaceAll(blanks, ",", "\t"): {good},
		"a,b,c,d\n,,,\n,,,\n,,,\n2,,,\n":                                 {"0,0,0,0/0,0,0,0/0,0,0,0/2,0,0,0"},
		"2,0,0,0\n4,4,0,0\n16,8,2,0\n,,,\n" + rows:                       {"1: the board ends after 3 rows", good},
		"2,4,2,4\n4,2,4,2\n2,4,2,4\n,,,\n" + rows:                        {"1: the board ends after 3 rows", good},
		strings.Repeat("2 0 0 0\n2 0 0 0\n2 0 0 0\n\n", 2):               {"1: the board ends after 3 rows", "5: the board ends after 3 rows"},
		"2 4 8 16\n\n" + rows:                                            {"1: want 4 rows", good},
		rows[8:] + "\n" + strings.Replace(rows, "\n", "\n\n", 1):         {"1: the board ends after 3 rows", "5: cannot tell"},
		"My boards,,,\n,,,\na,b,c,d\n" + rows + ",,,\n":                  {good},
		rows + ",,,\n,,,\n,,,\n2,,,\n":                                   {good, "0,0,0,0/0,0,0,0/0,0,0,0/2,0,0,0"},
		"Opening\n" + rows + "Endgame\n" + rows:                          {good, good},
		"1.,,,\n" + rows + ",,,\n2.,,,\n" + rows:                         {good, good},
		"col 1,col 2,col 3,col 4\n" + rows:                               {good},
		"Top 10 boards - part 2, saved 25/12/2026\n" + rows:              {good},
		commented + rows:                                                 {`1: row 1, cell 1: "#`, good},
		strings.ReplaceAll(commented, ",", " ") + rows:                   {`1: row 1, cell 1: "#"`, good},
		strings.Replace(rows, "\n", "\n\n", 1) + rows:                    {good, good},
		strings.Replace(rows, "0\n0,0,0,4", "0\n \n\n0,0,0,4", 1) + rows: {good, good},
	} {
		if got := described(entriesOf(text)); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

type damage int

const (
	noDamage damage = iota
	rowLost
	strayBlankLine
	badCell
	strayTitle
)

// damaged harms the text of a board where its spelling allows, and says what it did.
func damaged(text string, harm damage, random *rand.Rand) (string, damage) {
	lines := strings.Split(text, "\n")
	var rows []int
	for i, line := range lines {
		if line = plainBars(line); !isRule(line) && !isTitle(line) && (len(wordsOf(line)) > 0 || strings.ContainsAny(line, ",;\t|")) {
			rows = append(rows, i)
		}
	}
	switch at := rows[random.IntN(len(rows))]; {
	case harm == strayTitle:
		return "A hard one\n" + text, harm
	case harm == badCell && len(rows) == side && strings.Contains(lines[at], "4"):
		lines[at] = strings.Replace(lines[at], "4", "3", 1)
	case harm == rowLost && len(rows) == side && !slices.ContainsFunc(rows, func(i int) bool { return len(wordsOf(lines[i])) == 0 }):
		lines = slices.Delete(lines, at, at+1)
	case harm == strayBlankLine && at > rows[0]:
		lines = slices.Insert(lines, at, "")
	default:
		return text, noDamage
	}
	return strings.Join(lines, "\n"), harm
}

func inPieces(text string, random *rand.Rand) (pieces []string) {
	for text != "" {
		n := min(len(text), 1+random.IntN(40))
		pieces, text = append(pieces, text[:n]), text[n:]
	}
	return pieces
}

func TestEachBoardGetsItsOwnLineInEveryLayout(t *testing.T) {
	t.Parallel()
	random, game := rand.New(rand.NewPCG(1, 2)), keepsCorner.play(1).Positions
	for round := range 4 * len(spellings(Board{})) {
		layout := round % len(spellings(Board{}))
		sample := spellings(board(riskyBoard))[layout]
		betweens := []string{"\n\n", "\nBoard 2\n"}
		if strings.Contains(sample, "\n\n") {
			betweens[0] = "\n\n\n"
		} else if strings.HasPrefix(sample, "2,0,2,0\n") {
			betweens = append(betweens, "\n,,,\n", "\n,,,\n", "\n,,,\n,,,\n")
		}
		hasBlankCells := slices.Contains([]string{"2,,", "2;;", "2\t\t"}, sample[:3])
		between := betweens[random.IntN(len(betweens))]

		first, text, titles := random.IntN(len(game)-8), "", 0
		var harms []damage
		for _, p := range game[first : first+8] {
			harm := damage(max(0, random.IntN(8)-3))
			if hasBlankCells && (harm == rowLost || harm == strayBlankLine) { // such a sheet is not recovered
				harm = noDamage
			}
			spelling, harm := damaged(spellings(p.Board)[layout], harm, random)
			text, harms = text+spelling+between, append(harms, harm)
			titles += strings.Count(spelling+between, "A hard one") + strings.Count(between, "Board")
		}

		got, _, notes := readAll(inPieces(text, random)...)
		whole, _, wholeNotes := readAll(text)
		if len(got) != len(harms) || !slices.Equal(described(got), described(whole)) || notes != wholeNotes {
			t.Fatalf("got %q, and at once %q, from:\n%s", described(got), described(whole), text)
		}
		if strings.Count(notes, "as a title") != min(titles, mostTitlesNamed) {
			t.Fatalf("the notes are %q, on:\n%s", notes, text)
		}
		for i, e := range got {
			mustFail := harms[i] == rowLost || harms[i] == badCell
			mayFail := mustFail || harms[i] == strayBlankLine && slices.Contains(harms, rowLost)
			if e.err == nil && (mustFail || e.board != game[first+i].Board) || e.err != nil && !mayFail {
				t.Fatalf("board %d, with damage %d, is %s in:\n%s", i+1, harms[i], described(got)[i], text)
			}
		}
	}
}

var zeroCell = regexp.MustCompile(`\b0`)

func sheetOf(b Board, empty string) string {
	return zeroCell.ReplaceAllString(strings.ReplaceAll(b.String(), "/", "\n"), empty) + "\n"
}

// A sheetForm has so many empty rows around its boards, and perhaps a title over each.
type sheetForm struct {
	above, between, below int
	title                 string
	isTitleOnTheGap       bool // and not on the board
}

func allSheetForms() (forms []sheetForm) {
	for i := range 2 * 3 * 3 {
		f := sheetForm{above: i % 2, between: i / 2 % 3, below: []int{0, 1, 3}[i/6]}
		forms = append(forms, f)
		f.title = "Next board,,,\n"
		forms = append(forms, f)
		f.isTitleOnTheGap = true
		forms = append(forms, f)
	}
	return forms
}

func (f sheetForm) write(positions []Position, empty string) (text string, boards []string) {
	var sheet strings.Builder
	for i, gap := 0, f.above; i < len(positions); i, gap = i+1, f.between {
		if f.isTitleOnTheGap {
			sheet.WriteString(f.title + strings.Repeat(",,,\n", gap))
		} else {
			sheet.WriteString(strings.Repeat(",,,\n", gap) + f.title)
		}
		sheet.WriteString(sheetOf(positions[i].Board, empty))
		boards = append(boards, positions[i].Board.String())
	}
	return sheet.String() + strings.Repeat(",,,\n", f.below), boards
}

const sheetInDoubt = "belong to a board: write 0 for an empty cell"

func TestShortSheetGetsItsOwnAnswersOrAnError(t *testing.T) {
	t.Parallel()
	game, sheets, refused := lostGame(1).Positions, 0, 0
	for _, form := range allSheetForms() {
		for n := 1; n <= 12; n++ {
			for _, first := range []int{0, 9 * n} {
				text, want := form.write(game[first:first+n], "")
				got := described(entriesOf(text))
				sheets++
				if last := len(got) - 1; strings.HasSuffix(got[last], sheetInDoubt) {
					got, want, refused = got[:last], want[:last], refused+1
				}
				if !slices.Equal(got, want) {
					t.Fatalf("got %q from:\n%s", got, text)
				}
			}
		}
	}
	if refused > sheets/2 {
		t.Errorf("%d of %d are refused", refused, sheets)
	}
}

func TestAWholeGameAsASheet(t *testing.T) {
	t.Parallel()
	game := lostGame(1<<64 - 1).Positions
	for _, form := range allSheetForms() {
		for _, empty := range []string{"0", ""} {
			if text, want := form.write(game, empty); !slices.Equal(described(entriesOf(text)), want) {
				t.Errorf("%+v, with %q for an empty cell: %.300q", form, empty, described(entriesOf(text)))
			}
		}
	}
}

func TestSheetsWithBlankCells(t *testing.T) {
	const high, low = "2,0,0,0/4,0,0,0/8,0,0,0/16,0,0,0", "0,0,0,0/4,0,0,0/8,0,0,0/16,0,0,0"
	const doubt, gap = "cannot tell which empty rows", ",,,\n"
	highRows, lowRows := sheetOf(board(high), ""), sheetOf(board(low), "")
	spaced := strings.Repeat(highRows+gap, settlingCount+1)
	for text, want := range map[string][]string{
		lowRows + gap + highRows + gap + lowRows:                            {low, high, low},
		lowRows + gap + lowRows:                                             {"1: " + doubt + " up to line 9 " + sheetInDoubt},
		lowRows + gap + gap + lowRows[4:] + gap + highRows + highRows:       {"1: " + doubt},
		highRows + highRows + lowRows + gap:                                 {high, high, low},
		highRows + lowRows + highRows:                                       {high, low, high},
		strings.ReplaceAll(highRows+gap+lowRows, "\n", "\r\r\n"):            {high, low},
		highRows + gap + highRows[:10] + "\n" + highRows[10:]:               {high, "5: " + doubt},
		strings.Repeat("A title\n"+lowRows+gap, 2) + "A title\n" + highRows: {low, low, high},
		spaced + highRows[5:] + gap + highRows + gap + gap + gap:            {high, "5: " + doubt},
		gap + ",4.0,,\n" + gap + ",,,2.0\n" + highRows:                      {"0,0,0,0/0,4,0,0/0,0,0,0/0,0,0,2", high},
		gap + `"2","","",""` + "\n" + gap + ",,None,\n" + highRows:          {"0,0,0,0/2,0,0,0/0,0,0,0/0,0,0,0", high},
	} {
		if got := described(entriesOf(text)); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestOnlySoManyRowsAreHeld(t *testing.T) {
	t.Parallel()
	const low = ",,,\n4,,,\n8,,,\n16,,,\n"
	for _, test := range []struct {
		first, repeated string
		boards          int // in each repetition; 0 if all are refused
	}{
		{"", low + ",,,\n" + "2,,,\n4,,,\n8,,,\n16,,,\n,,,\n", 2},
		{"2,,,\n,,,\n,,,\n,,,\n", low, 1},
		{",,,\n2,4,8,16\n2,0,0,0\n2,0,0,0\n2,0,0,0\n", strings.Repeat("2,0,0,0\n", side), 1},
		{"", low + ",,,\n", 0},
		{"", "2 0 0 0\n2 0 0 0\n2 0 0 0\n\n", 0},
		{"2 0 0 0\n\n", "2 0 0 0\n", 0},
	} {
		boards, times := 0, mostRowsHeld/strings.Count(strings.TrimSpace(test.repeated)+"\n", "\n")+100
		r := &entryReader{rowReader: rowReader{note: func(...error) {}}}
		r.found = func(e entry) {
			if e.err == nil {
				boards++
			}
		}
		for number, line := range splitLines(test.first + strings.Repeat(test.repeated, times)) {
			r.add(number, line)
			if len(r.held) > mostRowsHeld {
				t.Fatalf("%q: %d rows are held", test.repeated, len(r.held))
			}
		}
		r.endBoard()
		if want := test.boards*times + min(test.boards, len(test.first)); boards != want {
			t.Errorf("%q: %d boards, want %d", test.repeated, boards, want)
		}
	}
}

func TestIndexColumnIsTheOnlyCauseNamed(t *testing.T) {
	got, _, notes := readAll("1 2 0 0 0\n2 4 4 0 0\n3 16 8 2 0\n4 128 32 8 2\n")
	if !slices.EqualFunc(described(got), []string{"1: row 1: want 4 cells, got 5"}, strings.HasPrefix) || notes != "" {
		t.Errorf("got %q, and the notes %q", described(got), notes)
	}
}

func TestWhatIsAnsweredAtOnce(t *testing.T) {
	const rows = "2 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 4\n"
	for _, test := range []struct {
		pieces []string
		want   []int
	}{
		{[]string{rows, "c2\n", "lfet c2\n", "up\n", "undp\n", "e 5\n", rows}, []int{1, 2, 3, 4, 5, 6, 7}},
		{[]string{"A title\n" + rows, "lfet c2\n", "Board 2\n" + rows}, []int{1, 2, 3}},
		{[]string{"2,0,0,0\n2,4,8,16\n2,4,8,16\n2,4,8,16\n", ",,,\n2,4,8,16\n2,4,8,16\n2,4,8,16\n", "2,4,8,16\n"}, []int{1, 3}},
		{[]string{"2 4 8 16\n\n", rows, "\n", rows}, []int{3, 3, 4}},
		{[]string{"2,2,2\n", "c2\n"}, []int{2, 2}},
	} {
		if _, got, _ := readAll(test.pieces...); !slices.Equal(got, test.want) {
			t.Errorf("%q: the entries come after the pieces %v, want %v", test.pieces, got, test.want)
		}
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
