package main

import (
	"context"
	"fmt"
	"time"
)

// movesPerSecond are the paces below full speed.
var movesPerSecond = [...]int{1, 2, 5, 10, 20, 50, 200}

// A pace is how fast moves come when no key makes them.
type pace int

const (
	watchable pace = 2
	fullSpeed      = pace(len(movesPerSecond))
)

// after returns the pace once + or - has been pressed.
func (p pace) after(c command) pace {
	if c == cmdFaster {
		return min(p+1, fullSpeed)
	}
	return max(p-1, 0)
}

// wait returns when the next move is due, or sooner if the context ends.
func (p pace) wait(ctx context.Context, lastMove time.Time) {
	if p == fullSpeed {
		return
	}
	select {
	case <-time.After(time.Second/time.Duration(movesPerSecond[p]) - time.Since(lastMove)):
	case <-ctx.Done():
	}
}

func (p pace) String() string {
	if p == fullSpeed {
		return "full speed"
	}
	return fmt.Sprintf("%d/s", movesPerSecond[p])
}
