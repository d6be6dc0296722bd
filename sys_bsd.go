//go:build unix && !linux

package main

import "golang.org/x/sys/unix"

// stopSignal returns a signal that will stop the program. Once caught, SIGTSTP
// never stops a Go program again, so another has to do that.
func stopSignal() (stop unix.Signal, catchAgain func()) { return unix.SIGTTOU, func() {} }
