package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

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
		isASheet := slices.Contains([]string{"2,,", "2;;", "2\t\t"}, sample[:3])
		between := betweens[random.IntN(len(betweens))]

		first, text, titles := random.IntN(len(game)-8), "", 0
		var harms []damage
		for _, p := range game[first : first+8] {
			spelling, harm := damaged(spellings(p.Board)[layout], damage(max(0, random.IntN(8)-3)), random)
			text, harms = text+spelling+between, append(harms, harm)
			titles += strings.Count(spelling+between, "A hard one") + strings.Count(between, "Board")
		}

		got, _, notes := readAll(inPieces(text, random)...)
		whole, _, wholeNotes := readAll(text)
		if !slices.Equal(described(got), described(whole)) || notes != wholeNotes {
			t.Fatalf("got %q, and at once %q, from:\n%s", described(got), described(whole), text)
		}
		if strings.Count(notes, "as a title") != min(titles, mostNamed) {
			t.Fatalf("the notes are %q, on:\n%s", notes, text)
		}

		// Each board gets its own answer, or else an error or two.
		want := ""
		for i, harm := range harms {
			answer := game[first+i].Board.String() + " "
			isUnderATitle := harm == strayTitle || i > 0 && strings.Contains(between, "Board")
			switch {
			case harm == badCell && !isASheet:
				want += "error "
			case harm == badCell, harm == rowLost, harm == strayBlankLine && isASheet:
				want += "(error ){1,2}"
			case harm == strayBlankLine && slices.Contains(harms, rowLost), isASheet && isUnderATitle:
				want += "(" + answer + "|(error ){1,2})"
			default:
				want += answer
			}
		}
		if !regexp.MustCompile("^" + want + "$").MatchString(answersOf(got)) {
			t.Fatalf("with the damage %v, got %q from:\n%s", harms, described(got), text)
		}
	}
}

func answersOf(entries []entry) (text string) {
	for _, e := range entries {
		if e.err != nil {
			text += "error "
		} else {
			text += e.board.String() + " "
		}
	}
	return text
}

var zeroCell = regexp.MustCompile(`\b0`)

func sheetOf(b Board, empty string) string {
	return zeroCell.ReplaceAllString(strings.ReplaceAll(b.String(), "/", "\n"), empty) + "\n"
}

// A sheetForm has so many empty rows at its top, below a title and between its boards, titles over
// the first few, and so many empty columns at its left.
type sheetForm struct {
	above, belowTitle, between, titles, beside int
	isTrimmedAtTop                             bool // as by Gnumeric
}

func sheetForms(beside int) (forms []sheetForm) {
	for i := range 2 * 3 * 3 * 4 {
		forms = append(forms, sheetForm{i / 18 % 3, i % 2, i / 2 % 3, []int{0, 1, math.MaxInt}[i/6%3], beside, i >= 54})
	}
	return forms
}

const emptyRow = ",,,\n"

// export drops the empty rows at the bottom and the empty columns at the right, as spreadsheets do.
func (f sheetForm) export(boards []Board, empty string) string {
	sheet := strings.Repeat(emptyRow, f.above)
	for i, b := range boards {
		if i < f.titles {
			sheet += "My board,,,\n" + strings.Repeat(emptyRow, f.belowTitle)
		}
		sheet += sheetOf(b, empty) + strings.Repeat(emptyRow, f.between)
	}
	lines := splitLines(sheet)
	for lines[len(lines)-1]+"\n" == emptyRow {
		lines = lines[:len(lines)-1]
	}
	for f.isTrimmedAtTop && lines[0]+"\n" == emptyRow {
		lines = lines[1:]
	}
	for i := range lines {
		lines[i] = strings.Repeat(",", f.beside) + lines[i]
	}
	text := joinLines(lines)
	for strings.Count(text, ",\n") == len(lines) {
		text = strings.ReplaceAll(text, ",\n", "\n")
	}
	return text
}

// hasTheBytesOfCleanBoards reports whether some sheet with no margin beside it, which needed no
// trimming, would be saved as the very rows between the titles around an entry.
func hasTheBytesOfCleanBoards(text string, entries []entry, at int) bool {
	lines := strings.SplitAfter(text, "\n")
	isTitle := func(line int) bool { return line < 1 || line > len(lines) || hasLetter(lines[line-1]) }
	first, last := entries[at].line, entries[at].line
	for ; !isTitle(first - 1); first-- {
	}
	for ; !isTitle(last + 1); last++ {
	}
	clean := "(,,,\n)*"
	for _, e := range entries {
		if first <= e.line && e.line <= last {
			clean += sheetOf(e.board, "") + "(,,,\n)*"
		}
	}
	return regexp.MustCompile("^" + clean + "$").MatchString(strings.Join(lines[first-1:last], ""))
}

