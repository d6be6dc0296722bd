package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func reviewOf(g *Game) review { return reviewGame(g, func(int) {}) }

func lessonsOf(g *Game) []lesson { return reviewOf(g).lessons }

// weakGame is lost by one of three players in turn: one who pushes to a corner
// without looking, one who moves at random, and one who sees one move ahead and
// often slips.
func weakGame(seed uint64) *Game {
	g, random := newGame(Start{Seed: seed}), rand.New(rand.NewPCG(seed, 1))
	for g.Status() == Playing {
		switch p := pack(g.Now().Board); {
		case seed%3 == 0:
			_ = g.Move(Left) || g.Move(Down) || g.Move(Right) || g.Move(Up)
		case seed%3 == 1 || random.IntN(10) == 0:
			g.Move(Direction(random.IntN(len(directions))))
		default:
			moves := slides().moves(p)
			g.Move(Direction(slices.Index(moves[:], steadyMove(p))))
		}
	}
	return g
}

// plantedGame has the solver play, past 2048 if need be, until one move loses at once
// and its own does not. It then makes the first. It is nil if that never comes.
func plantedGame(seed uint64, e effort, endless bool) *Game {
	g, s := newGame(Start{Seed: seed}), newSolver(e)
	if endless {
		g.PlayOn()
	}
	for g.Status() == Playing {
		b := g.Now().Board
		best := s.bestMove(b)
		for _, d := range directions {
			if moved, _ := b.Move(d); moved != b && diesAtOnce(b, d) && !diesAtOnce(b, best) && (endless || moved.Status() != Won) {
				g.Move(d)
				return g
			}
		}
		g.Move(best)
	}
	return nil
}

func namesLastMove(g *Game) bool {
	return slices.ContainsFunc(lessonsOf(g), func(c lesson) bool { return c.after == g.Moves()-1 && c.played.lasted == 0 })
}

// isConfirmed plays a costly move out again, on other seeds.
func isConfirmed(c lesson) bool {
	return playOut(c.board, c.better.Direction, false, 77).lasted > playOut(c.board, c.played.Direction, false, 78).lasted
}

