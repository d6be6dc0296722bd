package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// An entry is what gets one answer from -advise: a board, a turn, or an error.
type entry struct {
	line     int
	text     string // if it is all on that line
	board    Board
	isMended bool // a gap stood between the board's rows
	turn     turn
	err      error
}

// A turn is what happened in the game since the last advice.
type turn struct {
	undo    bool
	advised bool // the move was the advised one
	move    Direction
	cell    Cell // of the new tile
	tile    int
}

// A row is a line that holds a part of a board.
type row struct {
	line     int
	gapAbove gap
	text     string
}

// A gap is the room between two rows. Boards stand further apart than their rows do.
type gap int

const ruleGap, blankGap, sureGap gap = 1, 10, 1 << 20

// readBlock turns rows into entries. In a sheet that writes 0, an empty row is only a gap, and a stray is no row.
func readBlock(block []row, writesZero bool, nameTitle func(line int, title string), found func(entry)) {
	isAllBlanks := len(block) >= side && !slices.ContainsFunc(block, hasNoBlankField)
	writesZero = writesZero && !isAllBlanks && !slices.ContainsFunc(block, leavesCellsBlank)
	if writesZero {
		block = withEmptyRowsAsGaps(block)
	}
	runs := runsOf(block)
	if joined := mended(runs); !slices.ContainsFunc(joined, hasRowsOver) && !slices.ContainsFunc(block, hasBlankFields) {
		runs = joined
	}
	if writesZero {
		runs = cutAtStrays(runs)
	}
	for _, run := range runs {
		switch first := slices.IndexFunc(run, isRow); {
		case writesZero && len(run) == 1 && isDashes(run[0].text): // a rule, which goes unnamed
		case writesZero && len(run) == 1 && isPaddedNumber(run[0].text):
			nameTitle(run[0].line, run[0].text)
		case slices.ContainsFunc(run, hasBlankFields):
			readSheet(run, found)
		case !hasRowsOver(run):
			readBoards(run, found)
		case first > 0 && !hasRowsOver(run[first:]): // stray lines above whole boards
			found(refusal(run[:first]))
			readBoards(run[first:], found)
		default:
			found(refusal(run))
		}
	}
}

func withEmptyRowsAsGaps(rows []row) []row {
	for i := 1; i < len(rows); i++ {
		if isEmpty(rows[i-1]) {
			rows[i].gapAbove += rows[i-1].gapAbove + blankGap
		}
	}
	return slices.DeleteFunc(rows, isEmpty)
}

// cutAtStrays makes a run of each stray. One is a row after all among four that stand alone, or inside a board.
func cutAtStrays(runs [][]row) (cut [][]row) {
	for _, run := range runs {
		start := 0
		for i, w := range run {
			if len(run) != side && isStray(w) && (!hasRowsOver(run[start:i]) || startsWithBoards(run[i+1:])) {
				cut, start = append(cut, run[start:i], run[i:i+1]), i+1
			}
		}
		cut = append(cut, run[start:])
	}
	return cut
}

func startsWithBoards(rows []row) bool {
	stray := slices.IndexFunc(rows, isStray)
	return stray%side == 0 || stray < 0 && !hasRowsOver(rows)
}

// runsOf cuts at each gap that is wider than the narrowest.
func runsOf(rows []row) (runs [][]row) {
	start, narrowest := 0, sureGap
	for i := 1; i < len(rows); i++ {
		narrowest = min(narrowest, rows[i].gapAbove)
	}
	for end := 1; end <= len(rows); end++ {
		if end == len(rows) || rows[end].gapAbove > narrowest {
			runs, start = append(runs, rows[start:end:end]), end
		}
	}
	return runs
}

// mended joins the runs that a stray blank line may have parted.
func mended(runs [][]row) (joined [][]row) {
	for _, run := range runs {
		last := len(joined) - 1
		if last >= 0 && hasRowsOver(joined[last]) && hasRowsOver(run) && len(joined[last])%side+len(run)%side <= side {
			joined[last] = append(joined[last], run...)
		} else {
			joined = append(joined, run)
		}
	}
	return joined
}

// readSheet answers rows with blank cells together or not at all. An export drops empty rows and
// columns at a sheet's edges, and may keep a margin, so a layout that merely fits may not be the one typed.
func readSheet(rows []row, found func(entry)) {
	switch hasNoMargin := slices.ContainsFunc(rows, fillsFirstColumn); {
	case !slices.ContainsFunc(rows, isNotEmpty):
	case len(rows) == side && rows[0].gapAbove > rows[1].gapAbove: // they stand alone
		readBoards(rows, found)
	case hasNoMargin && hasWholeRuns(rows):
		readBoards(slices.DeleteFunc(rows, isEmpty), found)
	case hasNoMargin && len(rows) >= side && isNotEmpty(rows[0]) && !slices.ContainsFunc(rows[side:], isNotEmpty):
		readBoards(rows[:side], found)
	default:
		found(refusal(rows))
	}
}

// hasWholeRuns reports whether the rows with tiles stand in runs of 4, 8, 12 and so on.
func hasWholeRuns(rows []row) bool {
	withTiles := 0
	for _, w := range rows {
		if isNotEmpty(w) {
			withTiles++
		} else if withTiles%side > 0 {
			return false
		}
	}
	return withTiles%side == 0
}

func readBoards(rows []row, found func(entry)) {
	for four := range slices.Chunk(rows, side) {
		e := readBoard(joinRows(four), four)
		e.isMended = len(runsOf(four)) > 1
		if e.err != nil && slices.ContainsFunc(four, hasBlankFields) && slices.ContainsFunc(four, hasWrongWidth) {
			e = refusal(four)
		}
		found(e)
	}
}

