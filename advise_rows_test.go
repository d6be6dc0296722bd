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

// A sheetForm has so many empty rows below a title and between its boards, and titles over the first few.
type sheetForm struct {
	belowTitle, between, titles int
	isTrimmedAtTop              bool // as by Gnumeric; every export is trimmed at the end
}

func allSheetForms() (forms []sheetForm) {
	for i := range 2 * 3 * 3 * 2 {
		forms = append(forms, sheetForm{i % 2, i / 2 % 3, []int{0, 1, math.MaxInt}[i/6%3], i >= 18})
	}
	return forms
}

const emptyRow = ",,,\n"

func (f sheetForm) export(boards []Board, empty string) string {
	var sheet strings.Builder
	for i, b := range boards {
		if i < f.titles {
			sheet.WriteString("My board,,,\n" + strings.Repeat(emptyRow, f.belowTitle))
		}
		sheet.WriteString(sheetOf(b, empty) + strings.Repeat(emptyRow, f.between))
	}
	lines := splitLines(sheet.String())
	for lines[len(lines)-1]+"\n" == emptyRow {
		lines = lines[:len(lines)-1]
	}
	for f.isTrimmedAtTop && lines[0]+"\n" == emptyRow {
		lines = lines[1:]
	}
	return joinLines(lines)
}

func emptyRowsOf(b Board) int {
	return side - len(slices.DeleteFunc(b[:], func(l Line) bool { return l == Line{} }))
}

// Boards with more empty rows than one are left out. Two of those can be exported as the very
// bytes of one board that has none, and no reader could tell: see docs/advice.md.
func TestExportGetsNoOtherBoardsAnswer(t *testing.T) {
	t.Parallel()
	var pool []Board
	for seed := range uint64(10) {
		for _, p := range lostGame(seed).Positions[:60] {
			if emptyRowsOf(p.Board) <= 1 {
				pool = append(pool, p.Board)
			}
		}
	}
	random, refused := rand.New(rand.NewPCG(5, 0)), 0
	for _, form := range slices.Repeat(allSheetForms(), 30) {
		boards := pool[random.IntN(len(pool)-6):][:1+random.IntN(6)]
		text := form.export(boards, "")
		mayBeInDoubt := slices.ContainsFunc(boards, func(b Board) bool { return emptyRowsOf(b) > 0 })
		got := entriesOf(text)
		for i, e := range got {
			if e.err == nil && e.board != boards[i] || e.err != nil && !(mayBeInDoubt && errors.Is(e.err, errWriteZero)) {
				t.Fatalf("board %d is %s in:\n%s", i+1, described(got)[i], text)
			}
		}
		if got[len(got)-1].err != nil {
			refused++
		} else if len(got) != len(boards) {
			t.Fatalf("%d answers for %d boards in:\n%s", len(got), len(boards), text)
		}
	}
	if refused < 100 {
		t.Errorf("only %d sheets were in doubt", refused)
	}
}

func TestAWholeGameAsASheetWithZeros(t *testing.T) {
	t.Parallel()
	boards, want := []Board{board(lockedBoard)}, []string{lockedBoard} // a full one does not show how empty cells are written
	for _, p := range lostGame(1).Positions {
		boards, want = append(boards, p.Board), append(want, p.Board.String())
	}
	for _, form := range allSheetForms() {
		if got := described(entriesOf(form.export(boards, "0"))); !slices.Equal(got, want) {
			t.Errorf("%+v: %.300q", form, got)
		}
	}
}