// BenchmarkReviewIsRight measures the figures of docs/review.md, a game of each kind
// in each iteration.
func BenchmarkReviewIsRight(b *testing.B) {
	figures := map[string]float64{}
	note := func(name string, happened bool) {
		figures[name] += 0
		if happened {
			figures[name]++
		}
	}
	nextGame := func(seed *uint64, play func() *Game) (g *Game) {
		for ; g == nil; *seed++ {
			g = play()
		}
		return g
	}
	for seed, plant := uint64(1), uint64(1); b.Loop(); seed++ {
		note("planted-found", namesLastMove(nextGame(&plant, func() *Game { return plantedGame(plant, defaultEffort, false) })))
		note("wins-clean", len(lessonsOf(solvedWith(defaultEffort, seed, 2000))) == 0)
		for _, g := range []*Game{weakGame(seed), slipsFromCorner.play(firstUntunedSeed + seed)} {
			lessons := lessonsOf(g)
			note("games-with-a-lesson", len(lessons) > 0)
			for _, l := range lessons {
				note("named", true)
				note("confirmed", isConfirmed(l))
				note("in-last-15", g.Status() == Lost && l.after >= g.Moves()-15)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	for name, figure := range figures {
		b.ReportMetric(figure, name)
	}
}

// No game from this seed on was looked at while the review's rules were chosen.
const firstUntunedSeed = 200_000

// avoidableCornerLoss finds, with none of the review's code, a largest tile that had stood in
// a corner for 20 positions, left it in the last 200 moves and never came back. It returns
// the move to blame, if the solver's move there avoids the harm.
func avoidableCornerLoss(g *Game) (move int, found bool) {
	for _, corner := range corners {
		holds := func(p Position) bool { return p.Board[corner.Row][corner.Col] == p.Board.Highest() }
		move = g.Moves()
		for move >= 0 && !holds(g.Positions[move]) {
			move--
		}
		if move < 20 || move == g.Moves() || move < g.Moves()-199 || slices.ContainsFunc(g.Positions[move-19:move], func(p Position) bool { return !holds(p) }) {
			continue
		}
		b := g.Positions[move].Board
		if b.Highest() < 128 || g.Positions[move+1].Board[corner.Row][corner.Col] >= b.Highest() {
			continue
		}
		if len(movesThatKeep(b, corner)) > 0 {
			return move, slices.Contains(movesThatKeep(b, corner), hintFor(b, defaultEffort))
		}
		b = g.Positions[move-1].Board
		better := hintFor(b, defaultEffort)
		return move - 1, slices.Contains(movesThatKeep(b, corner), better) && chanceOfBeingForced(b, corner, better) == 0
	}
	return 0, false
}

// BenchmarkCornersNamed plays until one of three corner players has lost a game with such a
// corner, in each iteration.
func BenchmarkCornersNamed(b *testing.B) {
	var games, named, confirmed, contradicted float64
	for seed := uint64(firstUntunedSeed); b.Loop(); {
		for found := false; !found; seed++ {
			g := []player{keepsCorner, leavesAWayOut, slipsFromCorner}[seed%3].play(seed)
			if g.Status() != Lost {
				continue
			}
			games++
			var move int
			move, found = avoidableCornerLoss(g)
			if !found {
				continue
			}
			for _, l := range lessonsOf(g) {
				if l.after == move && strings.Contains(l.why(), "corner") {
					named++
					if isConfirmed(l) {
						confirmed++
					}
					if isClearDrop(playOut(l.board, l.better.Direction, false, 77), playOut(l.board, l.played.Direction, false, 78)) {
						contradicted++
					}
				}
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(games, "lost-games")
	b.ReportMetric(named, "named")
	b.ReportMetric(confirmed, "confirmed")
	b.ReportMetric(contradicted, "contradicted")
}

func TestReviewNamesAMoveThatLosesAtOnce(t *testing.T) {
	for seed, games := uint64(1), 0; games < 3; seed++ {
		if g := plantedGame(seed, leastEffort, false); g != nil {
			games++
			if !namesLastMove(g) {
				t.Errorf("seed %d: the last move is not named", seed)
			}
		}
	}
}

func TestReviewLeavesGoodPlayAlone(t *testing.T) {
	text := reviewOf(solvedWith(2, 1, 2000)).text(plainText)
	mustContain(t, text, "\nWon after ", "Accuracy ", "\nTo work on: ")
	if !strings.HasPrefix(text, noCostlyMove+"\n\n") {
		t.Errorf("the review is:\n%s", text)
	}
}

func TestReviewWithNoLessonStillAdvises(t *testing.T) {
	lost, won := lostGame(1), playKeys(newGame(Start{Board: board(aboutToWin)}), "a")
	mustContain(t, review{game: lost, chances: []int{100, 90, 0}}.advice(), "fell most from move 122, from 90% to 0%")
	mustContain(t, review{game: won, chances: []int{100, 100}}.advice(), "-resume plays on")
	mustContain(t, review{game: played(1, "a"), chances: []int{100, 100}}.advice(), string(lookAhead))
}

func TestReviewIsConfirmedAndTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	g := weakGame(5)
	r := reviewOf(g)
	runtime.GOMAXPROCS(3)
	if again := reviewOf(g); len(r.lessons) != mostLessons || again.text(plainText) != r.text(plainText) {
		t.Fatalf("one core gives\n%s\nand three\n%s", r.text(plainText), again.text(plainText))
	}
	for i, l := range r.lessons {
		if !isConfirmed(l) || l.better.Direction != hintFor(l.board, defaultEffort) || i > 0 && l.after <= r.lessons[i-1].after+episode {
			t.Errorf("%v, among %v", l, r.lessons)
		}
	}
}

func TestOneEpisodeGivesOneLesson(t *testing.T) {
	at := func(move, cost int) lesson { return lesson{after: move, better: choice{lasted: cost}} }
	corner := lesson{after: 103, lostCorner: true}
	for name, test := range map[string]struct {
		found []lesson
		want  []int
	}{
		"the earliest mistake":     {[]lesson{at(100, 100), at(103, 500), at(105, 900), at(106, 200)}, []int{100, 106}},
		"but a lost corner first":  {[]lesson{at(100, 900), corner, at(108, 900)}, []int{103}},
		"one of the last moves":    {[]lesson{at(200, 100), at(228, 200), at(234, 300), at(241, 900)}, []int{200, 241}},
		"the five costliest":       {[]lesson{at(10, 1), at(20, 6), at(30, 5), at(40, 4), at(50, 3), at(60, 2)}, []int{20, 30, 40, 50, 60}},
		"of which a corner is one": {[]lesson{at(20, 6), at(30, 5), at(40, 4), at(50, 3), at(60, 2), corner}, []int{20, 30, 40, 50, 103}},
	} {
		var got []int
		for _, l := range chooseLessons(lostGame(1), test.found) { // of 242 moves
			got = append(got, l.after)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

const riskyBoard = "2,0,2,0/2,8,2,0/16,32,64,4/512,256,128,64" // down may force up

// forcedGame has run the risk, and been forced out of its corner.
func forcedGame() *Game {
	for seed := uint64(0); ; seed++ {
		g := playKeys(newGame(Start{seed, board(riskyBoard)}), "s")
		if len(movesThatKeep(g.Now().Board, homeCorner)) == 0 {
			return playKeys(g, "w")
		}
	}
}

func TestReviewNamesTheMoveThatRanTheRisk(t *testing.T) {
	r := reviewOf(forcedGame())
	if len(r.lessons) != 1 || r.lessons[0].after != 0 {
		t.Fatalf("the lessons are %v", r.lessons)
	}
	mustContain(t, r.lessons[0].why(), "After down, the new tile leaves only up 18 times in 100, which takes your 512 from its corner", "did not settle")
	mustContain(t, r.advice(), string(leaveAWayOut))
}

func TestReviewNamesACornerThatWasGivenUp(t *testing.T) {
	for seed, games := uint64(1), 0; games < 2; seed++ {
		g := slipsFromCorner.play(seed)
		move, found := avoidableCornerLoss(g)
		if !found || g.Status() != Lost {
			continue
		}
		games++
		r := reviewOf(g)
		if first := slices.MinFunc(r.lessons, weightiestFirst); first.after != move || !strings.Contains(first.why(), "corner") || !strings.Contains(r.advice(), "corner") {
			t.Errorf("seed %d lost its corner at move %d, and the review is:\n%s", seed, move+1, r.text(plainText))
		}
	}
}

func TestPlayOutsMustNotContradictALostCorner(t *testing.T) {
	const tie, won = "0,2,2,0/2,32,4,4/32,128,16,256/512,16,64,8", "0,2048,0,0/0,0,0,0/0,0,0,0/0,0,0,0"
	for _, test := range []struct {
		start, ending string
		movesLater    int
		named         bool
	}{
		{"0,0,0,4/0,2,0,4/0,32,128,256/512,4,16,8", lockedBoard, 1, false}, // up lasts 44%, and the solver's move 27%
		{tie, lockedBoard, 1, true},
		{tie, lockedBoard, 1 + lastStretch, false},
		{tie, won, 1, false},
	} {
		g := playKeys(newGame(Start{Board: board(test.start)}), "w")
		g.Positions = append(g.Positions, slices.Repeat([]Position{{Board: board(test.ending)}}, test.movesLater)...)
		lost := cornersLost(g)
		if len(lost) != 1 || lost[0].judge(newSolver(defaultEffort), g) != test.named {
			t.Errorf("%+v: %v", test, lost)
		}
	}
}

func TestCornerThatCameBackIsNotLost(t *testing.T) {
	at := func(text string, last Direction) Position { return Position{Board: board(text), Last: last} }
	held, out := at("0,0,0,0/0,0,0,0/0,2,0,0/256,4,0,0", Down), at("2,4,0,0/256,0,0,0/0,0,0,0/0,0,0,2", Up)
	positions := append(slices.Repeat([]Position{held}, 20), out)
	if lost := cornersLost(&Game{Positions: positions}); len(lost) != 1 || lost[0].after != 19 {
		t.Errorf("the corners lost are %v", lost)
	}
	if lost := cornersLost(&Game{Positions: append(positions, held)}); len(lost) > 0 {
		t.Errorf("with the tile back, the corners lost are %v", lost)
	}
}

func TestReviewSpeaksOfNoCornerToAPlayerWhoKeepsNone(t *testing.T) {
	for _, seed := range []uint64{1, 4} { // at random
		mustLack(t, reviewOf(weakGame(seed)).text(plainText), "corner")
	}
}

func TestMissedWinIsALesson(t *testing.T) {
	const start = "2,4,8,16/4,8,16,32/0,32,64,128/1024,1024,2,4"
	if regret := newSolver(siftingEffort).regret(board(aboutToWin), Down); regret < leastRegret {
		t.Errorf("the regret of putting a win off is %d", regret)
	}
	lessons := lessonsOf(playKeys(newGame(Start{Board: board(start)}), "w"))
	if len(lessons) != 1 || !strings.HasPrefix(lessons[0].why(), "Left makes 2048 at once.") {
		t.Errorf("the lessons are %v", lessons)
	}
}

// The quick search and the play-outs both dislike this move, but the default search finds
// it nearly as good as its own.
func TestDefaultSearchMustShareTheRegret(t *testing.T) {
	b, played := board("2,2,32,2/256,4,16,4/0,0,32,8/0,0,2,2"), Down
	g := playKeys(newGame(Start{Board: b}), moveSteps[played:played+1])
	better := hintFor(b, defaultEffort)
	_, explained := explain(b, noCell, played, better)
	if len(findSuspects(g, func(int, int) {})) != 1 || !explained || !isClearDrop(playOut(b, played, false, reviewSeed), playOut(b, better, false, reviewSeed)) {
		t.Fatal("the solver has changed: find another such board")
	}
	if lessons := lessonsOf(g); len(lessons) > 0 {
		t.Errorf("the lessons are %v", lessons)
	}
}

func TestVerdicts(t *testing.T) {
	for _, test := range []struct {
		board                 string
		played, better, tried Direction
		want                  string
	}{
		{riskyBoard, Down, Left, Left, "Yes: left ("},
		{riskyBoard, Down, Left, Down, "The same mistake: down ("},
		{riskyBoard, Down, Left, Up, "The same mistake, another way: up ("},
		{"16,4,4,4/32,16,8,4/64,32,16,8/256,64,32,16", Left, Up, Right, "As good: right (85%), against up (86%)."},
		{"2,4,8,0/4,64,2,2/8,128,16,0/4,2,4,128", Down, Right, Left, "The same mistake, another way: left ("},
		{aboutToWin, Down, Left, Right, "As good: right (100%)"},
	} {
		b := board(test.board)
		l := lesson{board: b, corner: keptCorner([]Position{{Board: b}}), played: playOut(b, test.played, false, reviewSeed), better: playOut(b, test.better, false, reviewSeed)}
		l.reason, _ = explain(b, l.corner, test.played, test.better)
		if got := l.verdict(test.tried, false); !strings.HasPrefix(got, test.want) {
			t.Errorf("%v on %s: got %q, want %q", test.tried, test.board, got, test.want)
		}
	}
}

func TestMoveNearerTheMistakeIsNotAsGood(t *testing.T) {
	b := board("8,4,2,0/4,64,2,2/8,128,16,0/4,2,4,128")
	tried := playOut(b, Down, false, reviewSeed)
	l := lesson{board: b, played: choice{Up, tried.lasted - 20}, better: choice{Right, tried.lasted + 95}}
	mustContain(t, l.verdict(Down, false), "The same mistake")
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
	mustContain(t, review{game: helped, accuracy: accuracyOf(helped)}.aboutAccuracy(), "No accuracy: the solver helped")
}

func TestSummary(t *testing.T) {
	r := review{game: lostGame(1), chances: []int{100, 99, 75, 50, 25, 0}, accuracy: accuracy{3, 4}, lessons: []lesson{
		{after: 50, reason: reason{habit: lookAhead}, better: choice{lasted: 500}},
		{after: 150, reason: reason{habit: keepTogether}, better: choice{lasted: 300}},
		{after: 200, reason: reason{habit: keepTogether}, better: choice{lasted: 300}},
	}}
	want := []string{
		"Lost after 242 moves, with 2976 points and a tile of 256. Accuracy 75.",
		"██▇▅▃▁",
		" ! !!^",
		"Chance to last 100 more moves, from start to end; ! costly move; ^ shown",
		"To work on: " + string(keepTogether) + ".",
	}
	if got := r.summary(display{blocks: true}, 242); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := r.summary(display{cols: 3}, -1); !slices.Contains(got, "#=_") {
		t.Errorf("in three columns with no blocks, got %q", got)
	}
}

func TestReviewKnowsNothingOfTheTilesThatCame(t *testing.T) {
	const start = "16,4,4,4/32,16,8,4/64,32,16,8/256,64,32,16" // after left, only a 4 saves it
	reviews := map[Status]string{}
	for seed := uint64(0); len(reviews) < 2; seed++ {
		g := playKeys(newGame(Start{seed, board(start)}), "a")
		if _, seen := reviews[g.Status()]; !seen {
			reviews[g.Status()] = fmt.Sprint(lessonsOf(g))
		}
	}
	if reviews[Lost] != reviews[Playing] || !strings.HasPrefix(reviews[Lost], "[Move 1: played left (") {
		t.Errorf("by the luck of the tile, the reviews are %v", reviews)
	}
}

func TestReachingTheWinCountsAsLasting(t *testing.T) {
	b := board("1024,1024,16,32/16,32,64,128/8,16,32,64/16,32,64,128")
	if won, endless := playOut(b, Left, false, 1).lasted, playOut(b, Left, true, 1).lasted; won != playOuts || endless != 0 {
		t.Errorf("%d play-outs last, and %d in an endless game", won, endless)
	}
}

func TestOnlyAClearDropMatters(t *testing.T) {
	for lasted, want := range map[[2]int]bool{
		{670, 970}: true, {500, 610}: true, {0, 30}: true,
		{900, 980}: false, {0, 8}: false, {0, 0}: false, {900, 600}: false,
	} {
		if isClearDrop(choice{lasted: lasted[0]}, choice{lasted: lasted[1]}) != want {
			t.Errorf("%v: want %v", lasted, want)
		}
	}
}

func TestReviewWithNoTerminal(t *testing.T) {
	emptyFolder(t)
	g := weakGame(3)
	plant(t, 1, g)
	for locale, chart := range map[string]string{"en_US.UTF-8": "█[▁-█]{58}▁", "C": "#[-_.:=+*#]{58}_"} {
		t.Setenv("LC_ALL", locale)
		out, errs, status := script(t, "", "-review")
		form := regexp.MustCompile(`^The figures are .*\n(\nMove \d+: played \w+ \(\d+%\), better \w+ \(\d+%\)\n([-|].*\n){9}.+\.\n)+` +
			`\nLost after 258 moves, .* Accuracy \d+\.\n` + chart + `\n[ !]+\nChance .*\nTo work on: .*\n$`)
		if errs != "" || status != 0 || !form.MatchString(out) {
			t.Errorf("status %d, errors %q, output:\n%s", status, errs, out)
		}
		mustContain(t, out, "\nMove 258: played left (9%), better up (86%)\n"+gridOf(g.Positions[257].Board))
	}
}
