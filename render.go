package main

import (
	"bytes"
	"strconv"
	"strings"
)

const clearScreen = "\033[2J\033[H"

// A view is what there is to show.
type view struct {
	Position
	besideScore []string // as many as fit
	messages    []string // the most pressing first
	reminders   []string // of the keys, longest first
	wordy       bool     // its messages are wrapped, not cut, and its frame may be of any size
}

// repaint sends a frame in one write, unless it is the one already showing.
func (t *terminal) repaint(v view) error {
	t.tooSmall = !t.display.fitsGrid(v.Board)
	t.spare = t.display.frame(t.spare, v)
	if bytes.Equal(t.spare, t.shown) {
		return nil
	}
	t.shown, t.spare = t.spare, t.shown
	return t.write(t.shown)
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
	c.header(v)
	c.board(v.Position, d.bigTiles(v.Board))
	c.footer(v)
	return c.out
}

func (c *canvas) score(p Position) {
	c.write("Score ")
	c.number(p.Score)
}

func (c *canvas) board(p Position, big tileSize) {
	if big == (tileSize{}) {
		c.grid(p)
	} else {
		c.bigBoard(p, big)
	}
}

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
			styled := c.tileStyle(tile, p.NewTile == Cell{r, col})
			c.blanks(width - digits(tile))
			c.number(tile)
			if styled {
				c.write(resetStyle)
			}
		}
		c.line("|")
		c.line(rule)
	}
}

const gridHeight = 2*side + 1

func gridWidth(b Board) int { return side*(cellWidth(b)+1) + 1 }

// cellWidth is the tutorial's four digits, until a tile needs more.
func cellWidth(b Board) int { return max(4, digits(b.Highest())) }

func digits(n int) int {
	if n < 10 {
		return 1
	}
	return 1 + digits(n/10)
}

// result is the tutorial's last line, once a game has one.
func result(s Status) []string {
	return [...][]string{Playing: nil, Won: {"YOU WIN!"}, Lost: {"GAME OVER"}}[s]
}

// A canvas gathers one frame.
type canvas struct {
	display
	out   []byte
	lines int
}

func (c *canvas) write(text string) { c.out = append(c.out, text...) }
func (c *canvas) number(n int)      { c.out = strconv.AppendInt(c.out, int64(n), 10) }

func (c *canvas) blanks(n int) {
	const many = "                                                                " // more than the widest board
	c.write(many[:n])
}
