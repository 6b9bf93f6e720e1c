// Command twins measures the Go version of one benchmark workload and prints its figures.
// Names, sizes and units match those of the Java package dev.runnext.samples.bench.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"
)

var workloads = map[string]func() float64{
	"fairness":         fairness,
	"vectorised-alone": alone(vectorised),
	"iterator-alone":   alone(iterator),
	"recursive-alone":  alone(recursive),
	"vectorised-six":   sixAtOnce(vectorised),
	"iterator-six":     sixAtOnce(iterator),
	"recursive-six":    sixAtOnce(recursive),
	"sleepers":         sleeping,
	"native":           inSystemCall,
	"socket-1":         socketRoundTrip(1, 2000),
	"socket-500":       socketRoundTrip(500, 40),
	"socket-9000":      socketRoundTrip(9000, 4),
	"crowd-100k":       crowd(100_000),
	"crowd-million":    crowd(1_000_000),
	"park-deep":        roundTripDeepDown,
	"yield-crowded":    yieldingInTurn,
	"park":             channelRoundTrip,
	"yield":            yielding,
	"start-join":       startAndJoin,
	"go-join":          startAndJoin,

	// Java has a row for each library, and Go's channel is the twin of them all.
	"chan-roundtrip":     channelRoundTrip,
	"chan-roundtrip-jox": channelRoundTrip,
	"chan-roundtrip-jdk": channelRoundTrip,
	"chan-buffered":      sendAndReceive,
	"chan-buffered-jox":  sendAndReceive,
	"chan-buffered-jdk":  sendAndReceive,
	"chan-producers":     producersAndConsumers,
	"chan-producers-jox": producersAndConsumers,
	"chan-producers-jdk": producersAndConsumers,
	"chan-select":        selectOverTwo,
	"chan-select-jox":    selectOverTwo,

	"queue-array":       queueRoundTrip(take),
	"queue-timed":       queueRoundTrip(takeWithTimeOut),
	"queue-synchronous": channelRoundTrip,
	"start-batch":       startInBatches,
	"contended-lock":    contendedMutex,
	"contended-monitor": contendedMutex,
	"file-read":         readCachedByte,
	"hogs-alone":        hogsAlone,
	"idle-asleep":       sleepFootprint,
	"idle-cpu":          tickerFootprint,
}

// reports are the workloads that give several figures.
var reports = map[string]func() []float64{
	"hogs-timer":     timerBesideHogs,
	"hogs-request":   requestBesideHogs,
	"hogs-start":     startBesideHogs,
	"hogs-lock":      lockBesideHogs,
	"hogs-monitor":   lockBesideHogs,
	"memory-100k":    sleepersFootprint(100_000),
	"memory-million": sleepersFootprint(1_000_000),
}

func main() {
	name := strings.Join(os.Args[1:], " ")
	switch {
	case strings.HasPrefix(name, "web-server "):
		serveWeb(os.Args[2])
	case workloads[name] != nil:
		fmt.Println(workloads[name]())
	case reports[name] != nil:
		for _, figure := range reports[name]() {
			fmt.Println(figure)
		}
	default:
		log.Fatalf("expected the name of a workload that has a Go twin, got %q", name)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
