package session

import (
	"strconv"

	"github.com/frameloop/frameloop/internal/run/driver"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
)

// The operations for a viewer that keeps no history of its own, as the site's does not.
const (
	Source Op = "source"
	Paint  Op = "paint"
	Learn  Op = "learn"
	Halt   Op = "halt"
)

// paintScale is enough for a dense screen.
const paintScale = 2

func (n *run) source(r Request) (Reply, error) {
	return n.fromLog(func(log *driver.Log, _ history.Cursor, r Request) (Reply, error) {
		if found := log.Source(r.File); found != nil {
			return Reply{Text: &found.Text}, nil
		}
		return Reply{}, words.Say("session.no-source").Text("file", strconv.Quote(r.File)).Err()
	})(r)
}

func (n *run) paint(r Request) (Reply, error) {
	return n.fromLog(func(log *driver.Log, at history.Cursor, _ Request) (Reply, error) {
		drawing := log.State(at).Picture
		if drawing == nil {
			return Reply{}, nil
		}
		painted := drawing.Image(paintScale)
		return Reply{Pixels: painted.Pix, Width: painted.Rect.Dx()}, nil
	})(r)
}

// learn takes the result of a search that another session has made, so that this one was not held up.
func (n *run) learn(r Request) (Reply, error) {
	return n.fromLog(func(log *driver.Log, _ history.Cursor, r Request) (Reply, error) {
		log.SetRaces(r.Races)
		return Reply{}, nil
	})(r)
}

// halt ends the program where it is held, as a limit would.
func (n *run) halt(r Request) (Reply, error) {
	if n.err == nil {
		n.err = halted{r.Why, &limit.Error{}}
	}
	return Reply{}, nil
}

// halted is a limit, with the client's own words.
type halted struct {
	why   words.Message
	limit *limit.Error
}

func (h halted) Error() string          { return h.why.String() }
func (h halted) Message() words.Message { return h.why }
func (h halted) Unwrap() error          { return h.limit }
