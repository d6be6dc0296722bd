package main

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	clearScreen = "\033[2J\033[H"
	resetStyle  = "\033[m"
)

// A view is what there is to show: a position, and the words around it.
type view struct {
	Position
	besideScore []string   // as many as fit
	messages    []string   // the most pressing first
	summary     [][]string // of a review, as paragraphs that fit the window
	reminders   []string   // of the keys, longest first
	status      Status     // for the last frame
}

// repaint sends a frame in one write, unless it is the one already showing.
func repaint(t *terminal, v view) error {
	t.measureWindow()
	t.isTooSmall = !t.display.fitsGrid(v.Board)
	frame := drawFrame(t.display, v)
	if frame == t.lastFrame {
		return nil
	}
	t.lastFrame = frame
	return t.write(frame)
}

func drawFrame(d display, v view) string {
	lines := append([]string{drawScore(v.Position)}, drawGrid(d, v.Position)...)
	lines = d.layOut(lines, v) // adds the messages, and fits it all to the window
	frame := strings.Join(lines, "\n")
	if !d.escapes {
		return frame + "\n" // in a pipe, frames follow one another
	}
	return clearScreen + frame
}

// printLastFrame leaves the last board and the result where the shell goes on.
func printLastFrame(t *terminal, v view, afterResult []string) error {
	lines := t.display.lastBoard(v)
	lines = append(lines, result(v.status)...)
	lines = append(lines, afterResult...)
	return t.leaveScreen(joinLines(lines))
}

// result is the tutorial's last line, once a game has one.
func result(s Status) []string {
	switch s {
	case Won:
		return []string{"YOU WIN!"}
	case Lost:
		return []string{"GAME OVER"}
	}
	return nil
}

func drawScore(p Position) string { return fmt.Sprint("Score ", p.Score) }

// drawGrid returns the lines of the tutorial's grid.
func drawGrid(d display, p Position) []string {
	width := cellWidth(p.Board)
	dashes := strings.Repeat("-", gridWidth(p.Board))

	lines := []string{dashes}
	for r, row := range p.Board {
		var line strings.Builder
		for c, tile := range row {
			if tile == 0 {
				fmt.Fprintf(&line, "|%*s", width, "")
				continue
			}
			on, off := tileStyle(d, tile, p.NewTile == Cell{r, c})
			fmt.Fprintf(&line, "|%s%*d%s", on, width, tile, off) // %4d, until a tile is longer
		}
		lines = append(lines, line.String()+"|", dashes)
	}
	return lines
}

// cellWidth is the tutorial's four digits, until a tile needs more.
func cellWidth(b Board) int { return max(4, len(strconv.Itoa(b.Highest()))) }

func gridWidth(b Board) int { return side*(cellWidth(b)+1) + 1 }

// tileStyle returns the escape codes that turn a tile's colours on and off, with a mark
// if the tile is the new one.
func tileStyle(d display, tile int, isNew bool) (on, off string) {
	switch {
	case d.colour && d.basic:
		on = basicStyleOf(tile)
	case d.colour:
		colours := coloursOf(tile)
		on = fmt.Sprintf("\033[38;5;%d;48;5;%dm", colours.text, colours.background)
	}
	if isNew && d.escapes {
		mark, _ := d.newTileMark()
		on += mark
	}
	if on == "" {
		return "", ""
	}
	return on, resetStyle
}

// A colour is an entry of the 256-colour palette. Only 16 to 255 are used:
// themes change the first sixteen.
type colour int

const (
	black colour = 16
	white colour = 231
)

type tileColours struct{ text, background colour }

// palette warms as the original game does: cream to red up to 64, then yellow
// to gold up to 2048. Past the win it glows from pink to deep purple.
var palette = [...]tileColours{
	{black, 255}, // 2
	{black, 223}, // 4
	{black, 216}, // 8
	{black, 209}, // 16
	{black, 203}, // 32
	{white, 160}, // 64
	{black, 229}, // 128
	{black, 227}, // 256
	{black, 220}, // 512
	{black, 214}, // 1024
	{black, 208}, // 2048
	{black, 205}, // 4096
	{black, 198}, // 8192
	{white, 161}, // 16384
	{white, 126}, // 32768
	{white, 91},  // 65536
	{white, 52},  // 131072, and what -board can build above it
}

func coloursOf(tile int) tileColours {
	return palette[min(rank(tile), len(palette))-1]
}
