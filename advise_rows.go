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
	isAdrift       bool // too many rows were in doubt, so the next board has no known start
	isAtEnd        bool // of the input
	hasToldOfAGap  bool
}

const mostRowsHeld = 10_000

type row struct {
	line     int
	gapAbove gap
	text     string
	isEmpty  bool // A spreadsheet's ",,," may be a board's row, or stand between two.
}

// A gap sums the lines between two rows. Boards stand further apart than their rows do.
type gap int

const ruleGap, blankGap, sureGap gap = 1, 10, 1 << 20

// An emptyCellStyle is how the latest rows wrote an empty cell.
type emptyCellStyle int

const (
	notYetSeen emptyCellStyle = iota
	asZero                    // or as another mark; an empty row is then never part of a board
	asBlank
	perhapsBlank // so far, only rows that are empty or of a wrong width have blank fields
)

// holdsASheet reports whether the held rows are to be read as a sheet with blank cells.
func (r *rowReader) holdsASheet() bool {
	return !r.typed && (r.emptyCells == asBlank || r.emptyCells == perhapsBlank)
}

func (r *rowReader) addRow(number int, text string) {
	if r.holdsASheet() && r.isAtAWideGap() {
		r.settle()
	}
	w := row{line: number, text: text, isEmpty: isEmptyRow(text)}
	r.learnEmptyCells(w)
	if !w.isEmpty {
		r.widenGap(0)
	}
	w.gapAbove, r.gap = r.gap, 0
	if w.isEmpty && len(r.held) > 2*side && !hasCells(r.held[len(r.held)-2*side:]) { // more would change nothing
		return
	}
	if len(r.held) == 1 || w.gapAbove < r.narrowest {
		r.narrowest = w.gapAbove
	}
	r.held = append(r.held, w)
	if r.holdsOneBoard() {
		r.settle()
	} else if len(r.held) > mostRowsHeld {
		r.makeRoom()
	}
}

// makeRoom gives the boards above a long sheet's last gaps, if no doubt has come up so far.
func (r *rowReader) makeRoom() {
	cut := len(r.held) - 4*side // what stays must not pass for one board
	for cut > 0 && !r.held[cut].isEmpty {
		cut--
	}
	if cut > 0 && !r.isAdrift && hasWholeRuns(r.held[:cut]) {
		r.giveSheet(r.held[:cut], false)
		r.held = r.held[cut:]
		return
	}
	r.isAdrift = true
	r.settle()
}

func (r *rowReader) learnEmptyCells(w row) {
	switch {
	case w.isEmpty, hasWrongWidth(w) && hasBlankFields(w):
		r.emptyCells = cmp.Or(r.emptyCells, perhapsBlank)
	case hasBlankFields(w):
		r.emptyCells = asBlank
	case r.emptyCells == asBlank || !slices.ContainsFunc(wordsOf(w.text), isEmptyCell):
	case r.emptyCells == perhapsBlank: // no sheet with blank cells after all, so read it again
		rows, gapBelow := r.held, r.gap
		r.held, r.emptyCells = nil, asZero
		for _, above := range rows {
			r.gap = above.gapAbove
			r.addRow(above.line, above.text)
		}
		r.gap = gapBelow
	default:
		r.emptyCells = asZero
	}
}

func isEmptyCell(text string) bool {
	n, ok := parseCell(text)
	return ok && n == 0
}

// holdsOneBoard wants four evenly spaced rows, of which none may be a gap.
func (r *rowReader) holdsOneBoard() bool {
	if r.holdsASheet() || len(r.held) != side || lastRun(r.held, r.narrowest) != side {
		return false
	}
	return !slices.ContainsFunc(r.held, isEmpty) || r.emptyCells != asZero && hasCells(r.held)
}

func (r *rowReader) isAtAWideGap() bool { return len(r.held) > 1 && r.gap > r.narrowest }

