package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"unicode/utf8"
)

const longestLine = 4096

var errLongLine = fmt.Errorf("a line is at most %d bytes", longestLine)

// A lineReader takes any line end, and UTF-16 that has a byte-order mark. It never
// waits for more than the line, and keeps no more of one than shows it too long.
type lineReader struct {
	in         *bufio.Reader
	utf16      binary.ByteOrder // nil for UTF-8
	buf        []byte
	last       rune
	lineNumber int
	ended      bool
	err        error // other than the end of the input
}

func (r *lineReader) readLine() (line string, ok bool) {
	for r.buf = r.buf[:0]; !r.ended; {
		c, err := r.readRune()
		secondHalf := r.last == '\r' && c == '\n'
		if r.last, r.ended = c, err != nil; err != io.EOF {
			r.err = err
		}
		switch {
		case secondHalf, r.ended && len(r.buf) == 0:
		case r.ended, isLineEnd(c):
			r.lineNumber++
			return string(r.buf), true
		case len(r.buf) <= longestLine:
			r.buf = utf8.AppendRune(r.buf, c)
		}
	}
	return "", false
}

func (r *lineReader) readRune() (rune, error) {
	if r.lineNumber == 0 && len(r.buf) == 0 && r.utf16 == nil {
		if first, err := r.in.Peek(1); err != nil {
			return 0, err
		} else if first[0] >= 0xfe { // as no UTF-8 does
			mark, _ := r.in.Peek(2)
			r.utf16 = utf16Order(mark)
		}
	}
	if r.utf16 == nil {
		c, _, err := r.in.ReadRune()
		return c, err
	}
	unit, err := r.in.Peek(2)
	if err != nil {
		return 0, err
	}
	defer r.in.Discard(2)
	return rune(r.utf16.Uint16(unit)), nil
}
