package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"
	"unicode"

	"golang.org/x/term"
)

// A key is a character in lower case, such as 'w'. The arrows arrive as 'w', 'a',
// 's' and 'd' too. keys.go names the keys that have no character.
type key rune

// A keyboard is standard input, which may also be a pipe or a file.
type keyboard struct {
	isTerminal bool
	keys       chan key                   // read, and not yet taken by getch
	readError  error                      // set before the key readFailed is sent
	shellModes atomic.Pointer[term.State] // set while the terminal is raw
	inPaste    atomic.Bool
}

// getch waits for the next key. It returns the key tick once the time that is due
// has come; the zero time never comes.
func getch(t *terminal, due time.Time) (key, error) {
	select {
	case pressed := <-t.keyboard.keys:
		return t.intercept(pressed) // Ctrl-Z, Ctrl-L, a resized window
	case <-t.alarm(due):
		return tick, nil
	case <-t.alive.Done():
		return noKey, context.Cause(t.alive)
	}
}

// listen sets raw mode, and only then starts to read: a Windows console keeps to
// the mode in which a read began.
func (k *keyboard) listen() error {
	if err := k.makeRaw(); err != nil {
		return err
	}
	go k.read(os.Stdin)
	return nil
}

// makeRaw has keys arrive at once, with no Enter and no echo. It may be called again.
func (k *keyboard) makeRaw() error {
	if !k.isTerminal {
		return nil
	}
	modes, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return fmt.Errorf("cannot set up the terminal: %w", err)
	}
	k.shellModes.CompareAndSwap(nil, modes)
	return nil
}

// restoreModes undoes makeRaw.
func (k *keyboard) restoreModes() {
	modes := k.shellModes.Swap(nil)
	if modes != nil {
		term.Restore(int(os.Stdin.Fd()), modes) // fails only when the terminal is gone
	}
}

// read turns the input into keys until it ends. It runs beside the game, since a
// read cannot be interrupted, and getch must also wake for a signal or a tick.
func (k *keyboard) read(input io.Reader) {
	in := bufio.NewReader(input)
	for {
		char, _, err := in.ReadRune()
		switch {
		case k.isTerminal && isPassingReadError(err):
			k.keys <- jobContinued
			time.Sleep(jobPause)
		case err == io.EOF:
			k.keys <- endOfInput
			return
		case err != nil:
			k.readError = err
			k.keys <- readFailed
			return
		case char == escape:
			k.send(readEscapeSequence(in), in) // an arrow, say
		default:
			k.send(keyOf(unicode.ToLower(char)), in)
		}
	}
}

// send hands a key to getch, unless it was pasted. Ctrl-C always gets through, so
// that a paste which never ends cannot lock the keyboard.
func (k *keyboard) send(pressed key, in *bufio.Reader) {
	switch {
	case pressed == pasteBegins, pressed == pasteEnds:
		k.inPaste.Store(k.isTerminal && pressed == pasteBegins)
	case pressed == ctrlC:
		k.keys <- 'q'
	case pressed != noKey && !k.inPaste.Load():
		k.keys <- pressed
		if pressed == ctrlZ && k.isTerminal {
			time.Sleep(2 * jobPause) // until the program has stopped, a read could take the shell's keys
		}
	case in.Buffered() == 0:
		k.keys <- noKey // once for each read, to show that the keyboard is not quiet
	}
}
