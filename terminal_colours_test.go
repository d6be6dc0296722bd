package main

import (
	"math"
	"testing"
)

// rgb gives xterm's value for a colour from 16 up.
func (c colour) rgb() [3]int {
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
