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
func adviceAfter(g *Game) string { return review{game: g, conduct: conductOf(g)}.advice() }

// inLaddersWords gives the corner's two wordings as one.
func inLaddersWords(advice string) string {
	return strings.Replace(advice, getACorner, ladder[keepCorner].advice, 1)
}

// habitNamed reads the advice as a player would.
func habitNamed(advice string) (named habit, found bool) {
	i := slices.IndexFunc(allHabits, func(h habit) bool { return strings.Contains(inLaddersWords(advice), ladder[h].advice) })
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
			g := p.play(3)
			if got := adviceAfter(g); !strings.HasPrefix(inLaddersWords(got), "To work on: "+ladder[want].advice+". "+conductOf(g).evidence(want).String()) {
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
}

// conductWith takes the times kept and the chances of each habit in turn.
func conductWith(reached int, counts ...int) conduct {
	c := conduct{reached: reached}
	for h := range len(counts) / 2 {
		c.habits[h] = tally{kept: counts[2*h], chances: counts[2*h+1]}
	}
	return c
}

func TestAdviceNeedsClearEvidence(t *testing.T) {
	for name, test := range map[string]struct {
		conduct conduct
		want    habit
	}{
		"five points short":        {conductWith(256, 75, 100, 50, 100, 20, 100), lookAhead},
		"a near miss":              {conductWith(256, 76, 100, 50, 100, 20, 100), keepTogether},
		"near misses only":         {conductWith(256, 76, 100, 81, 100, 86, 100, 91, 100, 81, 100), noneLacking},
		"two slips":                {conductWith(256, 90, 100, 90, 100, 99, 100, 3, 5, 3, 5), noneLacking},
		"three slips":              {conductWith(256, 90, 100, 90, 100, 99, 100, 3, 5, 2, 5), checkTheTile},
		"too few chances, high up": {conductWith(256, 90, 100, 90, 100, 99, 100, 0, 4, 0, 4), noneLacking},
		"too few for like by like": {conductWith(256, 90, 100, 0, 9, 0, 100), tooLittleSeen},
		"too few for a corner":     {conductWith(256, 90, 100, 90, 100, 0, 9, 0, 100), tooLittleSeen},
		"512 with a corner":        {conductWith(512, 70, 100, 70, 100, 99, 100, 5, 10), lookAhead},
		"1024 with a corner":       {conductWith(1024, 70, 100, 70, 100, 99, 100, 5, 10), leaveAWayOut},
		"1024 with no corner":      {conductWith(1024, 90, 100, 70, 100, 50, 100), keepTogether},
		"a win with no corner":     {conductWith(2048, 70, 100, 70, 100, 50, 100), keepCorner},
	} {
		if got := test.conduct.nextRung(); got != test.want {
			t.Errorf("%s: habit %d, want %d", name, got, test.want)
		}
	}
}

func TestPlayerWithNoCornerIsToldOfIt(t *testing.T) {
	for _, test := range []struct {
		held, positions, chosen int
		want                    string
	}{
		{24, 100, 30, "To work on: get your largest tile to a corner. Largest tile in a corner: 24% (24/100); aim for 90%"},
		{24, 100, 20, "To work on: get your largest tile to a corner. Largest tile in a corner: 24% (24/100); aim for 90%"},
		{25, 100, 20, "To work on: keep your largest tile in a corner. Chose the corner: 66% (20/30); aim for 90%"},
		{25, 100, 30, "Left a way out: 50% (5/10)"},
		{0, 99, 30, "Left a way out: 50% (5/10)"},
	} {
		c := conductWith(512, 90, 100, 90, 100, test.chosen, 30, 5, 10)
		c.corner = tally{kept: test.held, chances: test.positions}
		mustContain(t, review{game: lostGame(1), conduct: c}.advice(), test.want)
	}

	far := conductWith(1024, 70, 100, 70, 100, 3, 3)
	far.corner = tally{chances: 700}
	if got := far.nextRung(); got != keepCorner {
		t.Errorf("a player who reached 1024 with few choices gets habit %d", got)
	}
}

func TestPlayerWhoWasForcedOutIsToldToGetACorner(t *testing.T) {
	emptyFolder(t)
	plant(t, 1, recordedGame(t, "testdata/forced-out.txt"))
	for _, flag := range []string{"-review", "-stats"} {
		out, _, _ := script(t, "", flag)
		mustContain(t, out, "\nTo work on: get your largest tile to a corner. Largest tile in a corner: 3% (25/787)")
	}
}

func TestLossWithNoHabitToWorkOnPointsToItsLessons(t *testing.T) {
	const retry, nothing = "To work on: retry this game's lessons.", "To work on: no habit was found lacking."
	r := reviewOf(recordedGame(t, "testdata/no-advice.txt"))
	for name, test := range map[string]struct {
		review review
		want   string
	}{
		"a loss":                   {r, retry},
		"one too short for habits": {review{game: r.game, lessons: r.lessons}, retry},
		"one with no lessons":      {review{game: r.game, conduct: r.conduct}, nothing},
		"an unfinished game":       {review{game: played(1, "wasd"), conduct: r.conduct, lessons: r.lessons}, nothing},
	} {
		if got := test.review.advice(); got != test.want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestCornerThatWasNeverMissedHasNoExample(t *testing.T) {
	g := &Game{Positions: slices.Repeat([]Position{{Board: board("0,0,0,0/2,0,0,0/8,4,8,2/4,2048,128,64"), Last: Right}}, 100), Endless: true}
	if r := reviewOf(g); r.conduct.nextRung() != keepCorner || len(r.lessonsOf(example)) > 0 {
		t.Errorf("%s %v", r.advice(), r.lessons)
	}
}

func TestSnakeBuilderIsToldToLeaveAWayOut(t *testing.T) {
	for _, p := range snakeBuilders {
		mustContain(t, adviceAfter(p.play(1)), ladder[leaveAWayOut].advice)
	}
}

func TestTileOfASetBoardIsNotReached(t *testing.T) {
	if c := conductOf(playKeys(newGame(Start{Board: Board{{1024, 2}}}), "sd")); c.reached != 0 {
		t.Errorf("the player has reached %d", c.reached)
	}
}

func TestFiguresOfOneMove(t *testing.T) {
	const tight = "16,4,4,4/32,16,8,4/64,32,16,8/256,64,32,16" // after left, a 2 ends the game
	for _, test := range []struct {
		board  string
		played Direction
		habit  habit
		want   [2]int // kept, and chances
	}{
		{tight, Left, checkTheTile, [2]int{0, 1}},
		{tight, Up, checkTheTile, [2]int{1, 1}},
		{riskyBoard, Left, checkTheTile, [2]int{}},
		{riskyBoard, Down, leaveAWayOut, [2]int{0, 1}},
		{riskyBoard, Left, leaveAWayOut, [2]int{1, 1}},
		{"0,2,0,0/2,0,0,0/0,0,0,0/4,0,0,0", Down, leaveAWayOut, [2]int{}}, // a hint gives this move
		{riskyBoard, Left, keepCorner, [2]int{1, 1}},
		{riskyBoard, Up, keepCorner, [2]int{0, 1}},
		{"0,0,0,0/2,0,0,0/8,4,8,2/4,1024,128,64", Right, keepCorner, [2]int{}}, // it cannot be had back
		{"0,0,0,0/2,0,0,0/8,4,8,2/0,1024,128,64", Right, keepCorner, [2]int{0, 1}},
		{"0,0,0,0/2,0,0,0/8,4,8,2/1024,1024,128,64", Right, keepCorner, [2]int{}}, // it wins
	} {
		g := newGame(Start{Board: board(test.board)})
		g.Move(test.played)
		if got := conductOf(g).habits[test.habit]; [2]int{got.kept, got.chances} != test.want {
			t.Errorf("%v on %s, %s: %v", test.played, test.board, ladder[test.habit].label, got)
		}
	}
}

func TestCornerCountsNoPositionAfterTheSolversHelp(t *testing.T) {
	keys := string(lostGame(1).Steps)
	own, helped := conductOf(played(1, keys[:200])).corner, played(1, keys[:200])
	helped.Assist()
	if got := conductOf(playKeys(helped, keys[200:])).corner; got.kept != own.kept || got.chances != own.chances || own.chances == 0 {
		t.Errorf("got %+v, and %+v before the help", got, own)
	}
}

func TestMissedWayOutWeighsItsRiskByTheLargestTile(t *testing.T) {
	small, large := board(riskyBoard), board(riskyBoard)
	large[3][0] *= 2
	g := &Game{Positions: []Position{{Board: small}, {Board: large, Last: Down}, {Board: large, Last: Down}}}
	if got := conductOf(g).habits[leaveAWayOut]; len(got.misses) != 2 || got.misses[1].by <= got.misses[0].by {
		t.Errorf("of two equal risks, the second with twice the tile: %+v", got)
	}
}

func TestAccuracyRisesWithSkill(t *testing.T) {
	var percents []int
	for _, p := range []player{{choose: atRandom}, {choose: twoAhead}, hasAWayOut, {choose: bySolver}} {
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
	mustContain(t, review{game: helped, accuracy: accuracyOf(helped)}.aboutAccuracy(), "No accuracy: the solver helped")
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
	for _, build := range append(otherBuilds, ladderBuild) {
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
	for _, build := range append(otherBuilds, ladderBuild) {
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

// BenchmarkSnakeBuilders has each take up one more habit as a strict rule. It gives their wins,
// and the advice that they get before and after they leave a way out.
func BenchmarkSnakeBuilders(b *testing.B) {
	for _, builder := range snakeBuilders {
		b.Run(builder.name, func(b *testing.B) {
			figures := events{}
			note := figures.note
			for seed := uint64(firstUntunedSeed); b.Loop(); seed++ {
				g := builder.play(seed)
				note("wins", g.Status() == Won)
				note("told-a-way-out", conductOf(g).nextRung() == leaveAWayOut)
				for name, h := range map[string]habit{"ahead": lookAhead, "like": keepTogether, "way-out": leaveAWayOut, "tile": checkTheTile} {
					p := builder
					p.strictly = ladder[h].favours
					g = p.play(seed)
					note("wins-with-"+name, g.Status() == Won)
					if h == leaveAWayOut {
						next := conductOf(g).nextRung()
						note("then-sent-back", next == lookAhead || next == keepTogether)
					}
				}
			}
			figures.report(b)
		})
	}
}
