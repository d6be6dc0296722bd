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
	b := brush{canvas: c, paints: c.colour && !c.basic}
	for line := range size.boardHeight() {
		r, inTile := line/(gapRows+size.rows), line%(gapRows+size.rows)-gapRows
		if inTile < 0 {
			b.fill(boardGrey, size.boardWidth()-gapCols)
		} else {
			for col, tile := range p.Board[r] {
				b.fill(boardGrey, gapCols)
				b.tileLine(tile, size.cols, inTile == size.rows/2, p.NewTile == Cell{r, col})
			}
		}
		b.fill(boardGrey, gapCols)
		// Where the screen may scroll, a colour left on would fill the new line.
		if b.paints && (c.rows == 0 || line == size.boardHeight()-1) {
			c.write(resetStyle)
			b.on = tileColours{}
		}
		c.endLine()
	}
}

// A brush sends a colour only when it changes. That keeps a frame of 7x3 tiles
// under the 2 KiB that Linux hands to a terminal at once.
type brush struct {
	*canvas
	paints bool // the board has a background of its own
	on     tileColours
}

func (b *brush) use(next tileColours) {
	if !b.paints {
		return
	}
	if next.text != b.on.text {
		b.colourCode("\033[1;38;5;", next.text)
		b.write("m")
	}
	if next.background != b.on.background {
		b.colourCode("\033[48;5;", next.background)
		b.write("m")
	}
	b.on = next
}

func (b *brush) fill(background colour, width int) {
	b.use(tileColours{b.on.text, background})
	b.blanks(width)
}

// tileLine draws one line of one tile.
func (b *brush) tileLine(tile, width int, middle, isNew bool) {
	number := ""
	if middle {
		number = strconv.Itoa(tile)
	}
	switch {
	case tile == 0 && middle && !b.paints:
		b.centre(".", width, false)
	case tile == 0:
		b.fill(vacantGrey, width)
	case b.paints && middle:
		b.use(coloursOf(tile))
		b.centre(number, width, isNew)
	case b.paints:
		b.fill(coloursOf(tile).background, width)
	default:
		if !b.tileStyle(tile, false) {
			b.write("\033[7m") // with no colour, reverse video makes the tile solid
		}
		if middle && !b.basic { // the Linux console would draw bold black as grey
			b.write("\033[1m")
		}
		b.centre(number, width, isNew && middle)
		b.write(resetStyle)
	}
}

func (c *canvas) centre(text string, width int, isNew bool) {
	spare := width - len(text)
	if isNew {
		text = "\033[" + c.newTileMark() + "m" + text + "\033[2" + c.newTileMark() + "m"
	}
	c.blanks(spare - spare/2)
	c.write(text)
	c.blanks(spare / 2)
}
