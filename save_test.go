//go:build unix

package main

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func recordPaths() []string {
	folder, _ := saveFolder()
	paths, _ := filepath.Glob(filepath.Join(folder, "*"+recordSuffix))
	return paths
}

// savedSteps returns the steps of each record in the folder, sorted.
func savedSteps(t testing.TB) (steps []string) {
	t.Helper()
	for _, path := range recordPaths() {
		r, err := readRecord(path)
		if err != nil {
			t.Fatal(err)
		}
		steps = append(steps, string(r.Steps))
	}
	slices.Sort(steps)
	return steps
}

func mustHold(t *testing.T, steps ...string) {
	t.Helper()
	if got := savedSteps(t); !slices.Equal(got, steps) {
		t.Fatalf("the records hold %q, want %q", got, steps)
	}
}

func TestQuitAndContinue(t *testing.T) {
	folder := emptyFolder(t)
	w := launch(t, "-seed", "1")
	mustLack(t, w.ready(), "C continues")
	w.press("wasd")
	mustContain(t, w.quit(), "\n4 moves, seed 1\nNew best!\nTo continue: "+program+" -resume 2")
	for path, want := range map[string]os.FileMode{folder: 0o700, recordPaths()[0]: 0o600} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v; want mode %v", path, info, err, want)
		}
	}

	w = launch(t, "-seed", "2")
	mustContain(t, w.await("C continues your last game (8 points)"), gridAfter(2, ""))
	w.play("c", gridAfter(1, "wasd"))
	w.press("wa")
	w.quit()
	if info, err := os.Stat(filepath.Join(folder, indexName)); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the index: %v, %v", info, err)
	}

	w = launch(t, "-resume")
	mustContain(t, w.ready(), gridAfter(1, "wasdwa"))
	w.play("uuus", gridAfter(1, "wass"))
	w.quit()
	mustHold(t, "wasdwauuus")
}

func TestResumePlaysOnPastAWin(t *testing.T) {
	emptyFolder(t)
	w := launch(t, "-seed", "1", "-board", aboutToWin)
	w.ready()
	w.press("aq")
	mustContain(t, w.finish(0), "YOU WIN!\n1 move, seed 1, from a set board\nTo play on past 2048: ")

	w = launch(t, "-resume")
	w.ready()
	w.press("s")
	mustLack(t, w.quit(), "YOU WIN!")
	mustHold(t, "a+s")
}

func TestNewGameKeepsTheOldAndItsScore(t *testing.T) {
	emptyFolder(t)
	w := launch(t, "-seed", "1")
	w.ready()
	w.play("an", "New game? y/n")
	mustContain(t, w.play("y", frameEnd), "Score 0        Best 4\n"+gridAfter(2, ""))
	w.press("w")
	w.quit()
	mustHold(t, "a", "w")
}

func TestBestScoreCountsFairGamesOnly(t *testing.T) {
	emptyFolder(t)
	plant(t, 1, lostGame(1).Retry(200))
	plant(t, 2, playKeys(newGame(Start{Board: board(aboutToWin)}), "a"))
	plant(t, 3, played(1, "a"))
	best := played(1, "wasdwasdwasd")
	plant(t, 4, best)
	w := launch(t)
	w.await(fmt.Sprintf("Best %d\n", best.Now().Score))
	w.play("cu", fmt.Sprintf("Best %d  assisted", best.Now().Score))
	w.quit()
}

func TestGameWithNoMoveLeavesNothing(t *testing.T) {
	folder := emptyFolder(t)
	w := launch(t, "-endless")
	w.ready()
	w.play("uny?", "Hint: ")
	mustLack(t, w.quit(), "-resume")
	if _, err := os.Stat(folder); err == nil {
		t.Error("the folder was made")
	}
}

func TestKilledGameKeepsEveryMoveSeen(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 9))
	keys := string(lostGame(0).Steps)
	for range 4 {
		emptyFolder(t)
		w := launch(t, "-seed", "0")
		w.ready()
		w.play(keys[:200], gridAfter(0, keys[:1+random.IntN(150)]))
		w.cmd.Process.Kill()
		w.await(exitMark)
		seen, saved := strings.Count(string(w.output), clearScreen)-1, savedSteps(t)[0]
		if len(saved) < seen || !strings.HasPrefix(keys, saved) {
			t.Fatalf("%d moves were seen, and the record holds %q", seen, saved)
		}

		next := keys[:len(saved)+1]
		w = launch(t, "-resume")
		w.ready()
		w.play(next[len(saved):], gridAfter(0, next))
		w.quit()
		mustHold(t, next)
	}
}