func TestSheetsWithBlankCells(t *testing.T) {
	const full, low, high = "2,0,0,0/4,0,0,0/8,0,0,0/16,0,0,0", "0,0,0,0/4,0,0,0/8,0,0,0/16,0,0,0", "2,0,0,0/4,0,0,0/8,0,0,0/0,0,0,0"
	const title, gap, doubt = "My game,,,\n", emptyRow, "does not show which 4 rows make a board; an export leaves out"
	fullRows, lowRows, highRows := sheetOf(board(full), ""), sheetOf(board(low), ""), sheetOf(board(high), "")
	for text, want := range map[string][]string{
		gap + fullRows + fullRows + gap + gap + gap + fullRows + gap: {full, full, full},
		title + highRows + gap + gap + title + highRows:              {high, high},
		highRows + strings.Repeat(gap, 100):                          {high},
		lowRows:                                                      {low},
		title + lowRows + title + fullRows:                           {low, full},
		lowRows + "\n" + lowRows + "\n" + highRows:                   {low, low, high},
		strings.ReplaceAll(fullRows+gap+fullRows, "\n", "\r\r\n"):    {full, full},
		gap + `"2","","",""` + "\n" + gap + ",,None,\n":              {"0,0,0,0/2,0,0,0/0,0,0,0/0,0,0,0"},
		fullRows + strings.Replace(fullRows, "8,,,", "8,2", 1):       {full, "7: the board has a row of only 2 columns"},
		fullRows + strings.Replace(fullRows, "8", "3", 1):            {full, `7: row 3, cell 1: "3"`},

		title + gap + "64,32,4,2\n8,8,2,\n2,4,,\n":                          {"2: the sheet up to line 5 " + doubt},
		"128,32,8,2\n16,8,2,\n4,4,,\n2,,,\n,,,\n64,16,4,2\n8,4,,\n2,,,\n":   {"1: the sheet up to line 8 " + doubt},
		title + strings.TrimSpace(lowRows):                                  {"2: the sheet up to line 5 " + doubt},
		title + lowRows + "\n\n":                                            {"2: the sheet up to line 5 " + doubt},
		fullRows + "\n" + lowRows:                                           {full, "6: the sheet up to line 9 " + doubt},
		lowRows + gap + title + fullRows:                                    {"1: the sheet up to line 5 " + doubt, full},
		highRows + fullRows:                                                 {"1: the sheet up to line 8 " + doubt},
		"2,,,\n\n4,,,\n8,,,\n16,,,\n":                                       {"1: the sheet up to line 1 has only 1 row", "3: the sheet up to line 5 has only 3 rows"},
		"2 0 0 0\n2 0 0 0\n\n" + fullRows:                                   {"1: the board ends after 2 rows", full},
		"2,0,,\n" + gap + "2,0,0,0\n2,0,0,0\n":                              {"2,0,0,0/0,0,0,0/2,0,0,0/2,0,0,0"},
		"2,4,2,4\n4,2,4,2\n" + gap + "2,4,2,4\n2,0,0,0\n2,0,0,0\n2,0,0,0\n": {"1: the board ends after 2 rows", "2,4,2,4/2,0,0,0/2,0,0,0/2,0,0,0"},
	} {
		if got := described(entriesOf(text)); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestOnlySoManyRowsAreHeld(t *testing.T) {
	t.Parallel()
	const low, full = ",,,\n4,,,\n8,,,\n16,,,\n", "2,,,\n4,,,\n8,,,\n16,,,\n"
	for _, test := range []struct {
		first, repeated string
		boards          int // in each repetition; 0 if all are refused
	}{
		{"", full + emptyRow + full + full + emptyRow + emptyRow, 3},
		{",,,\n2,4,8,16\n2,0,0,0\n2,0,0,0\n2,0,0,0\n", strings.Repeat("2,0,0,0\n", side), 1},
		{"", low + emptyRow, 0},
		{low + emptyRow, full + emptyRow, 0},
		{low[len(emptyRow):], full, 0},
		{"", "2 0 0 0\n2 0 0 0\n2 0 0 0\n\n", 0},
		{"2 0 0 0\n\n", "2 0 0 0\n", 0},
	} {
		boards, times := 0, 2*mostRowsHeld/strings.Count(strings.TrimSpace(test.repeated)+"\n", "\n")+100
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
		{[]string{rows, "2,\n", "[\n", "c2\n"}, []int{1, 2, 4}},
		{[]string{"2,2,2\n", "c2\n"}, []int{2, 2}},
		{[]string{emptyRow + "2,4,8,16\n" + rows[8:], rows}, []int{1, 2}},
		{[]string{",,,\n2,,,\n,,,\n,,,\n", "\n", ",,,\n2,,,\n,,,\n,,,\n\n"}, []int{2, 3}},
	} {
		if _, got, _ := readAll(test.pieces...); !slices.Equal(got, test.want) {
			t.Errorf("%q: the entries come after the pieces %v, want %v", test.pieces, got, test.want)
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
	const spare = "has a row of 5 columns: delete all but the board's 4"
	for rows, want := range map[string]string{
		"64,32,4,2/8,8,2,/2,4,,":                 "has only 3 rows",
		"My board,,,/,,,/2,,4,8":                 "has only 2 rows",
		"2,,,4":                                  "has only 1 row",
		"2,,,/2,,,/2,,,/2,,,/2,,,":               "does not show which 4 rows make a board",
		"2,,,4/2,,,/4,,,/8,,,/2,4,8,16/16,8,4,2": "does not show which 4 rows make a board",
		"2,,4":                                   "has a row of only 3 columns",
		"64,32,4/8,8,2/2,4,/2,,":                 "has a row of only 3 columns",
		"2,,/4,2,2/8,4,2/64,32,4":                "has a row of only 3 columns",
		",,2/,2,":                                "has a row of only 3 columns",
		"64,32,4,2/8,8,2/2,4,,/2,,,":             "has a row of only 3 columns",
		"64,32/8,8/2,/2,":                        "has a row of only 2 columns",
		"2,,,,/4,4,,,/16,8,2,,/128,32,8,2,":      spare,
		",2,,,/,4,4,,/,16,8,2,/,128,32,8,2":      spare,
		"0,2,,,/1,4,4,,/2,16,8,2,/3,128,32,8,2":  spare,
		"2,,,,4,4,,,16,8,2,,128,32,8,2":          "a board on one line needs all its 16 cells, and no spare column",
		"2,,,,,,,,,,,,,,,4":                      "a board on one line needs all its 16 cells, and no spare column",
	} {
		for _, text := range inEveryExport(rows) {
			mustGetTheCure(t, text, want)
			mustGetTheCure(t, "2 0 0 0\n2 0 0 0\n2 0 0 0\n2 0 0 0\n\n"+text+"\n"+lockedBoard, want)
		}
	}
	mustGetTheCure(t, ",2,0,0,0\n,4,4,0,0\n,16,8,2,0\n,128,32,8,2\n", spare)
	mustGetTheCure(t, "64,32,4\n,,\n8,4,2\n2,4,8\n", "has a row of only 3 columns")
	mustGetTheCure(t, "2,,,/4,,,/8,,,\n", "no spare column")
}

func mustGetTheCure(t *testing.T, text, cause string) {
	t.Helper()
	refused := described(slices.DeleteFunc(entriesOf(text), func(e entry) bool { return e.err == nil }))
	if len(refused) != 1 || !strings.HasSuffix(refused[0], cause+"; "+errWriteZero.Error()) {
		t.Errorf("%q: got %q, want %q", text, refused, cause)
	}
}

func TestNoOtherFaultGetsTheCure(t *testing.T) {
	texts := map[string]string{
		lockedBoard + "\nup,c2,\n":                "is not a board",
		"2 4 8\n2 4 8\n2 4\n2 4 8\n":              "want 4 cells",
		"2,0,0,0,\n2,0,0,0,\n2,0,0,0,\n":          "ends after 3 rows",
		"[[2,4,8,16],\n[2,,8,16],\n[2,4,8,16]]\n": "ends after 3 rows",
	}
	for rows, want := range map[string]string{
		"64,32,3,2/8,8,2,/2,4,,":                       `1: "3" is not`,
		"64,32,4/8,8,2/2,,/3,,":                        `4: "3" is not`,
		"64,x,4/8,8,2/2,4,/2,,":                        `1: "x" is not`,
		"2,,,/4,,,/8,,,/,,,/2,,,/4,,,/8,,,/3,,,":       `8: "3" is not`,
		"64,32,4,2/8,8,2,4/2,4,8,2":                    "ends after 3 rows",
		"2,0,0,0/4,4,0,0/16,8,2,0/,,,/2,0,0,0/2,0,0,0": "ends after 3 rows",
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
