package main

import (
	"os"
	"strings"
	"testing"
	"time"
)

func TestReport(t *testing.T) {
	o := benchResults{
		scores:   []int{900, 100, 400, 200},
		tiles:    []int{4096, 1024, 2048, 2048},
		moves:    timings{time.Millisecond: 98, 2 * time.Millisecond: 1, 50 * time.Millisecond: 1},
		baseline: timings{250 * time.Microsecond: 1},
	}
	want := `Games          4 of 5, to the end, from seed 7, effort 3
Mean score     400
Median score   300
Reached 1024   100.0% (4)
Reached 2048   75.0% (3)
Reached 4096   25.0% (1)
Time per move  mean 1.500 ms, 99th percentile 2.000 ms
Plain depth 3  mean 0.250 ms, 99th percentile 0.250 ms, on every 100th board
`
	if got := (bench{Start{Seed: 7}, 5, true, 3}).report(o); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestBenchIsTheSameOnAnyNumberOfCores(t *testing.T) {
	folder := emptyFolder(t)
	var results []string
	for _, cores := range []string{"1", "3"} {
		t.Setenv("GOMAXPROCS", cores)
		out, errs, status := script(t, "", "-bench", "4", "-effort", "1")
		result, _, timed := strings.Cut(out, "Time per move")
		if !timed || errs != "" || status != 0 {
			t.Fatalf("status %d, errors %q, output:\n%s", status, errs, out)
		}
		results = append(results, result)
	}
	if results[0] != results[1] {
		t.Errorf("one core gives\n%sand three give\n%s", results[0], results[1])
	}
	if _, err := os.Stat(folder); err == nil {
		t.Error("-bench saved something")
	}
}
