package session

import (
	"encoding/json"
	"slices"

	"github.com/frameloop/frameloop/internal/run/driver"
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/report"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/node"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

// The operations that only a test has a use for.
const (
	Call   Op = "call"
	Route  Op = "route"
	Answer Op = "answer"
	Linger Op = "linger"
	Seek   Op = "seek"
	Finish Op = "finish"
	Orders Op = "orders"
)

// TestRequest is the part of a [Request] that only a test fills in.
type TestRequest struct {
	// For open.
	Test *Test
	// For call.
	Args json.RawMessage
	// For route and answer. Asks says that the client will answer each request itself.
	Route *route.Route
	Asks  bool
	// For seek.
	Question driver.Question
}

// Test says that a program is under test, and how.
type Test struct {
	// Search is the ID of the orders request whose present order this is, or 0.
	Search int
	// Report records the run for the operation report, which wants statements too.
	Report bool
}

// TestReply is the part of a [Reply] that only a test gets.
type TestReply struct {
	Troubles  []Trouble        `json:"troubles,omitempty"`
	Value     json.RawMessage  `json:"value,omitempty"`
	Elements  []driver.Element `json:"elements,omitzero"`
	Responses []node.Response  `json:"responses,omitzero"`
	Waited    Milliseconds     `json:"waited,omitempty"`
	Evidence  *Evidence        `json:"evidence,omitempty"`
	Asked     *Asked           `json:"asked,omitempty"`
	Order     *Order           `json:"order,omitempty"`
}

// A Trouble is what fails a test that nobody asked about: a gap of some kind, or else an uncaught error.
type Trouble struct {
	Gap    trace.GapKind  `json:"gap,omitempty"`
	Text   string         `json:"text"`
	Cursor history.Cursor `json:"cursor"`
}

// Evidence is a [driver.Evidence] in the client's language.
type Evidence struct {
	Found  bool           `json:"found"`
	Text   string         `json:"text"`
	Cursor history.Cursor `json:"cursor"`
}

// A trial is what a run under test has besides.
type trial struct {
	Test
	// observers are given each event.
	observers []func(trace.Event)
	order     *explore.Run
	report    *report.Report
	asker
	// The client has been told of these gaps, and of so many errors.
	toldGaps   []trace.Gap
	toldErrors int
}

// newTrial returns nil for a program that is not under test. It puts a search's schedule into the config.
func (s *Session) newTrial(r Request, config *program.Config) (*trial, error) {
	if r.Test == nil || r.Stream {
		return nil, nil //nolint:nilnil // most programs have none
	}
	t := &trial{Test: *r.Test}
	if t.Search != 0 {
		search := s.searches[t.Search]
		if search == nil || len(search.batch) == 0 {
			return nil, words.Say("session.not-open").Int("program", t.Search).Err()
		}
		t.order, search.host = &search.batch[0], config.Host
		config.Schedule, t.observers = t.order.Schedule(), append(t.observers, t.order.Observe)
	}
	if t.Report {
		var add func(trace.Event)
		t.report, add = report.Follow(*config, r.Lang)
		t.observers = append(t.observers, add)
	}
	return t, nil
}

// observing returns a function that gives each event to the observers, and then to record. The trial may be nil.
func (t *trial) observing(record func(trace.Event)) func(trace.Event) {
	if t == nil {
		return record
	}
	return func(e trace.Event) {
		for _, observe := range t.observers {
			observe(e)
		}
		record(e)
	}
}

// onTrial is onRun for a method that needs a program under test.
func (s *Session) onTrial(method func(*run, Request) (Reply, error)) func(Request, func(Reply)) (Reply, error) {
	return s.onRun(func(n *run, r Request) (Reply, error) {
		if n.trial == nil {
			return Reply{}, words.Say("session.needs").Text("op", string(r.Op)).Text("field", "test").Err()
		}
		return method(n, r)
	})
}

// attend carries out a request, and for a test adds the troubles that have come since the last.
func (n *run) attend(r Request, method func(*run, Request) (Reply, error)) (Reply, error) {
	t := n.trial
	if t == nil {
		return method(n, r)
	}
	looks := r.To == "frame" || r.Op == Seek || slices.Contains([]string{"frames", "findings", "pixel", "picture"}, r.What)
	if looks && t.order != nil && !n.config.IsNode() {
		t.order.Observe(explore.LookedAtScreen())
	}
	reply, err := t.carryOut(r, func() (Reply, error) { return method(n, r) })
	if !t.waiting {
		reply.Troubles = n.newTroubles(r.Op == Finish || n.progress.Idle, r.Lang)
	}
	return reply, err
}

func (n *run) newTroubles(over bool, l words.Language) (troubles []Trouble) {
	t := n.trial
	for _, gap := range (driver.Driver{Program: n.program}).Failing(nil, over) {
		if !slices.Contains(t.toldGaps, gap) {
			at := n.log.HintOf(gap)
			if t.toldGaps = append(t.toldGaps, gap); at == history.Never {
				at = n.log.Last()
			}
			troubles = append(troubles, Trouble{gap.Kind, gap.Message().In(l), at})
		}
	}
	for _, line := range n.log.Errors[t.toldErrors:] {
		troubles = append(troubles, Trouble{Text: line.Text, Cursor: line.Cursor})
	}
	t.toldErrors = len(n.log.Errors)
	return troubles
}

func (n *run) endTest(Request) (Reply, error) { return Reply{}, n.drive(driver.Driver.Finish) }

func (n *run) reportSoFar(r Request) (Reply, error) {
	made := n.trial.report
	if made == nil {
		return Reply{}, words.Say("session.needs").Text("op", string(r.Op)).Text("field", "test.report").Err()
	}
	made.EndAlone(program.Result{Remaining: n.program.Remaining(), Gaps: n.program.Gaps()}, n.err)
	return pageOf(made)
}

func (n *run) call(r Request) (reply Reply, err error) {
	n.steer()
	err = n.drive(func(d driver.Driver) (err error) {
		reply.Value, err = d.Call(driver.Call{Script: r.Script, On: r.Selector, Args: r.Args})
		return err
	})
	return reply, err
}

func (n *run) linger(Request) (reply Reply, err error) {
	err = n.drive(func(d driver.Driver) error {
		waited, err := d.Linger()
		reply.Waited = Milliseconds(waited)
		return err
	})
	return reply, err
}

func (n *run) seek(r Request) (reply Reply, err error) {
	evidence, err := n.log.Seek(r.Question)
	if err == nil {
		reply.Evidence = &Evidence{evidence.Found, evidence.Said.In(r.Lang), evidence.Cursor}
	}
	return reply, err
}

func (n *run) elements(r Request) (reply Reply, err error) {
	err = n.drive(func(d driver.Driver) (err error) {
		reply.Elements, err = d.Elements(r.Selector)
		return err
	})
	return reply, err
}

func (n *run) responses(Request) (reply Reply, _ error) {
	reply.Responses = append([]node.Response{}, driver.Driver{Program: n.program}.Responses()...)
	return reply, nil
}

func account(log *driver.Log, _ history.Cursor, r Request) (Reply, error) {
	return Reply{Text: new(log.Account(r.Lang))}, nil
}
