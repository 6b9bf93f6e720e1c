package main

import (
	"net"
	"sync"
)

func socketRoundTrip(connections, tripsPerBatch int) func() float64 {
	return func() float64 {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		check(err)
		var finished sync.WaitGroup
		starts := make([]chan struct{}, connections)
		for i := range starts {
			client, err := net.Dial("tcp", listener.Addr().String())
			check(err)
			server, err := listener.Accept()
			check(err)
			starts[i] = make(chan struct{}, 1)
			go echo(server)
			go func() {
				for range starts[i] {
					ask(client, tripsPerBatch)
					finished.Done()
				}
			}()
		}
		return medianNanos(usualWarmUp, func() {
			finished.Add(connections)
			for _, start := range starts {
				start <- struct{}{}
			}
			finished.Wait()
		}) / float64(connections*tripsPerBatch)
	}
}

func echo(connection net.Conn) {
	message := make([]byte, 1)
	for {
		transfer(connection.Read(message))
		transfer(connection.Write(message))
	}
}

func ask(connection net.Conn, trips int) {
	message := make([]byte, 1)
	for range trips {
		transfer(connection.Write(message))
		transfer(connection.Read(message))
	}
}

// transfer checks a one-byte read or write, which either fails or is complete.
func transfer(_ int, err error) { check(err) }
