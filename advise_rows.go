package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// An entry is what gets one answer from -advise: a board, a turn, or an error.
type entry struct {
	line  int
	text  string // if it is all on that line
	board Board
	turn  turn
	err   error
}

// A turn is what happened in the game since the last advice.
type turn struct {
	undo    bool
	advised bool // the move was the advised one
	move    Direction
	cell    Cell // of the new tile
	tile    int
}

// A rowReader holds rows back for as long as they can be cut into boards in more than one way.
type rowReader struct {
	typed bool // by a person, who gives no titles and is never kept waiting
	found func(entry)
	note  func(...error)

	held           []row
	gap, narrowest gap // since the last row, and between the held ones
	emptyCells     emptyCellStyle
	shape          sheetShape
	boardsInARow   int  // that were given as soon as their rows had come
	isAdrift       bool // too many rows were in doubt, so the next board has no known start

	cuts          cutLog
	hasToldOfAGap bool
}

const mostRowsHeld = 10_000

type row struct {
	line, place int // among all lines, and among the rows
	gapAbove    gap
	text        string
	isEmpty     bool // A spreadsheet's ",,," may be a board's row, or stand between two.
}

func isEmptyRow(line string) bool { return fourFields.MatchString(line) && len(wordsOf(line)) == 0 }

// A gap sums the lines between two rows. Boards stand further apart than their rows do.
type gap int

const ruleGap, blankGap, sureGap gap = 1, 10, 1 << 20

// An emptyCellStyle is how the latest rows wrote an empty cell.
type emptyCellStyle int

const (
	notYetSeen emptyCellStyle = iota
	asZero                    // or as another mark; an empty row is then never part of a board
	asBlank
)

func (r *rowReader) addRow(number int, text string) {
	w := row{line: number, text: text, isEmpty: isEmptyRow(text)}
	w.place = r.cuts.countRow(w)
	r.learnEmptyCells(w)
	if !w.isEmpty {
		r.widenGap(0)
	} else if len(r.held) > 3*side && !hasCells(r.held[len(r.held)-3*side:]) { // no board needs more
		return
	}
	w.gapAbove, r.gap = r.gap, 0
	if len(r.held) == 1 || w.gapAbove < r.narrowest {
		r.narrowest = w.gapAbove
	}
	r.held = append(r.held, w)
	if r.holdsOneBoard() {
		r.settle(side)
		r.boardsInARow++
	} else if len(r.held) == mostRowsHeld {
		r.makeRoom()
	}
}

func (r *rowReader) learnEmptyCells(w row) {
	cells := wordsOf(w.text)
	mayChange := r.emptyCells == notYetSeen || len(r.held) == 0
	hasBlanks := fourFields.MatchString(w.text) && len(cells) < side
	if mayChange && slices.ContainsFunc(cells, isEmptyCell) {
		r.emptyCells = asZero
	} else if hasBlanks && !w.isEmpty {
		r.emptyCells = asBlank
	}
}

func isEmptyCell(text string) bool {
	n, ok := parseCell(text)
	return ok && n == 0
}

// holdsOneBoard wants four evenly spaced rows, of which none may be a gap.
func (r *rowReader) holdsOneBoard() bool {
	switch {
	case len(r.held) != side || lastRun(r.held, r.narrowest) != side:
		return false
	case !hasEmptyRow(r.held):
		return true
	case r.typed:
		return r.emptyCells != asZero && hasCells(r.held)
	}
	return r.emptyCells == asBlank && !r.held[0].isEmpty
}

// widenGap lets the rows go once whole boards stand between two wide gaps.
func (r *rowReader) widenGap(by gap) {
	r.gap += by
	for last := len(r.held) - 1; r.emptyCells == asZero && last >= 0 && r.held[last].isEmpty; last-- {
		r.gap += blankGap + r.held[last].gapAbove // it was a blank line
		r.held = r.held[:last]
	}
	if len(r.held) < 2 || r.gap <= r.narrowest {
		return
	}
	start := len(r.held) - lastRun(r.held, r.narrowest)
	above, run := r.held[:start], r.held[start:]
	if areWholeBoards(above, run, r.narrowest) {
		r.settle(len(above))
		r.settle(len(run))
	} else if r.typed {
		r.settle(len(r.held))
	}
}

