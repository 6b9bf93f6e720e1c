package main

import (
	"runtime"
	"sync"
)

func perOperation(operation func()) float64 {
	const batch = 2000
	return medianNanos(usualWarmUp, func() {
		for range batch {
			operation()
		}
	}) / batch
}

func channelRoundTrip() float64 {
	ping, pong := make(chan struct{}), make(chan struct{})
	go func() {
		for ball := range ping {
			pong <- ball
		}
	}()
	return perOperation(func() {
		ping <- struct{}{}
		<-pong
	})
}

func yielding() float64 { return perOperation(runtime.Gosched) }

func startAndJoin() float64 {
	var group sync.WaitGroup
	return perOperation(func() {
		group.Add(1)
		go group.Done()
		group.Wait()
	})
}
