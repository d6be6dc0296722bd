package main

import "strconv"

// A tileSize is in characters, which are about twice as tall as they are wide.
// The height is odd, so that the number has a middle line to stand on.
type tileSize struct{ cols, rows int }

// The tiles are made of blanks alone: block characters leave seams in some
// terminals, and are twice as wide in East Asian ones.
var tileSizes = [...]tileSize{{11, 5}, {7, 3}}

const gapCols, gapRows = 2, 1

func (s tileSize) boardWidth() int  { return side*(s.cols+gapCols) + gapCols }
func (s tileSize) boardHeight() int { return side*(s.rows+gapRows) + gapRows }

// bigTiles picks the largest tiles that leave a line for the score and one for
// a message. The size is zero where the tutorial's grid is to be drawn.
func (d display) bigTiles(b Board) tileSize {
	if !d.big || !d.escapes {
		return tileSize{}
	}
	if d.rows == 0 {
		d.rows = 24 // the least that a terminal of unknown size is likely to have
	}
	for _, size := range tileSizes {
		if d.fits(size.boardWidth(), size.boardHeight()+2) && cellWidth(b) <= size.cols {
			return size
		}
	}
	return tileSize{}
}

func (c *canvas) bigBoard(p Position, size tileSize) {
	c.gapLine(size)
	for r, row := range p.Board {
		for line := range size.rows {
			for col, tile := range row {
				c.fill(boardGrey, gapCols)
				c.tileLine(tile, size.cols, line == size.rows/2, p.NewTile == Cell{r, col})
			}
			c.fill(boardGrey, gapCols)
			c.endLine()
		}
		c.gapLine(size)
	}
}

func (c *canvas) gapLine(size tileSize) {
	c.fill(boardGrey, size.boardWidth())
	c.endLine()
}

// tileLine draws one line of one tile.
func (c *canvas) tileLine(tile, width int, middle, isNew bool) {
	switch {
	case tile == 0 && middle && !c.colour:
		c.centre(".", width, false)
	case tile == 0:
		c.fill(vacantGrey, width)
	default:
		if !c.tileStyle(tile, false) {
			c.write("\033[7m") // with no colour, reverse video makes the tile solid
		}
		if middle {
			c.write("\033[1m")
			c.centre(strconv.Itoa(tile), width, isNew)
		} else {
			c.blanks(width)
		}
		c.write(resetStyle)
	}
}

func (c *canvas) centre(text string, width int, underline bool) {
	spare := width - len(text)
	if underline {
		text = "\033[4m" + text + "\033[24m"
	}
	c.blanks(spare - spare/2)
	c.write(text)
	c.blanks(spare / 2)
}

func (c *canvas) fill(background colour, width int) {
	if !c.colour {
		c.blanks(width)
		return
	}
	c.write("\033[48;5;")
	c.number(int(background))
	c.write("m")
	c.blanks(width)
	c.write(resetStyle)
}