func TestTwoCopiesResumeOneGame(t *testing.T) {
	for _, form := range []string{"as written", "CRLF"} {
		for _, firstHasLeft := range []bool{false, true} {
			writeFile(t, filepath.Join(emptyFolder(t), "game.txt"), savedForms(textOf(record{Game: played(1, "wa")}))[form])
			first, second := launch(t, "-resume"), launch(t, "-resume")
			first.ready()
			second.ready()
			first.play("s", gridAfter(1, "was"))
			if firstHasLeft {
				first.play("d", gridAfter(1, "wasd"))
				first.quit()
			}
			second.play("ds", gridAfter(1, "wads"))
			if !firstHasLeft {
				first.play("d", gridAfter(1, "wasd"))
			}
			second.quit()
			mustHold(t, "wads", "wasd")
		}
	}
}

// continueRecord does to a record what a run does that continues it with some keys.
func continueRecord(t *testing.T, path, keys string) error {
	t.Helper()
	r, err := readRecord(path)
	if err != nil {
		t.Fatal(err)
	}
	j := &journal{record: r, saved: len(r.Steps)}
	for _, pressed := range keys {
		playKeys(j.Game, string(pressed))
		j.save()
	}
	return j.close()
}

func TestRecordCutAtEveryLength(t *testing.T) {
	keys := string(lostGame(0).Steps)
	text := textOf(record{Game: played(0, keys[:stepsPerLine+2])})
	headerSize := strings.Index(text, "moves") + len("moves")
	path := filepath.Join(emptyFolder(t), "cut.txt")
	for size := 1; size <= len(text); size++ {
		writeFile(t, path, text[:size])
		if size < headerSize {
			mustContain(t, strings.Join(loadList(t).openingMessages(), "\n"), "Skipped cut.txt: line ")
		} else {
			kept := len(strings.ReplaceAll(text[headerSize:size], "\n", ""))
			continueRecord(t, path, keys[kept:kept+2])
			mustHold(t, keys[:kept+2])
		}
		if got := readFile(t, path); !strings.HasPrefix(got, text[:size]) || size < headerSize && len(got) > size {
			t.Fatalf("cut at %d: the record went on to:\n%s", size, got)
		}
	}
}

// savedForms are ways in which a record's text may be found, and can be added to.
func savedForms(text string) map[string]string {
	return map[string]string{
		"as written":        text,
		"with no last end":  strings.TrimSpace(text),
		"CRLF":              strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(text, "\n", "\r"),
		"byte-order mark":   byteOrderMark + text,
		"capitals":          strings.ToUpper(text),
		"shorter lines":     strings.ReplaceAll(text, "wasd", "wasd\n"),
		"one line of moves": strings.Replace(text, "moves\n", "MOVES ", 1),
	}
}

// closedForms can be read, but steps that were added to them could not.
func closedForms(text string) map[string]string {
	return map[string]string{
		"UTF-16":                     inUTF16(text, binary.LittleEndian),
		"UTF-16, cut in a character": inUTF16(text, binary.BigEndian) + "\x00", // one more byte would read back
		"padded with zeros":          text + "\x00\x00",
		"a replacement character":    text + "\uFFFD",
	}
}

func TestRecordThatAnEditorSavedIsAddedTo(t *testing.T) {
	for name, text := range savedForms(textOf(record{Game: played(1, "wasdwa")})) {
		path := filepath.Join(emptyFolder(t), "edited.txt")
		writeFile(t, path, text)
		os.Chmod(path, 0o644)
		before, _ := os.Stat(path)
		playing, looking := launch(t, "-resume"), launch(t, "-resume")
		playing.ready()
		looking.ready()
		playing.play("s", gridAfter(1, "wasdwas"))
		looking.quit()
		playing.quit()
		mustHold(t, "wasdwas")
		if after, _ := os.Stat(path); readFile(t, path) != text+"s\n" || !os.SameFile(before, after) || after.Mode() != 0o644 {
			t.Errorf("%s: the record is %q, with mode %v", name, readFile(t, path), after.Mode())
		}
	}
}

