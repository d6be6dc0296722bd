package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"
)

// advise serves -advise.
func advise(o options) error {
	exitOnSignal()
	a := adviser{solver: newSolver(o.effort)}
	switch {
	case isTerminal(os.Stdin):
		return a.converse(o.start.Board)
	case o.start.Board != Board{}:
		answer, _ := a.take(entry{board: o.start.Board})
		_, err := fmt.Println(answer)
		return err
	}
	return a.answerLines()
}

// An adviser follows a game that is played elsewhere.
type adviser struct {
	solver  *solver
	history []advice // the last is the present one
}

// undoLimit keeps memory flat however many boards come.
const undoLimit = 1000

type advice struct {
	board   Board
	newTile Cell
	moves   []Direction // the best first
}

func (a advice) String() string {
	if len(a.moves) == 0 {
		return "none"
	}
	words := make([]string, 0, len(directions))
	for _, d := range a.moves {
		words = append(words, d.String())
	}
	return strings.Join(words, " ")
}

// A turn is what happened in the game since the last advice.
type turn struct {
	undo    bool
	advised bool // the move was the advised one
	move    Direction
	cell    Cell // of the new tile
	tile    int
}

// take answers a board or a turn. An error leaves the position as it was.
func (a *adviser) take(e entry) (advice, error) {
	next := advice{board: e.board, newTile: noCell}
	switch last := len(a.history) - 1; {
	case e.err != nil:
		return next, e.err
	case e.board != Board{}:
	case e.turn.undo && last < 1:
		return next, errors.New("there is no earlier position")
	case e.turn.undo:
		a.history = a.history[:last]
		return a.history[last-1], nil
	case last < 0:
		return next, errors.New("a board must come first")
	default:
		var err error
		next.board, err = a.history[last].after(e.turn)
		if err != nil {
			return next, err
		}
		next.newTile = e.turn.cell
	}
	next.moves = a.solver.rankMoves(next.board)
	a.history = append(a.history[max(0, len(a.history)-undoLimit):], next)
	return next, nil
}

func (a advice) after(t turn) (Board, error) {
	if len(a.moves) == 0 {
		return a.board, errors.New("no move is left")
	}
	if t.advised {
		t.move = a.moves[0]
	}
	moved, _ := a.board.Move(t.move)
	if moved == a.board {
		return moved, fmt.Errorf("%v moves no tile", t.move)
	}
	if moved[t.cell.Row][t.cell.Col] != 0 {
		return moved, fmt.Errorf("%v is not empty after %v; the empty cells are%s", t.cell, t.move, emptyCellNames(moved))
	}
	moved[t.cell.Row][t.cell.Col] = t.tile
	return moved, nil
}

func emptyCellNames(b Board) (names string) {
	for r, row := range b {
		for c, tile := range row {
			if tile == 0 {
				names += " " + Cell{r, c}.String()
			}
		}
	}
	return names
}

// answerLines writes a line for each entry, at once, so that a bot can wait for it.
func (a *adviser) answerLines() (failure error) {
	in := &entryReader{lineReader: lineReader{in: bufio.NewReader(asUTF8(os.Stdin))}}
	for e := range in.entries {
		answer, refusal := a.take(e)
		line := answer.String()
		if refusal != nil {
			warn(fmt.Errorf("line %d: %w", e.line, refusal))
			line, failure = "error", errReported
		}
		if _, err := fmt.Println(line); err != nil {
			return err
		}
	}
	return cmp.Or(in.err, failure)
}

const dialogueHelp = `Type a board, then after each move its new tile: c2 (a 2), c2 4 (a 4), or
up c2 if you played another move; undo takes a line back, and q quits.
`

// converse is answerLines for a person. Where the output is a pipe, it gets only the answers.
func (a *adviser) converse(start Board) error {
	d, talk := newDisplay(), os.Stdout
	if !d.watched {
		talk = os.Stderr
	}
	fmt.Fprint(talk, dialogueHelp)
	prompt := "board> "
	answer := func(e entry) error {
		now, refusal := a.take(e)
		if refusal != nil {
			fmt.Fprintln(talk, printable(refusal.Error()))
			return nil
		}
		prompt = "board> "
		if len(now.moves) > 0 {
			prompt = fmt.Sprintf("new tile after %v> ", now.moves[0])
		}
		fmt.Fprint(talk, "\n", labelledGrid(d, now))
		_, err := fmt.Println(now)
		return err
	}
	if start != (Board{}) {
		if err := answer(entry{board: start}); err != nil {
			return err
		}
	}
	fmt.Fprint(talk, prompt)
	in := &entryReader{lineReader: lineReader{in: bufio.NewReader(os.Stdin)}, typed: true}
	for e := range in.entries {
		if e.quit {
			return nil
		}
		if !e.empty {
			if err := answer(e); err != nil {
				return err
			}
		}
		fmt.Fprint(talk, prompt)
	}
	fmt.Fprintln(talk) // Ctrl-D leaves the cursor at the prompt
	return in.err
}

