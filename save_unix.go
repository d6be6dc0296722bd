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

// readOnce is ReadAt in one system call; ReadAt makes a second to meet the file's end.
func readOnce(file *os.File, buf []byte, offset int64) int {
	n, _ := unix.Pread(int(file.Fd()), buf, offset)
	return max(n, 0)
}
