package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"
)

// saveFolder is where the records live. It may not exist yet.
func saveFolder() (string, error) {
	state, err := os.Getenv("XDG_STATE_HOME"), error(nil)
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

// newJournal takes a record that was just read, or one with no file yet.
func newJournal(r record) *journal { return &journal{record: r, saved: len(r.Steps)} }

// save writes the steps that the record lacks, if need be those of an earlier
// failure too. It does not sync: what was written outlives the process, and
// waiting for the disk would delay every key.
func (j *journal) save() {
	switch {
	case j.err == nil && j.saved == len(j.Steps):
	case j.path == "" && !j.MovedSince(j.saved): // a game gets its record with its first move
	case j.file == nil || !j.endsAsWritten() || j.append() != nil:
		j.rewrite()
	}
}

// endsAsWritten guards each write: to add to a file that was cut or edited would
// make it unreadable.
func (j *journal) endsAsWritten() bool {
	var room [128]byte
	from := max(0, len(j.text)-len(room)+1) // the byte to spare shows a file that has grown
	n := readOnce(j.file, room[:], int64(from))
	return bytes.Equal(room[:n], j.text[from:])
}

func (j *journal) append() error {
	end := len(j.text) - 1 // the final newline is written over
	j.text = append(j.appendText(j.text[:end], j.saved, len(j.Steps)), '\n')
	return j.writeFrom(end)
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

// inPlace reports whether the record's name still leads to what was written.
func (j *journal) inPlace() bool {
	info, err := os.Stat(j.path)
	return err == nil && os.SameFile(info, j.identity) && info.Size() == int64(len(j.text))
}

// rewrite puts the whole game in a record, whatever has happened to its file.
func (j *journal) rewrite() {
	j.release()
	j.text = append(j.appendText(j.text[:0], 0, len(j.Steps)), '\n')
	if kept, ok := j.reclaim(); ok {
		j.err = j.writeFrom(kept)
	} else {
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
// that is. It fails if another copy of the program has it, or anyone has changed it.
func (j *journal) reclaim() (kept int, ok bool) {
	if info, err := os.Lstat(j.path); err != nil || !info.Mode().IsRegular() { // a link may lead out of the folder
		return 0, false
	}
	file, err := os.OpenFile(j.path, os.O_RDWR, 0)
	if err != nil {
		return 0, false
	}
	j.file = file
	if tryLock(file) {
		data, err := readLimited(file)
		beginning := bytes.TrimRight(data, recordEnding)
		if err == nil && bytes.HasPrefix(j.text, beginning) && (len(data) <= len(j.text) || file.Truncate(int64(len(beginning))) == nil) {
			return len(beginning), true
		}
	}
	j.release()
	return 0, false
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
	for n, name := 2, stem; j.file == nil; n, name = n+1, fmt.Sprint(stem, "-", n) {
		j.file, err = os.OpenFile(name+recordSuffix, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil && !os.IsExist(err) {
			return err
		}
	}
	tryLock(j.file) // where there are no locks, reclaim fails too, so nobody else writes here
	path := j.file.Name()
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
	if j.err != nil || j.path != "" && !j.isWhole() {
		j.rewrite()
	}
	j.err = cmp.Or(j.err, j.release())
	return j.err
}

// isWhole reads the record back. One that this run does not hold may have gone
// further in another copy of the program, and still has this game.
func (j *journal) isWhole() bool {
	if stampOf(j.path) == noFile {
		return false
	}
	r, err := readRecord(j.path)
	if err == nil && j.file == nil {
		r.Steps = r.Steps[:min(len(r.Steps), len(j.Steps))]
	}
	return err == nil && r.Start == j.Start && slices.Equal(r.Steps, j.Steps)
}
