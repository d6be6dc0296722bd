package main

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// stopSignal returns a signal that will stop the program. Once caught, SIGTSTP
// never stops a Go program again, so its handler is set aside behind Go's back.
func stopSignal() (stop unix.Signal, catchAgain func()) {
	type action [8]uint64 // room for any processor's struct sigaction; zero is the default
	swap := func(next, last *action) bool {
		const maskSize = 8
		_, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(unix.SIGTSTP),
			uintptr(unsafe.Pointer(next)), uintptr(unsafe.Pointer(last)), maskSize, 0, 0)
		return errno == 0
	}
	var handler action
	if !swap(&action{}, &handler) {
		return unix.SIGTTIN, func() {}
	}
	return unix.SIGTSTP, func() { swap(&handler, nil) }
}
