package main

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
