package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// saveFolder is where the records live. It may not exist yet.
func saveFolder() (string, error) {
	var err error
	state := os.Getenv("XDG_STATE_HOME")
	switch {
	case filepath.IsAbs(state):
	case runtime.GOOS == "darwin", runtime.GOOS == "windows":
		state, err = os.UserConfigDir()
	default:
		state, err = os.UserHomeDir()
		state = filepath.Join(state, ".local", "state")
	}
	if err != nil {
		return "", fmt.Errorf("no folder for saved games: %w", err)
	}
	return filepath.Join(state, "2048"), nil
}

// A stamp tells whether a file has changed.
type stamp struct{ modified, size int64 }

var noFile stamp

// stampOf is noFile for what cannot hold a game: a folder, a pipe, or the empty
// file that another copy of the program has just made.
func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return noFile
	}
	return stamp{info.ModTime().UnixNano(), info.Size()}
}

// A summary is what is known of a saved game without playing it through.
type summary struct {
	recordFile
	began                       int64 // in Unix seconds
	score, moves, tile          int
	unaidedScore, unaidedTile   int
	status                      Status
	canMove, assisted, setBoard bool
	isRetry, barelyBegun        bool
}

// fewMoves may have been made by mistake, or just to see.
const fewMoves = 20

func summarize(g *Game) summary {
	now, unaided := g.Now(), g.Unaided()
	return summary{score: now.Score, moves: g.Moves(), tile: now.Board.Highest(),
		unaidedScore: unaided.Score, unaidedTile: unaided.Board.Highest(), status: g.Status(),
		canMove: now.Board.CanMove(), assisted: g.Assisted(), setBoard: g.Start.Board != Board{},
		isRetry: g.IsRetry, barelyBegun: g.Status() == Playing && g.Moves()-g.Inherited < fewMoves}
}

// A gameList is the folder of records, as it was when it was listed.
type gameList struct {
	folder   string
	games    []summary // the last played first
	problems []error   // one for each record that cannot be read, in the same order
	err      error     // why the folder cannot be listed
	outdated bool      // the index differs from games
}

// readGames checks each record against the index, and plays through those that are new or
// have changed. If the context ends, the list lacks some of those.
func readGames(ctx context.Context) *gameList {
	l := &gameList{}
	l.folder, l.err = saveFolder()
	if l.err != nil {
		return l
	}
	files, err := l.listFiles()
	if err != nil {
		l.err = fmt.Errorf("cannot list the saved games: %w", err)
		return l
	}
	index := l.readIndex()
	for _, file := range files {
		if indexed := index[file.name]; indexed.stamp == file.stamp {
			l.games = append(l.games, indexed)
		} else if ctx.Err() == nil {
			l.add(file)
		}
	}
	l.outdated = l.outdated || len(l.games) != len(index)
	return l
}

// A recordFile is stamped before it is read, so that one which grows meanwhile is read
// again the next time.
type recordFile struct {
	name  string
	stamp stamp
}

// listFiles returns the last played first.
func (l *gameList) listFiles() (files []recordFile, err error) {
	entries, err := os.ReadDir(l.folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if stamp := stampOf(l.path(entry.Name())); isRecordName(entry.Name()) && stamp != noFile {
			files = append(files, recordFile{entry.Name(), stamp})
		}
	}
	slices.SortFunc(files, lastPlayedFirst)

	// A record that a wrong clock has put ahead would stand above every game played until
	// its time had passed. So its file is dated to just before this run, in its order.
	for i := 0; i < len(files) && files[i].stamp.modified > time.Now().UnixNano(); i++ {
		corrected := runBegan.Add(-time.Duration(i+1) * 20 * time.Millisecond) // a file's clock may lag by 10 ms
		os.Chtimes(l.path(files[i].name), time.Time{}, corrected)
		files[i].stamp.modified = corrected.UnixNano()
	}
	slices.SortFunc(files, lastPlayedFirst)
	return files, nil
}

var runBegan = time.Now()

// Within one tick of the clock, a longer name is a later one: see journal.create.
func lastPlayedFirst(a, b recordFile) int {
	return cmp.Or(cmp.Compare(b.stamp.modified, a.stamp.modified), cmp.Compare(len(b.name), len(a.name)), cmp.Compare(b.name, a.name))
}

