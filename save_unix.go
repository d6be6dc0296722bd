//go:build unix

package main

import (
	"os"

	"golang.org/x/sys/unix"
)

// tryLock claims a file until it is closed or the process ends, however it ends.
func tryLock(file *os.File) bool {
	return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil
}
