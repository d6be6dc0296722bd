package main

import (
	"context"
	"errors"
	"io"
	"os"

	"golang.org/x/sys/windows"
)

const canSuspend = false

// A job has nothing to do here: Windows has no job control.
type job struct{}

func (job) watch(*os.File, chan<- key)            {}
func (job) inBackground() bool                    { return false }
func (job) awaitForeground(context.Context) error { return nil }
func (job) suspend()                              {}
func (job) forgetContinued()                      {}
func (job) makeBlocking()                         {}

func dieOfInterrupt() {} // the exit status is all that a shell sees here

// isPassingReadError knows how package os reports a console's Ctrl-Z.
func isPassingReadError(err error) bool { return err == io.EOF }

func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_NO_DATA) || errors.Is(err, windows.ERROR_BROKEN_PIPE)
}

// shellOutputMode is the console's mode as enableEscapes found it.
var shellOutputMode uint32

// enableEscapes does for the output what term.MakeRaw does only for the input.
func enableEscapes() error {
	if err := windows.GetConsoleMode(windows.Stdout, &shellOutputMode); err != nil {
		return err
	}
	const escapes = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	return windows.SetConsoleMode(windows.Stdout, shellOutputMode|escapes)
}

func restoreEscapes() { windows.SetConsoleMode(windows.Stdout, shellOutputMode) }

// tryLock claims a file until it is closed or the process ends, however it ends.
// A locked byte cannot be read, so the lock lies far past the end of any record.
func tryLock(file *os.File) bool {
	const exclusiveAtOnce = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	return windows.LockFileEx(windows.Handle(file.Fd()), exclusiveAtOnce, 0, 1, 0, &windows.Overlapped{OffsetHigh: 1}) == nil
}
