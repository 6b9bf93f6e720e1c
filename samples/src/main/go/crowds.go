package main

import (
	"log"
	"sync"
	"time"
)

// crowd is the twin of Crowd.java.
func crowd(size int) func() float64 {
	return func() float64 {
		return medianNanos(usualWarmUp, func() {
			gate := make(chan struct{})
			var arrived sync.WaitGroup
			arrived.Add(size)
			go func() {
				arrived.Wait()
				close(gate)
			}()
			runAll(size, func(int) {
				arrived.Done()
				select {
				case <-gate:
				case <-time.After(time.Hour):
					log.Fatal("the gate never opened")
				}
			})
		}) / float64(size)
	}
}
