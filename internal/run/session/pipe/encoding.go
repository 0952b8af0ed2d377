package pipe

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"io"
	"sync"

	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/trace"
)

// An Encoding is the server's way to read requests and write replies.
type Encoding struct {
	read  func() (session.Request, error)
	write func(session.Reply) error
}

// JSON has a message on each line.
func JSON(in io.Reader, out io.Writer) Encoding {
	lines := bufio.NewReader(in)
	return Encoding{
		read: func() (session.Request, error) {
			for {
				line, err := lines.ReadBytes('\n')
				if len(bytes.TrimSpace(line)) > 0 {
					return session.ParseRequest(line), nil
				} else if err != nil {
					return session.Request{}, err
				}
			}
		},
		write: func(reply session.Reply) error {
			_, err := out.Write(append(reply.JSON(), '\n'))
			return err
		},
	}
}

// Gob is for a [Client], which is the same binary. Unlike the JSON of events and reports, it leaves nothing out.
func Gob(in io.Reader, out io.Writer) Encoding {
	registerTypes()
	decoder, encoder := gob.NewDecoder(in), gob.NewEncoder(out)
	var packer display.Packer
	return Encoding{
		read: func() (r session.Request, err error) {
			err = decoder.Decode(&r)
			return r, err
		},
		write: func(reply session.Reply) error {
			eachPicture(reply.Events, packer.Pack)
			return encoder.Encode(reply)
		},
	}
}

var registerTypes = sync.OnceFunc(func() {
	for _, detail := range []trace.Detail{
		trace.Device{}, trace.Delay{}, trace.Change{}, trace.Route{}, trace.Delivery{},
		trace.UserInput{}, trace.Frame{}, trace.Effort{}, trace.Picture{}, trace.Decision{}, trace.Remark{},
		trace.Promise{}, trace.Reaction{}, trace.Look{},
		trace.Link{}, trace.Fill{},
	} {
		gob.Register(detail)
	}
	gob.Register(&display.List{})
})

// eachPicture replaces the picture of each event that has one.
func eachPicture(events []trace.Event, change func(*display.List) *display.List) {
	for i := range events {
		if picture, ok := events[i].Detail.(trace.Picture); ok {
			if list, ok := picture.Drawing.(*display.List); ok {
				events[i].Detail = trace.Picture{Drawing: change(list)}
			}
		}
	}
}