// labelledGrid is the tutorial's grid, with the names of its columns and rows.
func labelledGrid(d display, a advice) string {
	text := " "
	for col := range side {
		text += fmt.Sprintf("%*c", cellWidth(a.board)+1, 'a'+col)
	}
	grid := drawGrid(d, Position{Board: a.board, NewTile: a.newTile})
	for i, line := range strings.SplitN(grid, "\n", gridHeight) {
		if i%2 == 0 {
			text += "\n  " + line
		} else {
			text += fmt.Sprint("\n", 1+i/2, " ", line)
		}
	}
	return text
}

// An entry is what gets one answer from -advise: a board, a turn, or an error.
type entry struct {
	line  int
	board Board
	turn  turn
	quit  bool // typed: q
	empty bool // typed: Enter alone
	err   error
}

// An entryReader finds the entries in lines of text.
type entryReader struct {
	lineReader
	typed  bool        // by a person, who gives no title and sees each error
	begun  bool        // an entry has been found, so no title can follow
	pushed []inputLine // back, to be read again
}

type inputLine struct {
	entry // what the line is by itself
	text  string
	kind  lineKind
	gap   lineKind // what was passed over just before it
}

type lineKind int

const (
	wholeLine lineKind = iota // a board, a turn, or neither
	rowLine
	oddRowLine // a cell short, or one too many
	blankLine
	ruleLine
	captionLine
)

func (l inputLine) isRow() bool { return l.kind == rowLine || l.kind == oddRowLine }

func (r *entryReader) entries(yield func(entry) bool) {
	for l, ok := r.next(r.typed); ok; l, ok = r.next(r.typed) {
		if l.kind == captionLine || !r.begun && !r.typed && l.err != nil && isTitle(l) {
			continue
		}
		r.begun = true
		if l.kind == rowLine {
			l.entry = r.boardFrom(l)
		}
		if !yield(l.entry) {
			return
		}
		if l.kind == oddRowLine && !r.typed {
			r.skipRows(side - 1) // of a board that has had its error
		}
	}
}

// boardFrom gathers the rest of a board on four lines.
func (r *entryReader) boardFrom(first inputLine) entry {
	rows := []inputLine{first}
	for len(rows) < side && r.peek().isRow() {
		row, _ := r.next(false)
		rows = append(rows, row)
	}
	// A gap that the other rows lack is where a short board ends, if whole boards
	// follow it. To read on would mix each of those with the next.
	if len(rows) == side && !r.typed && (rows[1].gap != rows[2].gap || rows[2].gap != rows[3].gap) {
		end := side - 1
		for rows[end].gap == wholeLine {
			end--
		}
		if rows[end].gap == ruleLine || (side-end+r.rowsAhead())%side == 0 {
			rows, r.pushed = rows[:end], slices.Concat(rows[end:], r.pushed)
		}
	}
	if len(rows) < side {
		return entry{line: first.line, err: fmt.Errorf("the board ends after %s", count(len(rows), "row"))}
	}

	e := entry{line: first.line}
	e.board, e.err = parseBoard(rows[0].text + "\n" + rows[1].text + "\n" + rows[2].text + "\n" + rows[3].text)
	if bad := (rowError{}); errors.As(e.err, &bad) {
		e.line = rows[min(bad.row, side-1)].line
	}
	return e
}

// rowsAhead counts the rows that come before the next gap. It looks only so far.
func (r *entryReader) rowsAhead() int {
	var rows []inputLine
	for len(rows) < 100*side && r.peek().isRow() && r.peek().gap == wholeLine {
		row, _ := r.next(false)
		rows = append(rows, row)
	}
	r.pushed = slices.Concat(rows, r.pushed)
	return len(rows)
}

// skipRows stops at a blank line, which may stand before the next board.
func (r *entryReader) skipRows(n int) {
	for ; n > 0 && r.peek().isRow() && r.peek().gap != blankLine; n-- {
		r.next(false)
	}
}

// peek returns a line of no kind at the end of the input.
func (r *entryReader) peek() inputLine {
	l, ok := r.next(false)
	if ok {
		r.pushed = slices.Insert(r.pushed, 0, l)
	}
	return l
}

