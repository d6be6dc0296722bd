package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A saver is one run's use of the saved games: it keeps the record of the game in
// play, and knows the best score and the game to offer.
type saver struct {
	enabled bool  // keys from a pipe leave nothing
	inbox   inbox // hears when the list has been read
	status  saveStatus

	journal           *journal // nil until there is a game
	checked, checkDue time.Time
	played            []*Game // before this one

	list        *gameList      // nil until it is read
	listErr     error          // why there is none
	reading     chan *gameList // delivers it, while it is read beside the game
	stopReading context.CancelFunc

	failures []error // to tell on leaving
}

// A saveStatus is all that a screen knows of saving.
type saveStatus struct {
	best     int      // of the other games
	offer    *summary // the last unfinished game, if there is one
	problems []string // with the saved games, a line for each
	failure  string   // why the record is behind the game in play
	path     string   // of that record, if it holds the whole game
}

// save brings the game's record up to date. A game that it has not met gets a new one.
func (s *saver) save(g *Game) {
	if g == nil || !s.enabled {
		return
	}
	if s.journal == nil {
		s.readList()
	} else {
		s.listIsRead()
	}
	if s.journal == nil || s.journal.Game != g {
		s.follow(newJournal(record{Game: g, date: time.Now().UTC()}))
	}
	s.journal.save()
	s.describeJournal()
}

// check mends a record that was deleted or replaced while in play. It reports false
// if it has just failed to. A burst of moves shares one check, at s.checkDue.
func (s *saver) check() bool {
	const interval = 10 * time.Millisecond
	if s.journal == nil || s.journal.file == nil {
		s.checkDue = time.Time{}
		return true
	}
	if s.checkDue = s.checked.Add(interval); time.Now().Before(s.checkDue) {
		return true
	}
	if s.checked, s.checkDue = time.Now(), (time.Time{}); !s.journal.inPlace() {
		s.journal.rewrite()
	}
	return s.journal.err == nil
}

// finish closes the record of the game in play.
func (s *saver) finish() {
	if s.journal == nil || !s.enabled {
		return
	}
	if err := s.journal.close(); err != nil && s.journal.path != "" {
		s.failures = append(s.failures, fmt.Errorf("the game's latest moves were not saved: %w", err))
	} else if err != nil {
		s.failures = append(s.failures, fmt.Errorf("the game was not saved: %w", err))
	}
	s.describeJournal()
}

func (s *saver) describeJournal() {
	s.status.path, s.status.failure = s.journal.path, ""
	if err := s.journal.err; err != nil {
		s.status.path, s.status.failure = "", printable(withoutPath(err).Error())
	}
}

// follow leaves the game in play for another.
func (s *saver) follow(next *journal) {
	if s.journal != nil {
		s.played = append(s.played, s.journal.Game)
		s.finish()
	}
	s.journal = next
	s.describeList()
}

// fewRecords can be played through before the first frame, unnoticed.
const fewRecords = 30

func (s *saver) readList() {
	list, err := listGames(checkRecent)
	if s.listErr = err; err != nil {
		return
	}
	if len(list.unread) <= fewRecords {
		list.readRest(context.Background())
		s.list = list
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	read := make(chan *gameList, 1)
	s.reading, s.stopReading = read, stop
	go func() {
		defer s.inbox.forwardPanic()
		defer close(read)
		list.readRest(ctx)
		read <- list
		s.inbox.post(redraw{})
	}()
}

// listIsRead takes the list over if it has arrived. It never waits.
func (s *saver) listIsRead() bool {
	select {
	case s.list = <-s.reading:
		s.reading = nil
		s.describeList()
	default:
	}
	return s.reading == nil
}

// describeList works out once what each frame may show of the other games.
func (s *saver) describeList() {
	s.status = saveStatus{}
	for _, g := range s.played {
		s.status.best = max(s.status.best, g.FairScore())
	}
	if s.listErr != nil {
		s.status.problems = []string{"Cannot list the saved games: " + printable(withoutPath(s.listErr).Error())}
	}
	if s.list == nil {
		return
	}
	s.status.best = max(s.status.best, s.list.best(s.journal.path))
	if i := slices.IndexFunc(s.list.games, func(g summary) bool { return g.status == Playing }); i >= 0 {
		s.status.offer = &s.list.games[i]
	}
	for _, problem := range firstFew(s.list.problems) {
		short := strings.TrimPrefix(problem.Error(), s.list.folder+string(filepath.Separator))
		s.status.problems = append(s.status.problems, "Skipped "+printable(short))
	}
}

// continueLast takes up the last unfinished game. It returns nil if there is none.
func (s *saver) continueLast() *Game {
	if s.list == nil {
		return nil
	}
	r, found := s.list.latest(Playing)
	if !found {
		s.describeList()
		return nil
	}
	s.follow(newJournal(r))
	return r.Game
}

// close brings the index up to date, and returns what the player should know.
func (s *saver) close() []error {
	whole := s.listIsRead()
	if !whole { // the next run goes on from here
		s.stopReading()
		s.list = <-s.reading
	}
	if s.listErr != nil && len(s.failures) == 0 { // a failure to save has the same cause
		return []error{s.listErr}
	} else if s.list == nil {
		return s.failures
	}
	if s.enabled {
		s.list.saveIndex()
		if again, err := listGames(checkRecent); whole && err == nil {
			again.readRest(context.Background())
			again.saveIndex()
		}
	}
	return append(firstFew(s.list.problems), s.failures...)
}

func firstFew(problems []error) []error {
	const few = 3
	if len(problems) <= few+1 {
		return problems
	}
	return append(problems[:few:few], fmt.Errorf("%d more records that cannot be read; -stats names them", len(problems)-few))
}
