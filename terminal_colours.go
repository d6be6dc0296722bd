package main

import "strings"

const resetStyle = "\033[m"

// A colour is an entry of the 256-colour palette. Only 16 to 255 are used:
// themes change the first sixteen.
type colour int

const (
	black      colour = 16
	white      colour = 231
	boardGrey  colour = 240
	vacantGrey colour = 244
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

// basicStyles repeat, since few of the eight backgrounds take readable text in
// every theme: black on white, cyan and green, then bright white on blue, magenta
// and red.
var basicStyles = [...]string{"30;47", "30;46", "30;42", "1;37;44", "1;37;45", "1;37;41"}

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

// tileStyle turns on a tile's colours and, for the new tile, its mark. It reports
// whether there is anything to turn off afterwards.
func (c *canvas) tileStyle(tile int, isNew bool) bool {
	if !c.colour && !(c.escapes && isNew) {
		return false
	}
	c.write("\033[")
	if isNew {
		c.write(c.newTileMark())
	}
	if isNew && c.colour {
		c.write(";")
	}
	if c.colour && c.basic {
		c.write(basicStyles[(rank(tile)-1)%len(basicStyles)])
	} else if c.colour {
		c.colourCode("38;5;", coloursOf(tile).text)
		c.colourCode(";48;5;", coloursOf(tile).background)
	}
	c.write("m")
	return true
}

// newTileMark is the code for an underline, or for reverse video where an underline
// may turn the text cyan, as on the Linux console. A 2 before either turns it off.
func (d display) newTileMark() string {
	if d.basic && d.colour {
		return "7"
	}
	return "4"
}

// colourCode writes a colour after the start of its code. Package strconv would take
// half the time of a frame of large tiles.
func (c *canvas) colourCode(start string, n colour) {
	c.write(start)
	if n >= 100 {
		c.out = append(c.out, '0'+byte(n/100))
	}
	c.out = append(c.out, '0'+byte(n/10%10), '0'+byte(n%10))
}
