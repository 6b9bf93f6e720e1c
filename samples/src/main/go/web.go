package main

import (
	"bufio"
	"encoding/binary"
	"io"
	"net"
	"strconv"
	"strings"
)

// serveWeb is the twin of WebServer.java. It ends when the leash, as in Leash.java, is closed.
func serveWeb(leashPort string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	go func() {
		for {
			connection, err := listener.Accept()
			check(err)
			go converse(connection)
		}
	}()
	leash, err := net.Dial("tcp", "localhost:"+leashPort)
	check(err)
	check(binary.Write(leash, binary.BigEndian, int32(listener.Addr().(*net.TCPAddr).Port)))
	_, err = io.Copy(io.Discard, leash)
	check(err)
}

func converse(connection net.Conn) {
	defer connection.Close()
	path := ""
	for lines := bufio.NewScanner(connection); lines.Scan(); {
		if line := lines.Text(); path == "" {
			path = line[strings.IndexByte(line, ' ')+1 : strings.LastIndexByte(line, ' ')]
		} else if line == "" {
			n, err := strconv.Atoi(strings.TrimPrefix(path, "/square/"))
			check(err)
			body := strconv.Itoa(n * n)
			head := "HTTP/1.1 200 OK\r\nContent-Length: " + strconv.Itoa(len(body)) + "\r\n\r\n"
			if _, err := connection.Write([]byte(head + body)); err != nil {
				return
			}
			path = ""
		}
	}
}
