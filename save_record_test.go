package main

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

const sampleRecord = "testdata/format-1.txt"

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func textOf(r record) string { return string(endLine(appendSteps(r.header(), r.Steps, 0))) }

// Every release must open these files, unchanged, with these results.
func TestEveryFormatOpensForEver(t *testing.T) {
	for path, want := range map[string]struct {
		board string
		summary
	}{
		sampleRecord:                  {"2048,4,16,8/4,8,0,0/4,2,0,0/4,0,0,0", summary{score: 20188, moves: 950, tile: 2048, assisted: true}},
		"testdata/format-2.txt":       {"2,0,0,4/0,0,0,2/0,0,0,8/0,0,0,0", summary{score: 16, moves: 5, tile: 8, assisted: true, isRetry: true}},
		"testdata/format-1-board.txt": {"1024,2,0,0/1024,0,0,0/0,0,0,0/2,0,2,0", summary{moves: 3, tile: 1024, setBoard: true}},
	} {
		r, err := readRecord(path)
		if err != nil {
			t.Fatal(err)
		}
		got := summarize(r.Game)
		got.unaidedScore, got.unaidedTile, got.canMove, got.barelyBegun = 0, 0, false, false // not part of the format
		if got != want.summary || r.Now().Board != board(want.board) {
			t.Errorf("%s gives %v, %+v", path, r.Now().Board, got)
		}
		if textOf(r) != readFile(t, path) {
			t.Errorf("%s is now written as:\n%s", path, textOf(r))
		}
	}
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(byteOrderMark + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestRecordOpensAsPeopleSaveIt(t *testing.T) {
	text := readFile(t, sampleRecord)
	header, steps, _ := strings.Cut(text, "moves\n")
	for name, variant := range map[string]string{
		"CRLF":                       strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":                         strings.ReplaceAll(text, "\n", "\r"),
		"byte-order mark":            byteOrderMark + text,
		"UTF-16 from Notepad":        inUTF16(strings.ReplaceAll(text, "\n", "\r\n"), binary.LittleEndian),
		"UTF-16, big end first":      inUTF16(text, binary.BigEndian),
		"UTF-16, cut in a character": strings.TrimSuffix(inUTF16(text, binary.LittleEndian), "\x00"),
		"blank lines":                "\n \n" + strings.ReplaceAll(text, "\n", "\n\n"),
		"blanks around lines":        strings.ReplaceAll(text, "\n", " \t\n  "),
		"no-break spaces":            strings.ReplaceAll(text, " ", "\u00a0"),
		"no final newline":           strings.TrimSpace(text),
		"capitals":                   strings.ToUpper(text),
		"small letters":              strings.ToLower(text),
		"one line of moves":          header + "moves " + strings.ReplaceAll(steps, "\n", ""),
		"one move to a line":         header + "moves\n" + strings.Join(strings.Split(steps, ""), "\n"),
		"zeros from a power cut":     text + "\x00\x00\x00",
	} {
		if r, err := parseRecord([]byte(variant)); err != nil || textOf(r) != text {
			t.Errorf("%s: another game, or the error %v", name, err)
		}
	}
}

func TestRecordTakesABoardInAnySpelling(t *testing.T) {
	for _, text := range []string{"[[0, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [4, 0, 0, 0]]", "\t2\t\t/\t\t\t/\t\t\t/4\t\t\t"} {
		r, err := parseRecord([]byte("2048 record 1\nseed 1\nboard " + text + "\nmoves d"))
		if err != nil {
			t.Fatal(err)
		}
		mustContain(t, textOf(r), "\nboard 0,2,0,0/0,0,0,0/0,0,0,0/4,0,0,0\n")
	}
}

func TestBadRecordNamesLineAndCause(t *testing.T) {
	const title, header = "2048 record 1\n", "2048 record 1\nseed 1\nmoves\n"
	for text, want := range map[string]string{
		"":                               "line 1: the record ends before",
		"Dear friend,\n":                 "line 1: not a saved game",
		"\n2048 record 3\n":              "line 2: format 3 is from a newer version",
		title + "seed one\n":             `line 2: "one" is not a whole number`,
		title + "seed 1\nseed 2\n":       `line 3: a second "seed" line`,
		title + "retry 3\n":              `line 2: a "retry" line needs format 2`,
		"2048 record 2\nretry x\n":       `line 2: "x" is not a whole number`,
		title + "moves\n":                `line 2: no "seed" line`,
		title + "date today\n":           `line 2: "today" is not a date`,
		title + "board 2,2\n":            "line 2: want 4 rows",
		title + "score 100\n":            `line 2: want "seed", "board", "date" or "moves", got "score"`,
		header + "a\r\n\r\nx":            `line 6: 'x' is not a move`,
		header + "a\033[2J":              `line 4: '\x1b' is not a move`,
		header + "auu":                   "line 4: an undo (u) with no move to take back",
		header + strings.Repeat("w", 20): "(w, up) is not possible",
		title + "seed 1\nboard " + aboutToWin + "\nmoves\nad": "line 5: move 2 comes after the end of the game",
	} {
		if _, err := parseRecord([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func TestCutRecordOpensAtItsLastMove(t *testing.T) {
	t.Parallel()
	text := readFile(t, sampleRecord)
	headerSize := strings.Index(text, "moves") + len("moves")
	for size := range len(text) {
		r, err := parseRecord([]byte(text[:size]))
		if (err != nil) != (size < headerSize) {
			t.Fatalf("cut at %d: %v", size, err)
		}
		if err == nil && string(r.Steps) != strings.ReplaceAll(text[headerSize:size], "\n", "") {
			t.Fatalf("cut at %d: steps %q", size, r.Steps)
		}
	}
}

func recordCorpus(t testing.TB) []string {
	return []string{
		readFile(t, sampleRecord)[:150], readFile(t, "testdata/format-1-board.txt"), readFile(t, "testdata/format-2.txt"),
		inUTF16("2048 record 1\r\nseed 0\r\nmoves wau+?", binary.LittleEndian),
	}
}

func FuzzParseRecord(f *testing.F) {
	for _, data := range recordCorpus(f) {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := parseRecord(data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") || bytes.ContainsAny([]byte(err.Error()), "\033\n\u009b") {
				t.Errorf("the error is %q", err)
			}
			return
		}
		again, err := parseRecord([]byte(textOf(r)))
		if err != nil || again.Now() != r.Now() || !slices.Equal(again.Steps, r.Steps) {
			t.Errorf("it does not read back: %v", err)
		}
	})
}
