package main

import "unicode/utf8"

type decoderState int

const (
	inText        decoderState = iota
	afterEscape                // ESC
	afterEscapeP               // ESC P: a terminal's report, or two keys
	inSequence                 // ESC [ or ESC O, up to a final byte
	inString                   // ESC ], ESC P, ESC ^ or ESC _, up to a control byte
	inFixedSuffix              // bytes that belong to a sequence past its final byte
)

// A decoder turns bytes into commands. It takes one byte at a time and has no
// timer, so neither the way reads split the input nor their delay matters. Its
// size is fixed, however long a sequence is.
type decoder struct {
	skipPastes bool // set for a keyboard; all of a script's bytes are keys
	inPaste    bool

	state decoderState

	partial    [utf8.UTFMax]byte // the start of a character
	partialLen int

	sequence sequence
	suffix   int // bytes left to skip
}

// A terminal puts a paste between ESC [ 200 ~ and ESC [ 201 ~.
const pasteBegins, pasteEnds = 200, 201

// A sequence is the little that is kept of an unfinished escape sequence.
type sequence struct {
	opener    byte // '[' or 'O'
	number    int  // the first parameter
	hasParams bool
	modified  bool // a second parameter has begun
	report    bool // it holds a byte that no key sends
}

// decode appends the commands that the input completes.
func (d *decoder) decode(commands []event, input []byte) []event {
	for _, b := range input {
		if d.state == afterEscapeP {
			// Reports start with a digit or a sign. Before anything else, P was a key.
			if ' ' <= b && b <= '?' {
				d.state = inString
			} else {
				d.state = inText
				if !d.inPaste {
					commands = append(commands, keyCommand('P'))
				}
			}
		}
		// Ctrl-C gets through, so that a paste which never ends cannot lock the keyboard.
		if c := d.next(b); c != cmdNone && (!d.inPaste || b == ctrlC) {
			commands = append(commands, c)
		}
	}
	return commands
}

func (d *decoder) next(b byte) command {
	if b == '\t' && d.state == afterEscape { // the Linux console's Shift-Tab
		d.state = inText
		return cmdBackTab
	}
	// A control byte ends any sequence, so Ctrl-C always gets through.
	// But an old mouse report has a zero for a place too far out to be told.
	if b < ' ' && (b != 0 || d.state != inFixedSuffix) {
		d.state, d.partialLen = inText, 0
		if b == escape {
			d.state = afterEscape
		}
		return keyCommand(rune(b))
	}
	switch d.state {
	case afterEscape:
		return d.open(b)
	case inSequence:
		return d.extend(b)
	case inString:
		return cmdNone
	case inFixedSuffix:
		if d.suffix--; d.suffix == 0 {
			d.state = inText
		}
		return cmdNone
	default:
		return d.text(b)
	}
}

// text gathers UTF-8. The start of a character that is never finished is
// dropped, and the byte that interrupts it is kept.
func (d *decoder) text(b byte) command {
	d.state = inText
	if utf8.RuneStart(b) {
		d.partialLen = 0
	}
	character := append(d.partial[:d.partialLen], b)
	if !utf8.FullRune(character) {
		d.partialLen++
		return cmdNone
	}
	d.partialLen = 0
	r, _ := utf8.DecodeRune(character)
	return keyCommand(r)
}

// open takes the byte after an Escape.
func (d *decoder) open(b byte) command {
	switch b {
	case '[', 'O':
		d.state, d.sequence = inSequence, sequence{opener: b}
	case ']', '^', '_':
		d.state = inString
	case 'P':
		d.state = afterEscapeP
	default:
		return d.text(b) // the Escape stood alone
	}
	return cmdNone
}

// extend takes the next byte of a sequence.
func (d *decoder) extend(b byte) command {
	s := &d.sequence
	bareCSI := s.opener == '[' && !s.hasParams
	switch {
	case b > '~':
		return d.text(b)
	case b == '[' && bareCSI: // the Linux console's F1 to F5 have one more letter
		d.state, d.suffix = inFixedSuffix, 1
	case b == 'M' && bareCSI: // an old mouse report has a button, a column and a row
		d.state, d.suffix = inFixedSuffix, 3
	case b >= '@', b == '$' && !s.modified && !s.report: // rxvt ends shifted keys with $
		d.state = inText
		if b == '~' && (s.number == pasteBegins || s.number == pasteEnds) {
			d.inPaste = d.skipPastes && s.number == pasteBegins
		}
		return s.command(b)
	case b == ';' || b == ':':
		s.modified = true
	case b < '0' || b > '9':
		s.report = true
	case !s.modified:
		s.number = min(s.number*10+int(b-'0'), 1000)
	}
	s.hasParams = true
	return cmdNone
}

func (s sequence) command(final byte) command {
	if 'a' <= final && final <= 'd' && !s.hasParams { // rxvt's arrows with Shift or Ctrl
		final -= 'a' - 'A'
	}
	switch {
	case s.report:
		return cmdNone
	case 'A' <= final && final <= 'D':
		return [...]command{cmdUp, cmdDown, cmdRight, cmdLeft}[final-'A']
	case final == 'H', final == '~' && (s.number == 1 || s.number == 7):
		return cmdHome
	case final == 'F', final == '~' && (s.number == 4 || s.number == 8):
		return cmdEnd
	case final == '~' && s.number == 5:
		return cmdPageUp
	case final == '~' && s.number == 6:
		return cmdPageDown
	case final == 'Z':
		return cmdBackTab
	}
	return cmdNone
}
