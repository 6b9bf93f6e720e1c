// Command twins measures the Go version of one benchmark workload and prints its figure.
// Names, sizes and units match those of the Java package dev.runnext.samples.bench.
package main

import (
	"fmt"
	"log"
	"os"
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
	"park":             channelRoundTrip,
	"yield":            yielding,
	"start-join":       startAndJoin,
}

func main() {
	if len(os.Args) != 2 || workloads[os.Args[1]] == nil {
		log.Fatalf("expected the name of a workload that has a Go twin, got %q", os.Args[1:])
	}
	fmt.Println(workloads[os.Args[1]]())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
