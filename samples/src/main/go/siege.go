package main

import (
	"encoding/binary"
	"io"
	"math"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// The rules and sizes are those of Siege.java and BesideHogs.java.
const (
	hogs           = 64
	period         = 2 * time.Millisecond
	measured       = 1000
	earlyRequests  = 500
	warmUpRequests = 6500
	requests       = warmUpRequests + measured
	lead           = 100 * time.Millisecond
	patience       = 2 * time.Second
	steps          = 5000
	lockedSteps    = steps / 10
	manyClients    = 16
)

type siege struct {
	begin     time.Time
	latencies [requests]float64
	pending   atomic.Int64
	finished  chan struct{}
}

func newSiege() *siege {
	return &siege{begin: time.Now().Add(lead), finished: make(chan struct{})}
}

func churn(x uint64, steps int) uint64 {
	for range steps {
		x ^= x << 13
		x ^= x >> 7
		x ^= x << 17
	}
	return x
}

func plainLap(seed uint64) uint64 { return churn(seed, steps) }

func due(request int) time.Duration { return time.Duration(request) * period }

func (s *siege) now() time.Duration { return time.Since(s.begin) }

func (s *siege) run(lap func(uint64) uint64, clients int, send func(request int)) []float64 {
	s.pending.Store(requests)
	for client := range clients {
		go func() {
			for request := client; request < requests; request += clients {
				time.Sleep(due(request) - s.now())
				send(request)
			}
		}()
	}
	throughput := s.runHogs(lap)
	<-s.finished
	return []float64{s.p99From(warmUpRequests), s.p99From(earlyRequests), throughput}
}

func (s *siege) p99From(first int) float64 {
	window := s.latencies[first : first+measured]
	slices.Sort(window)
	return window[measured*99/100-1]
}

func (s *siege) answered(request int) {
	now := s.now()
	s.latencies[request] = float64(now - due(request))
	if now >= due(requests)+patience {
		s.latencies[request] = math.Inf(1)
	}
	if s.pending.Add(-1) == 0 {
		close(s.finished)
	}
}

func (s *siege) runHogs(lap func(uint64) uint64) float64 {
	var laps atomic.Int64
	runAll(hogs, func(hog int) {
		time.Sleep(-s.now())
		value, counted := uint64(hog+1), int64(0)
		for now := s.now(); s.lasts(now); now = s.now() {
			value = lap(value)
			if now >= due(warmUpRequests) && now < due(requests) {
				counted++
			}
		}
		laps.Add(counted)
		result.Add(int64(value))
	})
	return float64(laps.Load()) / (due(requests) - due(warmUpRequests)).Seconds()
}

func (s *siege) lasts(now time.Duration) bool {
	return now < due(requests) || now < due(requests)+patience && s.pending.Load() > 0
}

func hogsAlone() float64 { return newSiege().runHogs(plainLap) }

func timerBesideHogs() []float64 {
	s := newSiege()
	return s.run(plainLap, 1, s.answered)
}

func startBesideHogs() []float64 {
	s := newSiege()
	return s.run(plainLap, manyClients, func(request int) { go s.answered(request) })
}

func requestBesideHogs() []float64 {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	client, err := net.Dial("tcp", listener.Addr().String())
	check(err)
	server, err := listener.Accept()
	check(err)
	s := newSiege()
	// The wrappers hide the sockets from Copy, which would otherwise splice them in the kernel.
	go io.Copy(struct{ io.Writer }{server}, struct{ io.Reader }{server})
	go func() {
		for {
			var request int32
			check(binary.Read(client, binary.BigEndian, &request))
			s.answered(int(request))
		}
	}()
	return s.run(plainLap, 1, func(request int) {
		check(binary.Write(client, binary.BigEndian, int32(request)))
	})
}

func lockBesideHogs() []float64 {
	var mutex sync.Mutex
	shared := uint64(1)
	update := func() {
		mutex.Lock()
		shared = churn(shared, lockedSteps)
		mutex.Unlock()
	}
	lap := func(seed uint64) uint64 {
		update()
		return churn(seed, steps-lockedSteps)
	}
	s := newSiege()
	return s.run(lap, manyClients, func(request int) {
		update()
		s.answered(request)
	})
}
