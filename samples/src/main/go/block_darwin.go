package main

import (
	"syscall"
	"time"
)

// blockThread sleeps in the kernel through select, because Go has no Nanosleep on macOS.
func blockThread(length time.Duration) {
	deadline := time.Now().Add(length)
	for left := length; left > 0; left = time.Until(deadline) {
		timeout := syscall.NsecToTimeval(left.Nanoseconds())
		if err := syscall.Select(0, nil, nil, nil, &timeout); err != syscall.EINTR {
			check(err)
		}
	}
}
