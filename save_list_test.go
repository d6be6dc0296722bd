package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// plant puts a record in the folder, as last played at some minute of one day.
func plant(t testing.TB, minute int, g *Game) (path string) {
	folder, _ := saveFolder()
	path = filepath.Join(folder, fmt.Sprintf("game-%d.txt", minute))
	played := time.Date(2026, 3, 1, 12, minute, 0, 0, time.Local)
	writeFile(t, path, textOf(record{Game: g, date: played.UTC()}))
	if err := os.Chtimes(path, played, played); err != nil {
		t.Fatal(err)
	}
	return path
}

func played(seed uint64, keys string) *Game { return playKeys(newGame(Start{Seed: seed}), keys) }

func lostGame(seed uint64) *Game { return played(seed, strings.Repeat("wasd", 200)) }

func recordedGame(t testing.TB, path string) *Game {
	r, err := readRecord(path)
	if err != nil {
		t.Fatal(err)
	}
	return r.Game
}

// longGame is a game of 22,261 moves, by the solver.
func longGame(t testing.TB) (seed uint64, keys string) {
	g := recordedGame(t, "testdata/long-game.txt")
	return g.Start.Seed, strings.TrimLeft(string(g.Steps), "+?")
}

func loadList(t testing.TB) *gameList {
	t.Helper()
	l := readGames(t.Context())
	if l.err != nil {
		t.Fatal(l.err)
	}
	l.saveIndex()
	return l
}

// indexed lists the games that are known with no record read.
func indexed() []summary {
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	return readGames(ended).games
}

func TestIndexIsOnlyACache(t *testing.T) {
	index := filepath.Join(emptyFolder(t), indexName)
	plant(t, 1, lostGame(1))
	plant(t, 2, played(2, "wasdu"))
	os.Rename(plant(t, 3, newGame(Start{Board: board(aboutToWin)})), filepath.Join(filepath.Dir(index), "from Zoë 1.txt"))
	want := loadList(t)
	whole := readFile(t, index)

	for name, damaged := range map[string]string{
		"whole":   whole,
		"empty":   "",
		"cut":     whole[:len(whole)/2],
		"altered": strings.Replace(whole, " 2976 ", " 9976 ", 1),
		"foreign": "\xff\n\x00",
	} {
		writeFile(t, index, damaged)
		known, got := len(indexed()), loadList(t)
		if !slices.Equal(got.games, want.games) || (known == 3) != (name == "whole") || readFile(t, index) != whole {
			t.Errorf("%s index: it knows %d games; got %+v, want %+v", name, known, got.games, want.games)
		}
	}
}

func TestListNoticesChangedRecords(t *testing.T) {
	emptyFolder(t)
	plant(t, 1, lostGame(0))
	plant(t, 2, played(5, "wa"))
	second := plant(t, 3, lostGame(1))
	plant(t, 4, lostGame(1<<64-1))
	if s := loadList(t); s.best() != 3228 {
		t.Fatalf("best %d", s.best())
	}

	plant(t, 1, played(0, "wu"))
	plant(t, 2, played(5, "wasd"))
	if known, s := len(indexed()), loadList(t); s.best() != 2976 || s.games[2].moves != 4 || known != 2 {
		t.Errorf("the index knew %d games, and the list is %+v", known, s.games)
	}
	os.Remove(second)
	if s := loadList(t); s.best() != 560 {
		t.Errorf("best %d once its record is gone", s.best())
	}
}

func TestCachesOfAnEarlierReleaseDoNoHarm(t *testing.T) {
	folder := emptyFolder(t)
	plant(t, 1, lostGame(1))
	writeFile(t, filepath.Join(folder, "continued"), `"game-1.txt"`+"\n"+`"gone.txt"`+"\n")
	writeFile(t, filepath.Join(folder, indexName), "2048 index 2 00000000\n")
	if l := loadList(t); len(l.games) != 1 || l.best() != 2976 || l.problems != nil {
		t.Errorf("the list is %+v", l)
	}
}

