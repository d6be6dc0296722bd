package main

import (
	"fmt"
	"time"
)

// A screen is state alone. It knows no terminal, file or goroutine: the loop
// does every effect.
type screen interface {
	update(event) screen // itself, another screen, or nil to quit
	wants() request
	gameInPlay() *Game // to be saved; nil if there is none
	view(saveStatus) view
	lastWords(saveStatus) []string
}

// A request is what a screen wants of the loop. The loop compares it with what is
// under way, so a screen has nothing to start or to cancel.
type request struct {
	job      job
	urgent   bool      // the job's answer must come before the next key
	lastGame bool      // the event of that name
	tick     time.Time // the event of that name, at this time; zero for none
	leave    bool      // the program, now that the last frame is drawn
}

// A tick tells that the time which a screen asked for has come.
type tick struct{}

// A lastGame holds the last unfinished game, or nil if there is none.
type lastGame struct{ *Game }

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

// next returns when the next move is due. That is never the zero time.
func (p pace) next(lastMove time.Time) time.Time {
	if p == fullSpeed {
		return lastMove.Add(time.Nanosecond)
	}
	return lastMove.Add(time.Second / time.Duration(movesPerSecond[p]))
}

func (p pace) String() string {
	if p == fullSpeed {
		return "full speed"
	}
	return fmt.Sprintf("%d/s", movesPerSecond[p])
}
