package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
)

// findRecord reads a GAME of the command line: a file's path, a record's name, or a
// number from -games, tried in that order. No GAME is the last played. A record from
// outside the folder comes with no path, so that it is never written to.
func findRecord(game string) (record, error) {
	path, err := findPath(game)
	if err != nil {
		return record{}, err
	}
	r, err := readRecord(path)
	if r.path = pathOfName(filepath.Base(path)); !isSameFile(path, r.path) {
		r.path = ""
	}
	return r, err
}

func findPath(game string) (string, error) {
	info, statErr := os.Stat(game)
	if statErr == nil && !info.IsDir() {
		return game, nil
	}
	if path := cmp.Or(pathOfName(game), pathOfName(game+recordSuffix)); path != "" {
		return path, nil
	}
	if number, err := strconv.Atoi(cmp.Or(game, "1")); err == nil {
		list, err := readGames(checkAll)
		if err != nil {
			return "", err
		}
		if list.saveIndex(); 1 <= number && number <= len(list.games) {
			return list.path(list.games[number-1].name), nil
		}
	}
	switch {
	case game == "":
		return "", errors.New("there is no saved game yet; -games lists them")
	case errors.Is(statErr, fs.ErrNotExist):
		return "", fmt.Errorf("%s: no such file or saved game; -games lists them", game)
	}
	return game, nil // to read it will name the cause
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

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// nameForShell is the shortest GAME that leads to the record, now and later.
func nameForShell(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), recordSuffix)
	if found, _ := findPath(name); found != path || name[0] == '-' {
		name = path
	}
	return shellWord(name)
}

func shellWord(text string) string {
	plain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_./:"+string(filepath.Separator), r)
	}
	if strings.TrimFunc(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(printable(text), "'", `'\''`) + "'"
}
