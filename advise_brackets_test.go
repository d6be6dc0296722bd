package main

import (
	"encoding/json"
	"fmt"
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
	for name, test := range map[string]struct{ text, named string }{
		"under grid":        {indentedJSON(`{"grid": <A>, "score": 8}`) + indentedJSON(`{"grid": <B>}`), `\"grid\":`},
		"among fields":      {indentedJSON(`[{"board": <A>, ` + stats + `}, {` + stats + `, "board": <B>}]`), `\"x\": 0`},
		"long fields":       {indentedJSON(`{"board": <A>, "moves": [`+strings.Repeat("0,1,2,3,", 300)+`0], "note": "hmm, ... :("}`) + "<B> took 3 [ms]", "moves"},
		"sixteen scores":    {`{"board": <A>, "scores": [` + strings.Repeat("1200,", 15) + "1300]}\n<B>", "scores"},
		"an object a line":  {`{"board": <A>, "move": "up"}` + "\n" + `{"grid": <B>, ` + stats + `}`, `\"move\": \"up\"`},
		"assigned":          {"board = <A>\nboard = <B>\n", "board ="},
		"a wrapped log":     {wrapped(withLists("run 7 ended, grid : <A>, rate : 0.25\n[INFO] <B>\n")), "rate : 0.25"},
		"numbered":          {"[(0, <A>), (1, <B>, None)]", "(1"},
		"C":                 {"int a[4][4] = " + inBraces(listA) + ", b[4][4] = " + inBraces(listB) + ";", "int a[4][4] ="},
		"NumPy's scalars":   {flat(scalars) + "\n" + boardB, ""},
		"rows of them":      {strings.ReplaceAll(scalars[1:len(scalars)-1], "], [", "]\n[") + "\n" + boardB, ""},
		"tuples":            {"[" + asTuples(withLists("<A>, <B>")) + "]", ""},
		"pprint's tuples":   {"[" + wrapped(asTuples(withLists("<A>,\n <B>"))) + "]\n", ""},
		"flat tuples":       {"[" + asTuples(flat(listA)+",\n "+flat(listB)) + "]\n", ""},
		"Go's list":         {fmt.Sprintf("%#v", []Board{board(boardA), board(boardB)}), ""},
		"web states":        {"[" + stateA + "," + stateB + "]", ""},
		"indented states":   {indentedJSON("[" + stateA + "," + stateB + "]"), ""},
		"their score first": {indentedJSON(`{"best": 8,`+stateA[1:]) + indentedJSON(stateB), ""},
		"an open title":     {"Oh no :(\n" + sheetOf(board(boardA), "0") + "Boards [draft\n<B>", "Oh no"},
	} {
		got, _, notes := readAll(withLists(test.text))
		if !slices.Equal(described(got), []string{boardA, boardB}) || !strings.Contains(notes, test.named) || test.named == "" && notes != "" {
			t.Errorf("%s: got %q, and the notes %q", name, described(got), notes)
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
		`{"boards": [<A>,`:                                       {boardA, "1: the input ends inside a list"},
		`{"first": <A>,` + "\n" + ` "second": <B>,`:              {boardA, boardB, "2: the input ends inside a list"},
		`{"board": [[2,` + "\n" + `{"board": <B>}`:               {`1: "{\"board\": [[2" may be the remains`, boardB},
		`{"board": [[2,0,0,0],` + "\n" + `{"board": <B>}`:        {`1: "{\"board\": [[2,0,0,0]" may be the remains`, boardB},
		"Game 1 {\n" + boardA:                                    {boardA, "2: the input ends inside a list"},
		"<A>\n[np.int64(64), np.int64(2), np.i":                  {boardA, "2: the input ends inside a list"},
		"[<A>, None, <B>]":                                       {boardA, `1: "None" may be the remains`, boardB},
		"8, 2]], <B>]":                                           {`1: "8, 2]]" may be the remains`, boardB},
		"<A> " + boardB:                                          {boardA, `1: "` + boardB + `" may be the remains`},
		"b = [[1,0,0,1],[1,0,0,1],[1,0,3,1],[1,0,5,1]]":          {`1: row 1, cell 1: "1"`},
		"b = [[2,0,0,0],[4,4,0,0],[16,8,2,0]]":                   {"1: want 4 rows"},
		"b = [[2 0 0 0]\n [4 4 0 0]\n [16 3 2 0]\n [2 0 0 0]]\n": {`3: row 3, cell 2: "3"`},
		"b = <A>\nlfet\n":                                        {boardA, `2: "lfet" is not a board`},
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

func TestOnlyAdviseTakesWordsBesideABoard(t *testing.T) {
	for text, want := range map[string]string{
		"board = <A>": `"board" stands outside`, `{"board": <A>}`: `"board" stands outside`, `{"grid": <A>}`: `"grid" stands outside`,
		"<A> left": `"left" stands outside`, "[<A>, <B>]": "want 4 rows",
	} {
		_, err := parseBoard(withLists(text))
		mustContain(t, fmt.Sprint(err), want)
	}
}
