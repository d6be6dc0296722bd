package main

import (
	"bytes"
	"cmp"
	"io"
)

// A scene is what the loop runs: a game, or the replay of one.
type scene interface {
	handle(command)
	view() view
	over() bool
	lastWords() []string
}

// A loop carries commands from the terminal to a scene, and frames back.
type loop struct {
	terminal     *terminal
	scene        scene
	decoder      decoder
	commands     []command
	shown, spare []byte // the last frame, and memory for the next

	// While the window is too small to show the board, keys do nothing, so
	// that the game comes back as it was.
	blind bool
}

// runScene returns when the scene is over. However that comes about, a panic
// included, it leaves the terminal as it found it.
func runScene(t *terminal, s scene) (err error) {
	var parting []byte
	defer func() { err = cmp.Or(err, t.close(parting)) }()
	if err := t.enter(); err != nil {
		return err
	}
	l := loop{terminal: t, scene: s}
	err = l.draw()
	for err == nil && !s.over() {
		err = l.turn()
	}
	parting = t.display().parting(s.view(), s.lastWords())
	return err
}

// turn waits for something to happen, and acts on all that has.
func (l *loop) turn() error {
	keys, e, err := l.terminal.wait()
	l.commands = l.decoder.decode(l.commands[:0], keys)
	switch {
	case err == io.EOF && l.terminal.keyboard: // the terminal was closed
		l.commands = append(l.commands, cmdQuit)
	case err == io.EOF:
		l.commands = append(l.commands, cmdEndOfInput)
	case err != nil:
		return err
	}
	for _, c := range l.commands {
		if c == cmdSuspend && !l.terminal.keyboard {
			continue // a byte in a script has no shell to return to
		}
		if err := l.act(event{command: c}); err != nil {
			return err
		}
	}
	if e.task == nil && e.command == cmdNone {
		return nil
	}
	return l.act(e)
}

func (l *loop) act(e event) error {
	if l.scene.over() {
		return nil
	}
	if e.task != nil {
		if err := e.task(); err != nil {
			return err
		}
	}
	switch e.command {
	case cmdNone:
	case cmdSuspend:
		if err := l.terminal.suspend(); err != nil {
			return err
		}
		fallthrough
	case cmdRepaint:
		if l.terminal.look.watched {
			l.shown = l.shown[:0]
		}
	default:
		if e.command == cmdQuit || !l.blind {
			l.scene.handle(e.command)
		}
	}
	return l.draw()
}

// draw writes a frame, unless it is the one already showing.
func (l *loop) draw() error {
	d, v := l.terminal.display(), l.scene.view()
	l.blind = l.terminal.keyboard && !d.fitsGrid(v.Board)
	l.spare = d.frame(l.spare, v)
	if bytes.Equal(l.spare, l.shown) {
		return nil
	}
	l.shown, l.spare = l.spare, l.shown
	return l.terminal.write(l.shown)
}
