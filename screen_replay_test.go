package main

import (
	"testing"
	"time"
)

const pageUp, pageDown, home, end, shiftTab = "\033[5~", "\033[6~", "\033[H", "\033[F", "\033[Z"

func TestReplayKeys(t *testing.T) {
	r := newReplayScreen(lostGame(1), settings{}) // of 242 moves
	for _, test := range []struct {
		keys string
		move int
	}{{"add", 2}, {pageDown + pageDown, 102}, {pageUp, 52}, {pageUp + pageUp, 0}, {end + "da", 241}, {pageDown + "\t", 242}, {home, 0}} {
		if typeKeys(r, test.keys); r.move != test.move {
			t.Fatalf("%q leads to move %d, want %d", test.keys, r.move, test.move)
		}
	}
	mustSay(t, typeKeys(r, "d"), saveStatus{}, "Next move: left")
	typeKeys(r, end+" ") // from the start again
	mustWant(t, r, request{tick: r.lastStep.Add(time.Second / 5)})
	if r.update(tick{}); r.move != 1 {
		t.Errorf("a tick leads to move %d", r.move)
	}
	mustWant(t, typeKeys(r, " "), request{})
}

func TestTabGoesRoundTheCostlyMoves(t *testing.T) {
	g := lostGame(1)
	found := review{100, []costlyMove{{after: 10}, {after: 20, better: choice{lasted: 900}}, {after: 30}}}
	r := newReviewScreen(g, settings{})
	mustWant(t, r.update(review{percent: 40}), request{job: job{review: g}})
	mustSay(t, typeKeys(r, "\t"), saveStatus{}, "GAME OVER", "Reviewing... 40%")
	mustWant(t, r.update(found), request{})
	for _, test := range []struct {
		keys string
		move int
	}{{"", 20}, {"\t", 30}, {"\t", 10}, {shiftTab, 30}, {"a" + shiftTab, 20}, {"a\t", 20}, {end + "\t", 10}} {
		if typeKeys(r, test.keys); r.move != test.move {
			t.Fatalf("%q leads to move %d, want %d", test.keys, r.move, test.move)
		}
	}

	r = newReviewScreen(g, settings{})
	if typeKeys(r, "a").update(found); r.move != g.Moves()-1 {
		t.Errorf("a player who was looking around is taken to move %d", r.move)
	}
}

func TestEnterAtTheEndOfAGame(t *testing.T) {
	won := playKeys(newGame(Start{Board: board(aboutToWin)}), "a")
	for g, moves := range map[*Game]int{lostGame(1): 241, won: 1} {
		steps := len(g.Steps)
		retry := typeKeys(newReplayScreen(g, settings{}), end+"\r").gameInPlay()
		if retry.Now() != g.Positions[moves] || retry.Status() != Playing || !retry.Assisted || len(g.Steps) != steps {
			t.Errorf("the retry is %q", retry.Steps)
		}
	}
}
