package main

import (
	"bufio"
	"strings"
	"time"
)

const (
	ctrlC  = 'C' - '@'
	ctrlD  = 'D' - '@'
	ctrlL  = 'L' - '@'
	ctrlZ  = 'Z' - '@'
	tab    = '\t'
	enter  = '\r'
	escape = '\033'
)

// Keys that have no character are negative, and so is all else that wakes getch.
const (
	noKey key = -iota // it has no meaning, and asks for nothing but a turn of the loop
	home
	end
	pageUp
	pageDown
	shiftTab
	pasteBegins
	pasteEnds

	tick // This and those below are not typed.
	workDone
	endOfInput
	outputClosed
	windowResized
	stopAsked
	jobContinued
)

func (k key) isTyped() bool { return k > tick }

// jobPause is ample time for a signal to arrive, and so become a key.
const jobPause = 50 * time.Millisecond

// otherCharacters lists the characters that count as a key: H, J, K and L, and the letters
// on the same keys of a Russian, a Ukrainian and a Greek layout.
var otherCharacters = map[key]string{
	'w':   "цς" + "kлκ",
	'a':   "фα" + "hрη",
	's':   "ыіσ" + "jоξ",
	'd':   "вδ" + "lдλ",
	'u':   "гθ",
	'n':   "тν",
	'y':   "нυ",
	'c':   "сψ",
	'p':   "зπ",
	'q':   "й" + string(ctrlD), // the Greek Q key has no letter
	'+':   "=",
	' ':   "\u3000",
	enter: "\n",
	noKey: "\uFFFD\a", // broken UTF-8, and the bell that ends a report
}

// keyOf takes a character in lower case. One that stands for no other key is itself.
func keyOf(char rune) key {
	if '！' <= char && char <= '～' { // an input method in full-width mode
		char += '!' - '！'
	}
	for k, others := range otherCharacters {
		if strings.ContainsRune(others, char) {
			return k
		}
	}
	return key(char)
}

// readEscapeSequence reads what follows an Escape. It has no timer, so neither the
// way that reads split a sequence nor their delay matters, except before Tab. It leaves
// unread a control byte that interrupts the sequence, so Ctrl-C gets through.
func readEscapeSequence(in *bufio.Reader) key {
	cameTogether := in.Buffered() > 0
	opener, err := in.ReadByte()
	if err != nil {
		return noKey
	}
	switch opener {
	case '[', 'O':
		return readControlSequence(in, opener)
	case ']', '^', '_':
		skipReport(in)
	case 'P': // a terminal's report starts with a digit or a sign; before anything else, P was a key
		next, err := in.Peek(1)
		if err == nil && (next[0] < ' ' || next[0] > '?') {
			return 'p'
		}
		skipReport(in)
	case '\\': // the end of a report
	case tab:
		if cameTogether { // the Linux console's Shift-Tab
			return shiftTab
		}
		return tab
	default: // the Escape stood alone
		in.UnreadByte()
	}
	return noKey
}

// readByteIn reads the next byte only if it lies in a range.
func readByteIn(in *bufio.Reader, low, high byte) (b byte, ok bool) {
	next, err := in.Peek(1)
	if err != nil || next[0] < low || next[0] > high {
		return 0, false
	}
	b, _ = in.ReadByte()
	return b, true
}

// skipReport reads up to the next control byte.
func skipReport(in *bufio.Reader) {
	for more := true; more; {
		_, more = readByteIn(in, ' ', 0xff)
	}
}

// readControlSequence reads parameters, and the byte that ends them. It keeps only
// the first number, however long the sequence is.
func readControlSequence(in *bufio.Reader, opener byte) key {
	number, hasModifier, isReport := 0, false, false
	for isFirst := true; ; isFirst = false {
		b, ok := readByteIn(in, ' ', '~')
		switch {
		case !ok:
			return noKey
		case isFirst && opener == '[' && b == '[': // the Linux console's F1 to F5 have one more letter
			readByteIn(in, ' ', 0xff)
			return noKey
		case isFirst && opener == '[' && b == 'M':
			skipMouseReport(in)
			return noKey
		case isFirst && 'a' <= b && b <= 'd': // rxvt's arrows with Shift or Ctrl
			return keysByLetter[b-'a'+'A']
		case b >= '@' && isReport, b == '$' && !hasModifier && !isReport: // rxvt ends shifted keys with $
			return noKey
		case b == '~':
			return keysByNumber[number]
		case b >= '@':
			return keysByLetter[b]
		case b == ';', b == ':':
			hasModifier = true
		case b < '0', b > '9':
			isReport = true
		case !hasModifier:
			number = min(10*number+int(b-'0'), 1000)
		}
	}
}

var (
	keysByLetter = map[byte]key{'A': 'w', 'B': 's', 'C': 'd', 'D': 'a', 'H': home, 'F': end, 'Z': shiftTab}
	keysByNumber = map[int]key{1: home, 7: home, 4: end, 8: end, 5: pageUp, 6: pageDown, 200: pasteBegins, 201: pasteEnds}
)

// skipMouseReport reads the old kind of report: a byte each for the button, the column
// and the row. Past column 223 the byte wraps round, and may look like any control key.
func skipMouseReport(in *bufio.Reader) {
	_, hasButton := readByteIn(in, ' ', 0xff)
	if hasButton {
		in.Discard(2)
	}
}
