package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// A bench is games that the solver plays unseen, for -bench.
type bench struct {
	start   Start // of the first game; each of the others takes the next seed
	games   int
	endless bool
	effort  effort
}

// benchResults sum up the games that were finished, whatever their order.
type benchResults struct {
	scores, tiles   []int
	moves, baseline timings
}

// One board in this many is searched by the baseline too.
const baselineSample = 100

// printBench serves -bench. It reports the games that were finished, even after a signal.
func printBench(o options) error {
	b := bench{o.start, o.bench, o.endless, o.effort}
	alive := untilFatalSignal()
	status := statusLine(os.Stderr)
	progress := func(done int) { status(fmt.Sprintf("Played %d of %d games", done, b.games)) }
	progress(0)
	results := b.run(alive, progress)
	status("")
	_, err := fmt.Print(b.report(results))
	return cmp.Or(context.Cause(alive), err)
}

// statusLine returns a function that rewrites one line of a terminal, and does
// nothing on any other output.
func statusLine(out *os.File) func(text string) {
	if !isTerminal(out) {
		return func(string) {}
	}
	width := 0
	return func(text string) {
		width = max(width, len(text)+len("^C")) // as the terminal echoes it
		fmt.Fprintf(out, "\r%*s\r%s", width, "", text)
	}
}

// run plays on all cores, until all games are done or the context ends.
func (b bench) run(ctx context.Context, progress func(done int)) benchResults {
	all := benchResults{moves: timings{}, baseline: timings{}}
	var adding sync.Mutex
	onAllCores(ctx, b.games, b.effort, func(s *solver, i int) {
		plain := newPlainSolver()
		var moves, baseline []time.Duration
		last := b.play(ctx, i, func(board Board) Direction {
			if len(moves)%baselineSample == 0 {
				began := time.Now()
				plain.plainMove(board)
				baseline = append(baseline, time.Since(began))
			}
			began := time.Now()
			d := s.bestMove(board)
			moves = append(moves, time.Since(began))
			return d
		})
		if ctx.Err() != nil {
			return
		}
		adding.Lock()
		defer adding.Unlock()
		all.scores, all.tiles = append(all.scores, last.Score), append(all.tiles, last.Board.Highest())
		all.moves.add(moves)
		all.baseline.add(baseline)
		progress(len(all.scores))
	})
	return all
}

// play returns the last position of one of the games.
func (b bench) play(ctx context.Context, i int, choose func(Board) Direction) Position {
	p := newGame(Start{b.start.Seed + uint64(i), b.start.Board}).Now()
	for ctx.Err() == nil && p.Board.CanMove() && (b.endless || p.Board.Status() != Won) {
		p = p.Move(choose(p.Board))
	}
	return p
}

func (b bench) report(r benchResults) string {
	var text strings.Builder
	goal, n := "to 2048", len(r.scores)
	if b.endless {
		goal = "to the end"
	}
	fmt.Fprintf(&text, "Games          %d of %d, %s, from seed %d, effort %d\n", n, b.games, goal, b.start.Seed, b.effort)
	if n == 0 {
		return text.String()
	}
	slices.Sort(r.scores)
	fmt.Fprintf(&text, "Mean score     %.0f\nMedian score   %d\n", mean(r.scores), (r.scores[(n-1)/2]+r.scores[n/2])/2)

	slices.Sort(r.tiles)
	for tile := min(r.tiles[0], winningTile); tile <= max(r.tiles[n-1], winningTile); tile *= 2 {
		fellShort, _ := slices.BinarySearch(r.tiles, tile)
		fmt.Fprintf(&text, "Reached %-6d %.1f%% (%d)\n", tile, 100*float64(n-fellShort)/float64(n), n-fellShort)
	}
	if len(r.moves) > 0 {
		fmt.Fprintf(&text, "Time per move  %v\nPlain depth 3  %v, on every %dth board\n", r.moves, r.baseline, baselineSample)
	}
	return text.String()
}

// timings count the moves that took each time, to the microsecond, so that
// millions of moves take little memory.
type timings map[time.Duration]int64

func (t timings) add(times []time.Duration) {
	for _, took := range times {
		t[took.Round(time.Microsecond)]++
	}
}

func (t timings) String() string {
	var moves, faster int64
	var total, percentile time.Duration
	for took, n := range t {
		moves, total = moves+n, total+took*time.Duration(n)
	}
	for _, percentile = range slices.Sorted(maps.Keys(t)) {
		faster += t[percentile]
		if 100*faster >= 99*moves {
			break
		}
	}
	return fmt.Sprintf("mean %.3f ms, 99th percentile %.3f ms", 1000*total.Seconds()/float64(moves), 1000*percentile.Seconds())
}
