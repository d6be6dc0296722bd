package main

import (
	"errors"
	"fmt"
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

// inEveryExport takes rows with commas, and a / between them.
func inEveryExport(rows string) (texts []string) {
	text := strings.ReplaceAll(rows, "/", "\n") + "\n"
	quoted := `"` + strings.NewReplacer(",", `","`, "/", "\"\r\n\"").Replace(rows) + `"`
	return []string{text, strings.ReplaceAll(text, ",", ";"), strings.ReplaceAll(text, ",", "\t"), quoted}
}

func TestSheetThatAnExportCutShortIsToldWhy(t *testing.T) {
	for rows, want := range map[string]string{
		"64,32,4,2/8,8,2,/2,4,,":                 "the board ends after 3 rows",
		"My board,,,/,,,/2,,4,8":                 "the board ends after 2 rows",
		"2,,4":                                   "the sheet has only 3 columns",
		"2,,,4":                                  "the board ends after 1 row",
		"2,,,4/2,,,/4,,,/8,,,/2,4,8,16/16,8,4,2": "the board ends after 2 rows",
		"64,32,4/8,8,2/2,4,/2,,":                 "the sheet has only 3 columns",
		"64,32,4/8,8,2/2,,/2,,":                  "the sheet has only 3 columns",
		"2,,/4,2,2/8,4,2/64,32,4":                "the sheet has only 3 columns",
		",,/4,2,2/8,4,2/64,32,4":                 "the sheet has only 3 columns",
		"64,32,4/8,8,":                           "the sheet has only 3 columns",
		"64,32/8,8/2,/2,":                        "the sheet has only 2 columns",
	} {
		for _, text := range inEveryExport(rows) {
			for _, inFile := range []string{text, text + "\nc2\n", "2 0 0 0\n2 0 0 0\n2 0 0 0\n2 0 0 0\n\n" + text} {
				got := fmt.Sprintf("%q gives %v", inFile, described(entriesOf(inFile)))
				mustContain(t, got, want+"; "+errCutShort.Error())
				mustLack(t, got, "power of two")
				mustLack(t, got, "got 1 cell")
			}
		}
	}
}

func TestNoOtherFaultIsBlamedOnAnExport(t *testing.T) {
	texts := []string{
		lockedBoard + "\n2,\n", lockedBoard + "\n2,4,\n", "2,0,0,\n0,4,0,\n0,0,0,\n", lockedBoard + "\nup,c2,\n", lockedBoard + "\nc2,,\n", "2 4 8\n2 4 8\n2 4\n2 4 8\n", "64,32,3,2\n\n8,8,2,\n2,4,,\n",
		"[[2,4,8,16],\n[2,,8,16],\n[2,4,8,16]]\n", "[2,4,8,\n2,4,,\n2,4,8,\n2,4,8]\n", "[\n2, 4, 8,\n2, 4, 8,\n2, 4, 8,\n]\n",
	}
	for _, rows := range []string{
		"64,32,3,2/8,8,2,/2,4,,", "64,32,4/8,8,2/2,4,/3,,", "64,32,3/8,8,2/2,,/2,,", "64,x,4/8,8,2/2,4,/2,,", "64,32,4/8,8,2/2,4,/O,,", // a wrong tile
		"2,4,8,16,32/2,,,,/2,,,,/2,,,,/2,,,,", "2,4,8,16,32/2,4,,,", "2,,,/2,,,/2,,,/2,,,/2,,,", // too large
		"64,32,4,2/8,8,2/2,4,,/2,,,", "64,32,4/8,8,2,4/2,4,,/2,,,", // a field is lost
		"64,32,4,2/8,8,2,4/2,4,8,2", "64,32,4/8,8,2/2,4,8/4,2,4", "2,0,0,0/4,4,0,0/16,8,2,0/,,,/2,0,0,0/2,0,0,0", // no blank cell
	} {
		texts = append(texts, inEveryExport(rows)...)
	}
	for _, text := range texts {
		entries := entriesOf(text)
		isRefused := slices.ContainsFunc(entries, func(e entry) bool { return e.err != nil })
		if !isRefused || slices.ContainsFunc(entries, func(e entry) bool { return errors.Is(e.err, errCutShort) }) {
			t.Errorf("%q: got %q", text, described(entries))
		}
	}
}

func TestFifthRowOfASheetIsLeftOver(t *testing.T) {
	mustContain(t, described(entriesOf("64,32,4,2\n8,8,2,\n2,4,,\n2,,,\n2,4,,\n"))[1], "5: one row is left over")
}