func TestStatistics(t *testing.T) {
	folder := emptyFolder(t)
	if out, _, status := script(t, "", "-stats"); !strings.HasPrefix(out, "Games played  0\n") || status != 0 {
		t.Errorf("with no games: status %d, output:\n%s", status, out)
	}

	plant(t, 1, recordedGame(t, sampleRecord))
	plant(t, 2, lostGame(0))
	plant(t, 3, lostGame(1))
	plant(t, 4, playKeys(newGame(Start{Board: board(aboutToWin)}), "a"))
	plant(t, 5, played(1, "a"))
	plant(t, 6, lostGame(1))
	writeFile(t, filepath.Join(folder, "bad.txt"), "2048 record 9\n")
	want := `Games played  6
Wins          2
Best score    3228
Best tile     2048
Unaided wins  0

Highest tile reached
  2048  ########################### 2
   256  ######################################## 3
     4  ############## 1

Best games
  Score  Tile  Moves        Date  Assisted  Set board  Record
  20188  2048    950  2026-03-01       yes         no  game-1.txt
   3228   256    271  2026-03-01        no         no  game-2.txt
   2976   256    242  2026-03-01        no         no  game-6.txt
   2976   256    242  2026-03-01        no         no  game-3.txt
   2048  2048      1  2026-03-01        no        yes  game-4.txt
      4     4      1  2026-03-01        no         no  game-5.txt
`
	out, errs, status := script(t, "", "-stats")
	out, _, _ = strings.Cut(out, "\nProgress")
	if out != strings.ReplaceAll(want, "game-", filepath.Join(folder, "game-")) || status != 0 {
		t.Errorf("status %d, output:\n%s", status, out)
	}
	mustContain(t, errs, "bad.txt: line 1: format 9 is from a newer version")

	for minute := range 20 {
		plant(t, 10+minute, played(1, "a"))
	}
	if out, _, _ := script(t, "", "-stats"); strings.Count(out, recordSuffix) != 10 {
		t.Errorf("want ten best games in:\n%s", out)
	}
}

func TestProgressComparesTenGamesWithTheTenBefore(t *testing.T) {
	emptyFolder(t)
	weak, better := weakGame(1), player{choose: carefully}.play(1)
	for minute := range 25 {
		plant(t, minute, weak)
	}
	plant(t, 0, solved(1, 2000)) // too old to count
	for minute := range 10 {
		plant(t, 30+minute, better)
	}
	for i, uncounted := range []*Game{played(1, "wa"), hintedFromTheStart(weak), weak.Retry(weak.Moves()), playKeys(newGame(Start{Board: board(aboutToWin)}), "a")} {
		plant(t, 50+i, uncounted)
	}
	t.Setenv("LC_ALL", "C.UTF-8")
	out, _, _ := script(t, "", "-stats")
	want := fmt.Sprintf(`Last 10 +10 before.*\n +Mean score +%d +%d +[▁-▇]{10}█{10}\n +Accuracy +%d +%d +[▁-█]{20}\n`+
		` +Looked ahead +%d%% +%d%% +[▁-█]{20}\n +Largest tile in a corner +%d%% +%d%% +[▁-█]{20}\n +Chose the corner +%d%% +%d%% +[▁-█]{20}\nTo work on: get your largest tile to a corner.*\n$`,
		better.Now().Score, weak.Now().Score, accuracyOf(better).percent(), accuracyOf(weak).percent(),
		conductOf(better).habits[lookAhead].percent(), conductOf(weak).habits[lookAhead].percent(),
		conductOf(better).corner.percent(), conductOf(weak).corner.percent(), conductOf(better).habits[keepCorner].percent(), conductOf(weak).habits[keepCorner].percent())
	if !regexp.MustCompile(want).MatchString(out) {
		t.Errorf("no %s in:\n%s", want, out)
	}
}

