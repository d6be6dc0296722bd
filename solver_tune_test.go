//go:build tools

package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// Tuning keeps to seeds from here up, and measurements to those below.
const firstTuningSeed = 1 << 32

// knobs lists each weight with the size of a step in its logarithm.
func (w *weights) knobs() (knobs []*float64, steps []float64) {
	add := func(step float64, more ...*float64) {
		for _, knob := range more {
			knobs, steps = append(knobs, knob), append(steps, step)
		}
	}
	add(0.1, &w.height.power, &w.mass.power)
	add(0.3, &w.edge.merge, &w.edge.disorder, &w.edge.slope, &w.inner.merge, &w.inner.disorder, &w.inner.slope,
		&w.corner, &w.border, &w.centre, &w.prize.power, &w.height.growth, &w.mass.growth)
	add(0.5, &w.edge.empty, &w.inner.empty, &w.prize.growth, &w.deadEnd, &w.haste, &w.alarm,
		&w.margins.first, &w.margins.between, &w.margins.last)
	return knobs, steps
}

func (w weights) shifted(by []float64, scale float64) weights {
	knobs, steps := w.knobs()
	for i, knob := range knobs {
		*knob *= math.Exp(scale * steps[i] * by[i])
	}
	return w
}

// fitness is the score of one endless game, less a charge for work: at these
// efforts, the score grows about as the fifth root of the work.
func (w weights) fitness(seed uint64) float64 {
	s := newSolver(newEvaluator(w), 2)
	s.budget = 128
	moves, work := 0, 0
	end := bench{start: Start{Seed: seed}, endless: true}.play(context.Background(), 0, func(b Board) Direction {
		d := s.bestMove(context.Background(), b)
		moves, work = moves+1, work+s.work
		return d
	})
	return float64(end.Score) / math.Pow(float64(work)/float64(moves), 0.2)
}

// BenchmarkTune is an evolution strategy. Each iteration tries random shifts of
// the weights in opposite pairs, steps toward the fitter of each, and prints
// where it stands.
func BenchmarkTune(b *testing.B) {
	const pairs, rate = 128, 1.5
	w := tuned
	knobs, _ := w.knobs()
	random := rand.New(rand.NewPCG(1, 2))
	seed := uint64(firstTuningSeed)
	for b.Loop() {
		var shifts [pairs][]float64
		for i := range shifts {
			for range knobs {
				shifts[i] = append(shifts[i], random.NormFloat64())
			}
		}
		var fitness [pairs][2]float64
		inParallel(pairs, func(i int) bool {
			for k, sign := range []float64{1, -1} {
				fitness[i][k] = w.shifted(shifts[i], sign).fitness(seed + uint64(i))
			}
			return true
		})
		seed += pairs

		gradient := make([]float64, len(knobs))
		var sum, squares float64
		for i, f := range fitness {
			sum, squares = sum+f[0]+f[1], squares+(f[0]-f[1])*(f[0]-f[1])
			for k := range gradient {
				gradient[k] += (f[0] - f[1]) * shifts[i][k]
			}
		}
		w = w.shifted(gradient, rate/math.Sqrt(2*pairs*squares))
		fmt.Printf("fitness %.0f %+.3v\n", sum/(2*pairs), w)
	}
}
