package session

import (
	"errors"
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/run/check"
	"github.com/frameloop/frameloop/internal/run/driver"
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

// Version goes up with any change that would mislead a client of the one before.
const Version = 1

// An Op is what a request asks for.
type Op string

// The operations.
const (
	Open     Op = "open"
	Input    Op = "input"
	Advance  Op = "advance"
	Evaluate Op = "evaluate"
	Query    Op = "query"
	View     Op = "view"
	Close    Op = "close"
	Explore  Op = "explore"
	Check    Op = "check"
	Examples Op = "examples"
	Read     Op = "read"
	Predict  Op = "predict"
	Races    Op = "races"
	Report   Op = "report"
)

// A Request is a message from the client. Each operation reads only its own fields.
type Request struct {
	Version int
	ID      int
	Op      Op
	// Program is the ID of the request that opened the program.
	Program int
	// Lang is the language of the reply's error, view and steps.
	Lang words.Language

	// For open, explore, check, predict, races and report.
	Config *Config
	// For open. Statements records statements, calls and returns too. Stream sends the events to
	// the client, in place of keeping them.
	Statements, Stream bool

	// For input, one of these.
	Actions []string
	Inputs  []TimedInput

	// For advance, one of these. To is "load", "frame" or "idle".
	To     string
	By     *Span
	Permit *Permit

	// For evaluate.
	Script string

	// For query.
	What     string
	Selector string
	X, Y     int
	// For query and view. Nil is the latest, unless Show has one.
	Cursor *Place
	// For view.
	Show *panes.Request

	// For explore, and for a check of every order.
	Search *Search
	// For check. Watch is the path of a file that the client means to replace, unless a run reads it.
	Budgets Budgets
	Watch   string

	TestRequest

	// For read.
	Text *gallery.Text
	// For predict.
	Guess []string

	// For source, learn and halt.
	File  string
	Races history.Races
	Why   words.Message

	malformed error
}

// Config says what to run, and how.
type Config struct {
	program.Config
	// Files and Bytes, if either is given, take the place of this machine's files. Their keys are paths.
	Files map[string]string
	Bytes map[string][]byte
}

// Search bounds a walk over a program's orders.
type Search explore.Options

// Budgets is what a check holds a run to.
type Budgets check.Budgets

// TimedInput happens at its Time or, if the program is past that, as soon as it can.
type TimedInput program.TimedInput

// Span is a length of virtual time. It is a struct so that gob keeps a zero one.
type Span struct{ time.Duration }

// Forever is a time that no run reaches.
const Forever = time.Duration(math.MaxInt64 / 2)

// Permit says how far a program may run. It is held at whichever bound comes first, even in the
// middle of a task. A permit replaces the one before.
type Permit struct {
	Until time.Duration
	// Events counts from the start of the run.
	Events int
}

// A Place is a cursor. It is a struct for the same reason as a Span.
type Place struct{ history.Cursor }

// A Reply is a message to the client.
type Reply struct {
	// ID is the request's. More says that further replies to it will follow.
	ID   int  `json:"id"`
	More bool `json:"more,omitempty"`
	// Error is why the request failed.
	Error *Failure `json:"error,omitempty"`
	// Status is where the program stands. A request that reached no open program has none.
	Status Status `json:"status,omitzero"`

	// Events is what a streaming program has done since the last reply.
	Events []trace.Event `json:"events,omitempty"`
	// Accepted gives each of an input request's Inputs the time that replays it exactly.
	Accepted []Milliseconds `json:"accepted,omitempty"`

	// The answers to evaluate and query.
	Text     *string         `json:"text,omitempty"`
	Box      *driver.Box     `json:"box,omitempty"`
	Lines    []driver.Line   `json:"lines,omitzero"`
	Frames   *Frames         `json:"frames,omitempty"`
	Findings []trace.Finding `json:"findings,omitzero"`
	Gaps     []trace.Gap     `json:"gaps,omitzero"`
	Requests []route.Request `json:"requests,omitzero"`
	Pixel    []int           `json:"pixel,omitempty"`
	PNG      []byte          `json:"png,omitempty"`

	View *panes.View `json:"view,omitempty"`
	// Pixels are RGBA, in rows of Width.
	Pixels []byte `json:"pixels,omitempty"`
	Width  int    `json:"width,omitempty"`

	// LeftOut is all of a streaming program's gaps, whenever they have changed.
	LeftOut *LeftOut `json:"leftOut,omitempty"`

	Examples []gallery.Entry  `json:"examples,omitempty"`
	Read     *gallery.Reading `json:"read,omitempty"`
	Quiz     *panes.Quiz      `json:"quiz,omitempty"`
	Races    *history.Races   `json:"races,omitempty"`

	TestReply

	// Found is an order that explore has just found, and Explored the whole result.
	Found    *explore.Order  `json:"found,omitempty"`
	Explored *explore.Result `json:"explored,omitempty"`

	// Reading says that a check is about to read the watched file. It is sent at once, as the
	// process may not live to report.
	Reading bool          `json:"reading,omitempty"`
	Report  *check.Report `json:"report,omitempty"`
}

// LeftOut is a list of gaps. It is a struct for the same reason as a Span.
type LeftOut struct {
	Gaps []trace.Gap `json:"gaps"`
}

// Status is where a program stands.
type Status struct {
	// Now is the virtual time, and Reached a time before which nothing more will happen.
	Now     Milliseconds `json:"now"`
	Reached Milliseconds `json:"reached"`
	// Events counts the events so far, so the latest cursor is one less. Inputs counts the accepted input.
	Events int `json:"events"`
	Inputs int `json:"inputs"`
	// Idle reports that nothing is left to do, unless more input comes.
	Idle bool `json:"idle"`
	// Exit is the status that "frameloop run" would give if it ended now.
	Exit int `json:"exit"`
}

// Frames is the frame statistics of a run so far.
type Frames struct {
	Painted     int          `json:"painted"`
	Dropped     int          `json:"dropped"`
	LongestTask Milliseconds `json:"longestTaskMs"`
	InputDelay  Milliseconds `json:"inputDelayMs"`
}

// A Failure says why a request failed.
type Failure struct {
	Text string `json:"text"`
	// Said is Text for any language.
	Said words.Message `json:"-"`
	// Limit reports that a limit stopped the program, at File, Line and Column if those are known. Flag raises it.
	Limit  bool   `json:"limit,omitempty"`
	Flag   string `json:"flag,omitempty"`
	File   string `json:"file,omitempty"`
	Line   int32  `json:"line,omitempty"`
	Column int32  `json:"column,omitempty"`
	// Fatal reports that the whole session is over, with every program in it.
	Fatal bool `json:"fatal,omitempty"`
}

// FailureOf returns the failure for an error, or nil for none.
func FailureOf(err error, lang words.Language) *Failure {
	if err == nil {
		return nil
	}
	f := &Failure{Said: words.Of(err)}
	f.Text = f.Said.In(lang)
	if stop, ok := errors.AsType[*limit.Error](err); ok {
		f.Limit, f.Flag, f.File, f.Line, f.Column = true, stop.Flag, stop.Pos.File, stop.Pos.Line, stop.Pos.Column
	}
	return f
}

// Pos returns where the program was stopped, if that is known.
func (f *Failure) Pos() trace.Position {
	return trace.Position{File: f.File, Line: f.Line, Column: f.Column}
}

func (f *Failure) Error() string { return f.Text }

// Message returns what Error does, for any language.
func (f *Failure) Message() words.Message { return f.Said }

// Unwrap lets a Go client tell a limit as it would in its own process.
func (f *Failure) Unwrap() error {
	if f.Limit {
		return &limit.Error{Pos: f.Pos(), Flag: f.Flag}
	}
	return nil
}
