// Package wire is TCP as a program sees it on Linux's loopback, in memory. Nothing is delayed or lost,
// but a connection holds only so much, and it can be reset. It opens no socket.
package wire

import (
	"bytes"
	"strconv"
)

// Capacity is how many bytes can be on their way in one direction. On Linux it varies around this.
const Capacity = 2560 << 10

// The ports that the system chooses from.
const firstPort, lastPort = 40001, 60999

// An Errno names the failure of a system call. It is "" for none.
type Errno string

// The failures of a connection.
const (
	Reset      Errno = "ECONNRESET"
	BrokenPipe Errno = "EPIPE"
)

// A Network is one machine's listeners and connections. The zero value is ready to use.
type Network struct {
	listeners     map[string]*Listener
	ports, serial int
	open          int
}

// Open returns the number of connections that have an end which is not closed.
func (n *Network) Open() int { return n.open }

// FreePort returns a port that nothing listens on, if any is left.
func (n *Network) FreePort() (port int) {
	for range lastPort - firstPort + 1 {
		port = firstPort + n.ports%(lastPort-firstPort+1)
		if n.ports++; n.listeners[strconv.Itoa(port)] == nil {
			break
		}
	}
	return port
}

// A Listener takes the connections to an address, which is a port's number or a path.
type Listener struct {
	Address string
	// Wake is called when a connection has come.
	Wake func()

	network *Network
	backlog []*End
}

// Listen returns a listener, or nil if the address is in use.
func (n *Network) Listen(address string) *Listener {
	if n.listeners[address] != nil {
		return nil
	}
	if n.listeners == nil {
		n.listeners = map[string]*Listener{}
	}
	n.listeners[address] = &Listener{Address: address, Wake: func() {}, network: n}
	return n.listeners[address]
}

// Listens reports whether an address has a listener.
func (n *Network) Listens(address string) bool { return n.listeners[address] != nil }

// Waiting returns the number of connections that have yet to be accepted.
func (l *Listener) Waiting() int { return len(l.backlog) }

// Accept returns the server's end of the oldest connection that waits. There must be one.
func (l *Listener) Accept() *End {
	end := l.backlog[0]
	l.backlog = l.backlog[1:]
	return end
}

// Close frees the address, and resets the connections that wait.
func (l *Listener) Close() {
	delete(l.network.listeners, l.Address)
	for l.Waiting() > 0 {
		l.Accept().Abort()
	}
}

// Dial returns the client's end of a new connection, or nil if nothing listens.
func (n *Network) Dial(address string) *End {
	l := n.listeners[address]
	if l == nil {
		return nil
	}
	client, server := n.Pair(address)
	l.backlog = append(l.backlog, server)
	l.Wake()
	return client
}

// Pair returns both ends of a connection that no listener has to accept.
func (n *Network) Pair(address string) (client, server *End) {
	n.serial++
	n.open++
	c := &Connection{ID: n.serial, ClientPort: n.FreePort(), Address: address, network: n}
	client, server = &End{Connection: c, Wake: func() {}}, &End{Connection: c, Wake: func() {}}
	client.peer, server.peer = server, client
	return client, server
}

// A Connection is what its two ends share.
type Connection struct {
	ID, ClientPort int
	Address        string
	// Closed, if set, is called when both ends have closed.
	Closed func()

	network *Network
}

// An End is one side of a connection.
type End struct {
	*Connection
	// Wake is called when the end may have become readable or writable.
	Wake func()

	peer    *End
	inbox   bytes.Buffer
	ended   bool // the peer will send no more
	closed  bool
	broken  bool  // by a reset
	failure Errno // of that reset, until a call has reported it
}

// Unread returns the number of bytes that have come and not been read.
func (e *End) Unread() int { return e.inbox.Len() }

// Readable reports whether Read has anything to say.
func (e *End) Readable() bool { return e.Unread() > 0 || e.ended || e.broken }

// Writable reports whether it is worth trying a write again. Linux waits until a third of the room is free.
func (e *End) Writable() bool { return e.broken || e.peer.Unread() <= Capacity*2/3 }

// HungUp reports whether both directions are over.
func (e *End) HungUp() bool { return e.broken || e.ended && e.peer.ended }

// Read returns up to so many bytes. If it gives none, and no failure, on an end that is Readable, that is the end of the data.
func (e *End) Read(most int) ([]byte, Errno) {
	if e.Unread() == 0 && !e.ended {
		return nil, e.takeFailure("")
	}
	data := bytes.Clone(e.inbox.Next(most))
	if len(data) > 0 {
		e.peer.Wake()
	}
	return data, ""
}

func (e *End) takeFailure(otherwise Errno) Errno {
	failure := e.failure
	if e.failure = ""; failure == "" {
		return otherwise
	}
	return failure
}

// Write sends as much as there is room for. The first write to a peer that has closed succeeds, and brings back a reset.
func (e *End) Write(data []byte) (int, Errno) {
	if e.broken {
		return 0, e.takeFailure(BrokenPipe)
	}
	n := min(len(data), Capacity-e.peer.Unread())
	switch {
	case n == 0:
	case e.peer.closed:
		e.reset()
	default:
		e.peer.inbox.Write(data[:n])
		e.peer.Wake()
	}
	return n, ""
}

// Shutdown tells the peer that no more data will come.
func (e *End) Shutdown() {
	if !e.peer.ended && !e.peer.broken {
		e.peer.ended = true
		e.peer.Wake()
	}
}

func (e *End) reset() {
	if e.broken {
		return
	}
	if e.broken, e.failure = true, Reset; e.ended {
		e.failure = BrokenPipe
	}
	e.Wake()
}

// Close closes the end. If it leaves data unread, the peer is reset.
func (e *End) Close() { e.close(e.Unread() > 0) }

// Abort closes the end, and resets the peer.
func (e *End) Abort() { e.close(true) }

func (e *End) close(reset bool) {
	if e.closed {
		return
	}
	e.closed, e.inbox, e.Wake = true, bytes.Buffer{}, func() {}
	switch {
	case e.peer.closed:
		if e.network.open--; e.Closed != nil {
			e.Closed()
		}
	case reset:
		e.peer.reset()
	default:
		e.Shutdown()
	}
}
