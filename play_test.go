package main

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

// playKeys plays the moves, undos and nothing else of the keys.
func playKeys(g *Game, keys string) *Game {
	for _, key := range keys {
		if d := strings.IndexRune(moveSteps, key); d >= 0 {
			g.Move(Direction(d))
		} else if key == 'u' {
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
	g.PlayOn()
	if g.Status() != Playing || !g.Move(Down) {
		t.Error("an endless game stopped at 2048")
	}
}

func TestUndoDrawsNoNewLuck(t *testing.T) {
	const keys = "wasdwasdwasd"
	g := played(7, keys)
	end := g.Now()
	for g.Undo() {
	}
	if g.Now() != newGame(g.Start).Now() || !g.Assisted() {
		t.Fatalf("undoing all leaves %+v, assisted %v", g.Now(), g.Assisted())
	}
	playKeys(g, "duau"+keys)
	if g.Now() != end {
		t.Errorf("the same moves again give %v, want %v", g.Now().Board, end.Board)
	}
}

func TestUndoAtTheStartIsNoHelp(t *testing.T) {
	if g := newGame(Start{}); g.Undo() || g.Assisted() {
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

// testSession has a keyboard's ways, but no terminal and no saving. Its keys come from the test.
func testSession(t *testing.T, o options) *session {
	o.effort = cmp.Or(o.effort, leastEffort)
	s := newSession(o)
	s.terminal.scripted, s.pace, s.terminal.alive = true, watchable, t.Context()
	s.beginFresh(newGame(o.start))
	s.terminal.scripted = false
	s.saves.follow(record{Game: s.game})
	return s
}

// typeKeys does what the game's loop would with the keys.
func typeKeys(s *session, keys string) *session {
	for _, pressed := range keys {
		if d := strings.IndexRune(moveSteps, pressed); d >= 0 {
			s.advance(s.game.Now().Move(Direction(d)))
		} else {
			s.press(key(pressed))
		}
		s.startSearch()
	}
	return s
}

// letSolverPlay does what the game's loop would while no key comes.
func letSolverPlay(s *session) {
	s.startSearch()
	<-s.terminal.keys
	s.press(tick)
}

func mustSay(t *testing.T, v view, messages ...string) {
	t.Helper()
	if !slices.Equal(v.messages, messages) {
		t.Fatalf("the messages are %q, want %q", v.messages, messages)
	}
}

func TestAutoplayKeepsItsPace(t *testing.T) {
	s := testSession(t, options{start: Start{Seed: 1}, auto: true})
	letSolverPlay(s)
	s.startSearch()
	<-s.search.done
	if s.game.Now() != solved(1, 1).Now() || !s.game.Assisted() {
		t.Errorf("the steps are %q", s.game.Steps)
	}
	for _, test := range []struct {
		keys      string
		perSecond time.Duration
	}{{"", 5}, {"-", 2}, {"---", 1}, {"++++", 20}} {
		if wait := typeKeys(s, test.keys).solverDue().Sub(s.lastAutoplay); wait != time.Second/test.perSecond {
			t.Errorf("after %q, the next move is due in %v", test.keys, wait)
		}
	}
	mustSay(t, s.view(), "Autoplay at 20/s")
}

func TestKeyTakesTheSolversTurnAway(t *testing.T) {
	for _, keys := range []string{"?a", "pa", "pp", "?u"} {
		if due := typeKeys(testSession(t, options{}), keys).solverDue(); !due.IsZero() {
			t.Errorf("after %q, the solver is due at %v", keys, due)
		}
	}
}

func TestOnlyANewPositionThrowsASearchAway(t *testing.T) {
	s := testSession(t, options{start: Start{Seed: 1}})
	first := typeKeys(s, "?").search
	if typeKeys(s, "??xp+-pp").search != first {
		t.Error("the search began again")
	}
	if next := typeKeys(s, "a?").search; next == first || next.board != s.game.Now().Board {
		t.Errorf("after a move, the search is of %v", next.board)
	}
}

// endlessSearch is of the present board, and ends only when it is stopped.
func endlessSearch(s *session) *search {
	done := make(chan struct{})
	s.solver = newSolver(leastEffort)
	return &search{board: s.game.Now().Board, isForHint: true, done: done, stop: func() { close(done) }}
}

func TestSearchOfAnotherBoardIsStopped(t *testing.T) {
	s := testSession(t, options{start: Start{Seed: 1}})
	s.search = endlessSearch(s)
	if first := s.search; typeKeys(s, "a?").search == first || !first.isDone() {
		t.Error("the first search goes on")
	}
}

func TestSearchWaitsForTheSolverToBeFree(t *testing.T) {
	s := testSession(t, options{start: Start{Seed: 1}})
	slowToStop := endlessSearch(s)
	s.search, slowToStop.stop = slowToStop, func() {}
	next := typeKeys(s, "a?").search
	select {
	case slowToStop.done <- struct{}{}: // only one that waits for it can take this
		<-next.done
	case <-next.done:
		t.Error("two searches had the solver at once")
	}
}

func TestHintsReasonIsFoundBesideTheLoop(t *testing.T) {
	s := testSession(t, options{start: Start{Board: board(aboutToWin)}})
	s.terminal.display.watched = true
	typeKeys(s, "p?") // autoplay's search has no reason
	<-s.search.done
	if want := []string{"Hint: left", "Left makes 2048 at once."}; !slices.Equal(s.search.hint, want) {
		t.Errorf("the search found %q", s.search.hint)
	}
}

func TestHintKnowsOfTheCornerThatIsKept(t *testing.T) {
	s := testSession(t, options{start: Start{Board: board("0,0,0,0/8,4,2,2/32,64,128,32/512,4,2,64")}, effort: defaultEffort})
	s.terminal.display.watched = true
	<-typeKeys(s, "?").search.done
	mustContain(t, s.search.hint[1], "Up takes your 512 from its corner")
}

func TestRetryGradesNoMoveOfAutoplay(t *testing.T) {
	s := testSession(t, options{start: Start{Board: board(riskyBoard)}, auto: true})
	s.lessons = []lesson{missOf(leaveAWayOut, example, forcedGame(), 0)}
	letSolverPlay(s)
	mustSay(t, s.view(), "Autoplay at 5/s")
	mustSay(t, typeKeys(s, "ua").view(), "Yes: left leaves a way out.")
}

func TestWaitingKeysGoBeforeAutoplayButNotForEver(t *testing.T) {
	s := testSession(t, options{auto: true})
	s.terminal.keys <- 'y' // always one more, as from yes
	s.startSearch()
	for _, want := range []int{0, 1} {
		s.press(tick)
		if s.game.Moves() != want {
			t.Fatalf("%d moves, want %d", s.game.Moves(), want)
		}
		typeKeys(s, strings.Repeat("y", 100))
	}
}

func TestOfferLastsUntilTheFirstMove(t *testing.T) {
	s := testSession(t, options{start: Start{Seed: 1}})
	mustSay(t, typeKeys(s, "c").view(), "Looking for your last game...")
	s.saves.list = &gameList{games: []summary{{score: 8}}}
	mustSay(t, typeKeys(s, "pp").view(), "C continues your last game (8 points)")
	mustSay(t, typeKeys(s, "auc").view())
}

func TestNewBestIsSaidOnlyWhenItIsTrue(t *testing.T) {
	for name, test := range map[string]struct {
		list      *gameList
		meanwhile *Game
		want      bool
	}{
		"a lower best":               {&gameList{games: []summary{{unaidedScore: 2}}}, played(1, "w"), true},
		"an equal one":               {&gameList{games: []summary{{unaidedScore: 4}}}, played(1, "w"), false},
		"no list yet":                {nil, played(1, "w"), false},
		"another copy's higher game": {&gameList{}, lostGame(1), false},
	} {
		emptyFolder(t)
		s := typeKeys(testSession(t, options{start: Start{Seed: 1}}), "a") // 4 points
		if test.list != nil {
			s.saves.setList(test.list)
		}
		s.save()
		plant(t, 1, test.meanwhile)
		if words := s.closeSavedGame(); len(words) == 0 || slices.Contains(words, "New best!") != test.want {
			t.Errorf("with %s, the words are %q", name, words)
		}
	}
}

func TestWarningWinsInASmallWindow(t *testing.T) {
	s := typeKeys(testSession(t, options{}), "?")
	letSolverPlay(s)
	s.saves.journal.err = errors.New("disk full")
	mustContain(t, drawFrame(display{cols: 21, rows: 10}, s.view()), "Not saved: disk full")
}
