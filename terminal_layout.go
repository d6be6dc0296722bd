package main

import "strings"

// A display is what the output can do.
type display struct {
	escapes    bool // it understands escape codes
	colour     bool
	basic      bool // it has 8 or 16 colours, and may draw bold or underlined text in others
	big        bool
	watched    bool // by a person, who may need the keys
	newline    string
	cols, rows int // 0 if unknown
}

var plainText = display{newline: "\n"}

// frameBudget keeps a frame of the grid small enough to cross a remote link in
// one packet. The key reminder shrinks to stay within it.
const frameBudget = 700

// header is the score, and what fits beside it.
func (c *canvas) header(v view) {
	if len(v.messages) > 0 && !c.fits(0, gridHeight+2) {
		c.line(v.messages[0]) // a question must be seen, even in place of the score
		return
	}
	start := len(c.out)
	width := func() int { return len(c.out) - start }
	c.score(v.Position)
	column := width() + len(" +2048") // what follows stays put as points come and go
	if v.Gain > 0 && c.fits(width()+len(" +")+digits(v.Gain), 0) {
		c.write(" +")
		c.number(v.Gain)
	}
	for _, text := range v.besideScore {
		gap := 2 + max(0, column-width())
		if !c.fits(width()+gap+len(text), 0) {
			break
		}
		c.blanks(gap)
		c.write(text)
	}
	c.endLine()
}

// footer is the messages, and the longest reminder of the keys that fits.
func (c *canvas) footer(v view) {
	for _, message := range v.messages {
		for v.wordy && !c.fits(len(message), 0) && strings.Contains(message[:c.cols+1], " ") {
			end := strings.LastIndexByte(message[:c.cols+1], ' ')
			c.line(message[:end])
			message = message[end+1:]
		}
		c.line(message)
	}
	if len(v.messages) == 0 && c.escapes && c.fits(0, c.lines+2) {
		c.line("") // so that a message does not move the reminder
	}
	for _, keys := range v.reminders {
		affordable := v.wordy || c.bigTiles(v.Board) != (tileSize{}) || len(c.out)+len(keys)+len(c.newline) <= frameBudget
		if c.watched && affordable && c.fits(len(keys), c.lines+1) {
			c.line(keys)
			break
		}
	}
	if !c.escapes {
		c.endLine() // frames follow one another
	}
}

// parting is what stays on the main screen after the game. Without an alternate
// screen the last frame is still there, so the board is not drawn again.
func (d display) parting(v view, words []string) []byte {
	big := d.bigTiles(v.Board)
	d.cols, d.rows = 0, 0 // the main screen wraps and scrolls
	c := canvas{display: d}
	if c.escapes {
		v.Gain, v.NewTile = 0, noCell
		c.header(v)
		c.board(v.Position, big)
	}
	for _, text := range words {
		c.line(text)
	}
	return c.out
}

func (d display) fits(cols, rows int) bool {
	return (d.cols == 0 || cols <= d.cols) && (d.rows == 0 || rows <= d.rows)
}

// fitsGrid reports whether there is room for the score and the grid.
func (d display) fitsGrid(b Board) bool { return d.fits(gridWidth(b), 1+gridHeight) }

// line ends a line with as much of the text as the window holds.
func (c *canvas) line(text string) {
	if !c.fits(0, c.lines+1) {
		return
	}
	if !c.fits(len(text), 0) {
		text = strings.ToValidUTF8(text[:c.cols], "")
	}
	c.write(text)
	c.endLine()
}

func (c *canvas) endLine() {
	// A line end on the window's last row would scroll the score away.
	if c.lines++; c.lines != c.rows {
		c.write(c.newline)
	}
}