func (r *rowReader) endBoard() {
	r.widenGap(sureGap)
	r.settle(len(r.held))
	r.gap, r.boardsInARow, r.isAdrift = ruleGap, 0, false
}

// settle gives the boards of the first n rows.
func (r *rowReader) settle(n int) {
	rows := r.held[:n]
	r.held = r.held[n:]
	if r.emptyCells == asZero || !hasCells(rows) {
		rows = slices.DeleteFunc(rows, isEmpty)
	}
	if r.isSheet(rows) {
		boards := cutSheet(rows, r.narrowest, r.boardsInARow, 0)
		if boards == nil {
			r.cuts.lastRow = 0
			r.found(entry{line: rows[0].line, err: fmt.Errorf("cannot tell which empty rows up to line %d belong to a board: write 0 for an empty cell", rows[n-1].line)})
		}
		r.giveBoards(boards, true)
		return
	}
	groups, bridged := cutAtGaps(rows, r.narrowest)
	if bridged > 0 && !r.hasToldOfAGap {
		r.hasToldOfAGap = true
		r.note(fmt.Errorf("line %d may be part of a board, or stand between two", bridged))
	}
	r.giveBoards(groups, !slices.ContainsFunc(groups, hasRowsOver))
}

// isSheet reports whether it takes a layout to tell which of the empty rows are part of a board.
func (r *rowReader) isSheet(rows []row) bool {
	if r.emptyCells == asZero || r.typed {
		return false
	}
	isBelowABoard := r.boardsInARow > 0 && !hasCells(rows)
	return hasEmptyRow(rows) && (len(rows) > side || isBelowABoard)
}

func (r *rowReader) giveBoards(groups [][]row, isClear bool) {
	isClear = isClear && !r.isAdrift
	for _, group := range groups {
		for rows := range slices.Chunk(group, side) {
			r.cuts.addBoard(rows, isClear && r.emptyCells != asZero)
			e := entryOf(rows, isClear)
			e.err = cmp.Or(r.cutShort(len(rows)), e.err)
			r.found(e)
		}
	}
}

var errCutShort = errors.New("a spreadsheet leaves out the empty rows and columns at its end, so write 0 for an empty cell")

// cutShort is the error for a board of so many rows, if its sheet has blank cells and no fault
// but too few rows or columns. Otherwise it is nil.
func (r *rowReader) cutShort(rows int) error {
	switch s := r.shape; {
	case !s.hasBlankCells() || s.hasAFault:
	case s.columns < side:
		return fmt.Errorf("the sheet has only %d columns; %w", s.columns, errCutShort)
	case r.emptyCells == asZero: // its empty rows are gaps
	case rows == 1 && s.lines > 1: // it may as well be a fifth row of the board above
		return errors.New("one row is left over: give each board 4 rows, and write 0 for an empty cell")
	case rows < side:
		return fmt.Errorf("the board ends after %s; %w", count(rows, "row"), errCutShort)
	}
	return nil
}

// A sheetShape sums up the latest lines, the held rows among them, as a spreadsheet's.
type sheetShape struct {
	lines, columns      int
	blanks, blanksAtEnd int  // fields
	hasAFault           bool // a line has too many fields, not as many as the first, or one that is no tile
	hasEnded            bool // the next line begins another
}

var withCommas = strings.NewReplacer(";", ",", "\t", ",").Replace

