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

// find reads the record that a GAME of the command line names. With no GAME, choose
// picks one from the list.
func (s *saver) find(game string, choose chooser) (record, error) {
	if path := pathOfGame(game); path != "" {
		return readToContinue(path)
	}
	list := readGames(context.Background())
	if list.err != nil {
		return record{}, list.err
	}
	s.setList(list)
	return list.find(game, choose)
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

func (s *saver) save() {
	if s.journal != nil {
		s.journal.save()
	}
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

// A journal keeps one game's record up to date. A record only ever grows, and
// any beginning of its moves is a game, so a crash cannot spoil it.
type journal struct {
	record
	saved int   // how many steps need no saving
	err   error // why the record is behind the game

	file     *os.File    // open and locked from the first write
	identity os.FileInfo // of that file
	text     []byte      // all that was written to it
}

// save writes the steps that the record lacks, or the whole game if anything has happened
// to its file. It does not sync: what was written outlives the process, and waiting for
// the disk would delay every key.
func (j *journal) save() {
	switch {
	case j.isUntouched():
	case j.file != nil && j.isAsWritten():
		if err := j.append(); err != nil {
			j.rewrite()
		}
	default:
		j.rewrite()
	}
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
	info, err := os.Stat(j.path)
	if err != nil || !os.SameFile(info, j.identity) || info.Size() != int64(len(j.text)) {
		return false
	}
	data := make([]byte, len(j.text))
	_, err = j.file.ReadAt(data, 0)
	return err == nil && bytes.Equal(data, j.text)
}

func (j *journal) append() error {
	if j.saved == len(j.Steps) {
		return nil
	}
	newline := len(j.text) - 1 // the final one is written over
	j.text = append(j.appendText(j.text[:newline], j.saved), '\n')
	return j.writeFrom(newline)
}

func (j *journal) writeFrom(offset int) error {
	if len(j.text) > maxRecordSize {
		return errTooLarge
	}
	if _, err := j.file.WriteAt(j.text[offset:], int64(offset)); err != nil {
		return err
	}
	j.saved = len(j.Steps)
	return nil
}

// rewrite puts the whole game in a record: its own if it can, or else a new one.
func (j *journal) rewrite() {
	j.release()
	j.text = append(j.appendText(nil, 0), '\n')
	kept, reclaimed := j.reclaim()
	if reclaimed {
		j.err = j.writeFrom(kept)
	} else {
		j.release()
		j.err = j.create()
	}
	if j.err == nil {
		j.identity, j.err = j.file.Stat()
	}
	if j.err != nil {
		j.release()
	}
}

// reclaim opens the record if it holds a beginning of the game, and says how long
// that is. It fails if another copy of the program has it, or it holds another game.
func (j *journal) reclaim() (kept int, ok bool) {
	info, err := os.Lstat(j.path)
	if err != nil || !info.Mode().IsRegular() { // a link may lead out of the folder
		return 0, false
	}
	j.file, err = os.OpenFile(j.path, os.O_RDWR, 0)
	if err != nil {
		return 0, false
	}
	locked := tryLock(j.file)
	data, err := readLimited(j.file)
	if !locked || err != nil {
		return 0, false
	}
	beginning := bytes.TrimRight(data, recordEnding)
	if !bytes.HasPrefix(j.text, beginning) { // An editor may have saved the same game in its own way.
		beginning = inOwnForm(data)
		if beginning == nil || !bytes.HasPrefix(j.text, beginning) {
			return 0, false
		}
		padding := bytes.Repeat([]byte("\n"), max(0, len(data)-len(beginning))) // so that no crash leaves old text behind
		if _, err := j.file.WriteAt(slices.Concat(beginning, padding), 0); err != nil {
			return 0, false
		}
	}
	if len(data) > len(j.text) {
		err = j.file.Truncate(int64(len(beginning)))
	}
	return len(beginning), err == nil
}

// inOwnForm returns a record's text as the program would write it, or nil if it is no record.
func inOwnForm(data []byte) []byte {
	r, err := parseRecord(data)
	if err != nil {
		return nil
	}
	return r.appendText(nil, 0)
}

// create writes the whole game to a new record, or leaves nothing. Its name is the
// time, short enough to type.
func (j *journal) create() error {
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
		j.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
		if !os.IsExist(err) {
			break
		}
		path = fmt.Sprint(stem, "-", n, recordSuffix)
	}
	if err != nil {
		return err
	}
	tryLock(j.file) // where there are no locks, reclaim fails too, so nobody else writes here
	if err := j.writeFrom(0); err != nil {
		j.release()
		os.Remove(path)
		return err
	}
	j.path = path
	return nil
}

func (j *journal) release() (err error) {
	if j.file != nil {
		err = j.file.Close()
		j.file = nil
	}
	return err
}

// close makes sure that the whole game is in its record, and says why not if it is not.
func (j *journal) close() error {
	j.save()
	if j.path != "" && j.isUntouched() && !j.isStillSaved() {
		j.rewrite()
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
