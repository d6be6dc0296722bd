package main

import (
	"bytes"
	"slices"
	"testing"
)

var fourMoves = []event{cmdUp, cmdLeft, cmdDown, cmdRight}

var keyCases = []struct {
	name, input string
	want        []event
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
	{"other Greek keys", "θνυψπ", []event{cmdUndo, cmdNew, cmdYes, cmdContinue, cmdAutoplay}},
	{"a paste", "w\033[200~quip\x04\x1a\r\033[A\033Pd\033\033[201~asd", fourMoves},
	{"a paste that never ends", "\033[200~wasd\x03", []event{cmdQuit}},
	{"the wheel", "\033[<64;9;9M\033[<65;9;9M\033[M`\x00w", nil},
	{"quit keys", "qQ\x03\x04", []event{cmdQuit, cmdQuit, cmdQuit, cmdQuit}},
	{"Home and End", "\033[H\033[1~\033OF\033[4~", []event{cmdHome, cmdHome, cmdEnd, cmdEnd}},
	{"a replay's keys", "\033[5~\033[6~\t\033[Z\033\t\r\n", []event{cmdPageUp, cmdPageDown, cmdTab, cmdBackTab, cmdBackTab, cmdEnter, cmdEnter}},
	{"keys with no meaning", "xz1\x00\x7f€", nil},
	{"F1 to F4", "\033OP\033OQ\033OR\033OS\033[1;2S", nil},
	{"the Linux console's F1 to F5", "\033[[A\033[[B\033[[C\033[[D\033[[E", nil},
	{"Delete, F5 and paste marks", "\033[3~\033[15~\033[200~\033[201~", nil},
	{"mouse reports", "\033[<0;10;10M\033[Mwas", nil},
	{"a terminal's reports", "\033[?1;2c\033]11;rgb:dada/0/0\007\033P1$r0q\033\\", nil},
	{"rxvt's Shift-Delete", "\033[3$d", []event{cmdRight}},
	{"a lone Escape", "\033d", []event{cmdRight}},
	{"a lone Escape before Russian", "\033в", []event{cmdRight}},
	{"a lone Escape before P", "\033Pd", []event{cmdAutoplay, cmdRight}},
	{"broken UTF-8", "\xd1w\xef\xbda\xff\x80s\xe2в", fourMoves},
	{"Ctrl-C in a sequence", "\033[1;\x03\033]0;\x03\033[[\x03\xd1\x03", []event{cmdQuit, cmdQuit, cmdQuit, cmdQuit}},
}

func decodeInReads(input []byte, size int) (commands []event) {
	d := decoder{skipPastes: true}
	for read := range slices.Chunk(input, size) {
		commands = d.decode(commands, read)
	}
	return commands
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

func TestEndlessSequenceTakesNoMemory(t *testing.T) {
	for _, opener := range []string{"\033[", "\033]"} {
		var d decoder
		d.decode(nil, []byte(opener))
		filler := bytes.Repeat([]byte("12;"), 10_000)
		if allocations := testing.AllocsPerRun(10, func() { d.decode(nil, filler) }); allocations != 0 {
			t.Errorf("%q: %v allocations", opener, allocations)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, test := range keyCases {
		f.Add([]byte(test.input), uint8(0))
	}
	f.Fuzz(func(t *testing.T, input []byte, size uint8) {
		input = append(slices.Clip(input), ctrlC)
		whole, split := decodeInReads(input, len(input)), decodeInReads(input, 1+int(size))
		if !slices.Equal(whole, split) {
			t.Errorf("one read gives %v, reads of %d give %v", whole, 1+int(size), split)
		}
		if len(whole) == 0 || whole[len(whole)-1] != cmdQuit {
			t.Errorf("Ctrl-C did not quit: %v", whole)
		}
	})
}
