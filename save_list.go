package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// A summary is what is known of a saved game without playing it through.
type summary struct {
	name                        string
	stamp                       stamp
	began                       int64 // in Unix seconds
	score, moves, tile          int
	unaidedScore, unaidedTile   int
	status                      Status
	canMove, assisted, setBoard bool
}

func summarize(g *Game) summary {
	now, unaided := g.Now(), g.Unaided()
	return summary{score: now.Score, moves: g.Moves(), tile: now.Board.Highest(),
		unaidedScore: unaided.Score, unaidedTile: unaided.Board.Highest(), status: g.Status(),
		canMove: now.Board.CanMove(), assisted: g.Assisted, setBoard: g.Start.Board != Board{}}
}

// A gameList is the folder of records, as it was when it was listed.
type gameList struct {
	folder   string
	games    []summary // the last played first
	unread   []string  // names of the records that games still lacks
	problems []error   // one for each record that cannot be read
	outdated bool      // the index that was read differs from games
}

// How many games of each status are checked against their files.
const (
	checkRecent = 100
	checkAll    = 1 << 30
)

// readGames lists the saved games, and waits until all are read.
func readGames(check int) (*gameList, error) {
	l, err := listGames(check)
	if err == nil {
		l.readRest(context.Background())
	}
	return l, err
}

// listGames lists the records and takes their summaries from the index.
//
// To check every file for changes would delay the first frame. But a record grows
// only while it is new or lately continued, so a start can check just those, the
// others that it may offer, and any that would be shown as the best score.
func listGames(check int) (*gameList, error) {
	folder, err := saveFolder()
	if err != nil {
		return nil, err
	}
	index := make(chan []summary, 1)
	go func() { index <- readIndex(folder) }() // it takes as long as the listing
	unknown, err := recordNames(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot list the saved games: %w", err)
	}
	continued, indexed := readContinued(folder), <-index
	l := &gameList{folder: folder, games: indexed[:0]}
	var count [Lost + 1]int
	best, now := 0, time.Now().UnixNano()
	for _, g := range indexed {
		count[g.status]++
		matters := count[g.status] <= check || continued[g.name] || g.unaidedScore > best
		if !unknown[g.name] || g.stamp.modified > now || matters && stampOf(l.path(g.name)) != g.stamp {
			l.outdated = true
			continue
		}
		delete(unknown, g.name)
		l.games = append(l.games, g)
		best = max(best, g.unaidedScore)
	}
	for name := range unknown {
		l.unread = append(l.unread, name)
	}
	return l, nil
}

func recordNames(folder string) (map[string]bool, error) {
	listing, err := os.Open(folder + string(filepath.Separator)) // so that only a folder opens
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer listing.Close()
	all, err := listing.Readdirnames(0)
	names := make(map[string]bool, len(all))
	for _, name := range all {
		if isRecordName(name) {
			names[name] = true
		}
	}
	return names, err
}

func isRecordName(name string) bool { return strings.HasSuffix(name, recordSuffix) && name[0] != '.' }

func (l *gameList) path(name string) string { return filepath.Join(l.folder, name) }

// readRest plays through the records that the index did not cover, on all cores.
// If the context ends, the list lacks some games.
func (l *gameList) readRest(ctx context.Context) {
	if len(l.unread) == 0 {
		return
	}
	// The stamps come first, so that a record that grows meanwhile is read again.
	games := make([]summary, 0, len(l.unread))
	for _, name := range l.unread {
		if stamp := stampOf(l.path(name)); stamp != noFile {
			games = append(games, summary{name: name, stamp: stamp})
		}
	}
	slices.SortFunc(games, lastPlayedFirst)
	l.correctFutureTimes(games)

	var results sync.Mutex
	inParallel(len(games), func(i int) bool {
		r, err := readRecord(l.path(games[i].name))
		results.Lock()
		defer results.Unlock()
		if err != nil {
			l.problems = append(l.problems, err)
			return ctx.Err() == nil
		}
		g := summarize(r.Game)
		g.name, g.stamp, g.began = games[i].name, games[i].stamp, r.date.Unix()
		if r.date.IsZero() {
			g.began = g.stamp.modified / 1e9
		}
		l.games, l.outdated = append(l.games, g), true
		return ctx.Err() == nil
	})
	l.unread = nil
	slices.SortFunc(l.problems, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
	slices.SortFunc(l.games, lastPlayedFirst)
}

// Within one tick of the clock, a longer name is a later one: see journal.create.
func lastPlayedFirst(a, b summary) int {
	return cmp.Or(cmp.Compare(b.stamp.modified, a.stamp.modified), cmp.Compare(len(b.name), len(a.name)), cmp.Compare(b.name, a.name))
}

var runBegan = time.Now()

// correctFutureTimes dates the records that a wrong clock has put ahead to just
// before this run, in their order. They would stand above every game played until
// their time had passed, so the files themselves are changed.
func (l *gameList) correctFutureTimes(games []summary) {
	now := time.Now().UnixNano()
	for i := 0; i < len(games) && games[i].stamp.modified > now; i++ {
		corrected := runBegan.Add(-time.Duration(i+1) * 20 * time.Millisecond) // a file's clock may lag by 10 ms
		os.Chtimes(l.path(games[i].name), time.Time{}, corrected)
		games[i].stamp.modified = corrected.UnixNano()
	}
}

func (l *gameList) best() (best int) {
	for _, g := range l.games {
		best = max(best, g.unaidedScore)
	}
	return best
}

// latest reads the last played game that has a move left and one of the statuses. A
// record that can no longer be read leaves the list.
func (l *gameList) latest(statuses ...Status) (r record, found bool) {
	fits := func(g summary) bool { return g.canMove && slices.Contains(statuses, g.status) }
	l.games = slices.DeleteFunc(l.games, func(g summary) bool {
		if found || !fits(g) {
			return false
		}
		var err error
		if r, err = readRecord(l.path(g.name)); err != nil {
			l.problems = append(l.problems, err)
			return true
		}
		found = fits(summarize(r.Game)) // another copy may have ended it
		return false
	})
	return r, found
}
