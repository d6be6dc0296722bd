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
	indexTitle = "2048 index 2 %08x\n"
)

// saveIndex ignores failure, which costs the next start nothing but time.
func (l *gameList) saveIndex() {
	if !l.outdated {
		return
	}
	var lines []byte
	for _, g := range l.games {
		lines = fmt.Appendf(lines, "%d %d %d %d %d %d %d %d %t %t %q\n", g.stamp.modified, g.stamp.size,
			g.began, g.score, g.fairScore, g.moves, g.tile, g.status, g.assisted, g.setBoard, g.name)
	}
	title := fmt.Appendf(nil, indexTitle, crc32.ChecksumIEEE(lines))
	os.Remove(l.path(indexName)) // whatever it is: to open a pipe would block
	os.WriteFile(l.path(indexName), append(title, lines...), 0o600)
}

// readIndex returns nothing if the index is missing or damaged.
func readIndex(folder string) []summary {
	path := filepath.Join(folder, indexName)
	if stampOf(path) == noFile {
		return nil
	}
	data, _ := os.ReadFile(path)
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
			score: int(number()), fairScore: int(number()), moves: int(number()), tile: int(number()), status: Status(number()),
			assisted: word() == "true", setBoard: word() == "true"}
		g.name, _ = strconv.Unquote(strings.TrimSuffix(line, "\n"))
		if Playing <= g.status && g.status <= Lost {
			games = append(games, g)
		}
	}
	return games
}
