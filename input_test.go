package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

var fourMoves = []key{'w', 'a', 's', 'd'}

var keyCases = []struct {
	name, input string
	want        []key
}{
	{"letters", "wasd", fourMoves},
	{"capitals", "WASD", fourMoves},
	{"vi keys", "khJL", fourMoves},
	{"arrows", "\033[A\033[D\033[B\033[C", fourMoves},
	{"application arrows", "\033OA\033OD\033OB\033OC", fourMoves},
	{"arrows with modifiers", "\033[1;5A\033[1;2D\033O5B\033\033[C", fourMoves},
	{"rxvt's arrows with modifiers", "\033[a\033Od\033[b\033Oc", fourMoves},
	{"full-width", "ｗａＳＤ", fourMoves},
	{"Russian", "цфЫВ", fourMoves},
	{"Ukrainian", "цфіВ", fourMoves},
	{"Greek", "ςαΣδ", fourMoves},
	{"Greek vi keys", "κηξΛ", fourMoves},
	{"other Greek keys", "θνυψπ", []key{'u', 'n', 'y', 'c', 'p'}},
	{"a paste", "w\033[200~quip\x04\x1a\r\033[A\033Pd\033\033[201~asd", fourMoves},
	{"a paste that never ends", "\033[200~wasd\x03", []key{'q'}},
	{"the wheel", "\033[<64;9;9M\033[<65;9;9M\033[M`\x00w", nil},
	{"clicks past column and row 223", "\033[M \x03\x04\033[M#\x1b\x1ad", []key{'d'}},
	{"quit keys", "qQ\x03\x04", []key{'q', 'q', 'q', 'q'}},
	{"Home and End", "\033[H\033[1~\033OF\033[4~", []key{home, home, end, end}},
	{"a replay's keys", "\033[5~\033[6~\t\033[Z\r\n", []key{pageUp, pageDown, tab, shiftTab, enter, enter}},
	{"any other character", "Ix1\x00€", []key{'i', 'x', '1', '€'}},
	{"the B key of a Russian layout", "и", []key{'и'}},
	{"F1 to F4", "\033OP\033OQ\033OR\033OS\033[1;2S", nil},
	{"the Linux console's F1 to F5", "\033[[A\033[[B\033[[C\033[[D\033[[E", nil},
	{"Delete, F5 and paste marks", "\033[3~\033[15~\033[200~\033[201~", nil},
	{"mouse reports", "\033[<0;10;10M\033[Mwas", nil},
	{"a terminal's reports", "\033[?1;2c\033]11;rgb:dada/0/0\007\033P1$r0q\033\\", nil},
	{"rxvt's Shift-Delete", "\033[3$d", []key{'d'}},
	{"a lone Escape", "\033d", []key{'d'}},
	{"a lone Escape before Russian", "\033в", []key{'d'}},
	{"a lone Escape before P", "\033Pd", []key{'p', 'd'}},
	{"broken UTF-8", "\xd1w\xef\xbda\xff\x80s\xe2в", fourMoves},
	{"Ctrl-C in a sequence", "\033[1;\x03\033]0;\x03\033[[\x03\xd1\x03", []key{'q', 'q', 'q', 'q'}},
}

// decodeInReads returns the keys that are found in the input.
func decodeInReads(input []byte, size int) (keys []key) {
	var reads []io.Reader
	for read := range slices.Chunk(input, size) {
		reads = append(reads, bytes.NewReader(read))
	}
	t := &terminal{keys: make(chan key, len(input)+1)}
	readKeys(t, io.MultiReader(append(reads, iotest.ErrReader(os.ErrClosed))...))
	for pressed := <-t.keys; pressed != endOfInput; pressed = <-t.keys {
		if pressed != noKey {
			keys = append(keys, pressed)
		}
	}
	return keys
}

func TestDecode(t *testing.T) {
	for _, test := range keyCases {
		for _, size := range []int{1, 2, 100} {
			if got := decodeInReads([]byte(test.input), size); !slices.Equal(got, test.want) {
				t.Errorf("%s, in reads of %d: got %v, want %v", test.name, size, got, test.want)
			}
		}
	}
}

func TestEscapeAndTabAreShiftTabOnlyInOneRead(t *testing.T) {
	for size, want := range map[int]key{1: tab, 2: shiftTab} {
		if got := decodeInReads([]byte("\033\t"), size); !slices.Equal(got, []key{want}) {
			t.Errorf("in reads of %d: got %v, want %v", size, got, want)
		}
	}
}

func TestEndlessSequenceTakesNoMemory(t *testing.T) {
	for _, opener := range []string{"[", "]"} {
		sequence := strings.NewReader(opener + strings.Repeat("12;", 10_000))
		in := bufio.NewReader(sequence)
		allocations := testing.AllocsPerRun(10, func() {
			sequence.Seek(0, io.SeekStart)
			readEscapeSequence(in)
		})
		if allocations != 0 || sequence.Len() > 0 {
			t.Errorf("%q: %v allocations, and %d bytes unread", opener, allocations, sequence.Len())
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, test := range keyCases {
		f.Add([]byte(test.input), uint8(0))
	}
	f.Fuzz(func(t *testing.T, input []byte, size uint8) {
		input = append(slices.Clip(input), ctrlC, ctrlC, ctrlC) // an unfinished mouse report may take two
		whole, split := decodeInReads(input, len(input)), decodeInReads(input, 1+int(size))
		hasConsolesShiftTab := bytes.Contains(input, []byte("\033\t"))
		isAlike := func(a, b key) bool { return a == b || hasConsolesShiftTab && a == shiftTab && b == tab }
		if !slices.EqualFunc(whole, split, isAlike) {
			t.Errorf("one read gives %v, reads of %d give %v", whole, 1+int(size), split)
		}
		if len(whole) == 0 || whole[len(whole)-1] != 'q' {
			t.Errorf("Ctrl-C did not quit: %v", whole)
		}
	})
}