// next passes over rules, and over blank lines unless asked to stop at them.
func (r *entryReader) next(stopAtBlank bool) (l inputLine, ok bool) {
	if len(r.pushed) > 0 {
		l, r.pushed = r.pushed[0], r.pushed[1:]
		return l, true
	}
	for gap := wholeLine; ; gap = max(gap, l.kind) {
		text, ok := r.readLine()
		if !ok {
			return inputLine{}, false
		}
		if l = r.classify(text); l.kind != ruleLine && (l.kind != blankLine || stopAtBlank) {
			l.line, l.gap = r.lineNumber, gap
			return l, true
		}
	}
}

// captions begin the lines that this program prints around a grid.
var captions = []string{"score", "wasd move", "wasd u", "hint:", "game over", "you win", "you reached", "autoplay at", "p pause", "c continues", "a b c d"}

func (r *entryReader) classify(text string) inputLine {
	l := inputLine{text: strings.TrimPrefix(text, byteOrderMark)}
	if len(text) > longestLine {
		l.err = errLongLine
		return l
	}
	if l.board, l.err = parseBoard(text); l.err == nil {
		return l
	}
	words := strings.Fields(strings.ToLower(l.text))
	plain := strings.Join(words, " ")
	cells, others := countWords(l.text)
	hasFourFields := func(separator string) bool { return strings.Count(l.text, separator) == side-1 }
	hasFields := slices.ContainsFunc([]string{"\t", ",", ";"}, hasFourFields) || strings.ContainsFunc(l.text, isBar)
	switch {
	case slices.ContainsFunc(captions, func(start string) bool { return strings.HasPrefix(plain, start) }):
		l.kind = captionLine
	case isRule(l.text):
		l.kind = ruleLine
	case r.typed && plain == "q":
		l.quit, l.err = true, nil
	case hasFields && cells+others < 2*side && others <= max(cells, 1):
		l.kind = rowLine
	case cells+others == 0 && !(strings.Contains(plain, "[") && strings.Contains(plain, "]")): // a bracket may have a line to itself
		l.kind, l.empty = blankLine, true
	case others >= max(cells, 1):
		l.turn, l.err = parseTurn(words)
	case cells+others == side, cells == side && others == 1 && strings.ContainsAny(l.text, brackets): // array( or dtype=
		l.kind = rowLine
	case cells >= side-1 && cells+others <= side+1:
		l.kind = oddRowLine
	}
	return l
}

// isTitle also knows the numbered columns that pandas writes.
func isTitle(l inputLine) bool {
	cells, others := countWords(l.text)
	return l.err != errLongLine && (isWords(l.text) || l.kind == wholeLine && cells+others == 1 ||
		l.text == "0,1,2,3" || l.text == "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15")
}

func parseTurn(words []string) (turn, error) {
	t := turn{undo: len(words) == 1 && (words[0] == "undo" || words[0] == "u"), advised: true, tile: 2}
	if t.undo {
		return t, nil
	}
	for _, d := range directions {
		if words[0] == d.String() || words[0] == moveSteps[d:d+1] {
			t.advised, t.move = false, d
		}
	}
	if !t.advised {
		if words = words[1:]; len(words) == 0 {
			return t, fmt.Errorf("say where the new tile appeared, as in: %v c2", t.move)
		}
	}
	name := words[0]
	if len(name) != 2 || name[0] < 'a' || name[0] >= 'a'+side || name[1] < '1' || name[1] >= '1'+side {
		return t, fmt.Errorf("%.20q is not a board, a move, or a cell from a1 to d4", name)
	}
	t.cell = Cell{int(name[1] - '1'), int(name[0] - 'a')}
	switch tile := strings.Join(words[1:], " "); tile {
	case "", "2":
	case "4":
		t.tile = 4
	default:
		return t, fmt.Errorf("a new tile is a 2 or a 4, not %.20q", tile)
	}
	return t, nil
}

const longestLine = 4096

var errLongLine = fmt.Errorf("a line is at most %d bytes", longestLine)

// A lineReader takes any line end. It never
// waits for more than the line, and keeps no more of one than shows it too long.
type lineReader struct {
	in         *bufio.Reader
	buf        []byte
	last       rune
	lineNumber int
	ended      bool
	err        error // other than the end of the input
}

func (r *lineReader) readLine() (line string, ok bool) {
	for r.buf = r.buf[:0]; !r.ended; {
		c, _, err := r.in.ReadRune()
		secondHalf := r.last == '\r' && c == '\n'
		if r.last, r.ended = c, err != nil; err != io.EOF {
			r.err = err
		}
		switch {
		case secondHalf, r.ended && len(r.buf) == 0:
		case r.ended, isLineEnd(c):
			r.lineNumber++
			return string(r.buf), true
		case len(r.buf) <= longestLine:
			r.buf = utf8.AppendRune(r.buf, c)
		}
	}
	return "", false
}
