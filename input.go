package main

import (
	"context"
	"fmt"
	"time"
	"unicode"

	"golang.org/x/term"
)

// makeRaw has keys arrive at once, with no Enter and no echo. It may be called again.
func (t *terminal) makeRaw() error {
	if !t.keyboard {
		return nil
	}
	modes, err := term.MakeRaw(int(t.in.Fd()))
	if err != nil {
		return fmt.Errorf("cannot set up the terminal: %w", err)
	}
	t.shellModes.CompareAndSwap(nil, modes)
	return nil
}

// restoreModes undoes makeRaw.
func (t *terminal) restoreModes() {
	if modes := t.shellModes.Swap(nil); modes != nil {
		term.Restore(int(t.in.Fd()), modes) // fails only when the terminal is gone
	}
}

// getch returns the next key, as a command. Unlike the tutorial's, it also wakes
// for other events: the solver's answer, say, or a tick at the time given.
func (t *terminal) getch(due time.Time) (event, error) {
	for len(t.queue) == 0 {
		input, other, err := t.wait(due)
		if err != nil {
			return nil, err
		}
		t.queue = t.decoder.decode(t.queueRoom[:0], input) // by way of keyCommand
		if other != nil {
			t.queue = append(t.queue, other)
		}
	}
	if signal := context.Cause(t.alive); signal != nil {
		return nil, signal
	}
	e := t.queue[0]
	t.queue = t.queue[1:]
	return t.intercept(e)
}

// A command is what a key means.
type command int

const (
	cmdNone command = iota
	cmdLeft         // the four moves stand in the order of Direction
	cmdRight
	cmdUp
	cmdDown
	cmdUndo
	cmdNew
	cmdYes
	cmdContinue
	cmdHint
	cmdAutoplay
	cmdFaster
	cmdSlower
	cmdSpace
	cmdHome
	cmdEnd
	cmdPageUp // from here to cmdEnter, only a replay knows them
	cmdPageDown
	cmdTab
	cmdBackTab
	cmdEnter
	cmdRepaint
	cmdSuspend
	cmdQuit
	cmdEndOfInput
)

func (c command) direction() (d Direction, isMove bool) {
	return Direction(c - cmdLeft), cmdLeft <= c && c <= cmdDown
}

const (
	ctrlC  = 'C' - '@'
	ctrlD  = 'D' - '@'
	ctrlL  = 'L' - '@'
	ctrlZ  = 'Z' - '@'
	escape = '\033'
)

// keyCommand gives a character's meaning. After each Latin letter stand those on
// the same key of a Russian, a Ukrainian and a Greek layout.
func keyCommand(r rune) command {
	if '！' <= r && r <= '～' { // an input method in full-width mode
		r += '!' - '！'
	}
	switch unicode.ToLower(r) {
	case 'a', 'ф', 'α', 'h', 'р', 'η':
		return cmdLeft
	case 'd', 'в', 'δ', 'l', 'д', 'λ':
		return cmdRight
	case 'w', 'ц', 'ς', 'k', 'л', 'κ':
		return cmdUp
	case 's', 'ы', 'і', 'σ', 'j', 'о', 'ξ':
		return cmdDown
	case 'u', 'г', 'θ':
		return cmdUndo
	case 'n', 'т', 'ν':
		return cmdNew
	case 'y', 'н', 'υ':
		return cmdYes
	case 'c', 'с', 'ψ':
		return cmdContinue
	case 'p', 'з', 'π':
		return cmdAutoplay
	case 'q', 'й', ctrlC, ctrlD: // the Greek Q key has no letter
		return cmdQuit
	case '?':
		return cmdHint
	case '+', '=':
		return cmdFaster
	case '-':
		return cmdSlower
	case ' ', '\u3000':
		return cmdSpace
	case '\t':
		return cmdTab
	case '\r', '\n':
		return cmdEnter
	case ctrlL:
		return cmdRepaint
	case ctrlZ:
		return cmdSuspend
	}
	return cmdNone
}
