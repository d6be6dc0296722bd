package main

import (
	"context"
	"errors"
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
	inbox   inbox // wakes the loop: the list has been read, or a check is due
	status  saveStatus

	journal   *journal // nil until there is a game
	checked   time.Time
	checkOwed bool

	list        *gameList      // nil until it is read
	listErr     error          // why there is none
	reading     chan *gameList // delivers it, while it is read beside the game
	stopReading context.CancelFunc

	failures []error // to tell on leaving
}

// A saveStatus is all that a screen knows of saving.
type saveStatus struct {
	best      int      // before the game in play was taken up
	knowsBest bool     // all saved games have counted toward it
	offer     *summary // the last unfinished game, if there is one
	problems  []string // with the saved games, a line for each
	failure   string   // why the record is behind the game in play
	name      string   // of that record for a command line, once it is closed with the whole game
}

// save brings the game's record up to date. A game that it has not met gets a new one.
func (s *saver) save(g *Game) {
	if g == nil || !s.enabled {
		return
	}
	if s.listIsRead() && s.list == nil && s.listErr == nil {
		s.readList()
		s.describeList()
	}
	if s.journal == nil || s.journal.Game != g {
		s.follow(newJournal(record{Game: g, date: time.Now().UTC()}))
	}
	s.status.failure = ""
	if s.journal.save(); s.journal.err != nil {
		s.status.failure = printable(withoutPath(s.journal.err).Error())
	}
}

// check mends a record that was deleted or replaced while in play. It reports false
// if it has just failed to. A burst of moves shares one check, for which the loop is woken.
func (s *saver) check() bool {
	const interval = 10 * time.Millisecond
	if s.journal == nil || s.journal.file == nil {
		return true
	}
	if wait := interval - time.Since(s.checked); wait > 0 {
		if !s.checkOwed {
			time.AfterFunc(wait, func() { s.inbox.post(redraw{}) })
		}
		s.checkOwed = true
		return true
	}
	if s.checked, s.checkOwed = time.Now(), false; !s.journal.inPlace() {
		s.journal.rewrite()
	}
	return s.journal.err == nil
}

// finish closes the record of the last game, and names it if it is whole.
func (s *saver) finish() {
	if s.journal != nil && s.enabled && s.closeJournal() {
		s.status.name = nameForShell(s.journal.path)
	}
}

func (s *saver) closeJournal() (whole bool) {
	err := s.journal.close()
	if err != nil && s.journal.path != "" {
		s.failures = append(s.failures, fmt.Errorf("the game's latest moves were not saved: %w", err))
	} else if err != nil {
		s.failures = append(s.failures, fmt.Errorf("the game was not saved: %w", err))
	}
	return err == nil && s.journal.path != ""
}

// follow leaves the game in play for another.
func (s *saver) follow(next *journal) {
	if s.journal != nil {
		s.closeJournal()
		s.status.best = max(s.status.best, s.journal.Unaided().Score)
	}
	if s.journal = next; s.enabled && next.path != "" {
		noteContinued(next.path)
	}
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
	s.status.offer, s.status.problems = nil, nil
	if s.listErr != nil {
		s.status.problems = []string{"Cannot list the saved games: " + printable(withoutPath(s.listErr).Error())}
	}
	if s.list == nil {
		return
	}
	s.status.best, s.status.knowsBest = max(s.status.best, s.list.best()), true
	if i := slices.IndexFunc(s.list.games, func(g summary) bool { return g.status == Playing }); i >= 0 {
		s.status.offer = &s.list.games[i]
	}
	for _, problem := range firstFew(s.list.problems) {
		short := strings.TrimPrefix(problem.Error(), s.list.folder+string(filepath.Separator))
		s.status.problems = append(s.status.problems, "Skipped "+printable(short))
	}
}

// lastWithAMove reads the last played game that can go on. It waits for the list.
func (s *saver) lastWithAMove() (r record, err error) {
	if s.list, err = readGames(checkRecent); err != nil {
		return r, err
	}
	r, found := s.list.latest(Playing, Won)
	if s.describeList(); !found {
		return r, errors.New("there is no unfinished game to resume")
	}
	return r, nil
}

// continueLast takes up the last unfinished game. It returns nil if there is none.
func (s *saver) continueLast() *Game {
	if s.list == nil {
		return nil
	}
	r, found := s.list.latest(Playing)
	if s.describeList(); !found {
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
	}
	if s.enabled && whole { // now that nobody waits for a frame, every record is checked
		if again, err := readGames(checkAll); err == nil {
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
