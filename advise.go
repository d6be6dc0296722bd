package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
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
	last    Direction // the move of the turn that led here, if one did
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
		next, err = a.history[last].after(e.turn)
		if err != nil {
			return next, err
		}
	}
	next.moves = a.solver.rankMoves(next.board)
	a.history = append(a.history[max(0, len(a.history)-undoLimit):], next)
	return next, nil
}

// after returns the position that a turn leads to, with no moves yet.
func (a advice) after(t turn) (advice, error) {
	if len(a.moves) == 0 {
		return a, errors.New("no move is left")
	}
	if t.advised {
		t.move = a.moves[0]
	}
	moved, _ := a.board.Move(t.move)
	if moved == a.board {
		return a, fmt.Errorf("%v moves no tile", t.move)
	}
	if moved[t.cell.Row][t.cell.Col] != 0 {
		return a, fmt.Errorf("%v is not empty after %v; the empty cells are%s", t.cell, t.move, emptyCellNames(moved))
	}
	moved[t.cell.Row][t.cell.Col] = t.tile
	return advice{board: moved, last: t.move, newTile: t.cell}, nil
}

func emptyCellNames(b Board) (names string) {
	for _, cell := range emptyCells(b) {
		names += " " + cell.String()
	}
	return names
}

// answerLines writes a line for each entry, at once, so that a bot can wait for it.
func (a *adviser) answerLines() (failure error) {
	in := newEntryReader(asUTF8(os.Stdin), false)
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
	if in.hasText && !in.begun {
		failure = errors.New("the input has no board, only a title or other words")
	}
	return cmp.Or(in.err, failure)
}