func TestRecordThatCannotBeAddedToIsLeftAlone(t *testing.T) {
	clean := textOf(record{Game: played(1, "wa")})
	forms := closedForms(clean)
	forms["as large as may be"] = clean + strings.Repeat(" ", maxRecordSize-len(clean))
	for name, text := range forms {
		path := filepath.Join(emptyFolder(t), "edited.txt")
		writeFile(t, path, text)
		if err := continueRecord(t, path, "sd"); err != nil || readFile(t, path) != text {
			t.Errorf("%s: %v, and the record is %.100q", name, err, readFile(t, path))
		}
		mustHold(t, "wa", "wasd")
	}
}

// FuzzContinue plays on from any bytes that the reader accepts.
func FuzzContinue(f *testing.F) {
	for _, data := range recordCorpus(f) {
		f.Add([]byte(data))
	}
	for _, keys := range []string{"", "wasdwa"} {
		text := textOf(record{Game: played(1, keys)})
		for _, forms := range []map[string]string{savedForms(text), closedForms(text)} {
			for _, name := range slices.Sorted(maps.Keys(forms)) {
				f.Add([]byte(forms[name]))
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		want, err := parseRecord(data)
		if err != nil {
			return
		}
		const keys = "uwasdwasd"
		path := filepath.Join(emptyFolder(t), "game.txt")
		writeFile(t, path, string(data))
		err = continueRecord(t, path, keys)
		if err != nil || !strings.HasPrefix(readFile(t, path), string(data)) {
			t.Errorf("%v, and the record is %q", err, readFile(t, path))
		}
		if saved := savedSteps(t); !slices.Contains(saved, string(playKeys(want.Game, keys).Steps)) || len(saved) > 2 {
			t.Errorf("the records hold %q, want %q", saved, want.Steps)
		}
	})
}

// withFileLimit has every write fail at a size, as on a full disk.
func withFileLimit(t *testing.T, size int, do func()) {
	var before, limit syscall.Rlimit
	syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before)
	fmt.Sscan(fmt.Sprint(size, before.Max), &limit.Cur, &limit.Max) // their type differs by system
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	defer syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before)
	do()
}

