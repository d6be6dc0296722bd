package main

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func reviewOf(g *Game) review { return reviewGame(g, func(int) {}) }

func sentencesIn(lessons ...lesson) string {
	_, sentences := describe(plainText, lessons)
	return strings.Join(sentences, " ")
}

func lessonsOf(g *Game) []lesson { return reviewOf(g).lessonsOf(costlyMove) }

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

// events counts how often each thing happens in a benchmark.
type events map[string]float64

func (e events) note(name string, happened bool) {
	e[name] += 0
	if happened {
		e[name]++
	}
}

func (e events) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	for name, times := range e {
		b.ReportMetric(times, name)
	}
}

// BenchmarkReviewIsRight measures the figures of docs/review.md, a game of each kind
// in each iteration.
func BenchmarkReviewIsRight(b *testing.B) {
	figures := events{}
	note := figures.note
	nextGame := func(seed *uint64, play func() *Game) (g *Game) {
		for ; g == nil; *seed++ {
			g = play()
		}
		return g
	}
	for seed, plant := uint64(1), uint64(1); b.Loop(); seed++ {
		note("planted-found", namesLastMove(nextGame(&plant, func() *Game { return plantedGame(plant, defaultEffort, false) })))
		note("wins-clean", len(reviewOf(solvedWith(defaultEffort, seed, 2000)).lessons) == 0)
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
	figures.report(b)
}

// No game from this seed on was looked at while the review's rules were chosen.
const firstUntunedSeed = 400_000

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

// BenchmarkTurningPoints plays until one of five corner players has lost such a corner, in
// each iteration.
func BenchmarkTurningPoints(b *testing.B) {
	figures, keepers := events{}, append([]player{keepsCorner, hasAWayOut, slipsFromCorner}, snakeBuilders...)
	for seed := uint64(firstUntunedSeed); b.Loop(); {
		for isLost := false; !isLost; seed++ {
			g := keepers[seed%uint64(len(keepers))].play(seed)
			var move int
			if move, isLost = cornerLoss(g); isLost {
				l, found := findTurningPoint(g)
				figures.note("that-move-or-the-one-before", found && (l.movesBefore == move || l.movesBefore == move-1))
				figures.note("a-later-move", found && l.movesBefore > move)
				figures.note("with-a-better-move", found && l.better != l.played)
			}
		}
	}
	figures.report(b)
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
	if !strings.HasPrefix(text, "No costly move: the review found no clear mistake.\n\nChance") {
		t.Errorf("the review is:\n%s", text)
	}
}

func TestReviewIsConfirmedAndTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	g := weakGame(3)
	r := reviewOf(g)
	costly := r.lessonsOf(costlyMove)
	runtime.GOMAXPROCS(3)
	if again := reviewOf(g); len(costly) < 2 || again.text(plainText) != r.text(plainText) {
		t.Fatalf("one core gives\n%s\nand three\n%s", r.text(plainText), again.text(plainText))
	}
	for i, l := range costly {
		if !isConfirmed(l) || l.better.Direction != hintFor(l.board, defaultEffort) || i > 0 && l.movesBefore <= costly[i-1].movesBefore+episode {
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
		"if it has a reason":    {[]lesson{{movesBefore: 50, better: choice{lasted: 900}}, {movesBefore: 100}, at(103, 500)}, []int{103}},
		"one if none has":       {[]lesson{{movesBefore: 50}, {movesBefore: 100, better: choice{lasted: 900}}}, []int{100}},
		"one of the last moves": {[]lesson{at(200, 100), at(228, 200), at(234, 300), at(241, 900)}, []int{200, 241}},
		"the five costliest":    {[]lesson{at(10, 1), at(20, 6), at(30, 5), at(40, 4), at(50, 3), at(60, 2)}, []int{20, 30, 40, 50, 60}},
	} {
		var got []int
		for _, l := range chooseLessons(lostGame(1), test.found) { // of 242 moves
			got = append(got, l.movesBefore)
		}
		if slices.Sort(got); !slices.Equal(got, test.want) {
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

// after20MovesOf makes a game of boards, each with the move that led to it.
func after20MovesOf(first string, then ...Position) *Game {
	return &Game{Positions: append(slices.Repeat([]Position{{Board: board(first)}}, 20), then...)}
}

func TestTurningPoint(t *testing.T) {
	const held = "0,0,0,0/2,0,0,0/0,4,8,2/1024,128,32,32"
	at := func(text string, last Direction) Position { return Position{Board: board(text), Last: last} }
	out, back := at("0,0,0,0/0,0,0,2/2,4,8,2/0,1024,128,64", Right), at(held, Left)
	lost, lostInACorner := at("2,4,2,4/4,2,4,2/2,4,2,4/4,1024,4,2", Down), at("2,4,2,4/4,2,4,2/2,4,2,4/1024,2,4,2", Left)
	lostWith := func(tile int) Position { return at(fmt.Sprintf("2,4,2,4/4,2,4,2/2,4,2,4/4,%d,4,2", tile), Down) }
	endless := func(g *Game) *Game { return &Game{Positions: g.Positions, Endless: true} }
	times := func(n int, p ...Position) []Position { return slices.Repeat(p, n) }
	for name, test := range map[string]struct {
		game *Game
		move int // 0 for none
	}{
		"it left":                    {after20MovesOf(held, out, out, lost), 20},
		"it dropped back at the end": {after20MovesOf(held, out, out, lostInACorner), 20},
		"it came back for a moment":  {after20MovesOf(held, append(times(30, out), back, out, lost)...), 20},
		"it came back to stay":       {after20MovesOf(held, slices.Concat(times(30, out), times(20, back), times(1, out, lost))...), 70},
		"its tile doubled once":      {endless(after20MovesOf(held, out, out, lostWith(2048))), 20},
		"its tile doubled twice":     {endless(after20MovesOf(held, out, out, lostWith(4096))), 0},
		"it was held to the end":     {after20MovesOf(held, lostInACorner), 0},
		"it was never kept":          {after20MovesOf(out.Board.String(), back, out, lost), 0},
		"the game was won":           {after20MovesOf(held, out, out, at("0,0,0,0/0,0,0,0/0,0,0,0/2,2048,0,0", Down)), 0},
		"the game goes on":           {after20MovesOf(held, out, out), 0},
	} {
		l, found := findTurningPoint(test.game)
		want := fmt.Sprintf("Turning point, move %d: played right; down keeps the corner", test.move)
		if found != (test.move > 0) || found && (l.String() != want || l.why.text != "Right takes your 1024 from its corner; down does not.") {
			t.Errorf("%s: %v, %v. %s", name, found, l, l.why.text)
		}
	}
}

// forcedAndLost goes on from forcedGame, and never has its corner again.
func forcedAndLost() *Game {
	g := forcedGame()
	g.Positions = append(g.Positions, Position{Board: board("2,4,2,4/4,512,4,2/2,4,2,4/4,2,4,2"), Last: Left})
	return g
}

func TestTurningPointIsTheMoveThatLeftNoChoice(t *testing.T) {
	r := reviewOf(forcedAndLost())
	mustContain(t, r.text(plainText), "\nTurning point, move 1: played down; right leaves a way out\n"+gridOf(board(riskyBoard))+
		"After down, the new tile forces your largest tile from its corner 18 times in 100; after right, never.\nThe new tile forced your 512 out, and your largest tile never settled")
	for tried, want := range map[Direction]string{Left: "Yes: left leaves a way out.", Down: "Not that one: right leaves a way out.", Up: "Not that one"} {
		mustContain(t, r.lessonsOf(turningPoint)[0].verdict(tried), want)
	}
}

func TestTurningPointMayBeAFirstMoveThatHadNoChoice(t *testing.T) {
	l, found := findTurningPoint(&Game{Positions: forcedAndLost().Positions[1:]})
	if !found || l.String() != "Turning point, move 1: played up" || l.why.text != "There is no move here that keeps the corner." {
		t.Errorf("%v, %v. %s", found, l, l.why.text)
	}
}

const fatalMoves = "asssadsasasdsasassasasssdsasdssdssasaassasssssdsssasasssassssadddsasaasssdssaasssdsasssdsdsdddsasassasassdssasdsdsssd" +
	"sssaasssssddsasaaadadaassasdsassssssassasssdsdsadasaadaasssdsasassdsdsssasdasassddsssssssassssaassdassassaasssssdsasdasaaaas" +
	"dasdssdsadasdsasasassadsasasaaasaasasdsaasaasaaaasasdddsddddsdassadaasds"

func TestLosingMoveSaysWhyTheGameEnded(t *testing.T) {
	g := played(303, fatalMoves)
	r, last := reviewOf(g), g.Moves()-1
	mustContain(t, r.text(plainText), fmt.Sprintf("\nLosing move, move %d: played down; up is safer\n", g.Moves())+
		gridOf(g.Positions[last].Board)+"After down, you lose 90 times in 100 within 4 moves (all at once); after up, never.\n")
	if r.opening() != last || len(r.lessonsAt(last)) != 1 || len(r.lessonsOf(example)) != 1 {
		t.Errorf("it opens after %d moves, with the lessons %v", r.opening(), r.lessons)
	}
	mustContain(t, r.lessonsAt(last)[0].verdict(Up), "Yes: up is safer.")
}

func TestFirstLineDoesNotDenyALosingMove(t *testing.T) {
	g := playKeys(newGame(Start{Board: board("4,16,4,0/8,64,256,32/2,512,8,4/1024,64,4,2")}), "d")
	const want = "No costly move besides what lost the game.\n\nLosing move, move 1: played right; up is safer\n"
	if text := reviewOf(g).text(plainText); !strings.HasPrefix(text, want) {
		t.Errorf("the review is:\n%s", text)
	}
}

// lostBy makes a game that is lost after one move.
func lostBy(b Board, d Direction) *Game { return gameOf(lockedBoard, madeMove{b.String(), d}) }

func TestWhichMovesLostTheGame(t *testing.T) {
	const (
		risky = "8,128,4,128/32,256,0,64/128,2,16,32/128,16,128,16" // up 5%, right 10%, down 45%, left 100%
		mild  = "2,0,128,4/2,16,256,8/8,128,32,2/2,16,8,4"          // up 0%, down 5%
	)
	for name, test := range map[string]struct {
		moves []madeMove
		want  []int
	}{
		"the most risk added":  {[]madeMove{{risky, Right}, {risky, Left}, {risky, Right}}, []int{1}},
		"each blunder":         {[]madeMove{{risky, Left}, {risky, Down}}, []int{0, 1}},
		"since the last safe":  {[]madeMove{{risky, Left}, {mild, Up}, {risky, Right}}, []int{2}},
		"among the last moves": {append([]madeMove{{risky, Left}}, slices.Repeat([]madeMove{{risky, Up}}, lastMoves)...), nil},
		"only a grave risk":    {[]madeMove{{mild, Down}}, nil},
	} {
		var got []int
		for _, l := range findLosingMoves(gameOf(lockedBoard, test.moves...)) {
			got = append(got, l.movesBefore)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestCostlyMoveThatLostTheGameIsGradedByRiskToo(t *testing.T) {
	r := reviewOf(lostBy(board("4,256,16,2/8,32,2,2/2,4,32,64/4,16,2,8"), Down))
	mustContain(t, r.lessons[0].String()+". "+r.lessons[0].verdict(Left), "Move 1: played down", "Yes, it is safer than down: left lasts 61%, right 73%.")
}

func TestMoveThatAHintGivesIsNoLosingMove(t *testing.T) {
	b := board("2,0,4,16/16,128,16,8/4,256,64,4/2,8,32,2") // up 10%, which a hint gives; left 3%; right 12%
	if found := findLosingMoves(lostBy(b, Up)); len(found) > 0 {
		t.Errorf("got %v", found)
	}
	l := findLosingMoves(lostBy(b, Right))[0]
	mustContain(t, l.verdict(Up), "A hint gives up, but left is safer. After up, you lose 10 times")
}

func TestRiskAtOnceBreaksATieWithTheHint(t *testing.T) {
	b := board("2,0,8,4/2,128,32,64/16,64,1024,4/8,16,512,2") // right 10% at once, up 9%, down 41%
	if l := findLosingMoves(lostBy(b, Down))[0]; l.hinted != Right || l.better.Direction != Up {
		t.Errorf("a hint gives %v, and the lesson is %v", l.hinted, l)
	}
}

func TestReviewOpensOnTheLosingMove(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		record, headline, says string
		verdicts               map[Direction]string
	}{
		{"losing-move", "Losing move, move 279: played right; down is safer",
			"After right, you lose 92 times in 100 within 4 moves (10 at once); after down, 1 time in 100.", map[Direction]string{
				Down: "Yes: down is safer. After right, you lose 92", Left: "Not that one: down is safer. After left, you lose 92", Right: "Not that one"}},
		{"losing-move-early", "Losing move, move 567: played right; down is safer",
			"After right, you lose 92 times in 100 within 4 moves (10 at once); after down, never.", nil},
		{"hopeless", "Losing move, move 591: played right; down is safer",
			"After right, you lose 100 times in 100 within 4 moves (90 at once); after down, never.", nil},
		{"both-lose", "Losing move, move 239: played right; down is safer",
			"After right, you lose 41 times in 100 within 4 moves; after down, never.", map[Direction]string{Up: "Yes: up is safer.", Down: "Yes: down is safer."}},
		{"last-move", "Losing move, move 150: played left; down is safer",
			"After left, you lose 90 times in 100 within 4 moves (all at once); after down, never.", nil},
		{"yes-to-a-fatal-move", "Losing move, move 964: played left; up is safer",
			"After left, you lose 90 times in 100 within 4 moves (all at once); after up, 10 times in 100.", map[Direction]string{
				Right: "Not that one: up is safer. After right, you lose 91 times in 100 within 4 moves (10 at once); after up, 10 times in 100."}},
		{"hint-lost-it", "Losing move, move 367: played left; right is safer",
			"After left, you lose 41 times in 100 within 4 moves; after right, 6 times in 100.", nil},
		{"tie-with-the-hint", "Losing move, move 425: played down; up is safer", // Right has no risk, but a hint gives up.
			"After down, you lose 100 times in 100 within 4 moves (all at once); after up, 1 time in 100.", map[Direction]string{Up: "Yes: up is safer.", Right: "Yes: right is safer."}},
		{"understated-risk", "Move 134: played right (0%), better down (17%)",
			"After right, you lose 92 times in 100 within 4 moves (10 at once); after down, never.", map[Direction]string{Right: "The same mistake: down is better."}},
	} {
		r := reviewOf(recordedGame(t, "testdata/"+test.record+".txt"))
		lessons := r.lessonsAt(r.opening())
		if len(lessons) != 1 || lessons[0].String() != test.headline || sentencesIn(lessons...) != test.says || r.opening() != slices.Max(r.stops()) {
			t.Errorf("%s opens after %d moves, with the lessons %v: %s", test.record, r.opening(), r.lessons, sentencesIn(r.lessons...))
			continue
		}
		for tried, want := range test.verdicts {
			mustContain(t, lessons[0].verdict(tried), want)
		}
	}
}

func TestRetryOfTheLosingMoveGoesByTheWholeRisk(t *testing.T) {
	b := board("8,128,4,128/32,256,0,64/128,2,16,32/128,16,128,16") // up 5%, right 10%, down 45%, left 100%
	l := findLosingMoves(lostBy(b, Left))[0]
	for tried, want := range map[Direction]string{Up: "Yes: up is safer.", Right: "Better, but up is safer still. After right, you lose 10", Left: "Not that one: up is safer."} {
		mustContain(t, l.verdict(tried), want)
	}
}

func TestMoveThatLostTheGameHasItsLessonAndNoneIsHopeless(t *testing.T) {
	t.Parallel()
	blunders := 0
	for seed := range uint64(80) {
		whole := weakGame(seed)
		g := &Game{Positions: whole.Positions[whole.Moves()-6:]}
		r := reviewOf(g)
		for move := g.Moves() - 1; move >= 0; move-- {
			b, played := g.Positions[move].Board, g.Positions[move+1].Last
			if riskOf(b, played, 4) == 0 {
				break
			}
			if added := riskOf(b, played, 4) - leastRiskOn(b); added >= 40 && played != hintFor(b, defaultEffort) {
				blunders++
				if len(r.lessonsAt(move)) == 0 {
					t.Errorf("seed %d: move %d added %d points, and the lessons are %v", seed, move+1, added, r.lessons)
				}
			}
		}
		for _, l := range r.lessons {
			if better := riskOf(l.board, l.better.Direction, 4); better >= 50 && riskOf(l.board, l.played.Direction, 4) < better+10 {
				t.Errorf("seed %d: %v is hopeless", seed, l)
			}
		}
	}
	if blunders < 20 {
		t.Errorf("only %d moves added 40 points", blunders)
	}
}

func leastRiskOn(b Board) int {
	least := 100
	for _, d := range movesOf(b) {
		least = min(least, riskOf(b, d, 4))
	}
	return least
}

func TestHintAndVerdictAgree(t *testing.T) {
	r := reviewOf(recordedGame(t, "testdata/equal-or-mistake.txt"))
	for _, test := range []struct {
		move          int
		tried         Direction
		hint, verdict string
	}{
		{163, Right, "The search finds right and down close.", "A hint gives right, but it is down that looks ahead."},
		{180, Left, "The search finds right and up close.", "Better still: left lasts 91%, right 80%."},
		{227, Up, "The search finds right and up close.", "Also a mistake: up lasts 48%, right 63%. No simple fact on the board says why."},
	} {
		l := r.lessonsAt(test.move - 1)[0]
		mustContain(t, hintReason(l.board, l.keepsCorner, false, hintFor(l.board, defaultEffort)), test.hint)
		if got := l.verdict(test.tried); got != test.verdict {
			t.Errorf("move %d: %s", test.move, got)
		}
	}
}

func TestNarrowWindowSaysEachBetterMoveOnce(t *testing.T) {
	g := forcedAndLost()
	turning, instance := missOf(leaveAWayOut, turningPoint, g, 0), missOf(leaveAWayOut, example, g, 0)
	other := instance
	other.better.Direction = Left
	want := []string{"Move 1: played down, better right", "Move 1: played down, better left"}
	if got, _ := describe(display{cols: 50}, []lesson{turning, instance, other}); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTurningPointSaysWhatKeepingTheCornerRisked(t *testing.T) {
	g := playKeys(newGame(Start{Board: board("8,4,8,16/4,8,16,32/2,16,32,64/256,4,4,128")}), "d")
	const risks = "After left, you lose 100 times in 100 within 4 moves (all at once); after right, 10 times in 100 (all at once)."
	l := missOf(keepCorner, turningPoint, g, 0)
	mustContain(t, sentencesIn(l), "After right, you lose 10 times in 100 within 4 moves (all at once); after left, 100 times in 100 (all at once). Right takes your 256")
	mustContain(t, l.verdict(Left), "Too risky, though it keeps the corner. "+risks)
	mustContain(t, l.verdict(Right), "Far safer than left, which keeps the corner. "+risks)
}

func TestAdviceComesWithAnExampleThatIsTrue(t *testing.T) {
	for h, p := range map[habit]player{
		lookAhead: ladderBuild.with(), keepTogether: ladderBuild.with(lookAhead, keepCorner),
		keepCorner: ladderBuild.with(lookAhead, keepTogether), leaveAWayOut: keepsCorner,
	} {
		g := p.play(3)
		c := conductOf(g)
		l, _ := findExample(g, c)
		if c.nextRung() != h || l.board.Highest() < 64 || (claim{board: l.board, worse: l.played.Direction, better: l.better.Direction}).meaningOf(l.why.text) == "" {
			t.Errorf("%v, on %v: %s", l, l.board, l.why.text)
		}
	}
}

func TestOnePositionIsShownOnceUnderEachHeading(t *testing.T) {
	g := forcedAndLost()
	costly, turning := missOf(leaveAWayOut, costlyMove, g, 0), reviewOf(g).lessonsOf(turningPoint)[0]
	r := review{game: g, chances: []int{0}, lessons: []lesson{costly, turning, missOf(leaveAWayOut, example, g, 0)}}
	mustContain(t, r.text(plainText), `

Move 1: played down (0%), better right (0%)
Turning point, move 1: played down; right leaves a way out
Example, move 1: played down; right leaves a way out
`+gridOf(costly.board)+costly.why.text+"\n"+turning.outcome+"\n\nChance")
}

func TestReviewOpensOnWhatMattered(t *testing.T) {
	g, up := lostGame(1), choice{Direction: Up}
	turning, instance := lesson{kind: turningPoint, movesBefore: 10, better: up}, lesson{kind: example, movesBefore: 20, better: up}
	unexplained, noBetter := lesson{movesBefore: 30, better: up}, lesson{kind: turningPoint, movesBefore: 60}
	costly, costlier := lesson{movesBefore: 40, better: up, why: reason{weight: slight}}, lesson{movesBefore: 50, better: choice{Up, 1}, why: reason{weight: slight}}
	fatal := lesson{movesBefore: 70, better: up, why: reason{weight: locksAtOnce}, lostTheGame: true}
	for i, test := range []struct {
		lessons []lesson
		want    int
	}{
		{[]lesson{turning, costlier, fatal}, 70},
		{[]lesson{turning, instance, costly}, 10},
		{[]lesson{instance, costly, costlier}, 50},
		{[]lesson{instance, unexplained}, 20},
		{[]lesson{unexplained}, g.Moves()},
		{[]lesson{instance, noBetter}, 20},
		{[]lesson{noBetter}, 60},
	} {
		if got := (review{game: g, lessons: test.lessons}).opening(); got != test.want {
			t.Errorf("case %d opens after %d moves, want %d", i, got, test.want)
		}
	}
}

func TestNoKindOfLessonIsHopeless(t *testing.T) {
	costly := lostBy(board("32,128,4,32/2,2,128,16/32,8,64,32/256,128,16,8"), Left)
	cornered := lostBy(board("2,64,64,256/8,256,2,8/256,64,128,16/4,256,2,64"), Left) // left 100%; right, which keeps the corner, 91%
	for _, g := range []*Game{costly, cornered} {
		if lessons := reviewOf(g).lessons; len(lessons) > 0 {
			t.Errorf("the lessons are %v", lessons)
		}
	}
	c := conductWith(256, 100, 100, 100, 100, 0, 100, 0, 0, 0, 0)
	c.habits[keepCorner].misses = []miss{{0, 9}}
	if l, found := findExample(cornered, c); found {
		t.Errorf("got %v", l)
	}
}

func TestPositionThatWasLostAlreadyIsNoLesson(t *testing.T) {
	r := reviewOf(recordedGame(t, "testdata/already-lost.txt")) // at move 280, left loses 91 times in 100 and right 90
	if r.opening() != 278 || len(r.lessonsAt(279)) > 0 {
		t.Errorf("it opens after %d moves, with the lessons %v", r.opening(), r.lessons)
	}
}

func TestMoveThatOnlyPutsTheLossOffIsNoBetter(t *testing.T) {
	b := board("0,2,64,2/4,8,32,8/8,512,256,16/1024,8,64,4") // left 10% at once, up 91% later
	l := missOf(checkTheTile, example, &Game{Positions: []Position{{Board: b}, {Last: Left}}}, 0)
	if l.better != l.played {
		t.Errorf("%v: %s", l, l.why.text)
	}
}

func TestLessonSaysThatTheSearchPrefersTheMovePlayed(t *testing.T) {
	r := reviewOf(recordedGame(t, "testdata/blames-the-hint.txt"))
	l := r.lessonsAt(67)[0]
	mustContain(t, r.text(plainText), "\nTurning point, move 68: played down; left leaves a way out\n"+gridOf(l.board)+
		"After down, the new tile forces your largest tile from its corner 18 times in 100; after left, never.\n"+
		"Still, a hint gives down, the move that you played.\n")
	mustContain(t, l.verdict(Down), "A hint gives down, but it is left that leaves a way out.")
	if hintFor(l.board, defaultEffort) != Down || r.opening() == 67 {
		t.Errorf("it opens after %d moves", r.opening())
	}
}

func TestExampleIsNoMoveThatAHintGives(t *testing.T) {
	g := recordedGame(t, "testdata/blames-the-hint.txt")
	hinted, other := board("0,0,0,0/8,4,2,2/32,64,128,32/512,4,2,64"), board("0,0,0,0/2,0,0,0/0,4,8,2/1024,128,32,32")
	g.Positions = []Position{{Board: hinted}, {Board: other, Last: Up}, {Board: other, Last: Right}}
	c := conductWith(256, 100, 100, 100, 100, 0, 100, 0, 0, 0, 0)
	for want, misses := range [][]miss{{{0, 9}}, {{0, 9}, {1, 1}}} {
		c.habits[keepCorner].misses = misses
		if l, found := findExample(g, c); !found || l.movesBefore != want || (l.concession != "") != (want == 0) {
			t.Errorf("of the misses %v, got %v. %s", misses, l, l.concession)
		}
	}
}

func TestNoStillOnTheLastBoardsLacksACause(t *testing.T) {
	t.Parallel()
	stills := 0
	for seed := range uint64(100) {
		g := weakGame(seed)
		for _, p := range g.Positions[g.Moves()-8 : g.Moves()] {
			hinted := hintFor(p.Board, defaultEffort)
			hint := hintReason(p.Board, isCornered(p.Board), false, hinted)
			checkStill(t, p.Board, hinted, hint)
			stills += strings.Count(hint, "Still")
		}
	}
	if stills == 0 {
		t.Error(`no hint had a "Still"`)
	}
}

func TestRisksInTheLessonsOfRecordedGames(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		record string
		move   int
		says   string
	}{
		{"example-hides-risk", 328, "After right, you lose 90 times in 100 within 4 moves (all at once); after up, 10 times in 100. " +
			"Up sets up 1.0 joins for the next move, on average; right, 0.1."},
		{"tiny-risk", 397, "Up lines up two 64s; left does not. Up sets up 1.9 joins for the next move, on average; left, 1.0."},
	} {
		lessons := reviewOf(recordedGame(t, "testdata/"+test.record+".txt")).lessonsAt(test.move - 1)
		if got := sentencesIn(lessons...); got != test.says {
			t.Errorf("%s says %q", test.record, got)
		}
	}
}

var toldRisk = regexp.MustCompile(`[Aa]fter (\w+), (?:you lose )?(never|\d+)(?: times? in 100)?(?: within 4 moves)?(?: \((all|\d+) at once\))?`)

// checkRisks wants the true risk of each move, once, in one sentence, if any is grave.
func checkRisks(t *testing.T, b Board, sentence, whole string, moves ...Direction) {
	t.Helper()
	if !slices.ContainsFunc(moves, func(d Direction) bool { return isGrave(b, d) }) {
		return
	}
	told := map[string]danger{}
	for _, m := range toldRisk.FindAllStringSubmatch(sentence, -1) {
		var risk danger
		fmt.Sscan(m[2], &risk.soon)
		fmt.Sscan(strings.Replace(m[3], "all", m[2], 1), &risk.atOnce)
		told[m[1]] = risk
	}
	for _, d := range moves {
		if risk, isTold := told[d.String()]; !isTold || risk != dangerOf(b, d) || strings.Count(whole, "within 4 moves") != 1 {
			t.Errorf("on %v, %v risks %+v: %s", b, d, dangerOf(b, d), whole)
		}
	}
}

var (
	riskSentence = regexp.MustCompile(`After \w+, you lose[^.]*`).FindString
	praises      = regexp.MustCompile(`^(Yes|As good|Better still)`).MatchString
)

func TestEveryLessonAndVerdictTellsTheWholeRisk(t *testing.T) {
	t.Parallel()
	seen := events{}
	for seed := range uint64(60) {
		g := weakGame(seed)
		r := reviewOf(&Game{Positions: g.Positions[g.Moves()-5:]})
		for _, stop := range r.stops() {
			lessons := r.lessonsAt(stop)
			l, said := lessons[0], sentencesIn(lessons...)
			if l.better == l.played {
				continue
			}
			b, better := l.board, l.better.Direction
			for _, each := range lessons {
				checkRisks(t, b, aSentence.FindString(said), said, each.played.Direction, each.better.Direction)
			}
			for _, tried := range movesOf(b) {
				verdict, risk := l.verdict(tried), riskOf(b, tried, 4)
				rival := better
				if tried == better || l.kind == losingMove && praises(verdict) || strings.HasPrefix(verdict, "Too risky") && !strings.Contains(verdict, better.String()) {
					rival = l.played.Direction
				}
				checkRisks(t, b, riskSentence(verdict), verdict, tried, rival)
				isFarRiskier, isAmongTheSafest := risk >= riskOf(b, better, 4)+10, l.kind == losingMove && risk < leastRiskOn(b)+2
				if isFarRiskier && praises(verdict) || isAmongTheSafest && !praises(verdict) {
					t.Errorf("on %v, %v: %s", b, tried, verdict)
				}
				seen.note("far riskier", isFarRiskier)
				seen.note("among the safest", isAmongTheSafest)
			}
		}
	}
	if seen["far riskier"] == 0 || seen["among the safest"] == 0 {
		t.Errorf("the verdicts were %v", seen)
	}
}

func TestPraisedMoveThatCanLoseAtOnceSaysSo(t *testing.T) {
	r := reviewOf(recordedGame(t, "testdata/tiny-risk.txt"))
	mustContain(t, r.lessonsAt(399)[0].verdict(Up), "Yes: up is safer. After left,", "; after up, 10 times in 100 (all at once).")
}

func TestLessonThatArguesAgainstItselfIsDropped(t *testing.T) {
	g := playKeys(newGame(Start{Board: board("0,4,2,0/4,8,0,0/8,128,4,0/256,2,8,16")}), "d")
	mustContain(t, judge(newSolver(defaultEffort), g, 0).why.text, "Still, the search prefers up")
	if lessons := lessonsOf(g); len(lessons) > 0 {
		t.Errorf("the lessons are %v", lessons)
	}
}

func TestSummary(t *testing.T) {
	lessons := []lesson{{kind: example}, {movesBefore: 50}, {movesBefore: 150}, {movesBefore: 200}}
	s := review{lostGame(1), lessons, []int{100, 99, 75, 50, 25, 0}, accuracy{3, 4}, conductWith(256, 90, 100, 50, 100, 30, 242, 9, 17, 1, 2)}
	s.conduct.corner = tally{kept: 150, chances: 200}
	want := []string{
		"Chance to last 100 more moves, from start to end; ! costly move; ^ shown",
		"██▇▅▃▁",
		" ! !!^",
		"Lost after 242 moves, with 2976 points and a tile of 256. Accuracy 75.",
		"Looked ahead: 90% (90/100)               Chose the corner: 12% (30/242)",
		"Kept like beside like: 50% (50/100)      Left a way out: 52% (9/17)",
		"Largest tile in a corner: 75% (150/200)",
		"To work on: keep tiles of like size side by side. Kept like beside like: 50% (50/100); aim for 85% or more.",
	}
	if got := slices.Concat(s.paragraphs(display{blocks: true, cols: 120}, 242)...); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := s.chart(display{cols: 3}, -1); !slices.Contains(got, "#=_") {
		t.Errorf("in three columns with no blocks, got %q", got)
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

func TestWinThatWasGivenUpIsACostlyMoveWhileTheGameGoesOn(t *testing.T) {
	for _, test := range []struct {
		start, want  string
		mostAccuracy int
	}{
		{"64,0,4,64/16,1024,1024,256/128,8,2,128/16,2,4,8", "Left makes 2048 at once.", 0},
		{winInTwo, "Down leads to 2048 in 2 moves, whatever tiles come.", 99},
	} {
		r := reviewOf(playKeys(newGame(Start{Board: board(test.start)}), "w"))
		if len(r.lessons) != 1 || r.lessons[0].kind != costlyMove || r.lessons[0].why.text != test.want || r.accuracy.percent() > test.mostAccuracy {
			t.Errorf("%s has an accuracy of %d, and the lessons %v", test.start, r.accuracy.percent(), r.lessons)
		}
	}
}

func TestReviewOpensOnTheMissedWin(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		record, headline, says string
		verdicts               map[Direction]string
	}{
		{"missed-win-at-once", "Missed win, move 967: played up; left wins", "Left makes 2048 at once.", map[Direction]string{
			Left: "Yes: left makes 2048 at once.", Right: "Yes: right makes 2048 at once.", Up: "No: left makes 2048 at once."}},
		{"missed-win", "Missed win, move 982: played left; up wins", "Up leads to 2048 in 3 moves, whatever tiles come.", map[Direction]string{
			Up: "Yes: up leads to 2048 in 3 moves, whatever tiles come.", Right: "No: up leads to 2048 in 3 moves, whatever tiles come."}},
	} {
		r := reviewOf(recordedGame(t, "testdata/"+test.record+".txt"))
		lessons := r.lessonsAt(r.opening())
		if len(lessons) != 1 || lessons[0].String() != test.headline || sentencesIn(lessons...) != test.says {
			t.Errorf("%s opens after %d moves, with the lessons %v: %s", test.record, r.opening(), r.lessons, sentencesIn(lessons...))
			continue
		}
		for tried, want := range test.verdicts {
			if got := lessons[0].verdict(tried); got != want {
				t.Errorf("%s, %v: %s", test.record, tried, got)
			}
		}
	}
}

// A madeMove is a board, and the move that was made from it.
type madeMove struct {
	from string
	Direction
}

// gameOf makes a game of moves that need not lead to each other's boards.
func gameOf(end string, moves ...madeMove) *Game {
	g := &Game{Positions: []Position{{Board: board(end)}}}
	for i, m := range moves {
		g.Positions[i].Board = board(m.from)
		g.Positions = append(g.Positions, Position{Board: board(end), Last: m.Direction})
	}
	return g
}

const lockedWith2048 = "2,4,2,4/4,2,4,2/2,4,2,4/4,2048,4,2"

func TestWhichWinWasMissed(t *testing.T) {
	two, three := madeMove{winInTwo, Up}, madeMove{winInThree, Left}
	for name, test := range map[string]struct {
		game *Game
		move int // 0 for none
	}{
		"the shortest":            {gameOf(lockedBoard, three, two, three), 2},
		"the last of that length": {gameOf(lockedBoard, two, three, two, three), 3},
		"not one that was taken":  {gameOf(lockedBoard, three, madeMove{winInTwo, Down}), 1},
		"nor only put off":        {gameOf(lockedBoard, three, madeMove{winToPutOff, Up}), 1},
		"the game goes on":        {gameOf(riskyBoard, two), 0},
		"2048 came later":         {gameOf(lockedWith2048, two), 0},
	} {
		if l, found := findMissedWin(test.game); found != (test.move > 0) || found && l.movesBefore+1 != test.move {
			t.Errorf("%s: %v, %v", name, found, l)
		}
	}
}

func TestMissedWinStandsAloneAndAfterNoLosingMove(t *testing.T) {
	blunder := madeMove{"8,128,4,128/32,256,0,64/128,2,16,32/128,16,128,16", Left}
	r := reviewOf(gameOf(lockedBoard, madeMove{winInTwo, Up}))
	if text := r.text(plainText); len(r.lessons) != 1 || !strings.HasPrefix(text, "No costly move besides what lost the game.\n\nMissed win, move 1: ") {
		t.Errorf("the review is:\n%s", text)
	}
	r = reviewOf(gameOf(lockedBoard, blunder, madeMove{winInTwo, Up}, blunder))
	if losing := r.lessonsOf(losingMove); len(losing) != 1 || losing[0].movesBefore != 2 || r.opening() != 1 {
		t.Errorf("it opens after %d moves, with the lessons %v", r.opening(), r.lessons)
	}
}

func TestMoveThatGaveUpALongerWinCanStillBeTheLosingMove(t *testing.T) {
	r := reviewOf(playKeys(newGame(Start{788, board("64,128,512,512/2,1024,4,8/16,4,4,4/4,32,64,4")}), "ssdsads"))
	if got := fmt.Sprint(r.lessons); got != "[Missed win, move 2: played down; left wins Losing move, move 7: played down; up is safer]" || r.opening() != 1 {
		t.Fatalf("it opens after %d moves, with the lessons %s", r.opening(), got)
	}
	mustContain(t, sentencesIn(r.lessons[1]), "After down, you lose 100 times", "Up leads to 2048 in 3 moves")
}

func TestNoMoveIsAsGoodAsASureWin(t *testing.T) {
	b := board(winInThree)
	l := lesson{board: b, played: choice{Direction: Down}, better: playOut(b, Up, false, playOutSeed)}
	mustContain(t, l.verdict(Left), "No: up leads to 2048 in 3 moves")
}

func TestNobodyIsBlamedForASureWin(t *testing.T) {
	g := playKeys(newGame(Start{Board: board(winInTwo)}), "s")
	g.Move(hintFor(g.Now().Board, leastEffort))
	r := reviewOf(g)
	mustContain(t, r.story(), "Won after 2 moves", "Accuracy 100.")
	if len(r.lessons) > 0 || !slices.Equal(r.chances, []int{100, 100, 100}) {
		t.Errorf("the lessons are %v, and the chances %v", r.lessons, r.chances)
	}
	if regret := newSolver(siftingEffort).regret(board(winToPutOff), Up); regret != 0 {
		t.Errorf("a slower win has a regret of %d", regret)
	}
	for _, text := range []string{winInTwo, winInThree} {
		b := board(text)
		for _, d := range movesOf(b) {
			if c := conductAt(newSolver(siftingEffort), gameOf(lockedBoard, madeMove{text, d}), 0); !reflect.DeepEqual(c, conduct{}) {
				t.Errorf("%v on %v counts toward %v", d, b, c.habits)
			}
		}
	}
}

func TestSureWinIsNoTurningPoint(t *testing.T) {
	g := after20MovesOf("0,0,0,0/2,0,0,0/0,4,8,2/1024,512,512,32", Position{Board: board(lockedBoard), Last: Right})
	if l, found := findTurningPoint(g); found {
		t.Errorf("got %v", l)
	}
}

func TestRiskyWinInAnEndlessGame(t *testing.T) {
	const start = "1024,1024,16,32/16,32,64,128/8,16,32,64/16,32,64,128"
	l := lesson{board: board(start), endless: true, played: choice{Direction: Right}, better: choice{Direction: Left}}
	mustContain(t, l.verdict(Left), "Yes: left makes 2048 at once. After right, you lose", "; after left, 100 times in 100")

	g := gameOf(lockedWith2048, madeMove{"64,1024,1024,32/256,16,128,8/32,16,4,256/256,256,256,8", Up}) // up wins in two, and is far riskier than left
	g.Endless = true
	if found := findLosingMoves(g); len(found) > 0 {
		t.Errorf("got %v", found)
	}
}

// The quick search and the play-outs both dislike this move, but the default search finds
// it nearly as good as its own.
func TestDefaultSearchMustShareTheRegret(t *testing.T) {
	b, played := board("2,2,32,2/256,4,16,4/0,0,32,8/0,0,2,2"), Down
	g := playKeys(newGame(Start{Board: b}), moveSteps[played:played+1])
	better := hintFor(b, defaultEffort)
	if len(findSuspects(g, func(int, int) {})) != 1 || !isClearDrop(playOut(b, played, false, playOutSeed), playOut(b, better, false, playOutSeed)) {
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
		{tight, Left, Up, Up, `^Yes: up is the better move\. After left, you lose`},
		{tight, Left, Up, Left, `^The same mistake: up is better\. After left, you lose`},
		{tight, Left, Up, Right, `^As good: right lasts 85%, up 86%\.$`},
		{tight, Right, Up, Left, `^Also a mistake: up is far safer\. After left, you lose`},
	} {
		b := board(test.board)
		l := lesson{board: b, played: playOut(b, test.played, false, playOutSeed), better: playOut(b, test.better, false, playOutSeed)}
		l.why = explain(l.effectOf(test.better), l.effectOf(test.played))
		if got := l.verdict(test.tried); !regexp.MustCompile(test.want).MatchString(got) {
			t.Errorf("%v on %s: got %q, want %q", test.tried, test.board, got, test.want)
		}
	}
}

func TestVerdictsOnRiskyMoves(t *testing.T) {
	for _, test := range []struct {
		record string
		tried  Direction
		want   string
	}{
		{"seed 1;board 8,4,32,4/16,128,4,2/4,64,32,64/4,4,8,2;moves;w", Right,
			"Yes, it is safer than up: right lasts 1%, left 33%. After left, you lose 18 times in 100 within 4 moves; after right, 9 times in 100."},
		{"seed 1;board 4,4,512,2/4,64,128,32/8,32,64,2/2,16,2,4;moves;d", Up,
			"A hint gives up, but down is safer. After up, you lose 10 times in 100 within 4 moves; after down, 4 times in 100."},
		{"seed 1;board 4,32,16,2/64,128,32,2/8,256,64,8/2,2,16,4;moves;d", Down,
			"Also a mistake: up is far safer. After down, you lose 81 times in 100 within 4 moves; after up, never."},
		{"seed 1;board 128,32,8,0/256,64,16,2/512,128,32,2/1024,64,16,8;moves;d", Right,
			"The same mistake: down is better. After right, you lose 100 times in 100 within 4 moves; after down, 50 times in 100."},
		{"seed 1;board 2,4,16,4/256,128,64,32/8,32,2,2/2,256,2,4;moves;a", Down, // a risk just under 10 reads as 10
			"Also a mistake: right is far safer. After down, you lose 10 times in 100 within 4 moves; after right, never."},
		{"seed 1;board 0,4,8,4/512,16,32,4/2,4,64,256/8,16,8,4;moves;a", Down,
			"Also a mistake: up is far safer. After down, you lose 49 times in 100 within 4 moves; after up, 4 times in 100."},
	} {
		r, err := parseRecord([]byte("2048 record 1\n" + strings.ReplaceAll(test.record, ";", "\n")))
		if err != nil {
			t.Fatal(err)
		}
		if got := reviewOf(r.Game).lessons[0].verdict(test.tried); got != test.want {
			t.Errorf("%s: got %q", test.record, got)
		}
	}
}

func TestMoveNearerTheMistakeIsNotAsGood(t *testing.T) {
	b := board("8,4,2,0/4,64,2,2/8,128,16,0/4,2,4,128")
	tried := playOut(b, Down, false, playOutSeed)
	l := lesson{board: b, played: choice{Up, tried.lasted - 20}, better: choice{Right, tried.lasted + 95}}
	mustContain(t, l.verdict(Down), "Also a mistake")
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
	b = board("128,512,256,8/1024,128,128,256/128,256,2,0/32,8,32,256") // The steady player does not see this sure win through.
	if won, endless := playOut(b, Left, false, 1).lasted, playOut(b, Left, true, 1).lasted; won != playOuts || endless == playOuts {
		t.Errorf("after a sure win, %d play-outs last, and %d in an endless game", won, endless)
	}
}

func TestOnlyAClearDropMatters(t *testing.T) {
	for lasted, want := range map[[2]int]bool{
		{670, 970}: true, {500, 610}: true, {0, 30}: true,
		{900, 980}: false, {0, 8}: false, {0, 1}: false, {0, 0}: false, {900, 600}: false,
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
		form := regexp.MustCompile(`^The figures are .*\n(\n((Losing move|Turning point|Example), move \d+: .*\n|Move \d+: played \w+ \(\d+%\), better \w+ \(\d+%\)\n)+([-|].*\n){9}(.+\.\n)+)+` +
			`\nChance .*\n` + chart + `\n[ !]+\nLost after 258 moves, .* Accuracy \d+\..*\n(.+: \d+.*\n){3,6}To work on: .*\n$`)
		if errs != "" || status != 0 || !form.MatchString(out) {
			t.Errorf("status %d, errors %q, output:\n%s", status, errs, out)
		}
		mustContain(t, out, "\nMove 258: played left (9%), better up (86%)\n"+gridOf(g.Positions[257].Board), "\nExample, move ")
	}
}

func (l lesson) String() string { return l.headline(plainText) }

func TestReviewsAreTrueOfAnyGame(t *testing.T) {
	games := []*Game{
		player{choose: atRandom}.play(1), player{choose: byRote}.play(2), player{choose: carefully}.play(2),
		weakGame(3), keepsCorner.play(3), slipsFromCorner.play(4), ladderBuild.with(lookAhead, keepTogether, keepCorner).play(3),
	}
	random := rand.New(rand.NewPCG(3, 1))
	for seed := range uint64(8) {
		g := newGame(Start{seed, anyBoard(random)})
		for g.PlayOn(); g.Status() == Playing && g.Moves() < 40; {
			g.Move(atRandom(Board{}, movesOf(g.Now().Board), random))
		}
		games = append(games, g)
	}
	seen := map[lessonKind]bool{}
	for _, g := range games {
		r := reviewOf(g)
		checkSummary(t, r)
		for _, l := range r.lessons {
			seen[l.kind] = true
			checkLesson(t, g, l)
			screen := &replay{game: g, isReview: true, review: &r, move: l.movesBefore}
			mustContain(t, visible(drawFrame(colourTerminal, screen.view(colourTerminal))), l.String(), "To work on: ", "Q quit")
		}
	}
	if len(seen) != 4 {
		t.Errorf("the games have only these kinds of lesson: %v", seen)
	}
}

func checkSummary(t *testing.T, r review) {
	g, text, held, positions := r.game, r.text(plainText), 0, 0
	for _, p := range g.Positions {
		if p.Board.Highest() >= 64 {
			positions++
			if isCornered(p.Board) {
				held++
			}
		}
	}
	if positions > 0 {
		mustContain(t, text, fmt.Sprintf("\nLargest tile in a corner: %d%% (%d/%d)\n", 100*held/positions, held, positions))
	}
	mustContain(t, text, fmt.Sprintf("with %s and a tile of %d.", count(g.Now().Score, "point"), g.Now().Board.Highest()))
	if positions >= 100 && 4*held < positions {
		mustLack(t, text, "no habit was found lacking")
	}
	if advice := regexp.MustCompile(`\. (.+: (\d+)% \(\d+/\d+\)); aim for (\d+)%`).FindStringSubmatch(text); advice != nil {
		mustContain(t, text, "\n"+advice[1]+"\n")
		var figure, aim int
		if fmt.Sscan(advice[2]+" "+advice[3], &figure, &aim); figure >= aim {
			t.Errorf("the advice is for a habit that is kept:\n%s", text)
		}
	}
}

func checkLesson(t *testing.T, g *Game, l lesson) {
	if l.board != g.Positions[l.movesBefore].Board || l.played.Direction != g.Positions[l.movesBefore+1].Last {
		t.Errorf("%v is not of the game", l)
	}
	for _, text := range sentencesOf(l.why.text) {
		if l.better != l.played && !isTrueOfSomeMoves(text, l.board) {
			t.Errorf("%v, on %v: %s", l, l.board, text)
		}
	}
	switch {
	case l.kind == turningPoint:
		tile := g.Positions[l.movesBefore+1].Board.Highest()
		if g.Now().Board.Highest() >= 4*tile || strings.Contains(l.outcome, "forced") && !strings.Contains(l.outcome, fmt.Sprintf("your %d out", tile)) {
			t.Errorf("%v, on %v: %s", l, l.board, l.outcome)
		}
	case l.kind == example && l.habit == leaveAWayOut:
		stake := func(move int) float64 {
			b := g.Positions[move].Board
			return chanceOfBeingForced(b, g.Positions[move+1].Last, corners[:]...) * float64(b.Highest())
		}
		s := newSolver(siftingEffort)
		for move := range g.Moves() {
			if len(conductAt(s, g, move).habits[leaveAWayOut].misses) > 0 && stake(move) > stake(l.movesBefore)+0.001 {
				t.Errorf("%v, but move %d had more at stake", l, move+1)
			}
		}
	}
}
