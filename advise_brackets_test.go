package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	boardA, listA = "2,0,0,0/4,4,0,0/16,8,2,0/128,32,8,2", "[[2, 0, 0, 0], [4, 4, 0, 0], [16, 8, 2, 0], [128, 32, 8, 2]]"
	boardB, listB = "0,0,0,0/0,0,0,0/0,0,0,2/0,0,0,4", "[[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 2], [0, 0, 0, 4]]"
)

// withLists puts the two boards in place of <A> and <B>.
var withLists = strings.NewReplacer("<A>", listA, "<B>", listB).Replace

func indentedJSON(text string) string {
	indented, err := json.MarshalIndent(json.RawMessage(withLists(text)), "", "  ")
	if err != nil {
		panic(err)
	}
	return string(indented) + "\n"
}

func TestBoardsInBracketsAreReadWhereverTheyStand(t *testing.T) {
	asTuples := strings.NewReplacer("[", "(", "]", ")").Replace
	inBraces := strings.NewReplacer("[", "{", "]", "}").Replace
	flat := strings.NewReplacer("[[", "[", "]]", "]", "], [", ", ").Replace
	wrapped := strings.NewReplacer("], [", "],\n  [", "), (", "),\n  (").Replace
	scalars := regexp.MustCompile(`\d+`).ReplaceAllString(listA, "np.int64($0)")
	stateA, stateB := asWebState(board(boardA)), asWebState(board(boardB))
	const stats = `"x": 0, "at": [2, 3], "odds": [0.1, 0.2, 0.3, 0.4], "legal": [true, false], "undone": [], "moves": [0, 2, 2, 0, 1, 3, 1, 2, 3, 0, 2, 0, 1]`
	for name, text := range map[string]string{
		"under grid":        indentedJSON(`{"grid": <A>, "score": 8}`) + indentedJSON(`{"grid": <B>}`),
		"among fields":      indentedJSON(`[{"board": <A>, ` + stats + `}, {` + stats + `, "board": <B>}]`),
		"long fields":       indentedJSON(`{"board": <A>, "moves": [`+strings.Repeat("0,1,2,3,", 300)+`0], "note": "hmm, ... :("}`) + "<B> took 3 [ms]",
		"sixteen scores":    `{"board": <A>, "scores": [` + strings.Repeat("1200,", 15) + "1300]}\n<B>",
		"an object a line":  `{"board": <A>, "move": "up"}` + "\n" + `{"grid": <B>, ` + stats + `}`,
		"assigned":          "board = <A>\nboard = <B>\n",
		"a wrapped log":     wrapped(withLists("run 7 ended, grid : <A>, rate : 0.25\n[INFO] <B>\n")),
		"numbered":          "[(0, <A>), (1, <B>, None)]",
		"C":                 "int a[4][4] = " + inBraces(listA) + ", b[4][4] = " + inBraces(listB) + ";",
		"NumPy's scalars":   flat(scalars) + "\n" + boardB,
		"rows of them":      strings.ReplaceAll(scalars[1:len(scalars)-1], "], [", "]\n[") + "\n" + boardB,
		"tuples":            "[" + asTuples(withLists("<A>, <B>")) + "]",
		"pprint's tuples":   "[" + wrapped(asTuples(withLists("<A>,\n <B>"))) + "]\n",
		"flat tuples":       "[" + asTuples(flat(listA)+",\n "+flat(listB)) + "]\n",
		"Go's list":         fmt.Sprintf("%#v", []Board{board(boardA), board(boardB)}),
		"web states":        "[" + stateA + "," + stateB + "]",
		"indented states":   indentedJSON("[" + stateA + "," + stateB + "]"),
		"their score first": indentedJSON(`{"best": 8,`+stateA[1:]) + indentedJSON(stateB),
		"a call":            "np.array(\n    <A>,\n    dtype=int,\n)\n<B>",
		"no indent":         "{\"games\": [\n{\"seed\": 1},\n{\"board\": <A>},\n<B>\n]}",
		"comments":          "b = [ # mine\n" + wrapped(listA[1:len(listA)-1]) + ", // :)\n]\n[INFO # 2] <B>",
		"in one string":     `{"boards": "[<A>, <B>]"}`,
		"an afterstate":     `{"state": ` + flatA + `, "afterstate": ` + flatB + `}`,
		"after many fields": `{` + strings.Repeat(`"n": 0, `, 100) + `"state": ` + flatA + `, "next_state": ` + flatB + `, "position": null}`,
		"in strings":        `{"text": "it was <A> then"}` + "\n" + `['` + boardB + `']`,
	} {
		got, _, notes := readAll(withLists(text))
		if !slices.Equal(described(got), []string{boardA, boardB}) || notes != "" {
			t.Errorf("%s: got %q, and the notes %q", name, described(got), notes)
		}
	}
}

