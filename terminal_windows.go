package main

import (
	"errors"
	"io"
	"time"

	"golang.org/x/sys/windows"
)

type platform struct {
	reads      chan read
	outputMode uint32 // as it was found
}

type read struct {
	keys []byte
	err  error
}

func (t *terminal) listen() error {
	t.reads = make(chan read)
	go func() {
		for {
			keys := make([]byte, 4096)
			n, err := t.in.Read(keys)
			if err == io.EOF && t.keyboard {
				continue // how package os reports a console's Ctrl-Z
			}
			t.reads <- read{keys[:n], err}
			if err != nil {
				return
			}
		}
	}()
	return nil
}

func (t *terminal) wait(due time.Time) (input []byte, e event, err error) {
	var timeout <-chan time.Time
	if !due.IsZero() {
		timeout = time.After(time.Until(due))
	}
	select {
	case r := <-t.reads:
		t.measure() // no signal tells of a resize
		if r.err == io.EOF {
			return nil, t.endOfInput(), nil
		}
		return r.keys, nil, r.err
	case e := <-t.inbox.events:
		return nil, e, nil
	case <-timeout:
		return nil, tick{}, nil
	}
}

// useEscapes does for the output what term.MakeRaw does only for the input.
func (t *terminal) useEscapes(on bool) error {
	out := windows.Handle(t.out.Fd())
	if !on {
		return windows.SetConsoleMode(out, t.outputMode)
	}
	if err := windows.GetConsoleMode(out, &t.outputMode); err != nil {
		return err
	}
	return windows.SetConsoleMode(out, t.outputMode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
}

func (t *terminal) awaitTurn() error { return nil }
func (t *terminal) suspend() error   { return nil }

func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_NO_DATA) || errors.Is(err, windows.ERROR_BROKEN_PIPE)
}
