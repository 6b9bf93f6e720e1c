package main

import "time"

const blockTime = 100 * time.Millisecond

func sleeping() float64 {
	return medianNanos(usualWarmUp, func() { runAll(10_000, func(int) { time.Sleep(blockTime) }) })
}

func inSystemCall() float64 {
	return medianNanos(usualWarmUp, func() { runAll(200, func(int) { blockThread(blockTime) }) })
}
