package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

var allHabits = []habit{lookAhead, keepTogether, keepCorner, leaveAWayOut, checkTheTile}

// adviceAfter is the advice on a game, as its review words it.
func adviceAfter(g *Game) string { return gameSummary{game: g, conduct: conductOf(g)}.advice() }

// habitNamed reads the advice as a player would.
func habitNamed(advice string) (named habit, found bool) {
	i := slices.IndexFunc(allHabits, func(h habit) bool { return strings.Contains(advice, ladder[h].advice) })
	return habit(i), i >= 0
}

func TestAdviceIsTheLowestRungThatIsLacking(t *testing.T) {
	for want, players := range map[habit][]player{
		lookAhead:    {{choose: atRandom}, {choose: byRote}, ladderBuild.with(), ladderBuild.with(keepTogether, keepCorner, leaveAWayOut)},
		keepTogether: {ladderBuild.with(lookAhead), ladderBuild.with(lookAhead, keepCorner)},
		keepCorner:   {ladderBuild.with(lookAhead, keepTogether)},
		leaveAWayOut: {ladderBuild.with(lookAhead, keepTogether, keepCorner)},
	} {
		for i, p := range players {
			g := p.play(1)
			if got := adviceAfter(g); !strings.HasPrefix(got, "To work on: "+ladder[want].advice+". "+conductOf(g).figure(want)) {
				t.Errorf("player %d, who should %s: %s", i, ladder[want].advice, got)
			}
		}
	}
	for _, g := range []*Game{ladderBuild.with(allHabits...).play(1), solvedWith(4, 1, 2000)} {
		if got := adviceAfter(g); got != "To work on: no habit was found lacking." {
			t.Errorf("after %d points: %s", g.Now().Score, got)
		}
	}
}

func TestAdviceSaysWhenItCannotTell(t *testing.T) {
	mustContain(t, adviceAfter(played(1, "wasdwasd")), "To work on: the game is too short to tell.")
	mustContain(t, adviceAfter(hintedFromTheStart(lostGame(1))), "To work on: the solver helped too early to tell.")
	kept, few := tally{90, 100}, tally{0, 4}
	for want, c := range map[string]conduct{
		"To work on: too few to tell.": {kept, few, {0, 100}},
		"no habit was found lacking":   {kept, kept, kept, few, few},
		"leaves you a move. Checked the new tile: 1 time in 5; aim for 80% or more.": {kept, kept, kept, few, {1, 5}},
	} {
		mustContain(t, c.advice("too few"), want)
	}
}

func TestFiguresOfOneMove(t *testing.T) {
	const tight = "16,4,4,4/32,16,8,4/64,32,16,8/256,64,32,16" // after left, a 2 ends the game
	for _, test := range []struct {
		board  string
		played Direction
		habit  habit
		want   tally
	}{
		{tight, Left, checkTheTile, tally{0, 1}},
		{tight, Up, checkTheTile, tally{1, 1}},
		{riskyBoard, Left, checkTheTile, tally{}},
		{riskyBoard, Down, leaveAWayOut, tally{0, 1}},
		{riskyBoard, Left, leaveAWayOut, tally{1, 1}},
		{riskyBoard, Left, keepCorner, tally{1, 1}},
		{riskyBoard, Up, keepCorner, tally{0, 1}},
	} {
		if got := conductAt(newSolver(siftingEffort), pack(board(test.board)), test.played)[test.habit]; got != test.want {
			t.Errorf("%v on %s, %s: %v", test.played, test.board, ladder[test.habit].label, got)
		}
	}
}

func TestAccuracyRisesWithSkill(t *testing.T) {
	var percents []int
	for _, p := range []player{{choose: atRandom}, {choose: twoAhead}, leavesAWayOut, {choose: bySolver}} {
		percents = append(percents, accuracyOf(p.play(1)).percent())
	}
	if !slices.IsSorted(percents) || percents[0] > 60 || percents[3] < 85 || percents[3] > 100 {
		t.Errorf("the accuracies are %v", percents)
	}
}

func TestAccuracyLeavesOutTheSolversMoves(t *testing.T) {
	keys := string(lostGame(1).Steps)
	own := accuracyOf(played(1, keys[:200]))
	for name, around := range map[string][2]string{
		"a hint": {keys[:200], ""}, "a hint after an undo": {keys[:201] + "u", ""}, "undos after a hint": {keys[:230], strings.Repeat("u", 30)},
	} {
		g := played(1, around[0])
		g.Assist()
		playKeys(g, around[1])
		for range 100 {
			g.Move(hintFor(g.Now().Board, leastEffort))
		}
		saved, _ := parseRecord([]byte(textOf(record{Game: g})))
		if accuracyOf(saved.Game) != own || accuracyOf(g.Retry(g.Moves())) != own || !own.isKnown() {
			t.Errorf("%s: the accuracy is %v, and was %v", name, accuracyOf(saved.Game), own)
		}
	}
	helped := hintedFromTheStart(lostGame(1))
	mustContain(t, gameSummary{game: helped, accuracy: accuracyOf(helped)}.aboutAccuracy(), "No accuracy: the solver helped")
}

