package main

import (
	"math"
	"sync"
)

// weights are the solver's tuned numbers; docs/solver.md tells how they were found.
type weights struct {
	edge, inner lineWeights
	// A tile is a burden, most of all in the centre.
	corner, border, centre float64
	// What a tile of each rank counts for in a merge, in a slope and as a burden.
	prize, height, mass curve

	deadEnd float64 // the least that losing costs
	haste   float64 // and what it costs more for each move sooner
	alarm   float64 // how much more work a position gets if all its branches are dead ends
	margins margins
}

// margins say how much worse than the best a move may look and still be
// searched: at the first move, between, and one before the last.
type margins struct{ first, between, last float64 }

// lineWeights judge one row or column.
type lineWeights struct {
	empty    float64 // for each empty cell
	merge    float64 // for each pair that a move would join
	disorder float64 // against slopes that oppose the line's main one
	slope    float64 // against all slopes: neighbours should be close in value
}

// A curve grows with a tile's rank, and is 1 for a 256.
type curve struct{ power, growth float64 }

func (c curve) byRank() (values [maxRank + 1]float64) {
	for r := 1; r <= maxRank; r++ {
		values[r] = math.Pow(float64(r)/8, c.power) * math.Pow(1+c.growth, float64(r-8))
	}
	return values
}

var tuned = weights{
	edge:  lineWeights{empty: 238, merge: 4180, disorder: 52100, slope: 36200},
	inner: lineWeights{empty: 464, merge: 15400, disorder: 85200, slope: 18500},

	corner: 21800, border: 12900, centre: 21700,

	prize: curve{0.655, 0.0151}, height: curve{2.06, 0.138}, mass: curve{2.14, 0.0773},

	deadEnd: 344000, haste: 37500, alarm: 312,

	margins: margins{first: 396000, between: 196000, last: 38700},
}

// An evaluator says how good a board looks, as the sum of its rows and columns.
type evaluator struct {
	weights
	edgeLines, innerLines [rowCount]int32
}

var tunedEvaluator = sync.OnceValue(func() *evaluator { return newEvaluator(tuned) })

func newEvaluator(w weights) *evaluator {
	e := &evaluator{weights: w}
	prize, height, mass := w.prize.byRank(), w.height.byRank(), w.mass.byRank()
	for row := range rowCount {
		ranks := ranksOf(row)
		var empty, merges, rise, fall float64
		unpaired := 0
		for i, r := range ranks {
			switch r {
			case 0:
				empty++
			case unpaired:
				merges, unpaired = merges+prize[r], 0
			default:
				unpaired = r
			}
			if i > 0 {
				step := height[r] - height[ranks[i-1]]
				rise, fall = rise+max(step, 0), fall+max(-step, 0)
			}
		}
		judge := func(l lineWeights, ends, middle float64) int32 {
			return int32(l.empty*empty + l.merge*merges - l.disorder*min(rise, fall) - l.slope*(rise+fall) -
				ends*(mass[ranks[0]]+mass[ranks[3]]) - middle*(mass[ranks[1]]+mass[ranks[2]]))
		}
		e.edgeLines[row], e.innerLines[row] = judge(w.edge, w.corner, w.border), judge(w.inner, w.border, w.centre)
	}
	return e
}

// A value is a whole number, so that sums come out the same on any processor.
type value int64

func (e *evaluator) evaluate(p packed) value { return e.rows(p) + e.rows(p.transpose()) }

func (e *evaluator) rows(p packed) value {
	return value(e.edgeLines[uint16(p)] + e.innerLines[uint16(p>>16)] + e.innerLines[uint16(p>>32)] + e.edgeLines[p>>48])
}
