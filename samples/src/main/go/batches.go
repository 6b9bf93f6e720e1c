package main

import (
	"slices"
	"sync"
	"time"
)

const (
	usualWarmUp = 1500 * time.Millisecond
	measurement = 1500 * time.Millisecond
)

// medianNanos times a fixed amount of work over and over, by the rules of Batches.java.
func medianNanos(warmUp time.Duration, batch func()) float64 {
	if first := repeat(warmUp, batch)[0]; first > warmUp+measurement {
		return float64(first)
	}
	times := repeat(measurement, batch)
	slices.Sort(times)
	return float64(times[(len(times)-1)/2]+times[len(times)/2]) / 2
}

func repeat(length time.Duration, batch func()) (times []time.Duration) {
	for begin := time.Now(); len(times) == 0 || time.Since(begin) < length; {
		start := time.Now()
		batch()
		times = append(times, time.Since(start))
	}
	return times
}

// runAll starts count goroutines and waits for them.
func runAll(count int, body func(index int)) {
	var group sync.WaitGroup
	group.Add(count)
	for i := range count {
		go func() {
			body(i)
			group.Done()
		}()
	}
	group.Wait()
}