func TestSummary(t *testing.T) {
	s := gameSummary{lostGame(1), []int{100, 99, 75, 50, 25, 0}, accuracy{3, 4}, conduct{{90, 100}, {50, 100}, {30, 242}, {9, 17}, {1, 2}}}
	lessons := []lesson{{movesBefore: 50}, {movesBefore: 150}, {movesBefore: 200}}
	want := []string{
		"Chance to last 100 more moves, from start to end; ! costly move; ^ shown",
		"██▇▅▃▁",
		" ! !!^",
		"Lost after 242 moves, with 2976 points and a tile of 256. Accuracy 75.",
		"Looked ahead: 90 times in 100           Largest tile in a corner: 12% of the game",
		"Kept like beside like: 50 times in 100  Left a way out: 9 times in 17",
		"To work on: keep tiles of like size side by side. Kept like beside like: 50 times in 100; aim for 85% or more.",
	}
	if got := slices.Concat(s.paragraphs(display{blocks: true, cols: 120}, lessons, 242)...); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := s.chart(display{cols: 3}, lessons, -1); !slices.Contains(got, "#=_") {
		t.Errorf("in three columns with no blocks, got %q", got)
	}
}

// BenchmarkLadder gives the table of docs/strategy.md. Each iteration plays a game at each row.
func BenchmarkLadder(b *testing.B) {
	rows := [][]habit{{keepCorner}, {lookAhead, keepCorner}}
	for rungs := range len(allHabits) + 1 {
		rows = append(rows, allHabits[:rungs])
	}
	scores, wins := make([]int, len(rows)), make([]int, len(rows))
	for seed := uint64(firstUntunedSeed); b.Loop(); seed++ {
		for i, habits := range rows {
			g := ladderBuild.with(habits...).play(seed)
			scores[i] += g.Now().Score
			if g.Status() == Won {
				wins[i]++
			}
		}
	}
	for i, habits := range rows {
		fmt.Printf("%-12s mean score %5d, won %d of %d\n", fmt.Sprint(habits), scores[i]/b.N, wins[i], b.N)
	}
	b.ReportMetric(0, "ns/op")
}

// A mix is a set of the first four habits, a bit each. A way out needs a corner.
type mix uint

const allFour mix = 1<<checkTheTile - 1

func (m mix) has(h habit) bool { return m>>h&1 != 0 }

func (m mix) isPossible() bool { return m.has(keepCorner) || !m.has(leaveAWayOut) }

func (m mix) habits() []habit {
	return slices.DeleteFunc(slices.Clone(allHabits), func(h habit) bool { return !m.has(h) })
}

// BenchmarkAdviceIsRight plays a game with each mix of habits in each iteration. The most
// valuable habit for a mix is the one that adds most to its mean score in these games.
func BenchmarkAdviceIsRight(b *testing.B) {
	for _, build := range append(newBuilds, ladderBuild) {
		b.Run(build.name, func(b *testing.B) {
			scores, advised := map[mix]int{}, map[mix][]habit{}
			for seed := uint64(firstUntunedSeed); b.Loop(); seed++ {
				for m := range allFour + 1 {
					if m.isPossible() {
						g := build.with(m.habits()...).play(seed)
						h, _ := habitNamed(adviceAfter(g))
						scores[m], advised[m] = scores[m]+g.Now().Score, append(advised[m], h)
					}
				}
			}
			delete(advised, allFour)
			figures, percent := map[string]float64{"%already-had": 0}, 100/float64(b.N*len(advised))
			for m, named := range advised {
				missing := (allFour &^ m).habits()
				best := slices.MaxFunc(missing, func(x, y habit) int { return scores[m|1<<x] - scores[m|1<<y] })
				for _, h := range named {
					for name, isSo := range map[string]bool{"%most-valuable": h == best, "%lowest-missing": h == missing[0], "%already-had": h >= 0 && m.has(h)} {
						if isSo {
							figures[name] += percent
						}
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			for _, name := range slices.Sorted(maps.Keys(figures)) {
				b.ReportMetric(figures[name], name)
			}
		})
	}
}

// BenchmarkToldToLookAhead counts the games after which that is the advice.
func BenchmarkToldToLookAhead(b *testing.B) {
	for name, play := range map[string]func(seed uint64) *Game{
		"at random": player{choose: atRandom}.play,
		"by rote":   player{choose: byRote}.play,
		"solver":    func(seed uint64) *Game { return solvedWith(defaultEffort, seed, 2000) },
	} {
		b.Run(name, func(b *testing.B) {
			var told, toldAnything float64
			for seed := uint64(firstUntunedSeed); b.Loop(); seed++ {
				h, found := habitNamed(adviceAfter(play(seed)))
				if found {
					toldAnything++
				}
				if h == lookAhead {
					told++
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(told, "look-ahead")
			b.ReportMetric(toldAnything, "any-habit")
		})
	}
}

// BenchmarkLearner has a player with no habits take up what each review names, until it has
// the first four. It gives up after 20 reviews.
func BenchmarkLearner(b *testing.B) {
	for _, build := range append(newBuilds, ladderBuild) {
		b.Run(build.name, func(b *testing.B) {
			var needed []int
			for seed := uint64(firstUntunedSeed); b.Loop(); {
				learnt, reviews := mix(0), 0
				for ; learnt&allFour != allFour && reviews < 20; reviews, seed = reviews+1, seed+1 {
					if h, found := habitNamed(adviceAfter(build.with(learnt.habits()...).play(seed))); found {
						learnt |= 1 << h
					}
				}
				needed = append(needed, reviews)
			}
			slices.Sort(needed)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(needed[len(needed)/2]), "median-reviews")
			b.ReportMetric(float64(needed[len(needed)-1]), "most-reviews")
		})
	}
}