func TestBracketInATitleOpensNoList(t *testing.T) {
	got, _, notes := readAll(withLists("Oh no :(\n" + sheetOf(board(boardA), "0") + "Boards [draft\n<B>\nGame 1 {\n" + boardA))
	if !slices.Equal(described(got), []string{boardA, boardB, boardA}) || strings.Count(notes, "as a title") != 3 {
		t.Errorf("got %q, and the notes %q", described(got), notes)
	}
}

const (
	flatA, flatB = "[2,0,0,0,4,4,0,0,16,8,2,0,128,32,8,2]", "[0,0,0,0,0,0,0,0,0,0,0,2,0,0,0,4]"
	rewards      = "[0,0,4,0,4,8,0,4,0,16,0,4,8,0,0,4]"

	drawing       = `"| 2 | 0 | 0 | 0 |\n| 4 | 4 | 0 | 0 |\n| 16 | 8 | 2 | 0 |\n| 128 | 32 | 8 | 2 |"`
	sparseDrawing = `"| 2 | | | |\n| 4 | 4 | | |\n| | | | |\n| | | | |"`
	boxDrawing    = `"│2│0│0│0│\n│4│4│0│0│\n│16│8│2│0│\n│128│32│8│2│"`
)

func TestRecordGetsOneLine(t *testing.T) {
	const misplaced = "stands where a board should"
	shown := errShownBoard.Error()
	square := func(cell string) string { return strings.ReplaceAll(listA, " 0", cell) }
	for _, test := range []struct{ record, want, named string }{
		{`{"board": <A>, "rewards": ` + rewards + `}`, boardA, "rewards"},
		{`{"rewards": ` + rewards + `, "obs": ` + flatA + `}`, boardA, "rewards"},
		{`{"last": [` + rewards + `], "position": <A>}`, boardA, "last"},
		{`{"board": <A>, "state": {"rewards": ` + rewards + `}}`, boardA, "state"},
		{`{"tiles": ` + flatA + `, "sorted": [2,2,2,4,4,8,8,16,32,128], "board_size": [4,4]}`, boardA, "sorted"},
		{`{"board": <A>, "scores": [0,8,0,8], "q": [0.0,0.0,0.0,0.0], "previous_board": null}`, boardA, ""},
		{`{"board": <A>, "thought": "row 2 is [4, 4, 0, 0], a \"bad\" one :( so [keep"}`, boardA, ""},
		{`{"board": <A>, "moves": [` + strings.Repeat(`"left",`, 799) + `"up"]}`, boardA, ""},
		{"\033[32mINFO\033[0m 12:00:01 [bot] board=<A> q=[0, 8, 0, 8]", boardA, ""},
		{`{"gameState": ` + flatA + `, "leaderboard": ` + rewards + `}`, boardA, "leaderboard"},
		{`{"board": [[2,0,0,0]], "next_board": <A>}`, boardA, "board"},
		{`{"board": null, "next_board": <A>}`, boardA, "board"},
		{`{"board": <A>, "observed_rewards": ` + rewards + `}`, boardA, "observed_rewards"},
		{`{"position": ` + flatA + `, "obstacles": [], "empty_cells": []}`, boardA, ""},
		{`{"position": ` + flatA + `, "sorted": "2 2 2 4 4 8 8 16 32 128"}`, boardA, "sorted"},
		{`{"position": ` + flatA + `, "thought": "Rows are 2 0 0 0 and 4 4 0 0"}`, boardA, ""},
		{`{"position": ` + flatA + `, "board_text": "| 2 | | | |\n| 4 | 4 | | |\n| 16 | 8 | 2 | |\n| 128 | 32 | 8 | 2 |"}`, boardA, "board_text"},
		{`{"board": <A>, "observation": "2 0 0 0\n4 4 0 0\n16 8 2 0\n128 32 8 2\nScore 12"}`, boardA, "observation"},
		{`{"board": <A>, "board_text": ` + drawing + `}`, boardA, "board_text"},
		{`{"board_text": ` + drawing + `, "board": <A>}`, boardA, "board_text"},
		{`{"board": <A>, "board_text": ` + boxDrawing + `}`, boardA, "board_text"},
		{`{"board": <A>, "board_text": "-----\n2 0 0 0\n4 4 0 0\n16 8 2 0\n128 32 8 2\n-----"}`, boardA, "board_text"},
		{`{"board": <A>, "q": {"0": 0.5, "1": null}}`, boardA, ""},
		{`{"log": "board:\n` + flatA + `\nrewards:\n` + rewards + `"}`, boardA, ""},
		{`Turn 3: [0, 8, 0, 8] board=<A>`, boardA, ""},
		{`{"state": "2,0,0,0|4,4,0,0|16,8,2,0|128,32,8,2\n"}`, boardA, ""},
		{`{"state": "2 0 0 0 4 4 0 0 16 8 2 0 128 nan 8 2"}`, `"nan" is not a power of two`, ""},
		{`["2 0 0 0 4 4 0 0 16 8 2 0 128 nan 8 2"]`, `"nan" is not a power of two`, ""},
		{`{"board": "2\t0\t0\t0\t4\n4\t0\t0\n16\t8\t2\t0\n128\t32\t8\t2"}`, "row 1: want 4 cells, got 5", ""},
		{`{"board": "2 0 0 0 4\r4 0 0\r16 8 2 0\r128 32 8 2"}`, "row 1: want 4 cells, got 5", ""},
		{`{"observation": "Score: 12\n2 0 0 0\n4 4 0 0\n16 8 2 0\n128 32 8 2"}`, shown, ""},
		{`{"board": ` + drawing + `}`, shown, ""},
		{`{"state": ` + drawing + `}`, shown, ""},
		{`{"state": ` + sparseDrawing + `}`, shown, ""},
		{`{"state": ` + strings.ReplaceAll(sparseDrawing, "|", `\u2502`) + `}`, shown, ""},
		{`{"state": ` + boxDrawing + `}`, shown, ""},
		{`{"state": {"render": ` + drawing + `}}`, shown, ""},
		{`{"board": <A>, "before": "2,0,0,0/4,4,0,0/16,8,2,0"}`, boardA, "before"},
		{`{"state": "2\t0\t0\t0\r\n4\t4\t0\t0\r\n16\t8\t2\t0\r\n128\t32\t8\t2"}`, boardA, ""},
		{`{"state": "2,0,0,0\/4,4,0,0\/16,8,2,0\/128,32,8,2"}`, boardA, ""},
		{`{"state": "2,0,0,0/4,4,0,0/16,8,2,0"}`, "got 12 cells in 3 rows", ""},
		{`{"state": "2 0 0 0 4 4 0 0 16 8 2 0 128 32 8"}`, "got 15 cells", ""},
		{`{"state": "2 0 0 0 4 4 0 0 16 8 2 0 128 3x 8 2"}`, `"3x" is not a power of two`, ""},
		{`{"state": "it was ` + boardA + `"}`, errSpelling.Error(), ""},
		{`{"state": "[[2,0,0,0],[4,4,0,0],[16,8,2,0],[128"}`, "do not pair up", ""},
		{`{"state": "[[2,None,None,None],[4,4,None,None],[16"}`, "do not pair up", ""},
		{"{'observation': '[[2, 0, 0, 0], [4, 4, 0, 0], [16, 8, 2, 0], [128, 32, '\n                '8, 2]]',\n 'reward': 4}", "do not pair up", ""},
		{`{"board": null}`, misplaced, ""},
		{`{"board": [2, 4]}`, misplaced, ""},
		{`{"state": null, "rewards": ` + rewards + `}`, misplaced, "rewards"},
		{"{ board: [ [Array], [Array], [Array], [Array] ], move: 'up' }", misplaced, ""},
		{`{"position": ` + square("-1") + `}`, `row 1, cell 2: "-1"`, ""},
		{`{"position": ` + square(`""`) + `}`, `row 1, cell 2: "\"\""`, ""},
		{`{"position": ` + square(`{"value": 0}`) + `}`, errSpelling.Error(), ""},
	} {
		texts := []string{withLists(test.record) + "\n"}
		if json.Valid([]byte(texts[0])) {
			texts = append(texts, indentedJSON(test.record))
		}
		for _, text := range texts {
			got, taken, notes := readAll(text, `{"event": "move", "scores": [0,8,0,8]}`+"\n", listB+"\n")
			named := regexp.MustCompile(`line \d+: passed over as a field: "(.*)"\n`).ReplaceAllString(notes, "$1")
			if texts := described(got); !slices.Equal(taken, []int{1, 3}) || !strings.Contains(texts[0], test.want) || texts[1] != boardB || named != test.named {
				t.Errorf("%.200q: got %q after the pieces %v, and the notes %q", text, texts, taken, notes)
			}
		}
	}
}

