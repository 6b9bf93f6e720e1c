package main

import (
	"log"
	"os"
	"sync"
	"time"
)

func queueRoundTrip(receive func(chan struct{})) func() float64 {
	return func() float64 {
		there, back := make(chan struct{}, 1), make(chan struct{}, 1)
		go func() {
			for {
				receive(there)
				back <- struct{}{}
			}
		}()
		return perOperation(func() {
			there <- struct{}{}
			receive(back)
		})
	}
}

func take(queue chan struct{}) { <-queue }

func takeWithTimeOut(queue chan struct{}) {
	timer := time.NewTimer(time.Minute)
	defer timer.Stop()
	select {
	case <-queue:
	case <-timer.C:
		log.Fatal("the other goroutine never answered")
	}
}

func startInBatches() float64 {
	const count = 1000
	return medianNanos(usualWarmUp, func() { runAll(count, func(int) {}) }) / count
}

func contendedMutex() float64 {
	const goroutines, entries = 8, 100_000
	var mutex sync.Mutex
	count := 0
	return medianNanos(usualWarmUp, func() {
		runAll(goroutines, func(int) {
			for range entries {
				mutex.Lock()
				count++
				mutex.Unlock()
			}
		})
	}) / (goroutines * entries)
}

func readCachedByte() float64 {
	file, err := os.CreateTemp("", "runnext-bench")
	check(err)
	defer os.Remove(file.Name())
	buffer := make([]byte, 1)
	transfer(file.Write(buffer))
	return perOperation(func() { transfer(file.ReadAt(buffer, 0)) })
}
