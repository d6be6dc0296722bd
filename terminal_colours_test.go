package main

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

// rgb gives the Linux console's value for the first sixteen colours, and xterm's for the rest.
func (c colour) rgb() [3]int {
	if c == 3 {
		return [3]int{170, 85, 0}
	}
	if bright := 85 * int(c/8); c < 16 {
		return [3]int{bright + 170*int(c&1), bright + 170*int(c>>1&1), bright + 170*int(c>>2&1)}
	}
	if c >= 232 {
		grey := 8 + 10*int(c-232)
		return [3]int{grey, grey, grey}
	}
	levels := [...]int{0, 95, 135, 175, 215, 255}
	return [3]int{levels[(c-16)/36], levels[(c-16)/6%6], levels[(c-16)%6]}
}

// luminance is WCAG's relative luminance.
func (c colour) luminance() (sum float64) {
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		if v := float64(c.rgb()[i]) / 255; v <= 0.04045 {
			sum += weight * v / 12.92
		} else {
			sum += weight * math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func contrast(a, b colour) float64 {
	x, y := a.luminance()+0.05, b.luminance()+0.05
	return max(x, y) / min(x, y)
}

func TestEachTileHasItsOwnReadableColours(t *testing.T) {
	if got := contrast(black, white); math.Abs(got-21) > 0.001 {
		t.Fatalf("black on white measures %v, want 21", got)
	}
	taken := map[colour]bool{boardGrey: true, vacantGrey: true}
	for tile := 2; tile <= largestTile; tile *= 2 {
		c := coloursOf(tile)
		if min(c.text, c.background) < 16 || max(c.text, c.background) > 255 {
			t.Fatalf("%d: %v is outside 16 to 255", tile, c)
		}
		if ratio := contrast(c.text, c.background); ratio < 4.5 {
			t.Errorf("%d: contrast %.2f, want 4.5", tile, ratio)
		}
		if taken[c.background] {
			t.Errorf("%d: background %d is used twice", tile, c.background)
		}
		taken[c.background] = true
	}
}

func TestTerminalsWithBasicColours(t *testing.T) {
	for names, want := range map[string]bool{
		"linux linux-16color vt100 vt220 ansi cons25 xterm-16color":           true,
		"xterm screen tmux xterm-256color vte-256color xterm-kitty alacritty": false,
	} {
		for name := range strings.FieldsSeq(names) {
			if hasBasicColours(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}

// consoleContrast is the least contrast of the frame's digits on the Linux console,
// which draws an underline as cyan text, and bold as the bright form of a colour.
func consoleContrast(t *testing.T, frame string) float64 {
	least, text, background, on := 21.0, colour(7), colour(0), map[int]bool{}
	for _, part := range strings.Split(strings.TrimPrefix(frame, clearScreen), "\033[")[1:] {
		codes, shown, _ := strings.Cut(part, "m")
		for code := range strings.SplitSeq(codes, ";") {
			switch n, _ := strconv.Atoi(code); {
			case n == 0:
				text, background, on = 7, 0, map[int]bool{}
			case n < 30:
				on[n%10] = n < 10
			case n < 38:
				text = colour(n - 30)
			case 40 <= n && n < 48:
				background = colour(n - 40)
			default:
				t.Fatalf("%q is not a basic style", codes)
			}
		}
		ink, paper := text, background
		if on[4] {
			ink = 6
		}
		if on[7] {
			ink, paper = paper, ink
		}
		if on[1] {
			ink += 8
		}
		if strings.ContainsAny(shown, "123456789") {
			least = min(least, contrast(ink, paper))
		}
	}
	return least
}

func TestTilesAreReadableOnTheLinuxConsole(t *testing.T) {
	d := colourTerminal
	d.basic = true
	for _, d.colour = range []bool{true, false} {
		for _, d.big = range []bool{false, true} {
			for tile := 2; tile <= largestTile; tile *= 2 {
				v := view{Position: Position{Board: Board{{min(tile, 4), tile}}, NewTile: Cell{0, 0}}}
				if ratio := consoleContrast(t, string(d.frame(nil, v))); ratio < 4.5 {
					t.Errorf("%d, colour %v, big %v: contrast %.2f", tile, d.colour, d.big, ratio)
				}
			}
		}
	}
}
