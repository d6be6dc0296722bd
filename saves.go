package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// saves ties a sitting to the store: it writes the sitting's games, and knows
// the best score and the game to offer.
type saves struct {
	enabled bool // keys from a pipe leave nothing
	journal *journal

	store      *store        // empty while it is being read
	awaitStore func() *store // returns it once it is read

	storedBest  int // of the games before this sitting, less the one in play
	sittingBest int // of this sitting's earlier games
	wrote       bool
	failures    []error
}

// fewRecords can be played through before the first frame, unnoticed.
const fewRecords = 30

// openSaves fails only for -resume, which cannot do without the store.
func openSaves(t *terminal, resume bool) (*saves, error) {
	s := &saves{enabled: t.keyboard, journal: &journal{}, store: &store{}}
	found := s.store
	if s.enabled || resume {
		opened, err := openStore(checkRecent)
		if err == nil {
			found = opened
		} else if resume {
			return nil, err
		}
	}
	s.awaitStore = sync.OnceValue(func() *store {
		found.readRest()
		return found
	})
	if len(found.unread) <= fewRecords {
		s.adopt()
	} else {
		t.background(func(context.Context) func() {
			s.awaitStore()
			return s.adopt
		})
	}
	return s, nil
}

func (s *saves) adopt() {
	s.store = s.awaitStore()
	s.storedBest = s.store.best(s.journal.path)
}

// begin starts a game, which gets its record with its first move.
func (s *saves) begin(start Start) *Game {
	s.follow(&journal{record: record{newGame(start), time.Now().UTC()}})
	return s.journal.Game
}

// resume takes up the last played game that has one of the statuses.
func (s *saves) resume(statuses ...Status) (*Game, bool) {
	j, found := s.awaitStore().latest(statuses...)
	if found {
		s.follow(j)
	}
	s.adopt()
	return s.journal.Game, found
}

// follow leaves the game in play for another.
func (s *saves) follow(next *journal) {
	if last := s.journal; last.Game != nil {
		s.sittingBest = max(s.sittingBest, summarize(last.Game).fairScore())
		s.wrote = s.wrote || last.file != nil
		if err := last.close(); err != nil && last.path != "" {
			s.failures = append(s.failures, fmt.Errorf("the game's latest moves were not saved: %w", err))
		} else if err != nil {
			s.failures = append(s.failures, fmt.Errorf("the game was not saved: %w", err))
		}
	}
	s.journal = next
}

func (s *saves) save() {
	if s.enabled {
		s.journal.save()
	}
}

// resumable reports whether the game in play is whole in the store.
func (s *saves) resumable() bool {
	return s.enabled && s.journal.path != "" && s.journal.err == nil && s.journal.Now().Board.CanMove()
}

func (s *saves) best() int {
	return max(s.storedBest, s.sittingBest, summarize(s.journal.Game).fairScore())
}

// opening returns the offer of an unfinished game and word of damaged records.
func (s *saves) opening() (messages []string) {
	if i := slices.IndexFunc(s.store.games, func(g summary) bool { return g.status == Playing }); i >= 0 {
		messages = append(messages, fmt.Sprintf("C continues your last game (%d points)", s.store.games[i].score))
	}
	for _, problem := range firstFew(s.store.problems) {
		short := strings.TrimPrefix(problem.Error(), s.store.folder+string(filepath.Separator))
		messages = append(messages, "Skipped "+printable(short))
	}
	return messages
}

// warning is empty while saving works.
func (s *saves) warning() string {
	if s.journal.err == nil {
		return ""
	}
	return "Not saved: " + printable(withoutPath(s.journal.err).Error())
}

// close brings the index up to date, and returns what the player should know.
func (s *saves) close() []error {
	s.follow(&journal{})
	found := s.awaitStore()
	if s.enabled {
		found.saveIndex()
	}
	if s.wrote {
		if again, err := openStore(checkRecent); err == nil {
			again.readRest()
			again.saveIndex()
		}
	}
	return append(firstFew(found.problems), s.failures...)
}

func firstFew(problems []error) []error {
	const few = 3
	if len(problems) <= few+1 {
		return problems
	}
	return append(problems[:few:few], fmt.Errorf("%d more records that cannot be read; -stats names them", len(problems)-few))
}
