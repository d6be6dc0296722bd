package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

const recordSuffix = ".txt"

// storeFolder is where the records live. It may not exist yet.
func storeFolder() (string, error) {
	if home := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(home) {
		return filepath.Join(home, "2048"), nil
	}
	home, err := stateHome()
	if err != nil {
		return "", fmt.Errorf("no folder for saved games: %w", err)
	}
	return filepath.Join(home, "2048"), nil
}

// A summary is what is known of a saved game without playing it through.
type summary struct {
	name               string
	stamp              stamp
	began              int64 // in Unix seconds
	score, moves, tile int
	status             Status // Won only while the game can be played on
	assisted, setBoard bool
}

// A stamp tells whether a file has changed.
type stamp struct{ modified, size int64 }

func summarize(g *Game) summary {
	now := g.Now()
	s := summary{score: now.Score, moves: g.Moves(), tile: now.Board.Highest(), status: g.Status(),
		assisted: g.Assisted, setBoard: g.Start.Board != Board{}}
	if !now.Board.CanMove() {
		s.status = Lost
	}
	return s
}

// fairScore is what a game counts toward the best score.
func (s summary) fairScore() int {
	if s.assisted || s.setBoard {
		return 0
	}
	return s.score
}

// A store is the folder of records, as it was when it was opened.
type store struct {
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

// openStore lists the records and takes their summaries from the index.
//
// To check every file for changes would delay the first frame. But a record
// grows only while it is one of the last played of its status, so a start can
// check those alone, and any that would be shown as the best score.
func openStore(check int) (*store, error) {
	folder, err := storeFolder()
	if err != nil {
		return nil, err
	}
	index := make(chan []summary, 1)
	go func() { index <- readIndex(folder) }() // it takes as long as the listing
	unknown, err := recordNames(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot list the saved games: %w", err)
	}
	indexed := <-index
	s := &store{folder: folder, games: indexed[:0]}
	var count [Lost + 1]int
	best := 0
	for _, g := range indexed {
		count[g.status]++
		matters := count[g.status] <= check || g.fairScore() > best
		if !unknown[g.name] || matters && stampOf(s.path(g.name)) != g.stamp {
			s.outdated = true
			continue
		}
		delete(unknown, g.name)
		s.games = append(s.games, g)
		best = max(best, g.fairScore())
	}
	for name := range unknown {
		s.unread = append(s.unread, name)
	}
	return s, nil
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
		if strings.HasSuffix(name, recordSuffix) && name[0] != '.' {
			names[name] = true
		}
	}
	return names, err
}

func (s *store) path(name string) string { return filepath.Join(s.folder, name) }

// stampOf is zero for what cannot hold a game: a folder, a pipe, or the empty
// file that another copy of the program has just made.
func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return stamp{}
	}
	return stamp{info.ModTime().UnixNano(), info.Size()}
}

// readRest plays through the records that the index did not cover, on all cores.
func (s *store) readRest() {
	if len(s.unread) == 0 {
		return
	}
	var results sync.Mutex
	inParallel(len(s.unread), func(i int) bool {
		g, err := s.read(s.unread[i])
		results.Lock()
		defer results.Unlock()
		if err != nil {
			s.problems = append(s.problems, err)
		} else if g.name != "" {
			s.games, s.outdated = append(s.games, g), true
		}
		return true
	})
	s.unread = nil
	slices.SortFunc(s.problems, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
	slices.SortFunc(s.games, func(a, b summary) int {
		return cmp.Or(cmp.Compare(b.stamp.modified, a.stamp.modified), cmp.Compare(b.name, a.name))
	})
}

func (s *store) read(name string) (summary, error) {
	before := stampOf(s.path(name)) // first, so that a record that grows meanwhile is read again
	if before == (stamp{}) {
		return summary{}, nil
	}
	r, err := readRecord(s.path(name))
	if err != nil {
		return summary{}, err
	}
	g := summarize(r.Game)
	g.name, g.stamp, g.began = name, before, r.date.Unix()
	if r.date.IsZero() {
		g.began = before.modified / 1e9
	}
	return g, nil
}

// best is the best score of all games but the one in the given file.
func (s *store) best(except string) (best int) {
	except = filepath.Base(except)
	for _, g := range s.games {
		if g.name != except {
			best = max(best, g.fairScore())
		}
	}
	return best
}

// latest opens the last played game that has one of the statuses.
func (s *store) latest(statuses ...Status) (*journal, bool) {
	for _, g := range s.games {
		if !slices.Contains(statuses, g.status) {
			continue
		}
		r, err := readRecord(s.path(g.name))
		if err != nil {
			s.problems = append(s.problems, err)
		} else if slices.Contains(statuses, summarize(r.Game).status) { // another copy may have ended it
			return &journal{record: r, path: s.path(g.name), saved: len(r.Steps)}, true
		}
	}
	return nil, false
}