func TestProgressNamesWhatMostReviewsName(t *testing.T) {
	far, short := showing{conduct: conductWith(1024, 70, 100, 70, 100, 99, 100, 5, 10)}, showing{}
	weak := showing{conduct: conductWith(256, 10, 100)}
	for want, games := range map[habit][]showing{
		leaveAWayOut: {weak, far, far, short, short, short}, lookAhead: {weak, far}, tooLittleSeen: {short},
	} {
		if got := usualAdvice(games); got != want {
			t.Errorf("habit %d, want %d", got, want)
		}
	}
}

func TestProgressAdvisesNoHabitThatMeetsItsAim(t *testing.T) {
	emptyFolder(t)
	weak, good := weakGame(1), hasAWayOut.play(1)
	for minute := range 10 {
		plant(t, minute, map[bool]*Game{true: weak, false: good}[minute < 6])
	}
	out, _, _ := script(t, "", "-stats")
	mustLack(t, out, ladder[lookAhead].advice)
	mustContain(t, out, "  Looked ahead  81%") // it has just been learnt, and keeps its row
}

func TestLearntHabitGivesWayToTheNextMostNamed(t *testing.T) {
	weak, short := showing{conduct: conductWith(256, 10, 20)}, showing{conduct: conductWith(256, 200, 200)}
	cornered := showing{conduct: conductWith(512, 95, 100, 95, 100, 99, 100, 5, 10)}
	good := showing{conduct: conductWith(512, 95, 100, 95, 100, 99, 100)}
	for want, games := range map[habit][]showing{
		leaveAWayOut: {good, cornered, cornered, weak, weak, weak}, noneLacking: {short, weak}, lookAhead: {weak}, tooLittleSeen: {short},
	} {
		if got := adviceStillDue(games); got != want {
			t.Errorf("habit %d, want %d", got, want)
		}
	}
}

func TestProgressShowsTheHabitThatItAdvises(t *testing.T) {
	emptyFolder(t)
	weak, cornered := weakGame(1), keepsCorner.play(3)
	for minute, g := range []*Game{cornered, cornered, weak, weak} { // the later reviews win a tie
		plant(t, minute, g)
	}
	out, _, _ := script(t, "", "-stats")
	mustContain(t, out, "\n  Looked ahead  ", "\n  Left a way out  ", ladder[leaveAWayOut].advice)
}

func TestLongGamesWithACornerHideNoneWithout(t *testing.T) {
	keeper, drifter := showing{conduct: conductWith(512, 95, 100, 95, 100, 600, 600)}, showing{conduct: conductWith(512, 95, 100, 95, 100, 10, 20)}
	keeper.conduct.corner, drifter.conduct.corner = tally{kept: 900, chances: 900}, tally{chances: 300}
	games := []showing{drifter, drifter, keeper}
	all := conductIn(games)
	mustContain(t, all.advice(adviceStillDue(games), ""), "Largest tile in a corner: 60% (900/1500)")
}

func TestProgressCountsAGameUpToItsFirstHelp(t *testing.T) {
	emptyFolder(t)
	keys := string(lostGame(1).Steps)
	plant(t, 1, hintedFromTheStart(lostGame(1)))
	out, _, _ := script(t, "", "-stats")
	mustContain(t, out, "None yet: no game from the normal opening reached 64 unaided")

	own, hinted := played(1, keys[:200]), played(1, keys[:200])
	hinted.Assist()
	for _, g := range []*Game{playKeys(hinted, keys[200:]), played(1, keys[:200]+"uuu"+keys[197:])} {
		plant(t, 2, g)
		out, _, _ = script(t, "", "-stats")
		mustContain(t, strings.Join(strings.Fields(out), " "), fmt.Sprintf("Last 1 Game by game, oldest first Mean score %d ", own.Now().Score),
			"first hint, undo or autoplay: 1 game.", conductOf(own).evidence(lookAhead).String())
		mustLack(t, out, "before")
	}
}

