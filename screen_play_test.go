package main

import (
	"slices"
	"testing"
	"time"
)

// typeKeys gives a screen the keys, and returns the screen that they lead to.
func typeKeys(s screen, keys string) screen {
	for _, key := range decodeInReads([]byte(keys), 1) {
		s = s.update(key)
	}
	return s
}

func mustSay(t *testing.T, s screen, saved saveStatus, messages ...string) {
	t.Helper()
	if got := s.view(saved).messages; !slices.Equal(got, messages) {
		t.Fatalf("the messages are %q, want %q", got, messages)
	}
}

func mustWant(t *testing.T, s screen, want request) {
	t.Helper()
	if got := s.wants(); got != want {
		t.Fatalf("the screen wants %+v, not %+v", got, want)
	}
}

func searchOf(s screen) request { return request{job: job{search: s.gameInPlay().Now().Board}} }

func TestPaceChangesAndTheSearchGoesOn(t *testing.T) {
	s := newPlayScreen(Start{Seed: 1}, settings{auto: true, watched: true})
	for _, key := range "+++-" {
		mustWant(t, typeKeys(s, string(key)), searchOf(s))
	}
	mustSay(t, s, saveStatus{}, "Autoplay at 20/s")
}

func TestAutoplayKeepsItsPace(t *testing.T) {
	s := newPlayScreen(Start{Seed: 1}, settings{auto: true, watched: true})
	s.update(suggestion{s.game.Now().Board, Left})
	s.lastMove = time.Now().Add(time.Hour) // however slow this test, the next move is not due
	s.update(suggestion{s.game.Now().Board, Down})
	mustWant(t, s, request{tick: s.lastMove.Add(time.Second / 5)})
	mustWant(t, typeKeys(s, "-"), request{tick: s.lastMove.Add(time.Second / 2)})

	s.lastMove = time.Now().Add(-time.Second)
	mustWant(t, s.update(tick{}), searchOf(s))
	if string(s.game.Steps) != "?as" {
		t.Errorf("the steps are %q", s.game.Steps)
	}
}

func TestLateAnswerDoesNothing(t *testing.T) {
	for _, keys := range []string{"?a", "?a?", "pap", "pp", "?n"} {
		s := newPlayScreen(Start{Seed: 1}, settings{})
		late := suggestion{s.game.Now().Board, Up}
		if typeKeys(s, keys).update(late); s.game.Assisted || s.notice != "" {
			t.Errorf("after %q, the steps are %q and the notice %q", keys, s.game.Steps, s.notice)
		}
	}
}

func TestEndOfTheGameIsNotAQuit(t *testing.T) {
	s := newPlayScreen(Start{Board: board(aboutToWin)}, settings{})
	mustWant(t, typeKeys(s, "aup"), request{leave: true})
	if s.update(cmdQuit) != nil {
		t.Error("Q did not quit")
	}
}

func TestOfferLastsUntilTheFirstMove(t *testing.T) {
	saved := saveStatus{offer: &summary{score: 8}}
	s := newPlayScreen(Start{Seed: 1}, settings{})
	mustSay(t, typeKeys(s, "nnpp"), saved, "C continues your last game (8 points)")
	mustWant(t, typeKeys(s, "c"), request{lastGame: true})
	mustSay(t, typeKeys(s, "au"), saved)
	mustWant(t, typeKeys(s, "c"), request{})
}

func TestNewBestIsSaidOnlyWhenItIsKnown(t *testing.T) {
	s := typeKeys(newPlayScreen(Start{Seed: 1}, settings{}), "a") // 4 points
	for _, saved := range []saveStatus{{best: 2, knowsBest: true}, {best: 4, knowsBest: true}, {}} {
		saved.name = "game"
		if words := s.lastWords(saved); slices.Contains(words, "New best!") != (saved.best == 2) {
			t.Errorf("with %+v, the words are %q", saved, words)
		}
	}
}

func TestWarningWinsInASmallWindow(t *testing.T) {
	s := newPlayScreen(Start{Seed: 1}, settings{})
	typeKeys(s, "?").update(suggestion{s.game.Now().Board, Left})
	small := display{newline: "\n", cols: 21, rows: 10}
	mustContain(t, string(small.frame(nil, s.view(saveStatus{failure: "disk full"}))), "Not saved: disk full")
}
