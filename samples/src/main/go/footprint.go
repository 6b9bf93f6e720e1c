package main

import (
	"runtime"
	"runtime/pprof"
	"sync"
	"syscall"
	"time"
)

// sleepersFootprint counts stacks with the heap, because a Java thread's stack is kept there.
func sleepersFootprint(sleepers int) func() []float64 {
	return func() []float64 {
		before := liveMemory()
		var started sync.WaitGroup
		started.Add(sleepers)
		for range sleepers {
			go func() {
				started.Done()
				time.Sleep(time.Hour)
			}()
		}
		started.Wait()
		return []float64{(liveMemory() - before) / float64(sleepers), float64(pprof.Lookup("threadcreate").Count())}
	}
}

func liveMemory() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc + stats.StackInuse)
}

func tickerFootprint() float64 {
	go func() {
		for {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	return sleepFootprint()
}

func sleepFootprint() float64 {
	time.Sleep(2 * time.Second)
	cpu, start := cpuNanos(), time.Now()
	time.Sleep(2 * time.Second)
	return float64(cpuNanos()-cpu) / float64(time.Since(start))
}

func cpuNanos() int64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}
