package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"
)

var colourTerminal = display{escapes: true, colour: true, watched: true, cols: 80, rows: 24}

func sampleView() view {
	return view{
		Position:    Position{Board: Board{{2, 0, 128, 1024}, {0, 4}}, Score: 1200, Gain: 128, NewTile: Cell{1, 1}},
		besideScore: []string{"Best 3000"},
		reminders:   gameKeys,
	}
}

func TestExactFrame(t *testing.T) {
	want := "\033[2J\033[H" + strings.Join([]string{
		"Score 1200 +128   Best 3000",
		"---------------------",
		"|\033[38;5;16;48;5;255m   2\033[m|    |\033[38;5;16;48;5;229m 128\033[m|\033[38;5;16;48;5;214m1024\033[m|",
		"---------------------",
		"|    |\033[38;5;16;48;5;223m\033[4m   4\033[m|    |    |",
		"---------------------",
		"|    |    |    |    |",
		"---------------------",
		"|    |    |    |    |",
		"---------------------",
		"",
		"WASD move  U undo  N new  ? hint  P auto  Q quit",
		"",
	}, "\n")
	if got := drawFrame(colourTerminal, sampleView()); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", printableLines(got), printableLines(want))
	}
}

func TestEveryCellWidensForALongTile(t *testing.T) {
	want := `-----------------------------
|131072|      | 16384|     2|
-----------------------------
`
	if got := gridOf(Board{{131072, 0, 16384, 2}}); !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestFrameFitsEveryWindow(t *testing.T) {
	v := sampleView()
	v.messages = []string{"C continues your last game (123456 points)"}
	d := colourTerminal
	for _, d.big = range []bool{false, true} {
		for d.cols = 1; d.cols <= 60; d.cols++ {
			for d.rows = 1; d.rows <= 30; d.rows++ {
				frame := visible(drawFrame(d, v))
				lines := strings.Split(frame, "\n")
				tooWide := false
				for _, line := range lines {
					tooWide = tooWide || len(line) > d.cols
				}
				if roomy := d.cols >= 21 && d.rows >= 10; tooWide || len(lines) > d.rows || strings.Contains(frame, "1024") != roomy {
					t.Fatalf("in %dx%d:\n%s", d.cols, d.rows, frame)
				}
			}
		}
	}
}

func TestReminderGivesWayToTheGrid(t *testing.T) {
	for _, test := range []struct {
		cols, rows int
		ending     string
	}{
		{0, 0, "P auto  Q quit\n"},
		{30, 12, "\nWASD  U undo  ? hint  Q quit"},
		{21, 11, "-\nWASD move  Q quit"},
		{21, 10, "|\n---------------------"},
		{20, 24, "Window\ntoo small\n"},
	} {
		d := colourTerminal
		d.cols, d.rows = test.cols, test.rows
		if frame := visible(drawFrame(d, sampleView())); !strings.HasSuffix(frame, test.ending) {
			t.Errorf("in %dx%d:\n%s", d.cols, d.rows, frame)
		}
	}
}

func TestMessagesAreWrapped(t *testing.T) {
	d, v := colourTerminal, sampleView()
	d.cols, v.messages = 28, []string{"Move 174: played down (37%), better right (95%)"}
	mustContain(t, visible(drawFrame(d, v)), "\nMove 174: played down (37%),\nbetter right (95%)\n")
}

func TestBigTiles(t *testing.T) {
	d := colourTerminal
	d.big = true
	frame := visible(drawFrame(d, sampleView()))
	mustContain(t, frame, "\n     2                128      1024   \n", "Q quit")
	mustLack(t, frame, "|")

	d.rows = 18
	mustContain(t, visible(drawFrame(d, sampleView())), gridOf(sampleView().Board))
}

func TestPrintable(t *testing.T) {
	if got, want := printable("é\033]0;x\a\u009b\u202e\n"), `é\x1b]0;x\a\u009b\u202e\n`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// BenchmarkFrame draws a full board. It is the one to profile.
func BenchmarkFrame(b *testing.B) {
	d, v := colourTerminal, sampleView()
	v.Board = board("1024,512,256,128/8,16,32,64/4,2,4,2/2,4,2,4")
	for _, d.big = range []bool{false, true} {
		b.Run(fmt.Sprint("big=", d.big), func(b *testing.B) {
			var frame string
			for b.Loop() {
				frame = drawFrame(d, v)
			}
			b.ReportMetric(float64(len(frame)), "bytes")
		})
	}
}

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
				if ratio := consoleContrast(t, drawFrame(d, v)); ratio < 4.5 {
					t.Errorf("%d, colour %v, big %v: contrast %.2f", tile, d.colour, d.big, ratio)
				}
			}
		}
	}
}

func TestChartHasBlocksOnlyWhereTheyShow(t *testing.T) {
	for _, test := range []struct{ all, lang, want string }{
		{"", "en_GB.UTF-8", "▁▅█"}, {"de_DE.utf8", "C", "▁▅█"}, {"C", "en_GB.UTF-8", "_=#"}, {"", "", "_=#"},
	} {
		t.Setenv("LC_ALL", test.all)
		t.Setenv("LC_CTYPE", "")
		t.Setenv("LANG", test.lang)
		if got := newDisplay().chart([]int{0, 50, 100}, 100); got != test.want {
			t.Errorf("%+v: %s", test, got)
		}
	}
}

func TestReasonThatDoesNotFitEndsInAnEllipsis(t *testing.T) {
	b := board("4,32,4,2/16,64,128,32/2,2,32,16/4,2,4,2")
	best := hintFor(b, defaultEffort)
	hint := []string{"Hint: " + best.String(), hintReason(b, true, false, best)}
	const headline, why = "Move 280: played right, better left", "Left lines up two 8s; right does not."
	for _, test := range []struct {
		d        display
		messages []string
		want     string
	}{
		{display{cols: 40, rows: 12, blocks: true}, hint, "Risk in 4 moves: down 0%, left 1%, up..."},
		{display{cols: 40, rows: 12}, hint, "Risk in 4 moves: down 0%, left 1%, up..."},
		{display{cols: 80, rows: 12}, []string{headline, why}, why},
		{display{cols: 80, rows: 12}, []string{headline, why, "Still, the search prefers right."}, "Left lines up two 8s; right does not..."},
		{display{cols: 36, rows: 11}, []string{headline, why}, headline},
	} {
		lines := strings.Split(strings.TrimSuffix(drawFrame(test.d, view{Position: Position{Board: b}, messages: test.messages}), "\n"), "\n")
		if len(lines) != test.d.rows || lines[len(lines)-1] != test.want {
			t.Errorf("%+v: got %q", test.d, lines[gridHeight+1:])
		}
	}
	if got := (display{cols: 21, rows: 10}).header("", view{messages: []string{why}}); got != "Left lines up two..." {
		t.Errorf("in place of the score, got %q", got)
	}
}
