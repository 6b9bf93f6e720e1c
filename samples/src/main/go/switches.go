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

func roundTripDeepDown() float64 {
	const depth = 100
	ping, pong := make(chan struct{}), make(chan struct{})
	go func() {
		for {
			receiveAtDepth(ping, depth)
			pong <- struct{}{}
		}
	}()
	return perOperation(func() {
		ping <- struct{}{}
		receiveAtDepth(pong, depth)
	})
}

func receiveAtDepth(channel chan struct{}, callsLeft int) {
	if callsLeft > 0 {
		receiveAtDepth(channel, callsLeft-1)
	} else {
		<-channel
	}
}

func yieldingInTurn() float64 {
	const yielders, yields = 8, 2000
	return medianNanos(usualWarmUp, func() {
		runAll(yielders, func(int) {
			for range yields {
				runtime.Gosched()
			}
		})
	}) / (yielders * yields)
}

func startAndJoin() float64 {
	var group sync.WaitGroup
	return perOperation(func() {
		group.Add(1)
		go group.Done()
		group.Wait()
	})
}
