package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"time"
	"unicode"

	"golang.org/x/term"
)

// A key is a character in lower case, such as 'w'. The arrows, and H, J, K and L, arrive
// as 'w', 'a', 's' and 'd' too. terminal_keys.go names the keys that have no character.
type key rune

// getch waits for the next key. It returns the key tick once the time that is due
// has come; the zero time never comes.
func getch(t *terminal, due time.Time) (key, error) {
	select {
	case pressed := <-t.keys:
		return t.intercept(pressed) // Ctrl-Z, Ctrl-L, a resized window
	case <-t.alarm(due):
		return tick, nil
	case <-t.alive.Done():
		return noKey, context.Cause(t.alive)
	}
}

// makeRaw has keys arrive at once, with no Enter and no echo. It may be called again.
func makeRaw(t *terminal) error {
	if t.scripted {
		return nil
	}
	modes, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return fmt.Errorf("cannot set up the terminal: %w", err)
	}
	t.shellModes.CompareAndSwap(nil, modes)
	return nil
}

// restoreModes undoes makeRaw.
func restoreModes(t *terminal) {
	modes := t.shellModes.Swap(nil)
	if modes != nil {
		term.Restore(int(os.Stdin.Fd()), modes) // fails only when the terminal is gone
	}
}

// readKeys turns the input into keys for getch, until it ends. It runs beside the game,
// since a read cannot be interrupted, and getch must also wake for a signal or a tick.
func readKeys(t *terminal, input io.Reader) {
	in := bufio.NewReader(input)
	for {
		char, _, err := in.ReadRune()
		if err != nil {
			if t.endsInput(err) {
				return
			}
			continue
		}
		pressed := keyOf(unicode.ToLower(char))
		if char == escape {
			pressed = readEscapeSequence(in) // an arrow, say
		}
		pressed = t.unlessPasted(pressed)
		if pressed == noKey && in.Buffered() > 0 {
			continue // A paste is thousands of these. The last is enough to tell that input came.
		}
		t.keys <- pressed
		t.restAfterCtrlZ(pressed)
	}
}
