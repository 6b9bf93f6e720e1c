package main

const (
	capacity = 128
	pairs    = 4
	messages = 40_000
)

var message = new(int)

func sendAndReceive() float64 {
	channel := make(chan *int, capacity)
	return perOperation(func() {
		channel <- message
		<-channel
	})
}

func producersAndConsumers() float64 {
	channel := make(chan *int, capacity)
	return medianNanos(usualWarmUp, func() {
		runAll(2*pairs, func(index int) {
			for range messages / pairs {
				if index%2 == 0 {
					channel <- message
				} else {
					<-channel
				}
			}
		})
	}) / messages
}

func selectOverTwo() float64 {
	channels := [2]chan *int{make(chan *int, capacity), make(chan *int, capacity)}
	return medianNanos(usualWarmUp, func() {
		runAll(3, func(index int) {
			if index < 2 {
				for range messages / 2 {
					channels[index] <- message
				}
				return
			}
			for range messages {
				select {
				case <-channels[0]:
				case <-channels[1]:
				}
			}
		})
	}) / messages
}