func joinRows(four []row) string {
	return joinLines([]string{four[0].text, four[1].text, four[2].text, four[3].text})
}

// readBoard reads the text that stands on some lines. Where each row has its own, a fault gets that row's.
func readBoard(text string, lines []row) entry {
	b, err := parseBoard(text)
	if fault := (rowError{}); errors.As(err, &fault) {
		if rows := slices.DeleteFunc(slices.Clone(lines), isTooShortForARow); len(rows) == side {
			lines = rows[min(fault.row, side-1):]
		}
	}
	return entry{line: lines[0].line, board: b, err: err}
}

var errWriteZero = errors.New("write 0 for an empty cell, and keep only the board's four columns")

// refusal is the one error for rows that are not whole boards.
func refusal(rows []row) entry {
	first, last := rows[0].line, rows[len(rows)-1].line
	if !slices.ContainsFunc(rows, hasBlankFields) {
		return entry{line: first, err: fmt.Errorf("want %d rows to a board, got %d up to line %d; %w", side, len(rows), last, errSpelling)}
	} else if i := slices.IndexFunc(rows, hasWrongWidth); i >= 0 {
		return entry{line: rows[i].line, err: fmt.Errorf("this row has %s; %w", count(len(fieldsOf(rows[i])), "column"), errWriteZero)}
	}
	return entry{line: first, err: fmt.Errorf("up to line %d, blank cells leave a board's edges in doubt; %w", last, errWriteZero)}
}

// showsZeros reports whether a sheet writes 0, or another mark but a dash, by a row and by those above it.
func showsZeros(w row, didAbove bool) bool {
	if isStray(w) {
		return didAbove
	}
	words := wordsOf(w.text)
	return (didAbove || slices.ContainsFunc(words, isZero)) && !slices.Contains(words, "-") && !hasBlankCells(w)
}

// isAnsweredAtOnce reports whether rows are one board, whatever follows.
func isAnsweredAtOnce(rows []row, writesZero bool) bool {
	above := len(rows) - side
	if above < 0 || !writesZero {
		return isOneBoard(rows) && !startsLikeTabulate(joinRows(rows))
	}
	return isOneBoard(rows[above:]) && !slices.ContainsFunc(rows[above:], isStray) && !slices.ContainsFunc(rows[:above], mayHoldTiles)
}

// isOneBoard wants four evenly spaced rows with no blank field. An odd line above rows may be no part of them.
func isOneBoard(rows []row) bool {
	return len(rows) == side && len(runsOf(rows)) == 1 && !slices.ContainsFunc(rows, hasBlankFields) && slices.IndexFunc(rows, isRow) <= 0
}

// endsInABoard wants the last four rows to be one, apart from those above. With none above, the first may be odd.
func endsInABoard(rows []row) bool {
	n := len(rows) - side
	return n == 0 && !isRow(rows[0]) && len(runsOf(rows)) == 1 ||
		n > 0 && isOneBoard(rows[n:]) && (rows[n].gapAbove > rows[n+1].gapAbove || !mayHoldTiles(rows[n-1]) || !isRow(rows[n-1]))
}

var (
	startsLikeTabulate = regexp.MustCompile(`^-  -  -  -\n(\d(  \d){3}\n){3}`).MatchString // whose last row may yet write 0
	isDashes           = regexp.MustCompile(`^ *-( +-){3} *$`).MatchString
	isPaddedNumber     = regexp.MustCompile(`^ *"?\d[\d.eE+]*"?[,;\t][,;\t "]*$`).MatchString
	withCommas         = strings.NewReplacer(";", ",", "\t", ",").Replace
	hasBlankNotAtEnd   = regexp.MustCompile(`(^|[,;])[ "]*[,;]`).MatchString
)

func hasBlankFields(w row) bool {
	fields, cells := len(fieldsOf(w)), len(wordsOf(w.text))
	isSparse := fields > max(1, cells) && !strings.ContainsAny(w.text, "|"+brackets)
	return isSparse && (cells != side || hasBlankNotAtEnd(w.text)) // tabs may pad a whole row, and a comma may end it
}

// isStray is for a line that is a row only where the others do not write 0: a rule, or a title such as "1,,,".
func isStray(w row) bool { return isDashes(w.text) || isPaddedNumber(w.text) }

func mayHoldTiles(w row) bool      { return isNotEmpty(w) && !isStray(w) }
func leavesCellsBlank(w row) bool  { return hasBlankCells(w) && !isStray(w) }
func hasNoBlankField(w row) bool   { return !hasBlankFields(w) }
func isTooShortForARow(w row) bool { return !isRow(w) && len(wordsOf(w.text)) < side-1 }
func fieldsOf(w row) []string      { return strings.Split(withCommas(w.text), ",") }
func isRow(w row) bool             { return hasFields(w.text) || len(wordsOf(w.text)) == side }
func isEmpty(w row) bool           { return hasNoWords(w.text) && hasBlankFields(w) }
func isNotEmpty(w row) bool        { return !isEmpty(w) }
func hasBlankCells(w row) bool     { return isNotEmpty(w) && hasBlankFields(w) }
func hasWrongWidth(w row) bool     { return len(fieldsOf(w)) != side }
func fillsFirstColumn(w row) bool  { return len(wordsOf(fieldsOf(w)[0])) > 0 }
func hasRowsOver(rows []row) bool  { return len(rows)%side > 0 }
func hasFields(line string) bool   { return hasFourFields(line) || strings.Contains(line, "|") }