func TestRecordWithNoBoardGetsNoLine(t *testing.T) {
	for _, record := range []string{`{"state": "over"}`, `{"state": "over | lost\nafter 2 moves"}`, `{"render": ` + drawing + `}`} {
		if got := answersOf(entriesOf(withLists("<A>\n" + record + "\n<B>\n"))); got != boardA+" "+boardB+" " {
			t.Errorf("%s: got %q", record, got)
		}
	}
}

func TestNumberedFieldsAreAList(t *testing.T) {
	for _, record := range []string{
		`{"board": {"0": <A>, "1": null, "2": <B>}}`,
		`{'board': {0: <A>, 1: None, 2: <B>}}`,
		`{'board': {0: <A>, 1: nan, 2: <B>}}`,
		`{"board": {"0": <A>, "1": [[2, 0, 0, 0], [4, 4, 0, 0], [16, 8, 2, 0]], "2": <B>}}`,
		`{"0": {"board": <A>}, "1": {"board": null}, "2": {"board": <B>}}`,
		`{"board": {"0": ` + flatA + `, "1": null, "2": ` + flatB + `}, "score": {"0": 4, "1": null, "2": 8}}`,
	} {
		if got := answersOf(entriesOf(withLists(record))); got != boardA+" error "+boardB+" " {
			t.Errorf("%s: got %q", record, got)
		}
	}
}

