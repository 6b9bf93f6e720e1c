package main

import (
	"sync/atomic"
	"time"
)

const loops = 64

// Padded, so that no two counters share a cache line or its prefetched neighbour.
var counters [loops]struct {
	atomic.Int64
	_ [120]byte
}

func fairness() float64 {
	for i := range loops {
		go func() {
			for count := int64(0); ; count++ {
				counters[i].Store(count)
			}
		}()
	}
	time.Sleep(time.Second)
	before := counts()
	time.Sleep(5 * time.Second)
	var sum, squares float64
	for i, after := range counts() {
		share := float64(after - before[i])
		sum += share
		squares += share * share
	}
	return sum * sum / (loops * squares)
}

func counts() (snapshot [loops]int64) {
	for i := range loops {
		snapshot[i] = counters[i].Load()
	}
	return snapshot
}
