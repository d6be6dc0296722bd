package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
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
	file  *os.File // open and locked from the first write
	saved int      // how many steps the record holds
	end   int64    // where its final newline stands
	err   error    // why the record is behind the game
}

// newJournal takes a record that was just read, or one with no file yet.
func newJournal(r record) *journal {
	if r.path == "" {
		return &journal{record: r}
	}
	return &journal{record: r, saved: len(r.Steps)}
}

// save writes the steps that the record lacks, if need be those of an earlier
// failure too. It does not sync: what was written outlives the process, and
// waiting for the disk would delay every key.
func (j *journal) save() {
	switch {
	case j.saved == len(j.Steps), j.path == "" && j.Moves() == 0:
		j.err = nil
	case j.file != nil || j.reopen():
		j.err = j.append()
	default:
		j.err = j.create()
	}
}

func (j *journal) append() error {
	var room [8]byte
	text := append(j.appendText(room[:0], j.saved, len(j.Steps)), '\n')
	if j.end+int64(len(text)) > maxRecordSize {
		return errTooLarge
	}
	if _, err := j.file.WriteAt(text, j.end); err != nil {
		return err
	}
	j.saved, j.end = len(j.Steps), j.end+int64(len(text))-1
	return nil
}

// reopen claims the record of a continued game. It fails if another copy of the
// program holds it or has added to it; the game then gets a record of its own.
func (j *journal) reopen() bool {
	file, err := os.OpenFile(j.path, os.O_RDWR, 0)
	if err != nil {
		return false
	}
	if tryLock(file) {
		text := j.appendText(nil, 0, j.saved)
		if data, err := readLimited(file); err == nil && bytes.Equal(bytes.TrimRight(data, recordEnding), text) {
			if j.file = file; j.saved > 0 { // else the header is written again
				j.end = int64(len(text))
			}
			return true
		}
	}
	file.Close()
	return false
}

// create writes the whole game to a new record, or leaves nothing.
func (j *journal) create() error {
	folder, err := saveFolder()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(folder, time.Now().Format("20060102-150405-*")+recordSuffix)
	if err != nil {
		return err
	}
	tryLock(file) // where there are no locks, reopen fails too, so nobody else writes here
	fresh := journal{record: record{j.Game, j.date, file.Name()}, file: file}
	if err := fresh.append(); err != nil {
		file.Close()
		os.Remove(file.Name())
		return err
	}
	*j = fresh
	return nil
}

// close releases the record, and says why it is incomplete if it is.
func (j *journal) close() error {
	if j.file != nil {
		if err := j.file.Close(); j.err == nil {
			return err
		}
	}
	return j.err
}
