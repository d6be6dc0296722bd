//go:build tools && unix

package main

import (
	"flag"
	"fmt"
	"html"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the pictures under docs afresh")

// The size of a character in the picture, and of the space around a window.
const charWidth, charHeight, padding = 9, 19, 16

// TestPictures keeps the README's pictures true to what the program writes.
func TestPictures(t *testing.T) {
	seed, keys := longGame(t)
	emptyFolder(t)
	plant(t, 1, played(seed, keys[:915]))
	checkPicture(t, "docs/looks.svg", 48, 20, lastFrame(launch(t, "-resume"), frameEnd), lastFrame(launch(t, "-resume", "-big"), frameEnd))

	plant(t, 2, weakGame(3))
	checkPicture(t, "docs/review.svg", 79, 14, lastFrame(launch(t, "-review"), "Enter try again  Left/Right step  "+frameEnd))
}

func lastFrame(w *window, ending string) string {
	w.await(ending)
	frames := strings.Split(string(w.output), clearScreen)
	w.quit()
	return frames[len(frames)-1]
}

// checkPicture draws each frame in a window, side by side.
func checkPicture(t *testing.T, path string, cols, rows int, frames ...string) {
	width, height := cols*charWidth+2*padding, rows*charHeight+2*padding
	svg := fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-size="15" `+
		`font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace">`+"\n", len(frames)*(width+padding)-padding, height)
	for i, frame := range frames {
		svg += fmt.Sprintf(`<g transform="translate(%d)"><rect width="%d" height="%d" rx="8" fill="#1c1c1c"/>`+"\n%s</g>\n",
			i*(width+padding), width, height, drawFrame(frame))
	}
	svg += "</svg>\n"

	if *update {
		writeFile(t, path, svg)
	}
	if readFile(t, path) != svg {
		t.Errorf("%s is out of date: go test -tags tools -run Picture -update", path)
	}
}

// A pen is the style that escape codes have set.
type pen struct {
	text, background colour
	bold, underline  bool
}

var plainPen = pen{text: 252}

func (p *pen) obey(code string) {
	for args := strings.Split(code, ";"); len(args) > 0; args = args[1:] {
		switch args[0] {
		case "":
			*p = plainPen
		case "1":
			p.bold = true
		case "4", "24":
			p.underline = args[0] == "4"
		case "38", "48":
			n, _ := strconv.Atoi(args[2])
			*map[string]*colour{"38": &p.text, "48": &p.background}[args[0]], args = colour(n), args[2:]
		}
	}
}

func drawFrame(frame string) (svg string) {
	fill := func(c colour) string { return fmt.Sprintf(`fill="#%02x%02x%02x"`, c.rgb()[0], c.rgb()[1], c.rgb()[2]) }
	p := plainPen
	for row, line := range strings.Split(frame, "\r\n") {
		x, y := padding, padding+row*charHeight
		box := func(c colour, top, chars, height int) {
			svg += fmt.Sprintf(`<rect x="%d" y="%d" width="%d" height="%d" %s shape-rendering="crispEdges"/>`+"\n",
				x, top, chars*charWidth, height, fill(c))
		}
		for i, text := range strings.Split(line, "\033[") {
			if i > 0 {
				var code string
				code, text, _ = strings.Cut(text, "m")
				p.obey(code)
			}
			if p.background != 0 && text != "" {
				box(p.background, y, len(text), charHeight)
			}
			if p.underline {
				box(p.text, y+16, len(text), 1)
			}
			for word := range strings.SplitAfterSeq(text, " ") {
				if ink := strings.TrimSpace(word); ink != "" {
					svg += fmt.Sprintf(`<text x="%d" y="%d" textLength="%d" %s font-weight="%s">%s</text>`+"\n", x, y+14,
						len(ink)*charWidth, fill(p.text), map[bool]string{true: "bold", false: "normal"}[p.bold], html.EscapeString(ink))
				}
				x += len(word) * charWidth
			}
		}
	}
	return svg
}