// widenGap lets the rows go once whole boards stand between two wide gaps.
func (r *rowReader) widenGap(by gap) {
	r.gap += by
	for last := len(r.held) - 1; r.emptyCells == asZero && last >= 0 && r.held[last].isEmpty; last-- {
		r.gap += blankGap + r.held[last].gapAbove // it was a blank line
		r.held = r.held[:last]
	}
	if !r.isAtAWideGap() {
		return
	}
	switch run := lastRun(r.held, r.narrowest); {
	case r.holdsASheet():
		// Blank lines may yet prove to be the end of a file, but not if they stand between its boards.
		if !mayLackItsLastRow(r.held) || r.held[0].gapAbove >= r.narrowest+blankGap {
			r.settle()
		}
	case run%side == 0:
		r.giveBoards(r.held[:len(r.held)-run])
		r.held = r.held[len(r.held)-run:]
		r.settle()
	case r.typed:
		r.settle()
	}
}

func (r *rowReader) endBoard() {
	r.widenGap(sureGap)
	r.settle()
	r.gap, r.isAdrift = ruleGap, false
}

// settle gives the boards of the held rows.
func (r *rowReader) settle() {
	if r.holdsASheet() {
		r.giveSheet(r.held, r.isAtEnd)
	} else if hasCells(r.held) {
		r.giveBoards(r.held)
	}
	r.held = nil
	if r.emptyCells != asZero {
		r.emptyCells = notYetSeen
	}
}

func (r *rowReader) giveBoards(rows []row) {
	groups, bridged := cutAtGaps(rows, r.narrowest)
	if bridged > 0 && !r.hasToldOfAGap {
		r.hasToldOfAGap = true
		r.note(fmt.Errorf("line %d may be part of a board, or stand between two", bridged))
	}
	isClear := !r.isAdrift && !slices.ContainsFunc(groups, hasRowsOver)
	for _, group := range groups {
		for board := range slices.Chunk(group, side) {
			r.found(entryOf(board, isClear))
		}
	}
}

// giveSheet answers the rows between two titles or blank lines, together or not at all. An export
// leaves out the empty rows at a sheet's ends, so a layout that merely fits may not be the one typed.
func (r *rowReader) giveSheet(rows []row, endsTheFile bool) {
	if start := len(rows) - lastRun(rows, r.narrowest); start > 0 && rows[start].line > rows[start-1].line+1 {
		r.giveSheet(rows[:start], false) // only later rows showed that a blank line stood below these
		rows = rows[start:]
	}
	sheet := fmt.Sprint("the sheet up to line ", rows[len(rows)-1].line)
	switch {
	case !hasCells(rows):
	case !slices.ContainsFunc(rows, hasBlankFields):
		r.giveBoards(rows)
	case r.isAdrift:
		r.found(entry{line: rows[0].line, err: withCure("%s is still in doubt after %d rows", sheet, mostRowsHeld)})
	case hasWholeRuns(rows):
		r.giveBoards(slices.DeleteFunc(rows, isEmpty))
	case len(rows) >= side && !rows[0].isEmpty && !hasCells(rows[side:]),
		len(rows) == side && !(endsTheFile && mayLackItsLastRow(rows)):
		r.giveBoards(rows[:side])
	default:
		r.found(refusal(sheet, rows))
	}
}

// mayLackItsLastRow is for the end of a file. The empty first row may be a gap under what stands above.
func mayLackItsLastRow(rows []row) bool {
	return len(rows) == side && rows[0].isEmpty && rows[0].line > 1
}

// hasWholeRuns reports whether the rows with tiles stand in runs of 4, 8, 12 and so on.
func hasWholeRuns(rows []row) bool {
	withTiles := 0
	for _, w := range rows {
		if !w.isEmpty {
			withTiles++
		} else if withTiles%side > 0 {
			return false
		}
	}
	return withTiles%side == 0
}