func TestWinStaysInProgressWhileItsGameGoesOn(t *testing.T) {
	for _, goOn := range []func(*Game) bool{func(g *Game) bool { return g.Move(movesOf(g.Now().Board)[0]) }, (*Game).Undo} {
		emptyFolder(t)
		g := solvedWith(2, 1, 2000)
		g.PlayOn()
		goOn(g)
		plant(t, 1, g)
		out, _, _ := script(t, "", "-stats")
		mustContain(t, plainWords(out), "unaided wins 1 ", fmt.Sprintf("last 1 game by game, oldest first mean score %d ", g.Unaided().Score))
	}
}

func TestRetriesAreListedButNotCounted(t *testing.T) {
	emptyFolder(t)
	lost := lostGame(1)
	plant(t, 2, playKeys(lost.Retry(100), strings.Repeat("sdwa", 200)))
	if _, errs, status := script(t, "", "-review"); status != exitFailure || !strings.Contains(errs, "only saved games are retries") {
		t.Errorf("status %d, errors %q", status, errs)
	}
	plant(t, 1, lost)
	games, _, _ := script(t, "", "-games")
	mustContain(t, games, "lost        assisted, retry\n2 ")
	stats, _, _ := script(t, "", "-stats")
	mustContain(t, stats, "Games played  1\n")
	mustLack(t, stats, "game-2")
	if r, err := testSession(t, options{}).find("", (*gameList).toReplay); err != nil || r.Now() != lost.Now() {
		t.Errorf("with no GAME, a review opens %s: %v", r.path, err)
	}

	plant(t, 3, hintedFromTheStart(lost)) // a retry, as format 1 has it
	stats, _, _ = script(t, "", "-stats")
	mustContain(t, stats, "Games played  2\n")
}

func hintedFromTheStart(g *Game) *Game {
	hinted := newGame(g.Start)
	hinted.Assist()
	return playKeys(hinted, string(g.Steps))
}

func TestRecordThatIsPassedOverIsNamed(t *testing.T) {
	for _, text := range []string{"2048 record 9\n", "2048 record 1\nseed 1\nmoves x"} {
		folder := emptyFolder(t)
		writeFile(t, filepath.Join(folder, "newest.txt"), text)
		for _, want := range []int{exitFailure, 0} {
			for _, flag := range []string{"-review", "-replay", "-resume"} {
				if _, errs, status := script(t, "", flag); status != want || strings.Count(errs, "newest.txt: line ") != 1 || strings.Contains(errs, "no saved game yet") {
					t.Errorf("%s: status %d, errors %q", flag, status, errs)
				}
			}
			plant(t, 1, played(1, "wa"))
		}
	}
}

func TestUnaidedWins(t *testing.T) {
	emptyFolder(t)
	won := solved(1, 2000)
	plant(t, 1, won)
	plant(t, 2, won.Retry(won.Moves()))
	won.Undo() // the win was earned before this help
	plant(t, 3, won)
	out, _, _ := script(t, "", "-stats")
	mustContain(t, out, "Unaided wins  2\n")
}

func TestGames(t *testing.T) {
	emptyFolder(t)
	plant(t, 1, lostGame(1))
	plant(t, 2, playKeys(newGame(Start{Board: board(aboutToWin)}), "sua"))
	plant(t, 3, played(1, "a"))
	want := `Game  Last played         Score    Tile   Moves  State
1     2026-03-01 12:03        4       4       1  unfinished
2     2026-03-01 12:02     2048    2048       1  won         assisted, set board
3     2026-03-01 12:01     2976     256     242  lost
`
	if out, errs, status := script(t, "", "-games"); out != want || errs != "" || status != 0 {
		t.Errorf("status %d, errors %q, output:\n%s", status, errs, out)
	}
}

