package main

import (
	"slices"
	"strings"
)

// A Start is all that a game needs besides its steps.
type Start struct {
	Seed  uint64
	Board Board // empty for the normal opening of two random tiles
}

// A Step is one thing that changed a game, as the letter that its record holds.
type Step byte

const (
	stepUndo    Step = 'u'
	stepAssist  Step = '?'
	stepEndless Step = '+'

	moveSteps = "adws" // by Direction
)

// A Game is a start and all that has happened since.
type Game struct {
	Start      Start
	Steps      []Step
	Positions  []Position // from the opening to now, less what was taken back
	Endless    bool
	IsRetry    bool
	Inherited  int   // the moves that a retry began with
	BeforeHelp *Game // as it stood when it was first assisted; nil until then

	usedSolver   bool
	beforeSolver int // how many of the moves that stand came before that
}

// Now returns the current position.
func (g *Game) Now() Position { return g.Positions[g.Moves()] }

// Moves counts the moves that stand.
func (g *Game) Moves() int { return len(g.Positions) - 1 }

// Assisted is true after an undo or the solver's help, and of a retry.
func (g *Game) Assisted() bool { return g.BeforeHelp != nil }

// MovedSince reports whether a move was made after so many steps.
func (g *Game) MovedSince(steps int) bool {
	return slices.ContainsFunc(g.Steps[steps:], func(s Step) bool { return strings.IndexByte(moveSteps, byte(s)) >= 0 })
}

// Unaided is the last position that the player reached with no help. Only it counts
// toward the best score and the unaided wins, and a set board earns neither.
func (g *Game) Unaided() Position {
	switch {
	case g.Start.Board != Board{}:
		return Position{}
	case g.Assisted():
		return g.BeforeHelp.Now()
	}
	return g.Now()
}

// Retry returns a new game that has made the first moves of this one.
func (g *Game) Retry(moves int) *Game {
	retry := newGame(g.Start)
	retry.markAsRetry(moves)
	if g.Endless {
		retry.PlayOn()
	}
	for i, p := range g.Positions[1 : 1+moves] {
		if i == g.OwnMoves() {
			retry.Assist()
		}
		retry.Move(p.Last)
	}
	return retry
}

// markAsRetry makes a game assisted from its start, since the moves that it inherits have
// counted once already, or are someone else's.
func (g *Game) markAsRetry(inherited int) {
	g.IsRetry, g.Inherited = true, inherited
	g.noteHelp()
}

// OwnMoves counts the moves before the solver first helped. A record does not tell whose
// the later ones were.
func (g *Game) OwnMoves() int {
	if g.usedSolver {
		return g.beforeSolver
	}
	return g.Moves()
}

// Status is the board's status, except that an endless game is never won.
func (g *Game) Status() Status {
	switch b := g.Now().Board; {
	case !g.Endless:
		return b.Status()
	case b.CanMove():
		return Playing
	default:
		return Lost
	}
}

func (g *Game) wasLostBy(movesBefore int) bool {
	return movesBefore == g.Moves()-1 && g.Status() == Lost
}

// Move plays a move, and reports whether it was possible.
func (g *Game) Move(d Direction) bool { return g.Advance(g.Now().Move(d)) }

// Advance takes the position after a move, and reports whether the game went on to it.
func (g *Game) Advance(next Position) bool {
	if next.Board == g.Now().Board || g.Status() != Playing {
		return false
	}
	g.Positions = append(g.Positions, next)
	g.Steps = append(g.Steps, Step(moveSteps[next.Last]))
	return true
}

// Undo takes back the last move, and reports whether there was one.
func (g *Game) Undo() bool {
	if g.Moves() == 0 {
		return false
	}
	g.noteHelp()
	g.Positions = g.Positions[:g.Moves()]
	g.beforeSolver = min(g.beforeSolver, g.Moves())
	g.Steps = append(g.Steps, stepUndo)
	return true
}

// Assist notes that the solver has helped.
func (g *Game) Assist() {
	if !g.usedSolver {
		g.usedSolver, g.beforeSolver = true, g.Moves()
		g.Steps = append(g.Steps, stepAssist)
	}
	g.noteHelp()
}

func (g *Game) noteHelp() {
	if !g.Assisted() {
		g.BeforeHelp = &Game{Start: g.Start, Positions: slices.Clone(g.Positions)}
	}
}

// PlayOn lets the game go past 2048.
func (g *Game) PlayOn() {
	if !g.Endless {
		g.Endless = true
		g.Steps = append(g.Steps, stepEndless)
	}
}