// refusal is the one error for rows with blank fields that are too few, too many or of a wrong width.
func refusal(subject string, rows []row) entry {
	odd := rows[max(0, slices.IndexFunc(rows, hasWrongWidth))]
	columns := countFields(odd.text)
	wrong := slices.IndexFunc(rows, func(w row) bool { return len(wrongTiles(w.text)) > 0 })
	switch {
	case columns > side: // a spare column may hold anything
		return entry{line: odd.line, err: withCure("%s has a row of %d columns: delete all but the board's %d", subject, columns, side)}
	case wrong >= 0:
		return entry{line: rows[wrong].line, err: errors.New(notATile(wrongTiles(rows[wrong].text)[0]))}
	case columns < side:
		return entry{line: odd.line, err: withCure("%s has a row of only %s", subject, count(columns, "column"))}
	case len(rows) < side:
		return entry{line: odd.line, err: withCure("%s has only %s", subject, count(len(rows), "row"))}
	}
	return entry{line: odd.line, err: withCure("%s does not show which %d rows make a board", subject, side)}
}

var errWriteZero = errors.New("an export leaves out empty rows and columns, so write 0 for an empty cell")

func withCure(cause string, args ...any) error {
	return fmt.Errorf("%s; %w", fmt.Sprintf(cause, args...), errWriteZero)
}

var (
	withCommas       = strings.NewReplacer(";", ",", "\t", ",").Replace
	hasBlankNotAtEnd = regexp.MustCompile(`(^|[,;])[ "]*[,;]`).MatchString
)

func countFields(line string) int     { return 1 + strings.Count(withCommas(line), ",") }
func wrongTiles(line string) []string { return slices.DeleteFunc(wordsOf(line), isCell) }

func hasBlankFields(w row) bool {
	fields, cells := countFields(w.text), len(wordsOf(w.text))
	isSparse := fields > max(1, cells) && !strings.ContainsAny(w.text, "|"+brackets)
	return isSparse && (cells != side || hasBlankNotAtEnd(w.text)) // tabs may pad a whole row, and a comma may end it
}

// isEmptyRow leaves a stray comma, or a tab or two, to be a blank line.
func isEmptyRow(line string) bool {
	isWideEnough := strings.Count(line, ",")+strings.Count(line, ";") > 1 || fourFields.MatchString(line)
	return isWideEnough && len(wordsOf(line)) == 0 && hasBlankFields(row{text: line})
}

func isEmpty(w row) bool          { return w.isEmpty }
func hasWrongWidth(w row) bool    { return countFields(w.text) != side }
func hasRowsOver(rows []row) bool { return len(rows)%side > 0 }

func hasCells(rows []row) bool {
	return slices.ContainsFunc(rows, func(w row) bool { return !w.isEmpty })
}

// lastRun counts the rows since the last wide gap, which is one of more than the narrowest.
func lastRun(rows []row, narrowest gap) int {
	n := 1
	for n < len(rows) && rows[len(rows)-n].gapAbove <= narrowest {
		n++
	}
	return n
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

func entryOf(rows []row, isClear bool) entry {
	e, text := entry{line: rows[0].line}, ""
	for _, w := range rows {
		text += w.text + "\n"
	}
	e.board, e.err = parseBoard(text)
	var bad rowError
	isMiscounted := len(rows) < side || slices.ContainsFunc(rows, hasWrongWidth)
	switch {
	case e.err != nil && isMiscounted && slices.ContainsFunc(rows, hasBlankFields):
		return refusal("the board", rows)
	case 1 < len(rows) && len(rows) < side:
		e.err = fmt.Errorf("the board ends after %d rows", len(rows))
	case errors.As(e.err, &bad):
		e.line = rows[min(bad.row, len(rows)-1)].line
	case e.err == nil && !isClear:
		e.err = errors.New("cannot tell where this board begins: put a blank line between boards, and write 0 for an empty cell")
	}
	return e
}
