package messaging

import (
	"slices"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/loop/thread"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// Broadcasts is the open BroadcastChannels of a page and its workers. The zero value has none.
type Broadcasts struct{ open []*broadcastChannel }

// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
type broadcastChannel struct {
	events.Target
	owner  *Messaging
	name   string
	line   tasks.Line
	closed bool
}

func (m *Messaging) describeBroadcastChannel(i *idl.Interface) {
	members, all := idl.On[*broadcastChannel](i), m.broadcasts
	line := m.tasks.NewLine()
	members.Constructor(1, func(c idl.Call) *broadcastChannel {
		channel := &broadcastChannel{owner: m, name: c.Arg(0).String(), line: line}
		all.open = append(all.open, channel)
		return channel
	})
	members.String("name", func(channel *broadcastChannel) string { return channel.name }, nil)
	members.Action("postMessage", 1, func(from *broadcastChannel, c idl.Call) {
		if from.closed {
			panic(c.Exception("InvalidStateError", "Channel is closed"))
		}
		data := m.write(c, nil)
		for _, to := range all.open {
			if to == from || to.name != from.name || to.owner.closed {
				continue
			}
			// Even within one thread, Chromium sends it by way of another process.
			to.owner.tasks.Deliver(&tasks.Task{Queue: trace.Messages, Line: to.line, Via: "BroadcastChannel", Steps: func() {
				if !to.closed {
					to.owner.dispatch(to, data, events.Fields{"origin": to.owner.realm.String(network.Origin)})
				}
			}}, c.Clock.Now()+2*thread.Delay)
			to.owner.Wake()
		}
	})
	members.Action("close", 0, func(channel *broadcastChannel, _ idl.Call) {
		channel.closed = true
		all.open = slices.DeleteFunc(all.open, func(other *broadcastChannel) bool { return other == channel })
	})
	m.events.Handlers(i, "message", "messageerror")
}
