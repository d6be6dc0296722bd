package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// advise serves -advise.
func advise(o options) error {
	exitOnSignal()
	a := adviser{solver: newSolver(o.effort)}
	switch {
	case o.file != "" && o.file != "-":
		file, err := os.Open(o.file)
		if err != nil {
			return fmt.Errorf("%s: %w", o.file, withoutPath(err))
		}
		defer file.Close()
		return a.answerLines(file)
	case isTerminal(os.Stdin):
		return a.converse(o.start.Board)
	case o.start.Board != Board{}:
		answer, _ := a.take(entry{board: o.start.Board})
		_, err := fmt.Println(answer)
		return err
	}
	return a.answerLines(os.Stdin)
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
	return listed(a.moves)
}

func listed[T fmt.Stringer](things []T) string { return strings.Trim(fmt.Sprint(things), "[]") }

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
		return a, fmt.Errorf("%v is not empty after %v; the empty cells are %s", t.cell, t.move, listed(emptyCells(moved)))
	}
	moved[t.cell.Row][t.cell.Col] = t.tile
	return advice{board: moved, last: t.move, newTile: t.cell}, nil
}

// answerLines writes a line for each entry, at once, so that a bot can wait for it.
func (a *adviser) answerLines(input *os.File) (failure error) {
	if writesTo(os.Stdout, input) || writesTo(os.Stderr, input) {
		return fmt.Errorf("%s: the input is also the output", input.Name())
	}
	in := newEntryReader(false, warn)
	in.found = func(e entry) {
		answer, refusal := a.take(e)
		line := answer.String()
		if refusal != nil {
			warn(fmt.Errorf("line %d: %w", e.line, refusal))
			line, failure = "error", errReported
		}
		_, err := fmt.Println(line)
		in.err = cmp.Or(in.err, err)
	}
	in.read(bufio.NewReader(asUTF8(input)))
	if in.passedOver > mostNamed {
		warn(fmt.Errorf("%d lines or fields in all were passed over", in.passedOver))
	}
	if in.hasText && !in.begun {
		failure = fmt.Errorf("the input has no board; %w", errSpelling)
	}
	return cmp.Or(in.err, failure)
}

// writesTo reports whether what goes to an output would be read again from a file.
func writesTo(output, input *os.File) bool {
	out, err := output.Stat()
	in, otherErr := input.Stat()
	return err == nil && otherErr == nil && in.Mode().IsRegular() && os.SameFile(in, out)
}

const dialogueHelp = `Type a board, then after each move its new tile: c2 (a 2), c2 4 (a 4), or
up c2 if you played another move (up, down, left, right, or w, s, a, d).
undo takes a line back, help shows this again, and q quits.
`

const boardPrompt = "board> "

// converse is answerLines for a person. Where the output is a pipe, it gets only the answers.
func (a *adviser) converse(start Board) error {
	d, talk := newDisplay(), os.Stdout
	if !d.watched {
		talk = os.Stderr
	}
	fmt.Fprint(talk, dialogueHelp)
	in := newEntryReader(true, warn)
	prompt, isUsersTurn := boardPrompt, true
	in.found = func(e entry) {
		isUsersTurn = true
		now, refusal := a.take(e)
		isBadBoard := errors.Is(refusal, errSpelling) || errors.Is(refusal, errWriteZero)
		if isBadBoard && prompt != boardPrompt && isMeantAsATurn(e.text) {
			refusal = fmt.Errorf("%.20q is not a turn: write c2, c2 4 or up c2, with a cell from a1 to d4", e.text)
		}
		if refusal != nil {
			printWrapped(talk, printable(refusal.Error()))
			return
		}
		prompt = boardPrompt
		if len(now.moves) > 0 {
			prompt = fmt.Sprintf("new tile after %v> ", now.moves[0])
		}
		if e.turn.tile != 0 {
			fmt.Fprintf(talk, "Played %v, and a %d appeared in %v.\n", now.last, e.turn.tile, e.turn.cell)
		}
		printGrid(talk, d, now)
		_, in.err = fmt.Println(now)
	}
	if start != (Board{}) {
		in.found(entry{board: start})
	}
	lines := bufio.NewScanner(os.Stdin)
	for number := 1; in.err == nil; number++ {
		if isUsersTurn {
			fmt.Fprint(talk, prompt)
		}
		if !lines.Scan() {
			fmt.Fprintln(talk) // Ctrl-D leaves the cursor at the prompt
			in.end()
			break
		}
		isUsersTurn = lines.Text() == "" && len(in.held) == 0 // A pasted grid gets no prompt between its lines.
		switch strings.ToLower(strings.TrimSpace(lines.Text())) {
		case "q", "quit":
			return nil
		case "help", "?":
			in.end()
			fmt.Fprint(talk, dialogueHelp)
			isUsersTurn = true
		default:
			in.add(number, lines.Text())
		}
	}
	return cmp.Or(in.err, lines.Err())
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
	for i, line := range drawGrid(d, Position{Board: a.board, NewTile: a.newTile}) {
		if i%2 == 0 {
			text += "\n  " + line
		} else {
			text += fmt.Sprint("\n", 1+i/2, " ", line)
		}
	}
	return text + "\n"
}