func (s *sheetShape) add(line string) {
	if s.hasEnded {
		*s = sheetShape{}
	}
	fields := strings.Split(withCommas(line), ",")
	s.lines, s.columns = s.lines+1, cmp.Or(s.columns, len(fields))
	s.blanks += len(fields) - len(wordsOf(line))
	if len(wordsOf(fields[len(fields)-1])) == 0 {
		s.blanksAtEnd++
	}
	isNoCell := func(text string) bool { return !isCell(text) }
	s.hasAFault = s.hasAFault || len(fields) != s.columns || len(fields) > side || slices.ContainsFunc(fieldsAsCells(fields), isNoCell)
}

// hasBlankCells is false of a list whose lines merely end in commas.
func (s sheetShape) hasBlankCells() bool {
	return s.blanks > 0 && !(s.blanks == s.lines && s.blanksAtEnd == s.lines)
}

// makeRoom keeps the last boards of a sheet, to show its layout again.
func (r *rowReader) makeRoom() {
	if r.emptyCells == asZero {
		r.held = slices.DeleteFunc(r.held, isEmpty)
	}
	boards := cutSheet(r.held, r.narrowest, r.boardsInARow, side+1)
	given := len(boards) - 2*settlingCount
	if given <= 0 {
		r.isAdrift = true
		r.settle(len(r.held))
		return
	}
	r.giveBoards(boards[:given], true)
	r.held, r.boardsInARow = r.held[1+slices.Index(r.held, boards[given-1][side-1]):], 1
}

// A cutLog knows how sheets with blank cells were cut. One that has lost a row can have the
// bytes of a whole sheet in another layout, so only its owner can tell whether that was right.
type cutLog struct {
	rows        int
	hasEmptyRow bool
	lastRow     int   // the place where the board before ended; 0 if this sheet has had none
	gaps        []int // each number of empty rows that stood between two boards
}

func (c *cutLog) countRow(w row) (place int) {
	c.rows++
	c.hasEmptyRow = c.hasEmptyRow || w.isEmpty
	return c.rows
}

func (c *cutLog) addBoard(rows []row, isOfASheet bool) {
	between := rows[0].place - c.lastRow - 1
	if isOfASheet && c.lastRow > 0 && !slices.Contains(c.gaps, between) {
		c.gaps = append(c.gaps, between)
	}
	c.lastRow = rows[len(rows)-1].place
}

// note is empty unless there were several boards and an empty row.
func (c *cutLog) note() []error {
	if !c.hasEmptyRow || len(c.gaps) == 0 {
		return nil
	}
	least, most := slices.Min(c.gaps), slices.Max(c.gaps)
	between := count(most, "empty row")
	if most == 0 {
		between = "no empty row"
	} else if least < most {
		between = fmt.Sprint(least, " to ", between)
	}
	return []error{fmt.Errorf("read as boards with %s between them; if that is wrong, write 0 for an empty cell", between)}
}

// The functions from here on cut rows into boards, and keep no state. To them, a gap is wide
// if it is more than the narrowest.

func isEmpty(w row) bool          { return w.isEmpty }
func hasEmptyRow(rows []row) bool { return slices.ContainsFunc(rows, isEmpty) }
func hasRowsOver(rows []row) bool { return len(rows)%side > 0 }

func hasCells(rows []row) bool {
	return slices.ContainsFunc(rows, func(w row) bool { return !w.isEmpty })
}

// lastRun counts the rows since the last wide gap.
func lastRun(rows []row, narrowest gap) int {
	n := 1
	for n < len(rows) && rows[len(rows)-n].gapAbove <= narrowest {
		n++
	}
	return n
}

// areWholeBoards is for a run that a wide gap has just ended.
func areWholeBoards(above, run []row, narrowest gap) bool {
	if run[0].gapAbove >= sureGap { // below a title, it is still part of its sheet
		return false
	}
	hasPlainRows := !hasRowsOver(run) && !hasEmptyRow(run)
	standsApart := run[0].gapAbove >= blankGap && lastRun(above, narrowest) <= side
	return hasPlainRows || len(run) == side && standsApart
}

