package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// printGames serves -stats and -games.
func printGames(report func(l *gameList, forTerminal bool) string) error {
	list := readGames(context.Background())
	if list.err != nil {
		return list.err
	}
	list.saveIndex()
	_, err := fmt.Print(report(list, isTerminal(os.Stdout)))
	warn(list.problems...)
	return err
}

// statistics is the report that -stats prints. It leaves out retries, which are practice.
// For a terminal it gives the games' numbers, where a script gets their paths.
func statistics(l *gameList, forTerminal bool) string {
	wins, unaidedWins, bestTile, reached := 0, 0, 0, map[int]int{}
	var counted []int // by their places in the list
	for i, g := range l.games {
		if g.isRetry {
			continue
		}
		counted = append(counted, i)
		if g.tile >= winningTile {
			wins++
		}
		if g.unaidedTile >= winningTile {
			unaidedWins++
		}
		bestTile = max(bestTile, g.tile)
		reached[g.tile]++
	}
	report := fmt.Sprintf("Games played  %d\nWins          %d\nBest score    %d\nBest tile     %d\nUnaided wins  %d\n",
		len(counted), wins, l.best(), bestTile, unaidedWins)
	if len(counted) == 0 {
		return report
	}
	report += "\nHighest tile reached\n" + barChart(reached) + "\nBest games\n" + bestGames(l, counted, forTerminal) + progress(l, newDisplay())
	if forTerminal {
		report += "\nThe games are saved in\n" + printable(l.folder) + "\n"
	}
	return report
}

func barChart(games map[int]int) (chart string) {
	const longest = 40
	most := slices.Max(slices.Collect(maps.Values(games)))
	for _, tile := range slices.Backward(slices.Sorted(maps.Keys(games))) {
		length := (games[tile]*longest + most - 1) / most // rounded up, so that one game shows
		chart += fmt.Sprintf("%6d  %s %d\n", tile, strings.Repeat("#", length), games[tile])
	}
	return chart
}

func bestGames(l *gameList, order []int, forTerminal bool) string {
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(l.games[b].score, l.games[a].score) })
	yesNo := map[bool]string{true: "yes", false: "no"}
	heading, identify := "  Record", func(i int) string { return "  " + printable(l.path(l.games[i].name)) }
	if forTerminal {
		heading, identify = "Game\t", func(i int) string { return fmt.Sprint(i+1, "\t") }
	}

	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(columns, "Score\tTile\tMoves\tDate\tAssisted\tSet board\t"+heading)
	for _, i := range order[:min(10, len(order))] {
		g := l.games[i]
		fmt.Fprintf(columns, "%d\t%d\t%d\t%s\t%s\t%s\t%s\n", g.score, g.tile, g.moves,
			time.Unix(g.began, 0).Format(time.DateOnly), yesNo[g.assisted], yesNo[g.setBoard], identify(i))
	}
	columns.Flush()
	return table.String()
}

// progress compares the last ten unaided, finished games with the ten before.
func progress(l *gameList, d display) string {
	const batch = 10
	var scores, accuracies []int // the last played first
	for _, g := range l.games {
		if g.assisted || g.setBoard || g.status == Playing || len(scores) == 2*batch {
			continue
		}
		r, err := readRecord(l.path(g.name))
		if err != nil {
			l.problems = append(l.problems, err)
			continue
		}
		if a := accuracyOf(r.Game); a.isKnown() {
			scores, accuracies = append(scores, g.score), append(accuracies, a.percent())
		}
	}
	if len(scores) == 0 {
		return ""
	}

	recent := min(batch, len(scores))
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	row := func(name string, values []int, top int) {
		before := "-"
		if len(values) > recent {
			before = fmt.Sprintf("%.0f", mean(values[recent:]))
		}
		oldestFirst := slices.Clone(values)
		slices.Reverse(oldestFirst)
		fmt.Fprintf(columns, "  %s\t%.0f\t%s\t%s\n", name, mean(values[:recent]), before, d.chart(oldestFirst, top))
	}
	fmt.Fprintf(columns, "\tLast %d\t%d before\tGame by game, oldest first\n", recent, len(scores)-recent)
	row("Mean score", scores, slices.Max(scores))
	row("Accuracy", accuracies, 100)
	columns.Flush()
	return "\nProgress in unaided, finished games\n" + table.String()
}

// gameTable is the list that -games prints. A terminal gets one screen of it.
func gameTable(l *gameList, forTerminal bool) string {
	const screenful, row = 20, "%-5v %-16v  %7v  %6v  %6v  %-10v  %v"
	if len(l.games) == 0 {
		return "No saved games yet.\n"
	}
	var table strings.Builder
	addRow := func(cells ...any) { table.WriteString(strings.TrimRight(fmt.Sprintf(row, cells...), " ") + "\n") }
	addRow("Game", "Last played", "Score", "Tile", "Moves", "State", "")
	for i, g := range l.games {
		if forTerminal && i == screenful {
			fmt.Fprintf(&table, "and %d more; pipe the list to see them all\n", len(l.games)-i)
			break
		}
		var notes []string
		if g.assisted {
			notes = append(notes, "assisted")
		}
		if g.isRetry {
			notes = append(notes, "retry")
		}
		if g.setBoard {
			notes = append(notes, "set board")
		}
		state := [...]string{Playing: "unfinished", Won: "won", Lost: "lost"}[g.status]
		addRow(i+1, time.Unix(0, g.stamp.modified).Format("2006-01-02 15:04"), g.score, g.tile, g.moves, state, strings.Join(notes, ", "))
	}
	return table.String()
}
