package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// The format is described in docs/saving.md.
const (
	recordTitle   = "2048 record"
	plainFormat   = 1
	retryFormat   = 2 // it adds the line "retry", and only a retry is written in it
	recordSuffix  = ".txt"
	stepsPerLine  = 60
	maxRecordSize = 1 << 20

	// recordEnding is what may follow the last step: line ends, and the zeros
	// that a power cut can leave at the end of a file.
	recordEnding = "\n\x00"
)

var errTooLarge = errors.New("a record is at most 1 MiB")

// A record is a game as it is saved and shared.
type record struct {
	*Game
	date time.Time // when it began; zero if unknown
	path string    // empty until it has a file
}

// header is all that comes before the steps.
func (r record) header() []byte {
	text := fmt.Appendf(nil, "%s %d\n", recordTitle, plainFormat)
	if r.IsRetry {
		text = fmt.Appendf(nil, "%s %d\nretry %d\n", recordTitle, retryFormat, r.Inherited)
	}
	text = fmt.Appendf(text, "seed %d\n", r.Start.Seed)
	if r.Start.Board != (Board{}) {
		text = fmt.Appendf(text, "board %v\n", r.Start.Board)
	}
	if !r.date.IsZero() {
		text = fmt.Appendf(text, "date %s\n", r.date.Format(time.RFC3339))
	}
	return append(text, "moves\n"...)
}

// appendSteps appends those from one count on. The last line is left open for more.
func appendSteps(text []byte, steps []Step, from int) []byte {
	for i := from; i < len(steps); i++ {
		if i%stepsPerLine == 0 {
			text = endLine(text)
		}
		text = append(text, byte(steps[i]))
	}
	return text
}

func endLine(text []byte) []byte { return append(bytes.TrimSuffix(text, []byte("\n")), '\n') }

// readRecord names the file in any error.
func readRecord(path string) (r record, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", path, withoutPath(err))
		}
	}()
	file, err := os.Open(path)
	if err != nil {
		return r, err
	}
	defer file.Close()
	data, err := readLimited(file)
	if err != nil {
		return r, err
	}
	r, err = parseRecord(data)
	r.path = path
	return r, err
}

func readLimited(file io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(file, maxRecordSize+1))
	if len(data) > maxRecordSize {
		return nil, fmt.Errorf("too large: %w", errTooLarge)
	}
	return data, err
}

// withoutPath reduces a file system's error to its cause.
func withoutPath(err error) error {
	var pathError *fs.PathError
	if errors.As(err, &pathError) {
		return pathError.Err
	}
	return err
}

// parseRecord plays a record's steps from its start, and so proves them possible.
func parseRecord(data []byte) (record, error) {
	p := recordParser{seen: map[string]bool{}, room: min(len(data), 1<<15)}
	lines := strings.Split(asWritten(data), "\n")
	for i, line := range lines {
		if err := p.line(line); err != nil {
			return record{}, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if p.Game == nil {
		return record{}, fmt.Errorf(`line %d: the record ends before its "moves" line`, len(lines))
	}
	return p.record, nil
}

// asWritten undoes what editors and mail do to a text.
func asWritten(data []byte) string {
	decoded, _ := io.ReadAll(asUTF8(bytes.NewReader(data)))
	text := strings.TrimSuffix(string(decoded), "\uFFFD") // half a character, where UTF-16 was cut
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	return strings.TrimRight(text, recordEnding)
}

type recordParser struct {
	record    // its game is nil until the header has ended
	format    int
	start     Start
	inherited uint64
	seen      map[string]bool
	room      int // for positions; without it, a record takes twice as long to read
}

func (p *recordParser) line(line string) (err error) {
	if p.Game != nil || strings.TrimSpace(line) == "" {
		return p.steps(line)
	}
	words := strings.Fields(strings.ToLower(line))
	if p.format == 0 {
		p.format, err = parseTitle(strings.Join(words, " "))
		return err
	}
	name, value := words[0], strings.Join(words[1:], " ")
	if p.seen[name] {
		return fmt.Errorf("a second %q line", name)
	}
	p.seen[name] = true
	switch name {
	case "seed":
		p.start.Seed, err = parseSeed(value)
	case "board": // its tabs may count
		_, text, _ := strings.Cut(strings.ToLower(line), name)
		_, blank := utf8.DecodeRuneInString(text)
		p.start.Board, err = parseBoard(text[blank:])
	case "date":
		p.date, err = time.Parse(time.RFC3339, strings.ToUpper(value))
		if err != nil {
			return fmt.Errorf("%.40q is not a date like 2026-01-31T18:30:00Z", value)
		}
	case "retry":
		if p.format < retryFormat {
			return fmt.Errorf(`a "retry" line needs format %d`, retryFormat)
		}
		p.inherited, err = parseNumber(value, 0, maxRecordSize)
	case "moves":
		if !p.seen["seed"] {
			return errors.New(`no "seed" line before the moves`)
		}
		p.Game = newGame(p.start)
		p.Positions = slices.Grow(p.Positions, p.room)
		if p.seen["retry"] {
			p.markAsRetry(int(p.inherited))
		}
		return p.steps(value)
	default:
		return fmt.Errorf(`want "seed", "board", "date" or "moves", got %.20q`, name)
	}
	return err
}

func parseTitle(line string) (format int, err error) {
	number, titled := strings.CutPrefix(line, recordTitle+" ")
	format, err = strconv.Atoi(number)
	switch {
	case !titled || err != nil || format < plainFormat:
		return 0, fmt.Errorf(`not a saved game: want "%s %d", got %.20q`, recordTitle, plainFormat, line)
	case format > retryFormat:
		return 0, fmt.Errorf("format %d is from a newer version of 2048; this one reads up to format %d", format, retryFormat)
	}
	return format, nil
}

func (p *recordParser) steps(line string) error {
	for _, letter := range strings.ToLower(line) {
		if err := p.step(letter); err != nil {
			return err
		}
	}
	return nil
}

func (p *recordParser) step(letter rune) error {
	d := Direction(strings.IndexRune(moveSteps, letter))
	switch {
	case d >= 0 && p.Status() != Playing:
		return fmt.Errorf("move %d comes after the end of the game", p.Moves()+1)
	case d >= 0:
		moved := p.Move(d)
		if !moved {
			return fmt.Errorf("move %d (%c, %v) is not possible: no tile would move", p.Moves()+1, letter, d)
		}
	case letter == rune(stepUndo) && p.Moves() == 0:
		return errors.New("an undo (u) with no move to take back")
	case letter == rune(stepUndo):
		p.Undo()
	case letter == rune(stepAssist):
		p.Assist()
	case letter == rune(stepEndless):
		p.PlayOn()
	case !unicode.IsSpace(letter):
		return fmt.Errorf("%q is not a move: want one of w a s d u ? +", letter)
	}
	return nil
}