func TestExportGetsNoOtherBoardsAnswer(t *testing.T) {
	t.Parallel()
	var pool []Board
	for seed := range uint64(10) {
		for _, p := range lostGame(seed).Positions[:60] {
			pool = append(pool, p.Board)
		}
	}
	random, seen := rand.New(rand.NewPCG(5, 0)), map[string]int{}
	for _, form := range slices.Repeat(slices.Concat(sheetForms(0), sheetForms(1), sheetForms(2)), 20) {
		boards := pool[random.IntN(len(pool)-6):][:1+random.IntN(2)*random.IntN(6)]
		text := form.export(boards, "")
		got := entriesOf(text)
		for i, e := range got {
			switch isShifted := form.beside > 0; {
			case e.err != nil:
				seen["refused"]++
			case i < len(boards) && e.board == boards[i]:
				seen["right"]++
			case isShifted && text == sheetOf(e.board, ""), !isShifted && hasTheBytesOfCleanBoards(text, got, i):
				seen["clean"]++
			default:
				t.Errorf("%+v: board %d is %s in:\n%s", form, i+1, described(got)[i], text)
			}
		}
		if len(got) > 0 && len(got) != len(boards) && !strings.Contains(answersOf(got), "error") && !hasTheBytesOfCleanBoards(text, got, 0) {
			t.Errorf("%d answers for %d boards in:\n%s", len(got), len(boards), text)
		}
	}
	if seen["refused"] < 100 || seen["right"] < 100 {
		t.Errorf("the entries were %v", seen)
	}
}

func TestAWholeGameAsASheetWithZeros(t *testing.T) {
	t.Parallel()
	boards, want := []Board{board(lockedBoard)}, []string{lockedBoard} // a full one does not show how empty cells are written
	for _, p := range lostGame(1).Positions {
		boards, want = append(boards, p.Board), append(want, p.Board.String())
	}
	for _, form := range sheetForms(0) {
		if got := described(entriesOf(form.export(boards, "0"))); !slices.Equal(got, want) {
			t.Errorf("%+v: %.300q", form, got)
		}
	}
}