func TestGameIsAPathThenANameThenANumber(t *testing.T) {
	folder := emptyFolder(t)
	t.Chdir(t.TempDir())
	for seed := range uint64(4) {
		plant(t, int(seed), played(seed, "wa"))
	}
	os.Rename(filepath.Join(folder, "game-0.txt"), filepath.Join(folder, "2.txt"))
	writeFile(t, "game-1", textOf(record{Game: played(9, "wa")}))
	for game, seed := range map[string]uint64{"": 3, "1": 3, "3": 1, "2": 0, "game-2": 2, "game-1.txt": 1, "game-1": 9, filepath.Join(folder, "2.txt"): 0} {
		if r, err := testSession(t, options{}).find(game, (*gameList).toReplay); err != nil || r.Start.Seed != seed || (r.path == "") != (seed == 9) {
			t.Errorf("%q: %+v, %v; want seed %d", game, r, err, seed)
		}
	}
	for _, args := range [][]string{{"-resume", "5"}, {"-replay", "0"}, {"-review", "index"}} {
		if out, errs, status := script(t, "", args...); out != "" || status != exitFailure || !strings.HasSuffix(errs, "; -games lists them\n") || strings.Count(errs, "\n") != 1 {
			t.Errorf("%v: status %d, errors %q", args, status, errs)
		}
	}
	odd := filepath.Join(folder, "'tis.txt") // PowerShell would end the word at its closing quote
	os.Rename(filepath.Join(folder, "game-3.txt"), odd)
	for name, want := range map[string]string{"'tis.txt": odd, "game-2.txt": "game-2", "game-1.txt": filepath.Join(folder, "game-1.txt")} {
		if got := shortestName(filepath.Join(folder, name)); got != want {
			t.Errorf("%s is called %s", name, got)
		}
	}
}

func TestKeysFromAPipeLeaveNothing(t *testing.T) {
	folder := emptyFolder(t)
	script(t, "wasd?nywasd")
	if _, errs, status := script(t, "", "-resume"); status != exitFailure || errs != "2048: there is no unfinished game to resume\n" {
		t.Errorf("status %d, errors %q", status, errs)
	}

	path := plant(t, 1, played(1, "wa"))
	before := readFile(t, path)
	out, _, _ := script(t, "sd", "-resume")
	mustContain(t, out, gridAfter(1, "wasd"))
	if files, _ := os.ReadDir(folder); len(files) != 1 || readFile(t, path) != before {
		t.Errorf("the folder holds %v", files)
	}
}

func TestRetryHidesNoRealGameFromC(t *testing.T) {
	unfinished, falseStart, lost := summary{score: 1}, summary{score: 2, barelyBegun: true}, summary{score: 3, status: Lost}
	retry, shortRetry := summary{score: 4, isRetry: true, canMove: true}, summary{score: 5, isRetry: true, barelyBegun: true}
	for _, test := range []struct {
		games []summary
		want  string
	}{
		{[]summary{shortRetry, retry, lost, falseStart, unfinished}, "your last game (1 points)"},
		{[]summary{falseStart, retry, lost}, "a retry (4 points)"},
		{[]summary{shortRetry, falseStart}, "a retry (5 points)"},
		{[]summary{falseStart, shortRetry}, "your last game (2 points)"},
	} {
		if got := (&gameList{games: test.games}).openingMessages(); !slices.Equal(got, []string{"C continues " + test.want}) {
			t.Errorf("%+v: got %q, want %q", test.games, got, test.want)
		}
	}
}

func TestResumePassesOverARetryWhereCDoes(t *testing.T) {
	unfinished, falseStart := summary{canMove: true}, summary{canMove: true, barelyBegun: true}
	won, retry := summary{canMove: true, status: Won}, summary{canMove: true, isRetry: true}
	for _, test := range []struct {
		games []summary
		want  int
	}{
		{[]summary{retry, unfinished}, 1},
		{[]summary{retry, won, unfinished}, 1},
		{[]summary{retry, won}, 0},
		{[]summary{falseStart, retry}, 1},
	} {
		if got, err := (&gameList{games: test.games}).toResume(); got != test.want || err != nil {
			t.Errorf("%+v: got %d, %v, want %d", test.games, got, err, test.want)
		}
	}
}
