package main

import (
	"fmt"
	"strings"
	"testing"
)

var colourTerminal = display{escapes: true, colour: true, watched: true, newline: "\r\n", cols: 80, rows: 24}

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
		"|    |\033[4;38;5;16;48;5;223m   4\033[m|    |    |",
		"---------------------",
		"|    |    |    |    |",
		"---------------------",
		"|    |    |    |    |",
		"---------------------",
		"",
		"WASD move  U undo  N new  ? hint  P auto  Q quit",
		"",
	}, "\r\n")
	if got := string(colourTerminal.frame(nil, sampleView())); got != want {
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

func TestFullFrameKeepsToItsBudget(t *testing.T) {
	for text, message := range map[string]string{
		"1024,512,256,128/128,256,512,1024/1024,512,256,128/128,256,512,1024":   "Autoplay at full speed",
		"131072,65536,32768,16384/1024,2048,4096,8192/512,256,128,64/4,8,16,32": "Hint: right",
	} {
		v := sampleView()
		v.Board, v.besideScore, v.messages = board(text), []string{"Best 3932100", "assisted"}, []string{message}
		if size := len(colourTerminal.frame(nil, v)); size > 700 {
			t.Errorf("%s: %d bytes", text, size)
		}
	}
}

func TestFrameFitsEveryWindow(t *testing.T) {
	v := sampleView()
	v.messages = []string{"C continues your last game (123456 points)"}
	d := colourTerminal
	for _, d.big = range []bool{false, true} {
		for d.cols = 1; d.cols <= 60; d.cols++ {
			for d.rows = 1; d.rows <= 30; d.rows++ {
				frame := visible(string(d.frame(nil, v)))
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
		if frame := visible(string(d.frame(nil, sampleView()))); !strings.HasSuffix(frame, test.ending) {
			t.Errorf("in %dx%d:\n%s", d.cols, d.rows, frame)
		}
	}
}

func TestWordyMessagesAreWrapped(t *testing.T) {
	d, v := colourTerminal, sampleView()
	d.cols, v.wordy, v.messages = 28, true, []string{"Move 174: played down (37%), better right (95%)"}
	mustContain(t, visible(string(d.frame(nil, v))), "\nMove 174: played down (37%),\nbetter right (95%)\n")
}

func TestBigTiles(t *testing.T) {
	d := colourTerminal
	d.big = true
	frame := visible(string(d.frame(nil, sampleView())))
	mustContain(t, frame, "\n     2                128      1024   \n", "Q quit")
	mustLack(t, frame, "|")

	full := sampleView()
	full.Board = board("1024,512,256,128/8,16,32,64/4,2,4,2/2,4,2,4")
	if size := len(d.frame(nil, full)); size > 2048 {
		t.Errorf("a full board takes %d bytes", size)
	}

	d.rows = 18
	mustContain(t, visible(string(d.frame(nil, sampleView()))), gridOf(sampleView().Board))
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
			var frame []byte
			for b.Loop() {
				frame = d.frame(frame, v)
			}
			b.ReportMetric(float64(len(frame)), "bytes")
		})
	}
}