const dialogueHelp = `Type a board, then after each move its new tile: c2 (a 2), c2 4 (a 4), or
up c2 if you played another move (up, down, left, right, or w, s, a, d).
undo takes a line back, help shows this again, and q quits.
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
		if e.turn.tile != 0 {
			fmt.Fprintf(talk, "Played %v, and a %d appeared in %v.\n", now.last, e.turn.tile, e.turn.cell)
		}
		printGrid(talk, d, now)
		_, err := fmt.Println(now)
		return err
	}
	if start != (Board{}) {
		if err := answer(entry{board: start}); err != nil {
			return err
		}
	}
	fmt.Fprint(talk, prompt)
	in := newEntryReader(os.Stdin, true)
	for e := range in.entries {
		switch e.request {
		case "q":
			return nil
		case "help", "?":
			fmt.Fprint(talk, dialogueHelp)
		case enterAlone:
		default:
			if err := answer(e); err != nil {
				return err
			}
		}
		fmt.Fprint(talk, prompt)
	}
	fmt.Fprintln(talk) // Ctrl-D leaves the cursor at the prompt
	return in.err
}

// printGrid has a Windows console obey the colours' escape codes, for just so long.
func printGrid(talk io.Writer, d display, a advice) {
	if d.escapes {
		if err := enableEscapes(); err != nil {
			d = plainText
		}
		defer restoreEscapes()
	}
	fmt.Fprint(talk, "\n", labelledGrid(d, a))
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
	line    int
	board   Board
	turn    turn
	request string // of a person: q, help, ? or enterAlone
	err     error
}

const enterAlone = "\n"

// An entryReader finds the entries in lines of text.
type entryReader struct {
	typed bool // by a person, who gives no title
	lines chan inputLine
	ahead []inputLine // received, and not yet looked at in their turn
	err   error       // of reading; set before lines is closed

	hasText    bool
	begun      bool        // an entry or a row has been found, so no title can follow
	underTitle int         // the number of the line under a spreadsheet's title
	rows       []inputLine // of the board under way
}

type inputLine struct {
	entry // what the line is by itself
	text  string
	kind  lineKind
}

type lineKind int

const (
	wholeLine lineKind = iota // a board, a turn, or neither
	rowLine
	oddRowLine // a cell short, or one too many
	gapLine    // blank, a rule, or a bracket by itself
	captionLine
)

func newEntryReader(in io.Reader, typed bool) *entryReader {
	r := &entryReader{typed: typed, lines: make(chan inputLine, 16)}
	go r.readLines(bufio.NewReader(in))
	return r
}

const longestLine = 4096

var errLongLine = fmt.Errorf("a line is at most %d bytes", longestLine)

// readLines takes any system's line ends. Of a line that is too long, it keeps only
// enough to show that.
func (r *entryReader) readLines(in *bufio.Reader) {
	defer close(r.lines)
	var text []byte
	for number, previous := 1, byte(0); ; {
		b, err := in.ReadByte()
		switch {
		case err != nil && err != io.EOF:
			r.err = err
			return
		case err != nil:
			if len(text) > 0 {
				r.lines <- classify(string(text), number, r.typed)
			}
			return
		case b == '\n' && previous == '\r':
		case isLineEnd(rune(b)):
			r.lines <- classify(string(text), number, r.typed)
			text, number = nil, number+1
		case len(text) <= longestLine:
			text = append(text, b)
		}
		previous = b
	}
}

// rowsAhead counts the rows that come next, up to a limit. It waits only a moment for
// each: a bot sends no more until it has its answer.
func (r *entryReader) rowsAhead() (n int) {
	const limit, moment = 100*side + 1, 100 * time.Millisecond
	for i := 0; n < limit && i < 2*limit; i++ {
		if i == len(r.ahead) {
			select {
			case l, more := <-r.lines:
				if !more {
					return n
				}
				r.ahead = append(r.ahead, l)
			case <-time.After(moment):
				return n
			}
		}
		if kind := r.ahead[i].kind; kind == rowLine || kind == oddRowLine {
			n++
		} else if n > 0 || kind != gapLine {
			return n
		}
	}
	return n
}

func (r *entryReader) entries(yield func(entry) bool) {
	for l := range r.lines {
		for r.ahead = []inputLine{l}; len(r.ahead) > 0; {
			l, r.ahead = r.ahead[0], r.ahead[1:]
			for _, e := range r.add(l) {
				if !yield(e) {
					return
				}
			}
		}
	}
	for _, e := range r.dropRows() {
		yield(e)
	}
}

// add returns the entries that a line completes.
func (r *entryReader) add(l inputLine) []entry {
	r.hasText = r.hasText || strings.TrimSpace(l.text) != ""
	switch {
	case l.kind == gapLine && len(r.rows) == 0 && r.typed && l.text == "":
		return []entry{{request: enterAlone}}
	case l.kind == gapLine && !r.gapEndsBoard():
		return nil
	case l.kind == gapLine, l.kind == captionLine:
		return r.dropRows()
	case !r.begun && !r.typed && l.err != nil && l.err != errLongLine && isTitle(l.text):
		if fieldSeparator.MatchString(l.text[len(l.text)-1:]) {
			r.underTitle = l.line + 1
		}
		return nil
	}
	r.begun = true
	if l.kind == wholeLine || l.kind == oddRowLine && len(r.rows) == 0 && r.rowsAhead()%side == 0 {
		return append(r.dropRows(), l.entry)
	}
	return r.addRow(l)
}

// gapEndsBoard tells the end of a short board from a gap inside a whole one. It is the
// end if whole boards follow, or if none follows rows that had no gap between them.
func (r *entryReader) gapEndsBoard() bool {
	if len(r.rows) == 0 {
		return false
	}
	n := r.rowsAhead()
	return n%side == 0 && (n > 0 || len(r.rows) > 1 && r.rows[1].line == r.rows[0].line+1)
}

var errEmptyRow = errors.New("an empty row under a title may be a blank line or the top of a board: delete it, or write 0 for an empty cell")

func (r *entryReader) addRow(l inputLine) []entry {
	// Where an empty cell is written as 0, a spreadsheet's ",,," was a blank line.
	for len(r.rows) > 0 && len(wordsOf(r.rows[0].text)) == 0 && slices.Contains(wordsOf(l.text), "0") {
		r.rows = r.rows[1:]
	}
	rows := append(r.rows, l)
	e := entry{line: rows[0].line}
	switch {
	case len(rows) < side:
		r.rows = rows
		return nil
	case e.line == r.underTitle && len(wordsOf(rows[0].text)) == 0:
		r.rows, r.underTitle, e.err = rows[1:], rows[1].line, errEmptyRow
		return []entry{e}
	}
	r.rows = nil
	e.board, e.err = parseBoard(rows[0].text + "\n" + rows[1].text + "\n" + rows[2].text + "\n" + rows[3].text)
	var bad rowError
	if errors.As(e.err, &bad) {
		e.line = rows[min(bad.row, side-1)].line
	}
	return []entry{e}
}

// dropRows returns the error for the rows under way, which make no board.
func (r *entryReader) dropRows() []entry {
	if len(r.rows) == 0 {
		return nil
	}
	e := entry{line: r.rows[0].line, err: fmt.Errorf("the board ends after %s", count(len(r.rows), "row"))}
	r.rows = nil
	return []entry{e}
}

// captions begin the lines that this program prints around a grid.
var captions = regexp.MustCompile(`^(score|wasd |hint:|game over|you win|you reached|new game|try move|next move|autoplay at|p pause|c continues|a b c d$)`)

func classify(text string, number int, typed bool) inputLine {
	l := inputLine{entry: entry{line: number}, text: plainBars(strings.TrimPrefix(text, byteOrderMark))}
	if len(text) > longestLine {
		l.err = errLongLine
		return l
	}
	l.board, l.err = parseBoard(l.text)
	if l.err == nil {
		return l
	}
	plain := strings.ToLower(strings.Join(strings.Fields(l.text), " "))
	words, isWords := wordsOf(l.text), isTitle(l.text)
	hasFourFields := strings.Contains(l.text, "|") || fourFields.MatchString(l.text)
	switch {
	case isWords && captions.MatchString(plain):
		l.kind = captionLine
	case typed && (plain == "q" || plain == "help" || plain == "?"):
		l.request = plain
	case isRule(l.text), len(words) == 0 && !hasFourFields && !innermost.MatchString(l.text):
		l.kind = gapLine
	case turnStart.MatchString(plain), isWords && !isExponent(words[0]):
		l.turn, l.err = parseTurn(strings.Fields(plain))
	case len(words) >= 2*side, webState.MatchString(l.text):
	case hasFourFields, len(wordsOf(typeName.ReplaceAllString(l.text, ""))) == side:
		l.kind = rowLine
	case len(words) >= side-1:
		l.kind = oddRowLine
	}
	return l
}

var fourFields = regexp.MustCompile(`^([^,]*,){3}[^,]*$|^([^;]*;){3}[^;]*$|^([^\t]*\t){3}[^\t]*$`)

var turnStart = regexp.MustCompile(`^(up|down|left|right|[wasdlru])( [a-z]\d|$)|^[a-z]\d( \d+)?$`)

func parseTurn(words []string) (turn, error) {
	if len(words) == 1 && (words[0] == "undo" || words[0] == "u") {
		return turn{undo: true}, nil
	}
	t := turn{advised: true, tile: 2}
	if words[0] == "l" || words[0] == "r" || words[0] == "u" {
		return t, fmt.Errorf("%q is not a move: write left, right, up or down, as in: up c2 (the letters a, d, w, s are the game's keys)", words[0])
	}
	for _, d := range directions {
		if words[0] == d.String() || words[0] == moveSteps[d:d+1] {
			t.advised, t.move = false, d
		}
	}
	if !t.advised {
		words = words[1:]
	}
	if len(words) == 0 {
		return t, fmt.Errorf("say where the new tile appeared, as in: %v c2", t.move)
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