func TestBoardsNameIsAWholeWord(t *testing.T) {
	for want, names := range map[bool]string{
		true:  `"board" 'grids' nextBoard board_after obs2 nextObs NEXT_STATE AIBoard boardB self.grid afterstates boardstate observations obses cells self.cells`,
		false: `leaderboard obstacles stated observed_rewards Boarding GRIDLOCK empty_cells cell cellSize job ob`,
	} {
		for _, name := range strings.Fields(names) {
			if namesABoard(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}

// randomValue is JSON with anything in it but four lists of four.
func randomValue(random *rand.Rand, depth int) string {
	simple := []string{"0", "2", "-1", "0.25", "null", "true", "[]", "{}", "[0,8,0,8]", rewards, "[3,1,1,3,2,2,1,3,1,3,2,3,3,3,1,2]", "[2,2,4,4,8,8,16,32]",
		`""`, `"up"`, `"..."`, `"it's [2, 4, 8, 16] :("`, `"a \"]\" \\"`, `"{ board: ["`, `"` + boardB + `"`, `"not ` + listB + `"`}
	if depth == 0 || random.IntN(2) == 0 {
		return simple[random.IntN(len(simple))]
	} else if random.IntN(2) == 0 {
		return "{" + strings.Join(randomFields(random, depth-1), ",") + "}"
	}
	values := make([]string, []int{1, 2, 3, 5, 16}[random.IntN(5)])
	for i := range values {
		values[i] = randomValue(random, depth-1)
	}
	return "[" + strings.Join(values, ",") + "]"
}

func randomFields(random *rand.Rand, depth int) (fields []string) {
	for i := range random.IntN(5) {
		fields = append(fields, fmt.Sprintf(`"%s%d": %s`, []string{"q", "last move", "a:[", "it's"}[random.IntN(4)], i, randomValue(random, depth)))
	}
	return fields
}

func TestRecordWithOneBoardGetsItsAnswerAlone(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 0))
	for _, p := range slices.Repeat(lostGame(1).Positions, 3) {
		b := p.Board
		nested, _ := json.Marshal([side][side]int(b))
		field := []string{`"position": ` + string(nested), `"state": [` + strings.ReplaceAll(b.String(), "/", ",") + "]", `"saved": ` + asWebState(b)}[random.IntN(3)]
		fields := randomFields(random, 2)
		record := "{" + strings.Join(slices.Insert(fields, random.IntN(len(fields)+1), field), ", ") + "}\n"
		text := []string{record, "[" + record + "]\n", indentedJSON(record)}[random.IntN(3)]
		if got, taken, notes := readAll(text); answersOf(got) != b.String()+" " || taken[0] != 1 || strings.Contains(notes, "title") {
			t.Fatalf("got %q after the pieces %v, and the notes %q, from:\n%s", described(got), taken, notes, text)
		}
	}
}

// withAFault gives the rows a cell more or fewer, a row fewer, a number that is no tile, or a
// word. Where the spelling shows the rows, it may move a cell to the next.
func withAFault(rows [][]string, showsRows bool, random *rand.Rand) [][]string {
	r, c, faults := random.IntN(side), random.IntN(side), 5
	if showsRows {
		faults++
	}
	switch random.IntN(faults) {
	case 0:
		rows[r] = slices.Insert(rows[r], c, "2")
	case 1:
		rows[r] = slices.Delete(rows[r], c, c+1)
	case 2:
		rows = slices.Delete(rows, r, r+1)
	case 3:
		rows[r][c] = []string{"1", "3", "23", "100", "-2"}[random.IntN(5)]
	case 4:
		rows[r][c] = []string{"nan", "NaN", "x", "empty"}[random.IntN(4)]
	case 5:
		r %= side - 1
		rows[r], rows[r+1] = rows[r][:side-1], slices.Insert(rows[r+1], 0, rows[r][side-1])
	}
	return rows
}

func TestDamagedBoardKeepsItsLine(t *testing.T) {
	t.Parallel()
	type spelling struct{ start, betweenCells, betweenRows, end string }
	spellings := []spelling{
		{"[[", ", ", "], [", "]]"}, {"[", ",", ",", "]"}, {`"[[`, ",", "],[", `]]"`}, {`"[`, ", ", ", ", `]"`},
		{`"`, ",", "/", `"`}, {`"`, " ", " ", `"`}, {`"`, ",", "|", `"`}, {`"`, `\t`, `\r\n`, `"`}, {`'`, " ", `\n`, `'`},
	}
	type place struct{ start, item, between, end string } // each board has a line of its own
	places := []place{
		{"", "%s", "\n", "\n"}, {"[", "%s", ",\n ", "]\n"},
		{"", `{"state": %s, "move": "up"}`, "\n", "\n"}, {"[", `{"score": 8, "board": %s}`, ",\n ", "]\n"},
		{`{"board": {`, `"#": %s`, ",\n ", "}}\n"}, {"{", `#: {'board': %s}`, ",\n ", "}\n"}, // # stands for a number
	}
	random, positions := rand.New(rand.NewPCG(9, 0)), lostGame(1).Positions
	for range 2000 {
		s, p, bad := spellings[random.IntN(len(spellings))], places[random.IntN(len(places))], random.IntN(4)
		if p.start+p.item == "%s" && (s.start == "'" || strings.Contains(s.betweenRows, `\`)) {
			continue // Only in brackets is this a string.
		}
		var items []string
		var want string
		for i := range 4 {
			b := positions[random.IntN(len(positions))].Board
			var rows [][]string
			for row := range strings.SplitSeq(b.String(), "/") {
				rows = append(rows, strings.Split(row, ","))
			}
			answer := b.String()
			if i == bad {
				rows, answer = withAFault(rows, s.betweenRows != s.betweenCells, random), "error"
			}
			text := strings.NewReplacer("[[", s.start, "] [", s.betweenRows, " ", s.betweenCells, "]]", s.end).Replace(fmt.Sprint(rows))
			items, want = append(items, fmt.Sprintf(strings.Replace(p.item, "#", fmt.Sprint(i), 1), text)), want+answer+" "
		}
		text := p.start + strings.Join(items, p.between) + p.end
		got, _, _ := readAll(text)
		if answersOf(got) != want || !slices.EqualFunc(got, []int{1, 2, 3, 4}, func(e entry, line int) bool { return e.line == line }) {
			t.Fatalf("got %q from:\n%s", described(got), text)
		}
	}
}

func TestLongListOfNumbersIsNotKept(t *testing.T) {
	r := newEntryReader(false, nil)
	r.add(1, `{"rewards": [`+strings.Repeat("0, 12, 0.5, ", 1000))
	if kept := len(r.lists.top().items); kept > 100 {
		t.Errorf("%d numbers are kept", kept)
	}
}

func TestLongListOfBoardsIsNotKept(t *testing.T) {
	t.Parallel()
	for start, line := range map[string]string{"[": flatA + ", # left", `{"steps": [`: `{"board": ` + listA + "},", `{"games": [`: flatA + ","} {
		r, boards := newEntryReader(false, nil), 0
		r.found = func(entry) { boards++ }
		r.add(1, start)
		for number := range 2000 {
			r.add(2+number, line)
		}
		if boards != 2000 || r.lists.inDoubt.Len() > len(line) {
			t.Errorf("%s: %d boards, and %d bytes in doubt", start, boards, r.lists.inDoubt.Len())
		}
	}
}

func TestBracketsPastALimitStopTheRun(t *testing.T) {
	t.Parallel()
	nested := func(depth int) string {
		return strings.Repeat("[", depth-1) + flatA + strings.Repeat("]", depth-1) + "\n"
	}
	if got := answersOf(entriesOf(nested(deepestList))); got != boardA+" " {
		t.Errorf("a board at the greatest depth gets %q", got)
	}
	for want, text := range map[string]string{
		"line 1: the brackets are over 100 deep":                                               nested(deepestList + 1),
		"line 101: the brackets are over 100 deep":                                             "{\n" + strings.Repeat(`"grid": {`+"\n", 360),
		"line 9: brackets have stayed open for over 8 MiB with nothing that is surely a board": "[\n" + strings.Repeat(strings.Repeat(" ", 1<<20)+"\n", 8),
	} {
		r, in := newEntryReader(false, nil), &pieceReader{pieces: []string{text, "never read"}}
		r.found = func(e entry) { t.Errorf("%s: got %+v", want, e) }
		r.read(bufio.NewReader(in))
		if fmt.Sprint(r.err) != want || in.taken != 1 {
			t.Errorf("got %v after %d pieces, want %s", r.err, in.taken, want)
		}
	}
}

func TestRemainsOfABoardAreAnError(t *testing.T) {
	const leftOut, row = "the printer left boards out", "[ 2  0  0 ... 32  8  2]"
	for text, want := range map[string][]string{
		"games: [\n  <A>,\n  ... 20 more items\n]\n":                 {boardA, "3: " + leftOut},
		"games: [\n {\n  board: <A>\n },\n ... 20 more items\n]\n":   {boardA, "5: " + leftOut},
		"array([<A>,\n\n  ...,\n\n  <B>], shape=(63, 4, 4))\n":       {boardA, "3: " + leftOut, boardB},
		"[" + row + "\n " + row + "\n ...\n " + row + "]\n":          {"1: " + leftOut},
		"[[2 0 0 0]\n [4 4 0 0]\n ...\n [0 0 0 2]\n [0 0 0 4]]\n<A>": {"1: " + leftOut, boardA},
		`{"boards": [<A>,`:                                {boardA, "1: a list is cut short"},
		`{"first": <A>,` + "\n" + ` "second": <B>,`:       {boardA, boardB, "2: a list is cut short"},
		`{"board": [[2,` + "\n" + `{"board": <B>}`:        {"1: a list is cut short", boardB},
		`{"board": [[2,0,0,0],` + "\n" + `{"board": <B>}`: {"1: a list is cut short", boardB},
		`{"rewards": ` + rewards + `, "board": [[2,0`:     {"1: a list is cut short"},
		`{"games": [` + flatA + "," + flatB + ",[2,":      {boardA, boardB, "1: a list is cut short"},
		"<A>\n[":                                {boardA, "2: a list is cut short"},
		`["` + boardA + "56":                    {"1: a list is cut short"},
		"<A>\n[np.int64(64), np.int64(2), np.i": {boardA, "2: a list is cut short"},
		"[<A>, None, <B>]":                      {boardA, `1: "None" stands where a board should`, boardB},
		"[" + strings.Repeat("0.5, ", 100) + "None, ..., 0.5, <B>]":                   {`1: "None" stands where`, "1: " + leftOut, boardB},
		`["` + boardA + `", "2 0 0 0 4 4 0 0 16 8 2 0 128 23 8 2", "` + boardB + `"]`: {boardA, `1: row 4, cell 2: "23"`, boardB},
		"8, 2]], <B>]": {"1: a list ends here whose start is missing", boardB},
		"b = [[1,0,0,1],[1,0,0,1],[1,0,3,1],[1,0,5,1]]":          {`1: row 1, cell 1: "1"`},
		"b = [[2,0,0,0],[4,4,0,0],[16,8,2,0]]":                   {"1: want 4 rows"},
		"b = [[2 0 0 0]\n [4 4 0 0]\n [16 3 2 0]\n [2 0 0 0]]\n": {`3: row 3, cell 2: "3"`},
		"b = <A>\nlfet\n": {boardA, `2: "lfet" is not a board`},
	} {
		if got := described(entriesOf(withLists(text))); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestWordsBesideABoardDoNotKeepABotWaiting(t *testing.T) {
	_, got, _ := readAll(withLists(`{"board": <A>, "move": "up"}`+"\n"), withLists("b = <B>, (rate\n"), "c2\n")
	if len(got) < 3 || !slices.Equal(got[:3], []int{1, 2, 3}) {
		t.Errorf("the entries come after the pieces %v", got)
	}
}

func TestTypedArrowKeyGetsAReply(t *testing.T) {
	r, replies := newEntryReader(true, nil), 0
	r.found = func(entry) { replies++ }
	r.add(1, "\033[A")
	if replies != 1 {
		t.Errorf("%d replies", replies)
	}
}

func TestOnlyAdviseTakesWordsBesideABoard(t *testing.T) {
	for text, want := range map[string]string{
		"board = <A>": `"board" stands outside`, `{"board": <A>}`: `"board" stands outside`, `{"grid": <A>}`: `"grid" stands outside`,
		"<A> left": `"left" stands outside`, "[<A>, <B>]": "want 4 rows",
	} {
		_, err := parseBoard(withLists(text))
		mustContain(t, fmt.Sprint(err), want)
	}
}
