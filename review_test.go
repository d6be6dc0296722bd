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
	return slices.ContainsFunc(lessonsOf(g), func(c lesson) bool { return c.movesBefore == g.Moves()-1 && c.played.lasted == 0 })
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
				note("no-simple-fact", l.why.weight <= noFact)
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

// cornerLoss finds, with none of the review's code, a largest tile that had stood in homeCorner
// for 20 positions, left the corners in a lost game's last 200 moves, and never came back.
func cornerLoss(g *Game) (movesBefore int, found bool) {
	isAway := func(p Position) bool { return p.Board[homeCorner.Row][homeCorner.Col] != p.Board.Highest() }
	move := g.Moves()
	for move >= 0 && isAway(g.Positions[move]) {
		move--
	}
	if g.Status() != Lost || move < 20 || move == g.Moves() || move < g.Moves()-199 || slices.ContainsFunc(g.Positions[move-19:move], isAway) {
		return 0, false
	}
	b := g.Positions[move].Board
	return move, b.Highest() >= 128 && !slices.Contains(movesThatKeep(b, corners[:]...), g.Positions[move+1].Last)
}

func tellsOfCorner(g *Game, movesBefore int) bool {
	return strings.Contains(gameSummary{game: g}.story(), fmt.Sprintf("Your %d left its corner for good at move %d.", g.Positions[movesBefore].Board.Highest(), movesBefore+1))
}

