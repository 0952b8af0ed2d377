package session

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/internal/run/driver"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

type question func(Request) (Reply, error)

func (n *run) query(r Request) (Reply, error) {
	ask, err := choose("what", r.What, map[string]question{
		"text": n.text, "box": n.box, "gaps": n.gaps, "requests": n.requests,
		"elements": n.elements, "responses": n.responses, "account": n.fromLog(account),
		"console": n.fromLog(console), "errors": n.fromLog(uncaught), "frames": n.fromLog(frames), "findings": n.fromLog(findings),
		"pixel": n.fromLog(pixel), "picture": n.fromLog(picture), "steps": n.fromLog(steps),
	})
	if err != nil {
		return Reply{}, err
	}
	return ask(r)
}

func (n *run) view(r Request) (Reply, error) {
	return n.fromLog(func(log *driver.Log, at history.Cursor, r Request) (Reply, error) {
		var show panes.Request
		if r.Show != nil {
			show = *r.Show
		}
		if r.Show == nil || r.Cursor != nil {
			show.Cursor = at
		}
		show.Language = cmp.Or(show.Language, r.Lang)
		if show.Finished = show.CursorIn(log.History) >= log.Last() && (n.progress.Idle || n.err != nil); show.Finished && n.err != nil {
			failure := FailureOf(n.err, show.Language)
			show.Failure, show.FailedAt = failure.Said, panes.Position(failure.Pos())
		}
		log.SetGaps(n.gapsSoFar())
		view := panes.At(log.History, show)
		if view.Page != nil {
			view.Page.Drawing = nil // a query gives the picture
		}
		return Reply{View: &view}, nil
	})(r)
}

func (n *run) text(r Request) (Reply, error) {
	text, err := driver.Driver{Program: n.program}.Text(r.Selector)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Text: &text}, nil
}

func (n *run) box(r Request) (reply Reply, err error) {
	err = n.drive(func(d driver.Driver) error {
		box, err := d.Box(r.Selector)
		if err == nil {
			reply.Box = &box
		}
		return err
	})
	return reply, err
}

func (n *run) gaps(Request) (Reply, error) {
	return Reply{Gaps: append([]trace.Gap{}, n.program.Gaps()...)}, nil
}

func (n *run) requests(Request) (Reply, error) {
	return Reply{Requests: append([]route.Request{}, driver.Driver{Program: n.program}.Requests()...)}, nil
}

// fromLog makes a question of one that the log answers, at the request's cursor.
func (n *run) fromLog(answer func(*driver.Log, history.Cursor, Request) (Reply, error)) question {
	return func(r Request) (Reply, error) {
		if n.log == nil {
			return Reply{}, words.Say("session.streamed").Err()
		}
		n.log.SetIdle(n.progress.Idle && n.err == nil)
		if r.Cursor != nil {
			return answer(n.log, min(r.Cursor.Cursor, n.log.Last()), r)
		}
		return answer(n.log, n.log.Last(), r)
	}
}

func console(log *driver.Log, at history.Cursor, _ Request) (Reply, error) {
	return linesUpTo(log.Console, at), nil
}

func uncaught(log *driver.Log, at history.Cursor, _ Request) (Reply, error) {
	return linesUpTo(log.Errors, at), nil
}

func linesUpTo(lines []driver.Line, at history.Cursor) Reply {
	end, _ := slices.BinarySearchFunc(lines, at+1, func(l driver.Line, c history.Cursor) int { return cmp.Compare(l.Cursor, c) })
	return Reply{Lines: append([]driver.Line{}, lines[:end]...)}
}

func frames(log *driver.Log, _ history.Cursor, _ Request) (Reply, error) {
	stats := log.Stats()
	return Reply{Frames: &Frames{stats.Painted, stats.Dropped, Milliseconds(stats.LongestTask), Milliseconds(stats.InputDelay)}}, nil
}

func findings(log *driver.Log, _ history.Cursor, _ Request) (Reply, error) {
	return Reply{Findings: append([]trace.Finding{}, log.Findings()...)}, nil
}

func pixel(log *driver.Log, at history.Cursor, r Request) (Reply, error) {
	c, err := log.Pixel(at, r.X, r.Y)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Pixel: []int{int(c.R), int(c.G), int(c.B), int(c.A)}}, nil
}

func picture(log *driver.Log, at history.Cursor, _ Request) (Reply, error) {
	file, err := log.PNG(at)
	return Reply{PNG: file}, err
}

func steps(log *driver.Log, at history.Cursor, r Request) (Reply, error) {
	return Reply{Text: new(log.Excerpt(at, r.Lang))}, nil
}