func isRecordName(name string) bool { return strings.HasSuffix(name, recordSuffix) && name[0] != '.' }

func (l *gameList) path(name string) string { return filepath.Join(l.folder, name) }

func (l *gameList) add(file recordFile) {
	r, err := readRecord(l.path(file.name))
	if err != nil {
		l.problems = append(l.problems, err)
		return
	}
	g := summarize(r.Game)
	g.recordFile, g.began = file, r.date.Unix()
	if r.date.IsZero() {
		g.began = time.Unix(0, file.stamp.modified).Unix()
	}
	l.games, l.outdated = append(l.games, g), true
}

// The index holds a line for each readable record, so that a start need not play
// them all through. It is only a cache. Its checksum catches a torn write, by a
// crash or by two copies at once, and the index is then built again.
const (
	indexName  = "index"
	indexTitle = "2048 index 4 %08x\n"
	indexLine  = "%d %d %d %d %d %d %d %d %d %t %t %t %t %t %q\n"
)

// saveIndex ignores failure, which costs the next start nothing but time.
func (l *gameList) saveIndex() {
	if !l.outdated {
		return
	}
	var lines []byte
	for _, g := range l.games {
		lines = fmt.Appendf(lines, indexLine, g.stamp.modified, g.stamp.size, g.began, g.score, g.moves, g.tile,
			g.unaidedScore, g.unaidedTile, g.status, g.canMove, g.assisted, g.setBoard, g.isRetry, g.barelyBegun, g.name)
	}
	title := fmt.Appendf(nil, indexTitle, crc32.ChecksumIEEE(lines))
	os.Remove(l.path(indexName)) // whatever it is: to open a pipe would block
	os.WriteFile(l.path(indexName), append(title, lines...), 0o600)
}

// readIndex returns the summaries by name, or none if the index is missing or damaged.
func (l *gameList) readIndex() map[string]summary {
	if stampOf(l.path(indexName)) == noFile {
		return nil
	}
	data, _ := os.ReadFile(l.path(indexName))
	title, lines, _ := strings.Cut(string(data), "\n")
	if title+"\n" != fmt.Sprintf(indexTitle, crc32.ChecksumIEEE([]byte(lines))) {
		return nil
	}
	index := map[string]summary{}
	for line := range strings.Lines(lines) {
		var g summary
		_, err := fmt.Sscanf(line, indexLine, &g.stamp.modified, &g.stamp.size, &g.began, &g.score, &g.moves, &g.tile,
			&g.unaidedScore, &g.unaidedTile, &g.status, &g.canMove, &g.assisted, &g.setBoard, &g.isRetry, &g.barelyBegun, &g.name)
		if err == nil && Playing <= g.status && g.status <= Lost {
			index[g.name] = g
		}
	}
	return index
}

func (l *gameList) best() (best int) {
	for _, g := range l.games {
		best = max(best, g.unaidedScore)
	}
	return best
}

// firstProblems keeps a folder of damaged records from filling the screen.
func (l *gameList) firstProblems() []error {
	const few = 3
	if len(l.problems) <= few+1 {
		return slices.Clone(l.problems)
	}
	more := fmt.Errorf("%d more records that cannot be read; -stats names them", len(l.problems)-few)
	return append(slices.Clone(l.problems[:few]), more)
}

// openingMessages are shown under a fresh game, until its first move.
func (l *gameList) openingMessages() (messages []string) {
	if l.err != nil {
		return []string{"Cannot list the saved games: " + printable(withoutPath(l.err).Error())}
	}
	if i, err := l.toOffer(); err == nil {
		offered := "your last game"
		if l.games[i].isRetry {
			offered = "a retry"
		}
		messages = append(messages, fmt.Sprintf("C continues %s (%d points)", offered, l.games[i].score))
	}
	for _, problem := range l.firstProblems() {
		short := strings.TrimPrefix(problem.Error(), l.folder+string(filepath.Separator))
		messages = append(messages, "Skipped "+printable(short))
	}
	return messages
}