// BenchmarkCornersTold plays until one of three corner players has lost such a corner, in
// each iteration.
func BenchmarkCornersTold(b *testing.B) {
	var told, taught float64
	for seed := uint64(firstUntunedSeed); b.Loop(); {
		for found := false; !found; seed++ {
			g := []player{keepsCorner, leavesAWayOut, slipsFromCorner}[seed%3].play(seed)
			var move int
			move, found = cornerLoss(g)
			if found && tellsOfCorner(g, move) {
				told++
			}
			if found && slices.ContainsFunc(lessonsOf(g), func(l lesson) bool { return l.movesBefore == move || l.movesBefore == move-1 }) {
				taught++
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(told, "in-the-summary")
	b.ReportMetric(taught, "a-lesson-too")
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
	mustContain(t, text, "\nWon after ", "Accuracy ", "\nTo work on: no habit was found lacking.")
	if !strings.HasPrefix(text, noCostlyMove+"\n\n") {
		t.Errorf("the review is:\n%s", text)
	}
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
		if !isConfirmed(l) || l.better.Direction != hintFor(l.board, defaultEffort) || i > 0 && l.movesBefore <= r.lessons[i-1].movesBefore+episode {
			t.Errorf("%v, among %v", l, r.lessons)
		}
	}
}

func TestOneEpisodeGivesOneLesson(t *testing.T) {
	at := func(move, cost int) lesson {
		return lesson{movesBefore: move, better: choice{lasted: cost}, why: reason{weight: slight}}
	}
	for name, test := range map[string]struct {
		found []lesson
		want  []int
	}{
		"the earliest mistake":  {[]lesson{at(100, 100), at(103, 500), at(105, 900), at(106, 200)}, []int{100, 106}},
		"if it has a reason":    {[]lesson{{movesBefore: 100}, at(103, 500)}, []int{103}},
		"one of the last moves": {[]lesson{at(200, 100), at(228, 200), at(234, 300), at(241, 900)}, []int{200, 241}},
		"the five costliest":    {[]lesson{at(10, 1), at(20, 6), at(30, 5), at(40, 4), at(50, 3), at(60, 2)}, []int{20, 30, 40, 50, 60}},
	} {
		var got []int
		for _, l := range chooseLessons(lostGame(1), test.found) { // of 242 moves
			got = append(got, l.movesBefore)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

const riskyBoard = "2,0,2,0/2,8,2,0/16,32,64,4/512,256,128,64" // down may force up

// forcedGame has run the risk, and been forced out of its corner.
func forcedGame() *Game {
	for seed := range uint64(1000) {
		g := playKeys(newGame(Start{seed, board(riskyBoard)}), "s")
		if len(movesThatKeep(g.Now().Board, corners[:]...)) == 0 {
			return playKeys(g, "w")
		}
	}
	panic("no new tile forces the corner")
}

func TestLostCornerThatCostLittleIsOnlyInTheSummary(t *testing.T) {
	text := reviewOf(forcedGame()).text(plainText)
	mustContain(t, text, noCostlyMove, "Your 512 left its corner for good at move 2.")
}

func TestLostCornersAreTold(t *testing.T) {
	for seed, games := uint64(1), 0; games < 3; seed++ {
		g := slipsFromCorner.play(seed)
		if move, found := cornerLoss(g); found {
			games++
			isSuspect := func(m suspect) bool { return m.movesBefore == move-1 }
			if !tellsOfCorner(g, move) || !slices.ContainsFunc(findSuspects(g, func(int, int) {}), isSuspect) {
				t.Errorf("seed %d lost its corner at move %d, and the review is:\n%s", seed, move+1, reviewOf(g).text(plainText))
			}
		}
	}
}

func TestCornerIsLostOnlyForGood(t *testing.T) {
	at := func(text string, last Direction) Position { return Position{Board: board(text), Last: last} }
	held, out := at("2,0,0,0/0,0,0,0/0,2,0,0/256,4,0,0", Down), at("2,2,0,0/256,4,0,0/0,0,0,0/0,0,0,2", Up)
	alone, across := at("0,0,0,0/0,0,0,0/2,0,0,0/256,0,0,0", Down), at("0,2,0,0/0,0,0,0/0,0,0,2/0,0,0,256", Right)
	for name, test := range map[string]struct {
		then []Position
		want []int
	}{
		"it left":                   {[]Position{out}, []int{19}},
		"it came back":              {[]Position{out, held}, nil},
		"it came back for a moment": {[]Position{out, out, out, out, out, held, out}, []int{25}},
		"it went to another corner": {[]Position{alone, across}, nil},
	} {
		if got := cornersLost(&Game{Positions: append(slices.Repeat([]Position{held}, 20), test.then...)}); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
	if got := cornersLost(&Game{Positions: []Position{out, out, held, out}}); got != nil {
		t.Errorf("a corner that was never kept is lost at %v", got)
	}
}

func TestLessonsShowAGainAndAgreeWithTheAdvice(t *testing.T) {
	for _, g := range []*Game{slipsFromCorner.play(2), slipsFromCorner.play(3), weakGame(1)} {
		r := reviewOf(g)
		advised, hasAdvice := r.conduct.nextRung()
		for _, l := range r.lessons {
			leavesCorner := strings.Contains(l.why.text, "from its corner") && strings.Contains(l.why.text, "Still, the search prefers")
			if l.cost() < playOuts/100 || hasAdvice && advised >= keepCorner && leavesCorner {
				t.Errorf("%v in:\n%s", l, r.text(plainText))
			}
		}
	}
}

func TestOnlyAGraveLessonMayBreakTheAdvisedHabit(t *testing.T) {
	l := lesson{board: board("0,0,0,0/8,4,2,2/32,64,128,32/512,4,2,64"), played: choice{Direction: Left}, better: choice{Direction: Up}}
	if l.contradicts(keepTogether) || !l.contradicts(keepCorner) || !l.contradicts(leaveAWayOut) {
		t.Error("to leave the corner contradicts its habit and those above it, and no other")
	}
	l.why.weight = locksAtOnce
	if l.contradicts(keepCorner) {
		t.Error("a lesson on staying alive is left out")
	}
}

func TestLessonsDoNotContradictTheAdvice(t *testing.T) {
	text := reviewOf(keepsCorner.play(14)).text(plainText) // at move 191, the search would leave the corner
	mustContain(t, text, "To work on: leave yourself a move that keeps the corner")
	mustLack(t, text, "Still, the search prefers")
}

func TestReviewTellsOfNoLostCornerToAPlayerWhoKeepsNone(t *testing.T) {
	for _, seed := range []uint64{1, 4} { // at random
		mustLack(t, reviewOf(weakGame(seed)).text(plainText), "its corner")
	}
}

func TestMissedWinIsALesson(t *testing.T) {
	const start = "2,4,8,16/4,8,16,32/0,32,64,128/1024,1024,2,4"
	if regret := newSolver(siftingEffort).regret(board(aboutToWin), Down); regret < leastRegret {
		t.Errorf("the regret of putting a win off is %d", regret)
	}
	lessons := lessonsOf(playKeys(newGame(Start{Board: board(start)}), "w"))
	if len(lessons) != 1 || !strings.HasPrefix(lessons[0].why.text, "Left makes 2048 at once.") {
		t.Errorf("the lessons are %v", lessons)
	}
}

// The quick search and the play-outs both dislike this move, but the default search finds
// it nearly as good as its own.
func TestDefaultSearchMustShareTheRegret(t *testing.T) {
	b, played := board("2,2,32,2/256,4,16,4/0,0,32,8/0,0,2,2"), Down
	g := playKeys(newGame(Start{Board: b}), moveSteps[played:played+1])
	better := hintFor(b, defaultEffort)
	if len(findSuspects(g, func(int, int) {})) != 1 || !isClearDrop(playOut(b, played, false, reviewSeed), playOut(b, better, false, reviewSeed)) {
		t.Fatal("the solver has changed: find another such board")
	}
	if lessons := lessonsOf(g); len(lessons) > 0 {
		t.Errorf("the lessons are %v", lessons)
	}
}

func TestVerdicts(t *testing.T) {
	const tight = "16,4,4,4/32,16,8,4/64,32,16,8/256,64,32,16"
	for _, test := range []struct {
		board                 string
		played, better, tried Direction
		want                  string
	}{
		{tight, Left, Up, Up, `^Yes: up \(86%\) is the better move`},
		{tight, Left, Up, Left, `^The same mistake: left \(9%\), better up \(86%\)\. After left, the next tile ends the game`},
		{tight, Left, Up, Right, `^As good: right \(85%\), against up \(86%\)\.$`},
		{tight, Right, Up, Left, `^Also a mistake: left \(9%\), better up \(86%\)\. After left, the next tile ends the game`},
	} {
		b := board(test.board)
		l := lesson{board: b, played: playOut(b, test.played, false, reviewSeed), better: playOut(b, test.better, false, reviewSeed)}
		l.why = explain(l.effectOf(l.better), l.effectOf(l.played))
		if got := l.verdict(test.tried, false); !regexp.MustCompile(test.want).MatchString(got) {
			t.Errorf("%v on %s: got %q, want %q", test.tried, test.board, got, test.want)
		}
	}
}

func TestMoveNearerTheMistakeIsNotAsGood(t *testing.T) {
	b := board("8,4,2,0/4,64,2,2/8,128,16,0/4,2,4,128")
	tried := playOut(b, Down, false, reviewSeed)
	l := lesson{board: b, played: choice{Up, tried.lasted - 20}, better: choice{Right, tried.lasted + 95}}
	mustContain(t, l.verdict(Down, false), "Also a mistake")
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
			`\nChance .*\n` + chart + `\n[ !]+\nLost after 258 moves, .* Accuracy \d+\..*\n(.+: \d+.*\n){3,5}To work on: .*\n$`)
		if errs != "" || status != 0 || !form.MatchString(out) {
			t.Errorf("status %d, errors %q, output:\n%s", status, errs, out)
		}
		mustContain(t, out, "\nMove 258: played left (9%), better up (86%)\n"+gridOf(g.Positions[257].Board))
	}
}
