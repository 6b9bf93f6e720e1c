package main

import (
	"syscall"
	"time"
)

// blockThread sleeps in the kernel, resuming if the runtime's own signals interrupt it.
func blockThread(length time.Duration) {
	left := syscall.NsecToTimespec(length.Nanoseconds())
	err := syscall.Nanosleep(&left, &left)
	for err == syscall.EINTR {
		err = syscall.Nanosleep(&left, &left)
	}
	check(err)
}