func TestWriteThatFailsAtAnyByteLosesNoMove(t *testing.T) {
	if os.Getenv(troubleVariable) == "" { // the limit would cut go test's own log short
		t.Parallel()
		alone := exec.Command(os.Args[0], "-test.run", t.Name())
		alone.Env = append(os.Environ(), troubleVariable+"=full disk")
		if out, err := alone.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	const old, all = stepsPerLine - 2, stepsPerLine + 2
	keys, folder := string(lostGame(0).Steps[:all]), emptyFolder(t)
	clean := textOf(record{Game: played(0, keys[:old])})
	forms := savedForms(clean)
	maps.Copy(forms, closedForms(clean))
	for name, text := range forms {
		for limit, err := 0, errTooLarge; err != nil; limit++ {
			path := filepath.Join(folder, "game.txt")
			os.RemoveAll(folder)
			writeFile(t, path, text)
			withFileLimit(t, limit, func() { err = continueRecord(t, path, keys[old:]) })

			saved, mostRecords := savedSteps(t), 1
			if closedForms(clean)[name] != "" {
				mostRecords = 2
			}
			if entries, _ := os.ReadDir(folder); len(entries) != len(saved) || len(saved) > mostRecords {
				t.Fatalf("%s, with room for %d bytes: the folder holds %v", name, limit, entries)
			}
			if longest := slices.Max(saved); len(saved[0]) < old || !strings.HasPrefix(keys, longest) || (err == nil) != (longest == keys) {
				t.Fatalf("%s, with room for %d bytes: %v, and the records hold %q", name, limit, err, saved)
			}
			if !strings.HasPrefix(readFile(t, path), text) {
				t.Fatalf("%s, with room for %d bytes: the old text was written over", name, limit)
			}
		}
	}

	for limit, err := 0, errTooLarge; err != nil; limit++ {
		os.RemoveAll(folder)
		withFileLimit(t, limit, func() { err = (&journal{record: record{Game: played(0, keys)}}).close() })
		if saved := savedSteps(t); (err == nil) != slices.Equal(saved, []string{keys}) || err != nil && saved != nil {
			t.Fatalf("a new game, with room for %d bytes: %v, and the records hold %q", limit, err, saved)
		}
	}
}

func TestStrangeFilesNeverStopAGame(t *testing.T) {
	folder := emptyFolder(t)
	plant(t, 1, played(1, "a"))
	writeFile(t, filepath.Join(folder, "\033]0;x\a.txt"), "2048 record 3\n")
	writeFile(t, filepath.Join(folder, "empty.txt"), "")
	writeFile(t, filepath.Join(folder, "folder.txt", "x"), "")
	for _, name := range []string{"pipe.txt", indexName} {
		if err := syscall.Mkfifo(filepath.Join(folder, name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	w := launch(t)
	mustContain(t, w.await(`Skipped \x1b]0;x\a.txt: line 1: format 3 is from a newer version`), "C continues")
	w.quit()
	mustLack(t, string(w.output), "\033]")
}

func TestListIsReadBesideTheGame(t *testing.T) {
	emptyFolder(t)
	plant(t, 1, lostGame(1))
	var s saver
	var read func()
	s.readList(func(work func()) { read = work })
	if s.receiveList(); s.list != nil {
		t.Fatal("the list was read before the first frame")
	}
	read()
	if s.receiveList(); s.best != 2976 || len(indexed()) != 1 {
		t.Errorf("the best score is %d, and the index has %d games", s.best, len(indexed()))
	}
}

// plantLongGames fills a folder with records that take some milliseconds each to read.
func plantLongGames(t *testing.T, records int) {
	folder := emptyFolder(t)
	original := filepath.Join(folder, "original")
	writeFile(t, original, readFile(t, "testdata/long-game.txt"))
	for i := range records {
		if err := os.Link(original, filepath.Join(folder, fmt.Sprint(i, recordSuffix))); err != nil {
			t.Fatal(err)
		}
	}
}

func TestContinueWaitsForTheList(t *testing.T) {
	emptyFolder(t)
	seed, keys := longGame(t)
	g := played(seed, keys[:900])
	for minute := range 300 {
		plant(t, minute, g)
	}
	w := launch(t)
	w.ready()
	w.play("c", gridOf(g.Now().Board))
	w.quit()
}

func TestKeysAndSignalsAreAnsweredWhileTheListIsRead(t *testing.T) {
	const records = 2000
	plantLongGames(t, records)
	w := launch(t, "-seed", "1")
	w.ready()
	w.play("c", "Looking for your last game")
	w.play("a", gridAfter(1, "a"))
	w.cmd.Process.Signal(syscall.SIGTERM)
	mustContain(t, w.finish(128+int(syscall.SIGTERM)), gridAfter(1, "a"))
	if read := len(indexed()); read >= records {
		t.Errorf("the index has %d games, want those that were read by the exit", read)
	}
}

func TestDeletedOfferIsReportedOnce(t *testing.T) {
	emptyFolder(t)
	path := plant(t, 1, played(1, "wa"))
	w := launch(t, "-seed", "2")
	w.await("C continues")
	os.Remove(path)
	w.press("ccc")
	left := w.quit()
	frames := strings.Split(string(w.output), clearScreen)
	lastFrame, _, _ := strings.Cut(frames[len(frames)-1], mainScreen)
	if strings.Count(lastFrame, "no such file") != 1 || strings.Count(plainWords(left), "no such file") != 1 {
		t.Errorf("the screen held:\n%s\nand then:\n%s", visible(lastFrame), left)
	}
	mustLack(t, lastFrame, "C continues")
}

func TestGameGoesOnWhereSavingFails(t *testing.T) {
	for _, test := range []struct{ cause, setup string }{
		{"not a directory", `touch "$XDG_STATE_HOME/2048"`},
		{"$HOME is not defined", "unset HOME XDG_STATE_HOME"},
		{"file too large", "ulimit -f 0"}, // as on a full disk
		{"permission denied", `chmod 500 "$XDG_STATE_HOME" 2>/dev/null`},
	} {
		t.Run(test.cause, func(t *testing.T) {
			emptyFolder(t)
			cmd := exec.Command("sh", "-c", test.setup+`; exec "$0" -seed 1`, program)
			if test.cause == "permission denied" && os.Geteuid() == 0 { // root may write anywhere
				const nobody = 65534
				cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
			}
			w := open(t, cmd)
			w.ready()
			mustContain(t, w.play("a", frameEnd), gridAfter(1, "a"), "Not saved: ", test.cause)
			screen := w.quit()
			mustContain(t, strings.ReplaceAll(screen, "\n", " "), "2048: the game was not saved: ", test.cause)
			mustLack(t, screen, "-resume")
			mustHold(t)
		})
	}
}

func TestFullDiskKeepsTheEarlierMoves(t *testing.T) {
	emptyFolder(t)
	plant(t, 1, played(1, "wa"))
	w := open(t, exec.Command("sh", "-c", `ulimit -f 0; exec "$0" -resume`, program))
	w.ready()
	w.play("s", "Not saved: file too large")
	mustContain(t, w.quit(), "2048: the game's latest moves were not saved: ")
	mustHold(t, "wa")
}

func TestSavingCatchesUpAfterAFailure(t *testing.T) {
	folder := emptyFolder(t)
	writeFile(t, folder, "in the way")
	w := launch(t, "-seed", "1")
	w.ready()
	mustContain(t, w.play("w", frameEnd), "Not saved")
	os.Remove(folder)
	mustLack(t, w.play("a", frameEnd), "Not saved")
	mustLack(t, w.quit(), "not saved")
	mustHold(t, "wa")
}

func TestRecordOutlivesWhatIsDoneToItsFile(t *testing.T) {
	const before, after = "asdw", "asd"
	for command, others := range map[string][]string{
		`rm "$0"`:                                        nil,
		`rm -r "$(dirname "$0")"`:                        nil,
		`cp "$0" "$0.new"; mv "$0.new" "$0"`:             nil,
		`mv "$0" "$0~"; cp "$0~" "$0"`:                   nil,
		`text=$(sed 's/$/  /' "$0"); echo "$text" >"$0"`: nil,
		`truncate -s -4 "$0"`:                            nil,
		`truncate -s 5 "$0"`:                             nil,
		`: >"$0"`:                                        nil,
		`printf 2 | dd of="$0" bs=1 seek=19 conv=notrunc 2>/dev/null`: {"asdw"}, // another seed
		`echo uu >>"$0"`: {"asdwuu"},
		`text=$(sed s/^asdw/asuu/ "$0"); echo "$text" >"$0"`: {"asuu"},
	} {
		// The game is killed, quits after more moves, or quits at once.
		for _, ending := range []string{after + "x", after + "q", "q"} {
			emptyFolder(t)
			w := launch(t, "-seed", "1")
			w.ready()
			w.play(before, gridAfter(1, before))
			if out, err := exec.Command("sh", "-c", command, recordPaths()[0]).CombinedOutput(); err != nil {
				t.Fatal(command, err, string(out))
			}
			whole := before + ending[:len(ending)-1]
			w.press(ending)
			if strings.HasSuffix(ending, "q") {
				mustContain(t, w.finish(0), "-resume")
			} else {
				w.await(gridAfter(1, whole))
				w.close()
			}
			if got := savedSteps(t); !slices.Equal(got, slices.Sorted(slices.Values(append(others, whole)))) {
				t.Errorf("%s, then %q: the records hold %q", command, ending, got)
			}
		}
	}
}

func TestTwoCopiesNeverShareARecord(t *testing.T) {
	emptyFolder(t)
	plant(t, 1, played(1, "wa"))
	copies := []*window{launch(t, "-resume"), launch(t, "-resume")}
	for _, w := range copies {
		w.ready()
	}
	for _, w := range copies {
		w.play("s", gridAfter(1, "was"))
	}
	mustHold(t, "was", "was")
}

func TestRecordFromTheFutureIsNotTheLastPlayed(t *testing.T) {
	folder := emptyFolder(t)
	ahead := plant(t, 1, played(5, "wa"))
	os.Chtimes(ahead, time.Time{}, time.Now().Add(time.Hour))
	w := launch(t, "-seed", "1")
	w.ready()
	w.press("as")
	w.quit()
	for range 2 {
		out, _, _ := script(t, "", "-resume")
		mustContain(t, out, gridAfter(1, "as"))
		os.Remove(filepath.Join(folder, indexName))
	}
	if stampOf(ahead).modified > time.Now().UnixNano() {
		t.Error("the record will be the last played once its time has come")
	}
}

func TestFolderThatCannotBeListedIsNamed(t *testing.T) {
	writeFile(t, emptyFolder(t), "in the way")
	w := launch(t)
	w.await("Cannot list the saved games: not a directory")
	mustContain(t, w.quit(), "2048: cannot list the saved games: ")
}

// lastCommand returns the flags of the command that a game left on screen.
func lastCommand(t *testing.T, screen string) []string {
	t.Helper()
	mustContain(t, screen, program+" -")
	_, command, _ := strings.Cut(screen, program)
	return strings.Fields(command)
}

func TestPromisedCommandOpensThisVeryGame(t *testing.T) {
	emptyFolder(t)
	plant(t, 1, played(1, "wa"))
	plant(t, 2, playKeys(newGame(Start{Board: board(aboutToWin)}), "a"))
	w := launch(t)
	w.await("C continues")
	w.press("c")
	left := w.quit()
	mustLack(t, left, "New best!")
	out, _, _ := script(t, "", lastCommand(t, left)...)
	mustContain(t, out, gridAfter(1, "wa"))

	w = launch(t, "-seed", "1", "-board", aboutToLose)
	w.ready()
	w.press("aq")
	command := lastCommand(t, w.finish(0))
	os.Chtimes(plant(t, 3, played(2, "wa")), time.Time{}, time.Now())
	out, _, _ = script(t, "", command...)
	mustContain(t, out, "Move 1: played left (0%)")
}

func TestPromisedCommandIsBareIfThePathFindsIt(t *testing.T) {
	emptyFolder(t)
	t.Setenv("PATH", filepath.Dir(program))
	w := launch(t, "-seed", "1")
	w.ready()
	w.press("a")
	mustContain(t, w.quit(), "To continue: 2048.exe -resume 2")
}

func TestResumeOfALostGameIsARetry(t *testing.T) {
	emptyFolder(t)
	lost := weakGame(3)
	path := plant(t, 1, lost)
	before := readFile(t, path)
	for _, keys := range []string{"?u", "w"} {
		w := launch(t, "-resume", "1")
		mustContain(t, w.ready(), "assisted\n"+gridOf(lost.Positions[257].Board)+"Try move 258 again")
		w.press(keys)
		w.quit()
	}
	mustHold(t, string(lost.Steps), string(lost.Steps[:257])+"w")
	if readFile(t, path) != before {
		t.Error("the old record has changed")
	}
}

func TestFileOutsideTheFolderIsNeverWrittenTo(t *testing.T) {
	folder := emptyFolder(t)
	outside, text := filepath.Join(t.TempDir(), "friend.txt"), textOf(record{Game: played(1, "wa")})
	writeFile(t, outside, text)
	for _, game := range []string{outside, "link"} {
		w := launch(t, "-resume", game)
		w.ready()
		w.press("s")
		w.quit()
		os.Symlink(outside, filepath.Join(folder, "link.txt"))
	}
	mustHold(t, "wa", "was", "was")
	if readFile(t, outside) != text {
		t.Error("the file has changed")
	}
}

func TestOldGameThatWasContinuedAndKilledIsOffered(t *testing.T) {
	emptyFolder(t)
	plant(t, 0, played(1, "wa"))
	for minute := range 200 {
		plant(t, 1+minute, played(2, "wasdwasdwasd"))
	}
	w := launch(t, "-resume", fmt.Sprint(201))
	w.ready()
	loadList(t) // as another copy would
	w.play("sd", gridAfter(1, "wasd"))
	w.close()

	w = launch(t)
	w.await("C continues your last game (8 points)")
	w.play("c", gridAfter(1, "wasd"))
	w.quit()
}

func TestEditFarFromTheEndIsNoticedByTheNextMove(t *testing.T) {
	emptyFolder(t)
	keys := string(lostGame(0).Steps)
	w := launch(t, "-seed", "0")
	w.ready()
	w.play(keys[:200], gridAfter(0, keys[:200]))
	path := recordPaths()[0]
	before, _ := os.Stat(path)
	writeFile(t, path, strings.Replace(readFile(t, path), "seed 0", "seed 8", 1))
	os.Chtimes(path, time.Time{}, before.ModTime())
	w.play(keys[200:201], gridAfter(0, keys[:201]))
	w.close()
	os.Remove(path)
	mustHold(t, keys[:201])
}

func TestFalseStartHidesNoGame(t *testing.T) {
	emptyFolder(t)
	meant := played(0, string(lostGame(0).Steps[:200]))
	plant(t, 1, meant)
	plant(t, 2, playKeys(lostGame(1).Retry(100), "wasd"))
	plant(t, 3, played(1, "a"))
	w := launch(t)
	w.await(fmt.Sprintf("C continues your last game (%d points)", meant.Now().Score))
	w.play("c", gridOf(meant.Now().Board))
	w.quit()
	for _, flag := range []string{"-resume", "-replay"} {
		out, _, _ := script(t, "", flag)
		mustContain(t, out, gridOf(meant.Now().Board))
	}
}

func TestFalseStartHidesNoWonGame(t *testing.T) {
	emptyFolder(t)
	won := playKeys(newGame(Start{Board: board(aboutToWin)}), "a")
	plant(t, 1, won)
	plant(t, 2, played(1, "wa"))
	out, _, _ := script(t, "q", "-resume")
	mustContain(t, out, gridOf(won.Now().Board))
}

func TestOfferThatAnotherCopyHasFinishedIsPassedOver(t *testing.T) {
	emptyFolder(t)
	older, offered := played(0, string(lostGame(0).Steps[:100])), played(1, string(lostGame(1).Steps[:200]))
	plant(t, 1, older)
	plant(t, 2, offered)
	w := launch(t)
	w.await(fmt.Sprintf("C continues your last game (%d points)", offered.Now().Score))
	plant(t, 2, lostGame(1))
	w.play("c", gridOf(older.Now().Board))
	w.quit()
}

func TestLookingChangesNothing(t *testing.T) {
	emptyFolder(t)
	plant(t, 1, playKeys(newGame(Start{Board: board(aboutToWin)}), "a"))
	plant(t, 2, played(1, "wa"))
	plant(t, 3, lostGame(1))
	before := loadList(t).games
	for _, args := range [][]string{{"-resume", "3"}, {"-resume", "2", "-endless"}, {"-resume", "1"}} {
		w := launch(t, args...)
		w.ready()
		w.quit()
		if after := loadList(t).games; !slices.Equal(after, before) {
			t.Fatalf("after %v, the games are %+v", args, after)
		}
	}
}

func TestRecordThatWasOnlyLookedAtIsStillSavedOnLeaving(t *testing.T) {
	for want, change := range map[string]func(path string){
		"wa":   func(path string) { os.Remove(path) },
		"wasd": func(string) { plant(t, 1, played(1, "wasd")) }, // as by another copy
	} {
		emptyFolder(t)
		path := plant(t, 1, played(1, "wa"))
		w := launch(t, "-resume")
		w.ready()
		change(path)
		w.quit()
		mustHold(t, want)
	}
}

func TestSomeoneElsesGameCountsLikeARetry(t *testing.T) {
	emptyFolder(t)
	keys, outside := string(lostGame(0).Steps), filepath.Join(t.TempDir(), "friend.txt")
	writeFile(t, outside, textOf(record{Game: played(0, keys[:200])}))
	w := launch(t, "-resume", outside)
	w.ready()
	w.play(keys[200:201], "Best 0  assisted\n"+gridAfter(0, keys[:201]))
	mustLack(t, w.quit(), "New best!")
	mustHold(t, keys[:201])
	stats, _, _ := script(t, "", "-stats")
	mustContain(t, stats, "Games played  0\n")
}

func TestStatisticsFitOneScreen(t *testing.T) {
	emptyFolder(t)
	for i := range 10 {
		plant(t, i, weakGame(1))
		helped := player{choose: carefully}.play(1)
		helped.Assist()
		plant(t, 10+i, helped)
		plant(t, 20+i, newGame(Start{Board: Board{{2 << i}}}))
	}
	screen := launch(t, "-stats").finish(0)
	mustContain(t, screen, "Games played  30", "Unaided wins  0", "lower  #", "Best games", "10 before", "To work on: ")
	if lines := (display{cols: 80}).wrap(splitLines(screen)...); len(lines) > 23 {
		t.Errorf("%d lines:\n%s", len(lines), screen)
	}
}

func TestListsFitATerminal(t *testing.T) {
	folder := emptyFolder(t)
	for minute := range 25 {
		plant(t, minute, played(1, "a"))
	}
	plant(t, 3, lostGame(1))
	games, stats := launch(t, "-games").finish(0), launch(t, "-stats").finish(0)
	mustContain(t, games, "\n20  ", "\nand 5 more")
	mustLack(t, games, "\n21  ")
	mustContain(t, stats, "   2976   256    242  2026-03-01        no         no    22\n")
	if strings.Count(stats, folder) != 1 || strings.Contains(stats, recordSuffix) {
		t.Errorf("-stats shows:\n%s", stats)
	}
	if piped, _, _ := script(t, "", "-games"); strings.Count(piped, "\n") != 1+25 {
		t.Errorf("a pipe gets:\n%s", piped)
	}
}