// A chooser picks the game that the player means, by its place in the list. Its error
// says that there is none.
type chooser func(*gameList) (int, error)

// toOffer is for C: a game that is neither won nor lost.
func (l *gameList) toOffer() (int, error) {
	return l.toContinue(func(g summary) bool { return g.status == Playing })
}

// toResume also takes a game that is won, if it has a move left.
func (l *gameList) toResume() (int, error) {
	return l.toContinue(func(g summary) bool { return g.canMove })
}

// toContinue lets no retry hide a real game that is unfinished.
func (l *gameList) toContinue(fits func(summary) bool) (int, error) {
	hasARealOne := slices.ContainsFunc(l.games, func(g summary) bool { return g.status == Playing && !g.isRetry && !g.barelyBegun })
	return l.lastPlayed(func(g summary) bool { return fits(g) && !(g.isRetry && hasARealOne) }, errors.New("there is no unfinished game to resume"))
}

// toReplay is the last played game that is no retry.
func (l *gameList) toReplay() (int, error) {
	ifNone := "there is no saved game yet; -games lists them"
	if len(l.games) > 0 {
		ifNone = "the only saved games are retries: give one's number from -games"
	} else if len(l.problems) > 0 {
		ifNone = "no saved game can be read"
	}
	return l.lastPlayed(func(g summary) bool { return !g.isRetry }, errors.New(ifNone))
}

// lastPlayed finds a game that fits. One that was barely begun must not hide a real one, so
// it comes after them all.
func (l *gameList) lastPlayed(fits func(summary) bool, ifNone error) (int, error) {
	if i := slices.IndexFunc(l.games, func(g summary) bool { return fits(g) && !g.barelyBegun }); i >= 0 {
		return i, nil
	} else if i := slices.IndexFunc(l.games, fits); i >= 0 {
		return i, nil
	}
	return 0, ifNone
}

// read reads the chosen game. If that has since been deleted or spoilt, or ended by
// another copy of the program, the choice is made again.
func (l *gameList) read(choose chooser) (record, error) {
	for {
		i, err := choose(l)
		if err != nil {
			return record{}, err
		}
		r, err := readRecord(l.path(l.games[i].name))
		if err == nil && r.Status() == l.games[i].status {
			return r, nil
		}
		if err != nil {
			l.problems = append(l.problems, err)
		}
		l.games = slices.Delete(l.games, i, i+1)
	}
}

// find takes a GAME that is no file and no record's name: a number from -games, or nothing.
func (l *gameList) find(game string, choose chooser) (record, error) {
	number, err := strconv.Atoi(game)
	switch {
	case game == "":
		return l.read(choose)
	case err == nil && 1 <= number && number <= len(l.games):
		return readRecord(l.path(l.games[number-1].name))
	}
	if _, err := os.Stat(game); !errors.Is(err, fs.ErrNotExist) {
		return readRecord(game) // which will name the cause
	}
	return record{}, fmt.Errorf("%s: no such file or saved game; -games lists them", game)
}

// pathOfGame finds a GAME that is a file's path or else a record's name.
func pathOfGame(game string) string {
	if info, err := os.Stat(game); err == nil && !info.IsDir() {
		return game
	}
	return cmp.Or(pathOfName(game), pathOfName(game+recordSuffix))
}

// pathOfName is empty unless the folder has a record of that name.
func pathOfName(name string) string {
	folder, err := saveFolder()
	path := filepath.Join(folder, name)
	if err != nil || !isRecordName(name) || filepath.Base(name) != name || stampOf(path) == noFile {
		return ""
	}
	return path
}

// readToContinue gives a record from outside the folder no path, so that it is never
// written to.
func readToContinue(path string) (record, error) {
	r, err := readRecord(path)
	r.path = pathOfName(filepath.Base(path))
	if !isSameFile(path, r.path) {
		r.path = ""
	}
	return r, err
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// shortestName is the shortest GAME that leads to a record, now and later.
func shortestName(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), recordSuffix)
	if pathOfGame(name) != path || !unicode.In([]rune(name)[0], unicode.Letter, unicode.Digit) { // a shell or a flag could misread it
		return path
	}
	return name
}
