package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// tryLock claims a file until it is closed or the process ends, however it ends.
// A locked byte cannot be read, so the lock lies far past the end of any record.
func tryLock(file *os.File) bool {
	const exclusiveAtOnce = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	return windows.LockFileEx(windows.Handle(file.Fd()), exclusiveAtOnce, 0, 1, 0, &windows.Overlapped{OffsetHigh: 1}) == nil
}

func readOnce(file *os.File, buf []byte, offset int64) int {
	n, _ := file.ReadAt(buf, offset)
	return n
}