// cutAtGaps cuts at each wide gap, unless the rows on its two sides may be of one board.
// It gives the line of the last gap that it bridged so, or 0.
func cutAtGaps(rows []row, narrowest gap) (groups [][]row, bridged int) {
	for len(rows) > 0 {
		start := len(rows) - lastRun(rows, narrowest)
		run := rows[start:]
		if len(groups) > 0 && hasRowsOver(groups[0]) && len(groups[0])%side+len(run)%side <= side {
			if line := groups[0][0].line - 1; line > run[len(run)-1].line {
				bridged = max(bridged, line)
			}
			run, groups = slices.Concat(run, groups[0]), groups[1:]
		}
		rows, groups = rows[:start], slices.Insert(groups, 0, run)
	}
	return groups, bridged
}

// A layout has so many empty rows above the first board, and between every two.
type layout struct{ above, between int }

var layouts = [...]layout{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}, {2, 2}}

// So many evenly spaced gaps, or boards of one game, do not come by chance.
const settlingCount = 20

// cutSheet returns the boards, unless no layout fits or two disagree. Some boards may have come
// just above the rows, with no gap; and before the sheet's end, some rows may be left over.
func cutSheet(rows []row, narrowest gap, boardsAbove, leftOver int) [][]row {
	var readings [][][]row
	hasGaps, hasNoGaps := hasEvenGaps(rows), boardsAbove > 1
	for _, l := range layouts {
		if l.between == 0 && hasGaps || l.between > 0 && hasNoGaps {
			continue
		}
		if boardsAbove > 0 {
			l.above = l.between
		}
		if boards, rest := l.cut(rows, narrowest); !hasCells(rest) || len(rest) <= leftOver {
			readings = append(readings, boards)
		}
	}
	if slices.ContainsFunc(readings, isAGame) {
		readings = slices.DeleteFunc(readings, func(boards [][]row) bool { return !isAGame(boards) })
	}
	readings = slices.CompactFunc(readings, func(a, b [][]row) bool { return slices.EqualFunc(a, b, slices.Equal) })
	if len(readings) != 1 {
		return nil
	}
	return readings[0]
}

// cut takes boards from the top for as long as they keep to the layout.
func (l layout) cut(rows []row, narrowest gap) (boards [][]row, rest []row) {
	for skip := l.above; len(rows) >= skip+side; skip = l.between {
		board := rows[skip : skip+side]
		if hasCells(rows[:skip]) || !hasCells(board) || lastRun(board, narrowest) < side {
			break
		}
		boards, rows = append(boards, board), rows[skip+side:]
	}
	return boards, rows
}

func hasEvenGaps(rows []row) bool {
	shape := make([]byte, len(rows))
	for i, w := range rows {
		if w.isEmpty {
			shape[i] = '_'
		}
	}
	return regexp.MustCompile(fmt.Sprintf(`(_....){%d}|(__....){%[1]d}`, settlingCount)).Match(shape)
}

func isAGame(boards [][]row) bool {
	n := 1
	for n < min(len(boards), settlingCount) && hasOneNewTile(entryOf(boards[n-1], true).board, entryOf(boards[n], true).board) {
		n++
	}
	return n == settlingCount
}

// hasOneNewTile goes by the sum of the tiles, which no move changes.
func hasOneNewTile(before, after Board) bool {
	gain := 0
	for i := range side * side {
		gain += after[i/side][i%side] - before[i/side][i%side]
	}
	return gain == 2 || gain == 4
}

func entryOf(rows []row, isClear bool) entry {
	e, text := entry{line: rows[0].line}, ""
	for _, w := range rows {
		text += w.text + "\n"
	}
	e.board, e.err = parseBoard(text)
	var bad rowError
	switch {
	case 1 < len(rows) && len(rows) < side:
		e.err = fmt.Errorf("the board ends after %d rows", len(rows))
	case errors.As(e.err, &bad):
		e.line = rows[min(bad.row, len(rows)-1)].line
	case e.err == nil && !isClear:
		e.err = errors.New("cannot tell where this board begins: put a blank line between boards, and write 0 for an empty cell")
	}
	return e
}
