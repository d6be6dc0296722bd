package main

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// stopSignal returns a signal that will stop the program. Once caught, SIGTSTP
// never stops a Go program again, so a bare system call sets Go's handler aside.
func stopSignal() (stop unix.Signal, catchAgain func()) {
	type action [8]uint64 // room for any processor's struct sigaction; zero is the default
	swap := func(next, last *action) bool {
		const maskSize = 8
		_, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(unix.SIGTSTP),
			uintptr(unsafe.Pointer(next)), uintptr(unsafe.Pointer(last)), maskSize, 0, 0)
		return errno == 0
	}
	var handler action
	swapped := swap(&action{}, &handler)
	if !swapped {
		return unix.SIGTTOU, func() {}
	}
	return unix.SIGTSTP, func() { swap(&handler, nil) }
}
