package main

import (
	"math"
	"testing"
)

// playKeys plays the moves, undos and nothing else of the keys.
func playKeys(g *Game, keys string) *Game {
	for _, key := range keys {
		if d, isMove := keyCommand(key).direction(); isMove {
			g.Move(d)
		} else if keyCommand(key) == cmdUndo {
			g.Undo()
		}
	}
	return g
}

// Saved games depend on these results. They may never change.
func TestSeedGivesTheSameGameForEver(t *testing.T) {
	for _, test := range []struct {
		seed          uint64
		opening, last string
		moves, score  int
	}{
		{0, "0,0,0,0/0,0,0,0/0,0,0,2/0,0,2,0", "2,8,128,4/16,256,8,16/4,2,16,32/2,32,64,2", 271, 3228},
		{1, "0,0,0,0/0,2,0,2/0,0,0,0/0,0,0,0", "4,8,16,2/256,64,8,4/2,4,16,128/16,2,4,2", 242, 2976},
		{math.MaxUint64, "0,0,0,0/0,0,0,0/0,0,0,0/0,0,2,2", "4,8,64,4/2,4,2,8/16,2,32,4/2,4,16,2", 76, 560},
	} {
		g := newGame(Start{Seed: test.seed})
		for g.Status() == Playing {
			playKeys(g, "wasd")
		}
		if opening, last := g.Positions[0], g.Now(); opening.Board.String() != test.opening ||
			last.Board.String() != test.last || g.Moves() != test.moves || last.Score != test.score {
			t.Errorf("seed %d gives %q, %q, %d, %d", test.seed, opening.Board, last.Board, g.Moves(), last.Score)
		}
	}
}

func TestMoveThatChangesNothingAddsNoTile(t *testing.T) {
	g := newGame(Start{Board: board("2,4,0,0/0,0,0,0/0,0,0,0/0,0,0,0")})
	before := g.Now()
	if g.Move(Left) || g.Move(Up) || g.Now() != before || len(g.Steps) > 0 {
		t.Errorf("the game went on to %v by %q", g.Now().Board, g.Steps)
	}
}

func TestWinThatLocksTheBoard(t *testing.T) {
	g := playKeys(newGame(Start{Board: board("1024,1024,16,32/16,32,64,128/8,16,32,64/16,32,64,128")}), "a")
	if g.Now().Board.CanMove() || g.Status() != Won {
		t.Errorf("%v has status %v, want a locked win", g.Now().Board, g.Status())
	}
}

func TestOnlyAnEndlessGameGoesPastTheWin(t *testing.T) {
	g := playKeys(newGame(Start{Board: board(aboutToWin)}), "a")
	if g.Move(Down) {
		t.Error("a won game took a move")
	}
	if g.PlayOn(); g.Status() != Playing || !g.Move(Down) {
		t.Error("an endless game stopped at 2048")
	}
}

func TestUndoDrawsNoNewLuck(t *testing.T) {
	const keys = "wasdwasdwasd"
	g := played(7, keys)
	end := g.Now()
	for g.Undo() {
	}
	if g.Now() != g.Start.opening() || !g.Assisted {
		t.Fatalf("undoing all leaves %+v, assisted %v", g.Now(), g.Assisted)
	}
	if playKeys(g, "duau"+keys); g.Now() != end {
		t.Errorf("the same moves again give %v, want %v", g.Now().Board, end.Board)
	}
}

func TestUndoAtTheStartIsNoHelp(t *testing.T) {
	if g := newGame(Start{}); g.Undo() || g.Assisted {
		t.Error("an undo with no move to take back counted")
	}
}

func TestOnlyPlayBeforeTheFirstHelpIsUnaided(t *testing.T) {
	honest := played(1, "wasdwasd").Now()
	hinted := played(1, "wasdwasd")
	hinted.Assist()
	for name, test := range map[string]struct {
		game *Game
		want int
	}{
		"an undo":     {played(1, "wasdwasduuuuuwasdwasdwasdu"), honest.Score},
		"a hint":      {playKeys(hinted, "wasdwasd"), honest.Score},
		"a retry":     {played(1, "wasdwasd").Retry(6), 0},
		"a set board": {playKeys(newGame(Start{Board: board(aboutToWin)}), "a"), 0},
	} {
		if got := test.game.Unaided().Score; got != test.want {
			t.Errorf("%s: %d, want %d", name, got, test.want)
		}
	}
}
