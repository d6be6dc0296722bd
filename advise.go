package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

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
		if next.board, err = a.history[last].after(e.turn); err != nil {
			return next, err
		}
		next.newTile = e.turn.cell
	}
	next.moves = a.solver.rankMoves(context.Background(), next.board)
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

// errReported ends a run with a failure whose causes were told as they came.
var errReported = errors.New("some lines were refused")

// answerLines writes a line for each entry, at once, so that a bot can wait for it.
// At the least effort to read or write a line takes longer than a search, so the
// three go side by side, and the answers that come during one write share the next.
func (a *adviser) answerLines(in *entryReader, out io.Writer) (err error) {
	type reply struct {
		advice
		line    int
		refusal error
	}
	entries, replies := make(chan entry, 256), make(chan reply, 256)
	go func() {
		defer close(entries)
		for e := range in.entries {
			entries <- e
		}
	}()
	go func() {
		defer close(replies)
		for e := range entries {
			answer, refusal := a.take(e)
			replies <- reply{answer, e.line, refusal}
		}
	}()
	answers := bufio.NewWriter(out)
	for r := range replies {
		if r.refusal == nil {
			answers.WriteString(r.String() + "\n")
		} else {
			answers.Flush() // where both go to one place, the cause stands beside its line
			warn(fmt.Errorf("line %d: %w", r.line, r.refusal))
			answers.WriteString("error\n")
			err = errReported
		}
		if len(replies) == 0 {
			if err := answers.Flush(); err != nil {
				return err
			}
		}
	}
	return cmp.Or(in.err, err)
}

const dialogueHelp = `Type a board, then after each move its new tile: c2 (a 2), c2 4 (a 4), or
up c2 if you played another move; undo takes a line back, and q quits.
`

// converse is answerLines for a person. All but the answers goes to talk.
func (a *adviser) converse(in *entryReader, out, talk io.Writer, d display, start Board) error {
	fmt.Fprint(talk, dialogueHelp)
	prompt := "board> "
	answer := func(e entry) (err error) {
		if now, refusal := a.take(e); refusal != nil {
			fmt.Fprintln(talk, printable(refusal.Error()))
		} else {
			fmt.Fprint(talk, "\n", d.labelledGrid(now))
			_, err = fmt.Fprintln(out, now)
			if prompt = "board> "; len(now.moves) > 0 {
				prompt = fmt.Sprintf("new tile after %v> ", now.moves[0])
			}
		}
		return err
	}
	if start != (Board{}) {
		if err := answer(entry{board: start}); err != nil {
			return err
		}
	}
	fmt.Fprint(talk, prompt)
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
func (d display) labelledGrid(a advice) string {
	d.newline = "\n"
	c := canvas{display: d}
	c.grid(Position{Board: a.board, NewTile: a.newTile})

	text := " "
	for col := range side {
		text += fmt.Sprintf("%*c", cellWidth(a.board)+1, 'a'+col)
	}
	for i, line := range strings.SplitN(string(c.out), "\n", gridHeight) {
		if i%2 == 0 {
			text += "\n  " + line
		} else {
			text += fmt.Sprint("\n", 1+i/2, " ", line)
		}
	}
	return text
}
