package main

import (
	"strings"
	"testing"
)

func TestParseBoardAsPeopleWriteIt(t *testing.T) {
	want := Board{{2, 0, 0, 4}, {0, 8, 0, 0}, {}, {0, 0, 0, 131072}}
	for _, text := range []string{
		"2,0,0,4/0,8,0,0/0,0,0,0/0,0,0,131072",
		"2 . . 4;. 8 . .;. . . .;. . . 131072;",
		"2, 0, 0, 4 / 0, 8, 0, 0 / 0, 0, 0, 0 / 0, 0, 0, 131072",
		"\uFEFF\r\n  2\t0\t0\t4\r\n0 8 0 0  \r\n\r\n0 0 0 0\r\n0 0 0 131072\r\n",
		"2,0,0,4,\n0,8,0,0,\n0,0,0,0,\n0,0,0,131072,\n",
	} {
		if got, err := parseBoard(text); got != want || err != nil {
			t.Errorf("parseBoard(%q) = %v, %v", text, got, err)
		}
	}
}

func TestParseBoardNamesTheCause(t *testing.T) {
	const rest = "/0,0,0,0/0,0,0,0"
	for text, want := range map[string]string{
		"":                            "want 4 rows with / between them, got 0",
		"2,0,0,0" + rest:              "got 3",
		"2,0,0,0" + rest + rest:       "got 5",
		"2,0,0,0/2,0,0" + rest:        "row 2: want 4 cells, got 3",
		"2,,2,4,8/0,0,0,0" + rest:     "row 1: want 4 cells, got 5",
		"2,,2,4/0,0,0,0" + rest:       `row 1, cell 2: ""`,
		"2,0,0,0/0,0,3,0" + rest:      `row 2, cell 3: "3" is not a power of two from 2 to 131072`,
		"1,0,0,0/0,0,0,0" + rest:      `row 1, cell 1: "1"`,
		"-2,0,0,0/0,0,0,0" + rest:     `row 1, cell 1: "-2"`,
		"2,0,0,262144/0,0,0,0" + rest: `row 1, cell 4: "262144"`,
		"0,0,0,0/0,0,0,0" + rest:      "the board has no tile",
	} {
		if _, err := parseBoard(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("parseBoard(%q): %v, want %q", text, err, want)
		}
	}
}

func FuzzParseBoard(f *testing.F) {
	f.Add(lockedBoard)
	f.Add("2 . . 4;. 8 . .\r\n. . . .\n. . . 131072,")
	f.Fuzz(func(t *testing.T, text string) {
		b, err := parseBoard(text)
		if err != nil {
			return
		}
		if again, err := parseBoard(b.String()); again != b || err != nil {
			t.Errorf("%v reads back as %v, %v", b, again, err)
		}
	})
}
