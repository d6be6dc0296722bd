package main

import (
	"strconv"
	"strings"
)

const (
	clearScreen = "\033[2J\033[H"
	resetStyle  = "\033[m"

	// frameBudget keeps a frame of the grid small enough to cross a remote
	// link in one packet. The key reminder shrinks to stay within it.
	frameBudget = 700
)

// A view is what there is to show.
type view struct {
	Position
	asides    []string // beside the score, as many as fit
	messages  []string // the most pressing first
	reminders []string // of the keys, longest first
}

// A display is what the output can do.
type display struct {
	escapes    bool // it understands escape codes
	colour     bool
	big        bool
	watched    bool // by a person, who may need the keys
	newline    string
	cols, rows int // 0 if unknown
}

// A canvas gathers one frame, so that it goes out in one write.
type canvas struct {
	display
	out   []byte
	lines int
}

// frame draws the view in buf's memory.
func (d display) frame(buf []byte, v view) []byte {
	c := canvas{display: d, out: buf[:0]}
	if c.escapes {
		c.write(clearScreen)
	}
	if !c.fitsGrid(v.Board) {
		c.line("Window")
		c.line("too small")
		return c.out
	}

	tiles := c.bigTiles(v.Board)
	if len(v.messages) > 0 && !c.fits(0, gridHeight+2) {
		c.line(v.messages[0]) // a question must be seen, even in place of the score
	} else {
		c.header(v)
	}
	c.board(v.Position, tiles)
	for _, message := range v.messages {
		c.line(message)
	}
	if len(v.messages) == 0 && c.escapes && c.fits(0, c.lines+2) {
		c.line("") // so that a message does not move the reminder
	}
	for _, keys := range v.reminders {
		affordable := tiles != (tileSize{}) || len(c.out)+len(keys)+len(c.newline) <= frameBudget
		if c.watched && affordable && c.fits(len(keys), c.lines+1) {
			c.line(keys)
			break
		}
	}
	if !c.escapes {
		c.endLine() // frames follow one another
	}
	return c.out
}

// parting is what stays on the main screen after the game. Without an alternate
// screen the last frame is still there, so the board is not drawn again.
func (d display) parting(v view, words []string) []byte {
	tiles := d.bigTiles(v.Board)
	d.cols, d.rows = 0, 0 // the main screen wraps and scrolls
	c := canvas{display: d}
	if c.escapes {
		v.Gain, v.NewTile = 0, noCell
		c.header(v)
		c.board(v.Position, tiles)
	}
	for _, text := range words {
		c.line(text)
	}
	return c.out
}

func (d display) fits(cols, rows int) bool {
	return (d.cols == 0 || cols <= d.cols) && (d.rows == 0 || rows <= d.rows)
}

func (c *canvas) header(v view) {
	text := "Score " + strconv.Itoa(v.Score)
	column := len(text) + len(" +2048") // the asides stay put as points come and go
	if gain := " +" + strconv.Itoa(v.Gain); v.Gain > 0 && c.fits(len(text)+len(gain), 0) {
		text += gain
	}
	for _, aside := range v.asides {
		longer := text + strings.Repeat(" ", 2+max(0, column-len(text))) + aside
		if !c.fits(len(longer), 0) {
			break
		}
		text = longer
	}
	c.line(text)
}

func (c *canvas) board(p Position, tiles tileSize) {
	if tiles == (tileSize{}) {
		c.grid(p)
	} else {
		c.bigBoard(p, tiles)
	}
}

const gridHeight = 2*side + 1

// cellWidth is the tutorial's four digits, until a tile needs more.
func cellWidth(b Board) int {
	width := 4
	for n := b.Highest(); n >= 10000; n /= 10 {
		width++
	}
	return width
}

func gridWidth(b Board) int { return side*(cellWidth(b)+1) + 1 }

// fitsGrid reports whether there is room for the score and the grid.
func (d display) fitsGrid(b Board) bool { return d.fits(gridWidth(b), 1+gridHeight) }

// grid draws the tutorial's grid.
func (c *canvas) grid(p Position) {
	width := cellWidth(p.Board)
	rule := strings.Repeat("-", gridWidth(p.Board))
	c.line(rule)
	for r, row := range p.Board {
		for col, tile := range row {
			c.write("|")
			if tile == 0 {
				c.blanks(width)
				continue
			}
			number := strconv.Itoa(tile)
			styled := c.tileStyle(tile, p.NewTile == Cell{r, col})
			c.blanks(width - len(number))
			c.write(number)
			if styled {
				c.write(resetStyle)
			}
		}
		c.line("|")
		c.line(rule)
	}
}

// tileStyle turns on a tile's colours and, for the new tile, an underline. It
// reports whether there is anything to turn off afterwards.
func (c *canvas) tileStyle(tile int, isNew bool) bool {
	switch {
	case c.colour:
		colours := coloursOf(tile)
		c.write("\033[")
		if isNew {
			c.write("4;")
		}
		c.write("38;5;")
		c.number(int(colours.text))
		c.write(";48;5;")
		c.number(int(colours.background))
		c.write("m")
	case c.escapes && isNew:
		c.write("\033[4m")
	default:
		return false
	}
	return true
}

func (c *canvas) write(text string) { c.out = append(c.out, text...) }
func (c *canvas) number(n int)      { c.out = strconv.AppendInt(c.out, int64(n), 10) }

func (c *canvas) blanks(n int) {
	for range n {
		c.out = append(c.out, ' ')
	}
}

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

// printable spells out all that a terminal could take for a command. Text from
// outside the program, such as a file's name, is shown only through it.
func printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if strconv.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}
