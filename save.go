package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A saver is one run's use of the saved games: it keeps the record of the game in
// play, and knows the best score and the game to offer.
type saver struct {
	journal  *journal // of the game in play; nil if none is saved
	failures []error  // to tell on leaving

	list        *gameList      // nil until it is read
	reading     chan *gameList // delivers it; nil unless that is under way
	stopReading context.CancelFunc
	best        int // before the game in play was taken up
}

// readList checks the saved games, once in a run and beside the game. It waits for them
// a moment, so that the first frame has the best score unless there are thousands.
func (s *saver) readList(runBeside func(work func())) {
	if s.list != nil || s.reading != nil {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	reading := make(chan *gameList, 1)
	s.reading, s.stopReading = reading, stop
	runBeside(func() {
		list := readGames(ctx)
		list.saveIndex()
		reading <- list
	})
	select {
	case list := <-reading:
		s.setList(list)
	case <-time.After(25 * time.Millisecond):
	}
}

// receiveList takes the list over if it has arrived. It never waits.
func (s *saver) receiveList() {
	select {
	case list := <-s.reading:
		s.setList(list)
	default:
	}
}

func (s *saver) setList(list *gameList) {
	s.list, s.reading, s.best = list, nil, max(s.best, list.best())
}

// follow leaves the game in play for another.
func (s *saver) follow(r record) {
	s.closeRecord()
	if r.path == "" {
		r.date = time.Now().UTC()
	}
	s.journal = &journal{record: r, saved: len(r.Steps)}
}

// isNewBest lists the games again, since another copy of the program may have done better meanwhile.
func (s *saver) isNewBest() bool {
	j := s.journal
	if j == nil || s.list == nil || j.Unaided().Score <= s.best {
		return false
	}
	list := readGames(context.Background())
	isAsGood := func(g summary) bool { return list.path(g.name) != j.path && g.unaidedScore >= j.Unaided().Score }
	return list.err == nil && !slices.ContainsFunc(list.games, isAsGood)
}

// closeRecord returns the path of the record, if there is one with the whole game.
func (s *saver) closeRecord() (path string) {
	j := s.journal
	if j == nil {
		return ""
	}
	s.journal, s.best = nil, max(s.best, j.Unaided().Score)
	err := j.close()
	switch {
	case err == nil:
		return j.path
	case j.path == "":
		s.failures = append(s.failures, fmt.Errorf("the game was not saved: %w", err))
	default:
		s.failures = append(s.failures, fmt.Errorf("the game's latest moves were not saved: %w", err))
	}
	return ""
}

// close returns what the player should know.
func (s *saver) close() []error {
	if s.reading != nil { // the index keeps what was read, and the next run goes on from there
		s.stopReading()
		s.setList(<-s.reading)
	}
	switch {
	case s.list == nil:
		return s.failures
	case s.list.err != nil && len(s.failures) == 0: // a failure to save has the same cause
		return []error{s.list.err}
	}
	return append(s.list.firstProblems(), s.failures...)
}

// A journal keeps one game's record up to date. It only ever adds to a file's end. Any
// beginning of the moves is a game, so a write that stops part-way spoils nothing.
type journal struct {
	record
	saved int   // how many steps need no saving
	err   error // why the record is behind the game

	file *os.File // open and locked from the first write
	text []byte   // all that it holds
}

const forAppending = os.O_RDWR | os.O_APPEND

// save writes the steps that the record lacks. It does not sync: what was written outlives
// the process, and waiting for the disk would delay every key.
func (j *journal) save() {
	if j.isUntouched() {
		return
	}
	if !j.isAsWritten() {
		j.err = j.open()
	}
	if j.err == nil && j.saved < len(j.Steps) {
		j.err = j.growTo(appendSteps(j.text, j.Steps, j.saved))
	}
	if j.err != nil {
		j.release()
		return
	}
	j.saved = len(j.Steps)
}

// isUntouched reports whether the player has only looked. A new game gets its record
// with its first move.
func (j *journal) isUntouched() bool {
	if j.path == "" {
		return !j.MovedSince(j.saved)
	}
	return j.file == nil && j.err == nil && j.saved == len(j.Steps)
}

// isAsWritten reports whether the record's name still leads to the open file, and that
// holds what was written. A file's size and time would not show every edit.
func (j *journal) isAsWritten() bool {
	if j.file == nil {
		return false
	}
	opened, err := j.file.Stat()
	named, otherErr := os.Stat(j.path)
	if err != nil || otherErr != nil || !os.SameFile(opened, named) {
		return false
	}
	data := make([]byte, len(j.text)+1)
	n, _ := j.file.ReadAt(data, 0)
	return bytes.Equal(data[:n], j.text)
}

// growTo takes a text that begins with the file's, and writes the rest.
func (j *journal) growTo(text []byte) error {
	if len(text) > maxRecordSize {
		return errTooLarge
	}
	_, err := j.file.Write(text[len(j.text):])
	j.text = text
	return err
}

// open writes the whole game: to its own record if that can be added to, or else to a new one.
func (j *journal) open() error {
	if !j.claim() {
		return j.create()
	}
	text := j.completed()
	if !j.readsBackFrom(text) {
		return j.create()
	}
	j.saved = len(j.Steps)
	return j.growTo(text)
}

// claim opens, locks and reads the record. It fails if another copy of the program has it.
func (j *journal) claim() bool {
	j.release()
	info, err := os.Lstat(j.path)
	if err != nil || !info.Mode().IsRegular() { // a link may lead out of the folder
		return false
	}
	j.file, err = os.OpenFile(j.path, forAppending, 0)
	if err != nil || !tryLock(j.file) {
		return false
	}
	j.text, err = readLimited(j.file)
	return err == nil
}

// completed is the file's text, followed by what it lacks of the game.
func (j *journal) completed() []byte {
	if bytes.HasPrefix(j.header(), j.text) { // it was cut short before its first step
		return appendSteps(j.header(), j.Steps, 0)
	}
	found, err := parseRecord(j.text)
	if err != nil {
		return j.text
	}
	return appendSteps(j.text, j.Steps, len(found.Steps))
}

// readsBackFrom asks the reader whether a text gives this game, and will as it grows. Blanks
// stand in for the steps to come: after padding or half a character, or in UTF-16, they are misread.
func (j *journal) readsBackFrom(text []byte) bool {
	text = slices.Concat(text, []byte("    "))
	r, err := parseRecord(text)
	return err == nil && len(text) <= maxRecordSize && bytes.Equal(r.header(), j.header()) && slices.Equal(r.Steps, j.Steps)
}

// create writes the whole game to a new record, or leaves nothing. Its name is the
// time, short enough to type.
func (j *journal) create() error {
	j.release()
	folder, err := saveFolder()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	stem := filepath.Join(folder, time.Now().Format("20060102-150405"))
	path := stem + recordSuffix
	for n := 2; ; n++ {
		j.file, err = os.OpenFile(path, forAppending|os.O_CREATE|os.O_EXCL, 0o600)
		if !os.IsExist(err) {
			break
		}
		path = fmt.Sprint(stem, "-", n, recordSuffix)
	}
	if err != nil {
		return err
	}
	tryLock(j.file) // where there are no locks, claim fails too, so nobody else writes here
	if err := j.growTo(appendSteps(j.header(), j.Steps, 0)); err != nil {
		j.release()
		os.Remove(path)
		return err
	}
	j.path, j.saved = path, len(j.Steps)
	return nil
}

func (j *journal) release() (err error) {
	if j.file != nil {
		err = j.file.Close()
	}
	j.file, j.text = nil, nil
	return err
}

// close makes sure that the whole game is in its record, and says why not if it is not.
func (j *journal) close() error {
	if j.path != "" && j.isUntouched() && !j.isStillSaved() {
		j.err = j.open()
	}
	j.save()
	if j.file != nil {
		j.growTo(endLine(j.text)) // the record is whole without it
	}
	return cmp.Or(j.err, j.release())
}

// isStillSaved reads back a record that this run has not written to. Another copy of the
// program may have taken it further.
func (j *journal) isStillSaved() bool {
	if stampOf(j.path) == noFile {
		return false
	}
	r, err := readRecord(j.path)
	played := strings.TrimSuffix(string(j.Steps), string(stepEndless)) // playing on is saved with the next move
	return err == nil && r.Start == j.Start && strings.HasPrefix(string(r.Steps), played)
}