func TestSheetsWithBlankCells(t *testing.T) {
	const full, low, high = "2,0,0,0/4,0,0,0/8,0,0,0/16,0,0,0", "0,0,0,0/4,0,0,0/8,0,0,0/16,0,0,0", "2,0,0,0/4,0,0,0/8,0,0,0/0,0,0,0"
	const title, gap, right = "My game,,,\n", emptyRow, ",64,16,2\n,8,4,\n,2,,\n,4,,\n"
	fullRows, lowRows, highRows := sheetOf(board(full), ""), sheetOf(board(low), ""), sheetOf(board(high), "")
	doubt := func(first, last int) string {
		return fmt.Sprintf("%d: up to line %d, blank cells leave a board's edges in doubt; write 0", first, last)
	}
	for text, want := range map[string][]string{
		gap + fullRows + fullRows + gap + gap + gap + fullRows + gap: {full, full, full},
		title + highRows + gap + gap + title + highRows:              {high, high},
		highRows + strings.Repeat(gap, 100):                          {high},
		title + lowRows + title + lowRows:                            {low, doubt(7, 10)},
		title + right + title + fullRows:                             {doubt(2, 5), full},
		lowRows:                                                      {low},
		lowRows + "\n" + lowRows + "\n" + highRows + "\n" + lowRows:  {low, low, high, low},
		lockedBoard + "\n" + lowRows + "\n":                          {lockedBoard, low},
		strings.ReplaceAll(fullRows+gap+fullRows, "\n", "\r\r\n"):    {full, full},
		gap + `"2","","",""` + "\n" + gap + ",,None,\n":              {"0,0,0,0/2,0,0,0/0,0,0,0/0,0,0,0"},
		fullRows + strings.Replace(fullRows, "8,,,", "8,2", 1):       {full, "7: this row has 2 columns"},
		fullRows + strings.Replace(fullRows, "8", "3", 1):            {full, `7: row 3, cell 1: "3"`},
		right:            {"0,64,16,2/0,8,4,0/0,2,0,0/0,4,0,0"},
		right + fullRows: {"0,64,16,2/0,8,4,0/0,2,0,0/0,4,0,0", full},

		gap + right:   {doubt(1, 5)}, // typed at B2, with its right column empty
		title + right: {doubt(2, 5)},
		right + right: {doubt(1, 8)},
		title + gap + "64,32,4,2\n8,8,2,\n2,4,,\n":                          {doubt(2, 5)},
		"128,32,8,2\n16,8,2,\n4,4,,\n2,,,\n,,,\n64,16,4,2\n8,4,,\n2,,,\n":   {doubt(1, 8)},
		strings.ReplaceAll(title+lowRows, "\n", "\r\r\n"):                   {doubt(3, 9)},
		strings.Repeat("2,4,8,16\n", side) + lowRows:                        {"2,4,8,16/", doubt(5, 8)},
		lowRows + gap + title + fullRows:                                    {doubt(1, 5), full},
		highRows + fullRows:                                                 {doubt(1, 8)},
		"2,,,\n\n4,,,\n8,,,\n16,,,\n":                                       {doubt(1, 1), doubt(3, 5)},
		"2 0 0 0\n2 0 0 0\n\n" + fullRows:                                   {"1: want 4 rows to a board, got 2", full},
		"2,0,,\n" + gap + "2,0,0,0\n2,0,0,0\n":                              {"2,0,0,0/0,0,0,0/2,0,0,0/2,0,0,0"},
		"2,4,2,4\n4,2,4,2\n" + gap + "2,4,2,4\n2,0,0,0\n2,0,0,0\n2,0,0,0\n": {"1: want 4 rows to a board, got 2", "2,4,2,4/2,0,0,0/2,0,0,0/2,0,0,0"},
	} {
		if got := described(entriesOf(text)); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNoRuleOrNumberIsTakenForARow(t *testing.T) {
	const rule, full, nearlyFull = "-  -  -  -\n", "2,4,8,2/4,8,2,4/2,4,8,2/4,8,2,4", "2,4,8,2/4,8,2,4/2,4,8,2/0,8,2,4"
	tabulated := func(text string) string {
		return rule + strings.ReplaceAll(sheetOf(board(text), "0"), ",", "  ") + rule
	}
	dashed := func(text string) string { return strings.ReplaceAll(sheetOf(board(text), "-"), ",", "  ") }
	a, b := sheetOf(board(boardA), "0"), sheetOf(board(boardB), "0")
	for _, test := range []struct {
		text   string
		want   []string
		titles int
	}{
		{tabulated(boardB) + tabulated(boardB), []string{boardB, boardB}, 0},
		{tabulated(nearlyFull) + "\n" + tabulated(full) + tabulated(boardB), []string{nearlyFull, full, boardB}, 0},
		{dashed(boardB) + dashed(boardB), []string{boardB, boardB}, 0},
		{a + dashed(boardB), []string{boardA, boardB}, 0},
		{"1,,,\n" + a + "2,,,\n" + b + "3,,,\n" + a + "4,,,\n" + b, []string{boardA, boardB, boardA, boardB}, 4},
		{strings.Repeat(a+"16,,,\n"+b+"120,,,\n", 2), []string{boardA, boardB, boardA, boardB}, 4},
		{"2;;;\n\n" + a + "16\t\t\t\n,,,\n4E+00,,,\n" + b, []string{boardA, boardB}, 3},
		{"2048,\n" + sheetOf(board(full), "0") + a + b + a + b, []string{full, boardA, boardB, boardA, boardB}, 1},
		{"2,,,\n" + a[8:] + ",,,\n" + b[:24] + "4,,,\n,,,\n" + a, []string{boardA, "0,0,0,0/0,0,0,0/0,0,0,2/4,0,0,0", boardA}, 0},
		{"2,,,\n" + a[8:] + "4,,,\n" + b, []string{"2: want 4 rows to a board, got 3", boardB}, 2},
	} {
		got, _, notes := readAll(test.text)
		if !slices.EqualFunc(described(got), test.want, strings.HasPrefix) || strings.Count(notes, "as a title") != test.titles {
			t.Errorf("%q: got %q, and the notes %q", test.text, described(got), notes)
		}
	}
}

func TestOnlySoManyRowsAreHeld(t *testing.T) {
	t.Parallel()
	const sparse, zeros = "2,,,\n4,,,\n8,,,\n16,,,\n", "2,0,0,0\n4,0,0,0\n8,0,0,0\n16,0,0,0\n"
	if got := entriesOf(strings.Repeat(sparse, 20_000)); len(got) != 20_000 || got[len(got)-1].board != board(sparse) {
		t.Errorf("a sheet with no gap gets %d entries", len(got))
	}

	// So that the test is quick, the reader starts just short of a limit.
	for _, test := range []struct {
		rows, bytes int
		text        string
		isRefused   bool
	}{
		{mostRowsHeld - side, 0, sparse, false},
		{mostRowsHeld - side + 1, 0, sparse, true},
		{0, mostBytesHeld - 10, sparse, true},
		{0, mostBytesHeld - 100, zeros[8:] + strings.Repeat(emptyRow+zeros, 10), false},
		{0, mostBytesHeld - 100, zeros[8:] + strings.Repeat("\n"+zeros, 10), false},
	} {
		r := entryReader{held: slices.Repeat([]row{{line: 1, text: "2,,,"}}, test.rows), heldBytes: test.bytes, found: func(entry) {}}
		for _, line := range splitLines(test.text) {
			r.add(2, line)
		}
		if errors.Is(r.err, errWriteZero) != test.isRefused {
			t.Errorf("%+v: %v", test, r.err)
		}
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
		{[]string{rows, "2\n", "[2,0\n", "c2\n"}, []int{1, 2, 3, 4}},
		{[]string{"2 0 0\n" + rows[8:] + "\n", rows}, []int{1, 2}},
		{[]string{"[[2,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,4]\n", rows}, []int{1, 2}},
		{[]string{"2 0 0\n" + rows + "\n", rows}, []int{1, 1, 2}},
		{[]string{rows + emptyRow, strings.Repeat("2,4,8,16\n", side), emptyRow, rows}, []int{1, 2, 4}},
		{[]string{"[[[2,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,4]],\n", " [[2,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,4]]]\n"}, []int{1, 2}},
		{[]string{rows, "c2\n", ",,,\n,,,\n,2,,\n,,,4\n\n", rows}, []int{1, 2, 3, 4}},
		{[]string{"- - - -\n2 4 8 2\n2 4 8 2\n2 4 8 2\n", "c2\n", "-  -  -  -\n-  -  -  -\n-  -  -  -\n2  4  8  2\n"}, []int{1, 2, 3}},
		{[]string{"-  -  -  -\n2  4  8  2\n4  8  16  4\n2  4  8  2\n"}, []int{1}},
		{[]string{"1,,,\n" + rows, "2,,,\n" + rows, "- - - -\n" + rows}, []int{1, 2, 3}},
		{[]string{"2,2,2\n", "c2\n"}, []int{2, 2}},
		{[]string{emptyRow + "2,4,8,16\n" + rows[8:], rows}, []int{1, 2}},
		{[]string{",,,\n2,,,\n,,,\n,,,\n", "\n", ",,,\n2,,,\n,,,\n,,,\n\n"}, []int{2, 3}},
	} {
		if _, got, _ := readAll(test.pieces...); !slices.Equal(got, test.want) {
			t.Errorf("%q: the entries come after the pieces %v, want %v", test.pieces, got, test.want)
		}
	}
}

func TestBotThatSendsWholeBoardsNeverWaits(t *testing.T) {
	const r = "2 0 0 4\n"
	b := board(riskyBoard)
	for _, bad := range []string{
		"hello\n", "2\n", "[]\n", r + r + "2 0 3 0\n" + r, r + "2 0 0\n" + r + r, strings.Repeat("2 0 0\n", side), strings.Repeat("1 "+r, side),
		"2,,,\n4,,,\n\n", "2,,,,,,,,,,,,,,,4\n", "[[2,0,0,0],\n [0,0,0,4]]\n", "[[2,0,0,0],[0,0,0,0],[0,0\n", `{"grid":{"size":4,"cel` + "\n",
	} {
		for _, spelling := range spellings(b) {
			if strings.HasPrefix(spelling, "2,,") || strings.HasPrefix(spelling, "2;;") || strings.HasPrefix(spelling, "2\t\t") {
				spelling += "\n" // only a blank line ends a board with blank cells
			}
			got, taken, _ := readAll(lockedBoard+"\n"+bad, spelling+"\n", spelling+"\n")
			if want := fmt.Sprintf("%s error %v %v ", lockedBoard, b, b); answersOf(got) != want || !slices.Equal(taken[2:], []int{2, 3}) {
				t.Errorf("%q, then %q: got %q after the pieces %v", bad, spelling, described(got), taken)
			}
		}
	}
}

// inEveryExport takes rows with commas, and a / between them.
func inEveryExport(rows string) (texts []string) {
	text := strings.ReplaceAll(rows, "/", "\n") + "\n"
	quoted := `"` + strings.NewReplacer(",", `","`, "/", "\"\r\n\"").Replace(rows) + `"`
	return []string{text, strings.ReplaceAll(text, ",", ";"), strings.ReplaceAll(text, ",", "\t"), quoted}
}

func TestMiscountedSheetGetsOneErrorWithTheCure(t *testing.T) {
	const doubt, narrow, spare = "leave a board's edges in doubt", "this row has 3 columns", "this row has 5 columns"
	for rows, want := range map[string]string{
		"64,32,4,2/8,8,2,/2,4,,":                 doubt,
		"My board,,,/,,,/2,,4,8":                 doubt,
		"2,,,4":                                  doubt,
		"2,,,/2,,,/2,,,/2,,,/2,,,":               doubt,
		"2,,,4/2,,,/4,,,/8,,,/2,4,8,16/16,8,4,2": doubt,
		"2,,4":                                   narrow,
		"64,32,4/8,8,2/2,4,/2,,":                 narrow,
		"2,,/4,2,2/8,4,2/64,32,4":                narrow,
		",,2/,2,":                                narrow,
		"64,32,4,2/8,8,2/2,4,,/2,,,":             narrow,
		"64,32/8,8/2,/2,":                        "this row has 2 columns",
		"2,,,,/4,4,,,/16,8,2,,/128,32,8,2,":      spare,
		",2,,,/,4,4,,/,16,8,2,/,128,32,8,2":      spare,
		"0,2,,,/1,4,4,,/2,16,8,2,/3,128,32,8,2":  spare,
		"2,,,,4,4,,,16,8,2,,128,32,8,2":          "in a board on one line, write 0",
		"2,,,,,,,,,,,,,,,4":                      "in a board on one line, write 0",
	} {
		for _, text := range inEveryExport(rows) {
			mustGetTheCure(t, text, want)
			mustGetTheCure(t, "2 0 0 0\n2 0 0 0\n2 0 0 0\n2 0 0 0\n\n"+text+"\n"+lockedBoard, want)
		}
	}
	mustGetTheCure(t, ",2,0,0,0\n,4,4,0,0\n,16,8,2,0\n,128,32,8,2\n", spare)
	mustGetTheCure(t, "64,32,4\n,,\n8,4,2\n2,4,8\n", narrow)
}

func mustGetTheCure(t *testing.T, text, cause string) {
	t.Helper()
	refused := described(slices.DeleteFunc(entriesOf(text), func(e entry) bool { return e.err == nil }))
	if len(refused) != 1 || !strings.Contains(refused[0], cause) || !strings.Contains(refused[0], "write 0 for an empty cell") {
		t.Errorf("%q: got %q, want %q", text, refused, cause)
	}
}

func TestNoOtherFaultGetsTheCure(t *testing.T) {
	texts := map[string]string{
		lockedBoard + "\nup,c2,\n":                "is not a board",
		"2 4 8\n2 4 8\n2 4\n2 4 8\n":              "want 4 cells",
		"2,0,0,0,\n2,0,0,0,\n2,0,0,0,\n":          "got 3 up to line 3",
		"[[2,4,8,16],\n[2,,8,16],\n[2,4,8,16]]\n": `cell 2: ""`,
	}
	for rows, want := range map[string]string{
		"2,,,/4,,,/8,,,/2,,,/2,,,/4,,,/8,,,/3,,,":      `8: row 4, cell 1: `,
		"64,32,4,2/8,8,2,4/2,4,8,2":                    "got 3 up to line 3",
		"2,0,0,0/4,4,0,0/16,8,2,0/,,,/2,0,0,0/2,0,0,0": "got 3 up to line 3",
	} {
		for _, text := range inEveryExport(rows) {
			texts[text] = want
		}
	}
	for text, want := range texts {
		got := fmt.Sprintf("%q gives %v", text, described(entriesOf(text)))
		mustContain(t, got, want)
		mustLack(t, got, "write 0")
	}
}
