package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"
)

// A display is what the output can do. Its methods fit a view to it.
type display struct {
	watched    bool // it is a terminal, so a person may need the keys
	escapes    bool // it understands escape codes
	colour     bool
	basic      bool // it has 8 or 16 colours, and may draw bold or underlined text in others
	blocks     bool // it can show the block characters of a chart
	big        bool
	cols, rows int // 0 if unknown
}

var plainText display

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// newDisplay describes standard output.
func newDisplay() display {
	d := display{watched: isTerminal(os.Stdout), basic: hasBasicColours(os.Getenv("TERM"))}
	d.escapes = d.watched && os.Getenv("TERM") != "dumb"
	d.colour = d.escapes && os.Getenv("NO_COLOR") == ""

	// The fonts of the Linux console and of Windows' classic one lack most of the blocks.
	locale := strings.ToLower(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
	isUTF8 := strings.Contains(locale, "utf-8") || strings.Contains(locale, "utf8")
	inWindowsTerminal := runtime.GOOS == "windows" && d.watched && os.Getenv("WT_SESSION") != ""
	d.blocks = isUTF8 && !(d.watched && d.basic) || inWindowsTerminal
	return d
}

const gridHeight = 2*side + 1

func (d display) fits(cols, rows int) bool {
	return (d.cols == 0 || cols <= d.cols) && (d.rows == 0 || rows <= d.rows)
}

// fitsGrid reports whether there is room for the score and the grid.
func (d display) fitsGrid(b Board) bool { return d.fits(gridWidth(b), 1+gridHeight) }

// layOut takes the score and the grid. It puts the words around them, or around the large tiles
// of -big, as far as the window holds them. A line end on its last row would scroll the score away.
func (d display) layOut(plain []string, v view) []string {
	lines := append([]string{d.header(plain[0], v)}, d.boardLines(v.Position, plain[1:])...)
	lines = append(lines, d.footer(v, len(lines))...)
	if !d.fitsGrid(v.Board) {
		lines = []string{d.cut("Window"), d.cut("too small")}
	}
	if d.fits(0, len(lines)+1) {
		return append(lines, "")
	}
	return lines[:d.rows]
}

// header is the score, and what fits beside it.
func (d display) header(score string, v view) string {
	if len(v.messages) > 0 && !d.fits(0, gridHeight+2) {
		return d.messageLines(v.messages, 1)[0] // a question must be seen, even in place of the score
	}
	header := score
	width := len(header + " +2048") // what follows stays put as points come and go
	if gain := fmt.Sprint(" +", v.Gain); v.Gain > 0 && d.fits(len(header+gain), 0) {
		header += gain
	}
	for _, text := range v.besideScore {
		longer := fmt.Sprintf("%-*s  %s", width, header, text)
		if !d.fits(len(longer), 0) {
			break
		}
		header = longer
	}
	return header
}

// footer is the messages, a review's summary, and the longest reminder of the keys that
// fits. Where the window is short, the summary gives way first, and then the reminder.
func (d display) footer(v view, linesAbove int) (lines []string) {
	lines = d.messageLines(v.messages, d.rows-linesAbove)
	var reminder []string
	if keys := d.firstThatFits(v.reminders...); d.watched && keys != "" {
		reminder = []string{keys}
	}

	summary := v.summary
	fitsWith := func(more int) bool {
		return d.fits(0, linesAbove+len(lines)+more+len(slices.Concat(summary...))+len(reminder))
	}
	for len(summary) > 0 && !fitsWith(0) {
		summary = summary[1:]
	}

	// Blank lines keep what follows from jumping as messages come and go.
	steadyHeight := 1
	if len(summary) > 0 {
		steadyHeight = 5
	}
	for d.escapes && len(lines) < steadyHeight && fitsWith(1) {
		lines = append(lines, "")
	}
	return slices.Concat(lines, slices.Concat(summary...), reminder)
}

// inColumns sets short lines in two columns where the window has room, and else in one.
func (d display) inColumns(texts []string) (lines []string) {
	half := (len(texts) + 1) / 2
	lines = sideBySide(texts[:half], texts[half:])
	if d.cols > 0 && !slices.ContainsFunc(lines, func(line string) bool { return len(line) > d.cols }) {
		return lines
	}
	return d.wrap(texts...)
}

func sideBySide(left, right []string) []string {
	lines, width := make([]string, max(len(left), len(right))), 0
	for i, text := range left {
		lines[i], width = text, max(width, len(text))
	}
	for i, text := range right {
		lines[i] = fmt.Sprintf("%-*s  %s", width, lines[i], text)
	}
	return lines
}

// cut counts bytes, of which no character has fewer than it takes columns.
func (d display) cut(text string) string {
	if d.fits(len(text), 0) {
		return text
	}
	return strings.ToValidUTF8(text[:d.cols], "")
}

// messageLines ends the last line that has room in an ellipsis, if more would follow. It drops
// words for that, but none of a whole message, such as a headline.
func (d display) messageLines(messages []string, room int) (lines []string) {
	for _, line := range d.wrap(messages...) {
		lines = append(lines, d.cut(line))
	}
	if room < 1 || len(lines) <= room {
		return lines
	}
	const mark = "..." // "…" takes two columns on a terminal set for CJK widths
	last := lines[room-1]
	d.cols = max(1, d.cols-len(mark))
	if d.fits(len(last), 0) || !slices.Contains(messages, last) {
		lines[room-1] = strings.TrimRight(d.cut(d.wrap(last)[0]), ".,;:") + mark
	}
	return lines
}

// wrap breaks lines between words, and so leaves a word that is too long on a line of its own.
func (d display) wrap(texts ...string) (lines []string) {
	for _, text := range texts {
		for !d.fits(len(text), 0) {
			blank := max(strings.LastIndexByte(text[:d.cols+1], ' '), strings.IndexByte(text, ' '))
			if blank < 0 {
				break
			}
			lines, text = append(lines, text[:blank]), text[blank+1:]
		}
		lines = append(lines, text)
	}
	return lines
}

// chart draws each value as one character, from lowest for 0 to highest for the top.
func (d display) chart(values []int, top int) (line string) {
	levels := []rune("_.:-=+*#")
	if d.blocks {
		levels = []rune("▁▂▃▄▅▆▇█")
	}
	for _, v := range values {
		line += string(levels[min(v*len(levels)/max(1, top), len(levels)-1)])
	}
	return line
}

// firstThatFits takes some forms of a text, the longest first. If none fits, it is empty.
func (d display) firstThatFits(forms ...string) string {
	for _, text := range forms {
		if d.fits(len(text), 0) {
			return text
		}
	}
	return ""
}

// lastBoard is drawn again on the main screen, with its messages. That screen scrolls,
// so all of it fits. Without escape codes the last frame is still there.
func (d display) lastBoard(v view) []string {
	if !d.escapes {
		return v.messages
	}
	v.Gain, v.NewTile = 0, noCell
	return slices.Concat(d.wrap(plainText.header(drawScore(v.Position), v)), d.boardLines(v.Position, drawGrid(d, v.Position)), d.wrap(v.messages...))
}

// basicStyles repeat, since few of the eight backgrounds take readable text in
// every theme: black on white, cyan and green, then bright white on blue, magenta
// and red.
var basicStyles = [...]string{"30;47", "30;46", "30;42", "1;37;44", "1;37;45", "1;37;41"}

func basicStyleOf(tile int) string {
	return "\033[" + basicStyles[(rank(tile)-1)%len(basicStyles)] + "m"
}

// hasBasicColours goes by the terminal's name. A plain xterm or screen is taken to
// have 256 colours, as nearly all that go by those names do.
func hasBasicColours(name string) bool {
	family, _, _ := strings.Cut(name, "-")
	switch {
	case strings.Contains(name, "256color"), strings.HasSuffix(name, "-direct"):
		return false
	case strings.Contains(name, "-16color"), strings.Contains(name, "-8color"):
		return true
	}
	return family == "linux" || family == "ansi" || strings.HasPrefix(name, "vt") || strings.HasPrefix(name, "cons25")
}

// newTileMark is an underline, or reverse video where an underline may turn the text
// cyan, as on the Linux console.
func (d display) newTileMark() (on, off string) {
	if d.basic && d.colour {
		return "\033[7m", "\033[27m"
	}
	return "\033[4m", "\033[24m"
}

// A tileSize is in characters, which are about twice as tall as they are wide.
// The height is odd, so that the number has a middle line to stand on.
type tileSize struct{ cols, rows int }

// Large tiles are made of blanks alone: block characters leave seams in some
// terminals, and are twice as wide in East Asian ones.
var tileSizes = [...]tileSize{{11, 5}, {7, 3}}

const (
	gapCols = 2 // between large tiles; the gap between their rows is one line

	boardGrey  colour = 240
	vacantGrey colour = 244
)

func (s tileSize) boardWidth() int  { return side*(s.cols+gapCols) + gapCols }
func (s tileSize) boardHeight() int { return side*(s.rows+1) + 1 }

// boardLines is the grid, unless -big has room for large tiles, a line for the score
// and one for a message.
func (d display) boardLines(p Position, grid []string) []string {
	if d.rows == 0 {
		d.rows = 24 // the least that a terminal of unknown size is likely to have
	}
	for _, size := range tileSizes {
		if d.big && d.escapes && d.fits(size.boardWidth(), size.boardHeight()+2) && cellWidth(p.Board) <= size.cols {
			return d.bigBoard(p, size)
		}
	}
	return grid
}

func (d display) bigBoard(p Position, size tileSize) []string {
	gap, endOfLine := d.fill(boardGrey, gapCols), ""
	if d.hasBackgrounds() {
		endOfLine = resetStyle
	}
	border := d.fill(boardGrey, size.boardWidth()) + endOfLine
	lines := []string{border}
	for r, row := range p.Board {
		blank, middle := gap, gap
		for c, tile := range row {
			blank += d.bigTileLine(tile, size.cols, false, false) + gap
			middle += d.bigTileLine(tile, size.cols, true, p.NewTile == Cell{r, c}) + gap
		}
		padding := slices.Repeat([]string{blank + endOfLine}, size.rows/2)
		lines = slices.Concat(lines, padding, []string{middle + endOfLine}, padding, []string{border})
	}
	return lines
}

// hasBackgrounds reports whether the board of large tiles has colours of its own.
func (d display) hasBackgrounds() bool { return d.colour && !d.basic }

func (d display) fill(background colour, width int) string {
	blanks := strings.Repeat(" ", width)
	if !d.hasBackgrounds() {
		return blanks
	}
	return fmt.Sprintf("\033[48;5;%dm%s", background, blanks)
}

// bigTileLine draws one line of one large tile.
func (d display) bigTileLine(tile, width int, isMiddle, isNew bool) string {
	switch {
	case tile == 0 && isMiddle && !d.hasBackgrounds():
		return d.centre(".", width, false)
	case tile == 0:
		return d.fill(vacantGrey, width)
	case !isMiddle && d.hasBackgrounds():
		return d.fill(coloursOf(tile).background, width)
	}
	text := strings.Repeat(" ", width)
	if isMiddle {
		text = d.centre(strconv.Itoa(tile), width, isNew)
	}
	if isMiddle && !d.basic { // the Linux console would draw bold black as grey
		text = "\033[1m" + text
	}
	if !d.colour {
		return "\033[7m" + text + resetStyle // reverse video makes the tile solid
	}
	on, off := tileStyle(d, tile, false)
	return on + text + off
}

func (d display) centre(text string, width int, isNew bool) string {
	spare := width - len(text)
	if isNew {
		on, off := d.newTileMark()
		text = on + text + off
	}
	return strings.Repeat(" ", spare-spare/2) + text + strings.Repeat(" ", spare/2)
}
