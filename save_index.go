package main

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// The index holds a line for each readable record, so that a start need not play
// them all through. It is only a cache. Its checksum catches a torn write, by a
// crash or by two copies at once, and the index is then built again.
const (
	indexName  = "index"
	indexTitle = "2048 index 3 %08x\n"
)

// saveIndex ignores failure, which costs the next start nothing but time.
func (l *gameList) saveIndex() {
	if !l.outdated {
		return
	}
	var lines []byte
	for _, g := range l.games {
		lines = fmt.Appendf(lines, "%d %d %d %d %d %d %d %d %d %t %t %t %q\n", g.stamp.modified, g.stamp.size,
			g.began, g.score, g.moves, g.tile, g.unaidedScore, g.unaidedTile, g.status, g.canMove, g.assisted, g.setBoard, g.name)
	}
	title := fmt.Appendf(nil, indexTitle, crc32.ChecksumIEEE(lines))
	os.Remove(l.path(indexName)) // whatever it is: to open a pipe would block
	os.WriteFile(l.path(indexName), append(title, lines...), 0o600)
}

// readIndex returns nothing if the index is missing or damaged.
func readIndex(folder string) []summary {
	data := readCache(folder, indexName)
	title, lines, _ := strings.Cut(string(data), "\n")
	if lines == "" || title+"\n" != fmt.Sprintf(indexTitle, crc32.ChecksumIEEE(data[len(title)+1:])) {
		return nil
	}
	games := make([]summary, 0, strings.Count(lines, "\n"))
	for line := range strings.Lines(lines) {
		// Package fmt would scan these lines in several times as long.
		word := func() (word string) {
			word, line, _ = strings.Cut(line, " ")
			return word
		}
		number := func() int64 {
			n, _ := strconv.ParseInt(word(), 10, 64)
			return n
		}
		g := summary{stamp: stamp{number(), number()}, began: number(),
			score: int(number()), moves: int(number()), tile: int(number()),
			unaidedScore: int(number()), unaidedTile: int(number()), status: Status(number()),
			canMove: word() == "true", assisted: word() == "true", setBoard: word() == "true"}
		g.name, _ = strconv.Unquote(strings.TrimSuffix(line, "\n"))
		if Playing <= g.status && g.status <= Lost {
			games = append(games, g)
		}
	}
	return games
}

// This file names each record that was continued, a line for each time. It is only
// ever added to, so neither a crash nor another copy of the program can hide that a
// record may have outgrown its line in the index.
const continuedName = "continued"

func noteContinued(path string) {
	folder, name := filepath.Split(path)
	file, err := os.OpenFile(filepath.Join(folder, continuedName), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err == nil {
		defer file.Close()
		_, err = file.WriteString(strconv.Quote(name) + "\n")
	}
	if err != nil {
		os.Remove(filepath.Join(folder, indexName))
	}
}

// readContinued returns the last few names.
func readContinued(folder string) map[string]bool {
	lines := strings.Split(string(readCache(folder, continuedName)), "\n")
	names := map[string]bool{}
	for _, line := range lines[max(0, len(lines)-1-checkRecent):] {
		name, _ := strconv.Unquote(line)
		names[name] = true
	}
	return names
}

func readCache(folder, name string) []byte {
	path := filepath.Join(folder, name)
	if stampOf(path) == noFile {
		return nil
	}
	data, _ := os.ReadFile(path)
	return data
}
