package main

import (
	"sync/atomic"
	"time"
)

const length = 2048

// result keeps the compiler from discarding a kernel's work.
var result atomic.Int64

func alone(kernel func() int64) func() float64 {
	return func() float64 {
		return medianNanos(usualWarmUp, func() { result.Store(kernel()) })
	}
}

func sixAtOnce(kernel func() int64) func() float64 {
	return func() float64 {
		return medianNanos(3*time.Second, func() {
			runAll(6, func(int) { result.Store(kernel()) })
		})
	}
}

func ascending() []int32 {
	values := make([]int32, length)
	for i := range values {
		values[i] = int32(i)
	}
	return values
}

func vectorised() int64 {
	source, target := ascending(), make([]int32, length)
	for call := range int32(200_000) {
		for i := range target {
			target[i] += source[i] * call
		}
	}
	return sum(target, 0)
}

func iterator() (total int64) {
	list := ascending()
	for call := range int32(40_000) {
		total += sum(list, call)
	}
	return total
}

func sum(list []int32, mask int32) (total int64) {
	for _, x := range list {
		total += int64(x ^ mask)
	}
	return total
}

func recursive() int64 { return fibonacci(36) }

func fibonacci(n int64) int64 {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}
