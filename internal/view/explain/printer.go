package explain

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// The layout of an account, in terminal cells.
const (
	defaultWidth = 120
	minWidth     = 60
	timeWidth    = 10
	maxIndent    = 12

	minCodeWidth   = 16
	pipedCodeWidth = 100
)

// maxTaskSteps is the most steps of one task that an account shows.
const maxTaskSteps = 10_000

// Options says how to print an account. The zero value is callbacks, in English, with no colour.
type Options struct {
	Detail Detail
	// Variables adds each variable as it changes.
	Variables bool
	Color     bool
	Language  words.Language
	// Width is the terminal's, which source lines are cut to fit. It is 0 if there is no terminal.
	Width int
}

// Level returns what a run has to record for the account.
func (o Options) Level() trace.Level {
	if o.Variables {
		return trace.WithVariables
	}
	return when(o.Detail == Statements, trace.Everything, trace.NoStatements)
}

// A Printer prints the account of a run while it goes on.
type Printer struct {
	follower *history.Follower
	account  *account
}

// NewPrinter returns a printer that writes to w.
func NewPrinter(w io.Writer, options Options) *Printer {
	p := &Printer{}
	p.follower = history.Follow(func(c history.Cursor) { p.account.print(c) })
	p.account = newAccount(w, p.follower.History, options)
	p.account.glossary = words.NewGlossary(options.Language, words.Task, words.Checkpoint, words.Vsync, words.Thenable)
	return p
}

// Add takes the run's next event.
func (p *Printer) Add(e trace.Event) { p.follower.Add(e) }

// SetIdle says that the run has ended with nothing left to do, or that it has not.
func (p *Printer) SetIdle(idle bool) { p.follower.SetIdle(idle) }

// Close prints the rest of the account, and then the run's findings.
func (p *Printer) Close() {
	p.follower.Flush()
	a := p.account
	a.flushDropped()
	findings := p.follower.Findings()
	if len(findings) > 0 {
		fmt.Fprintln(a.w)
	}
	for _, f := range findings {
		fmt.Fprintf(a.w, "%s\n    %s\n", a.paint(red, words.Printable(f.Summary().In(a.Language))), f.Kind.Remedy().In(a.Language))
	}
}

// Excerpt returns the part of the account around a cursor: up to before rows
// that lead to it, from as near the start of a task as fits, and after rows that follow.
func Excerpt(h *history.History, at history.Cursor, before, after int, l words.Language) string {
	if h.Len() == 0 {
		return ""
	}
	from, to := h.Clamp(at), h.Clamp(at)
	for c := from; c >= h.First() && before > 0; c-- {
		if detailOf(h, c) <= Callbacks && h.Event(c).Kind != trace.Mutation {
			before--
		}
		from = c
	}
	if task, ok := h.Next(from-1, history.ByTask); ok && task <= at && from > h.First() {
		from = task
	}
	for ; to < h.Last() && after > 0; to++ {
		if detailOf(h, to+1) <= Callbacks {
			after--
		}
	}
	var text strings.Builder
	a := newAccount(&text, h, Options{Language: l})
	for c := from; c <= to; c++ {
		a.print(c)
	}
	a.flushDropped()
	return text.String()
}

// An account prints rows in three columns: the time, the step and its source line.
type account struct {
	Options
	w       io.Writer
	history *history.History
	cells   runewidth.Condition // the same in every locale, so that output is too

	glossary *words.Glossary // nil in an excerpt, which is no one's first reading

	bounded bool // by a terminal's edge
	started bool
	steps   int              // in this task
	queued  map[int32]string // what was last said to be queued on each thread
	said    map[string]bool  // the reasons given in this task
	dropped struct {
		first step
		count int
	}
}

func newAccount(w io.Writer, h *history.History, options Options) *account {
	a := &account{Options: options, w: w, history: h, bounded: options.Width > 0, queued: map[int32]string{}, said: map[string]bool{}}
	a.Detail, a.Width = cmp.Or(a.Detail, Callbacks), max(minWidth, cmp.Or(a.Width, defaultWidth))
	return a
}

func (a *account) print(c history.Cursor) {
	a.printVariables(c)
	detail := detailOf(a.history, c)
	if detail > a.Detail || a.folds(c, detail) {
		return
	}
	s := stepAt(a.history, c)
	if frame, _ := s.Detail.(trace.Frame); s.Kind == trace.Vsync && frame.Dropped {
		if a.dropped.count++; a.dropped.count == 1 {
			a.dropped.first = s
		}
		return
	}
	if r := s.row(); !r.text.IsZero() {
		a.flushDropped()
		a.printRow(s, r)
	}
}

// folds reports whether a step is left out because its task has had too many, as a runaway loop does.
func (a *account) folds(c history.Cursor, detail Detail) bool {
	if a.history.Grain(c) >= history.ByTask {
		a.steps = 0
	}
	if detail == Tasks {
		return false
	}
	if a.steps++; a.steps == maxTaskSteps+1 {
		a.flushDropped()
		a.printRow(stepAt(a.history, c), row{text: words.Say("row.folded"), color: faint})
	}
	return a.steps > maxTaskSteps
}

// flushDropped prints a run of dropped frames as one row.
func (a *account) flushDropped() {
	if count := a.dropped.count; count > 0 {
		a.dropped.count = 0
		a.printRow(a.dropped.first, row{text: words.Say("row.dropped").Count(count), color: red, why: true})
	}
}

func (a *account) printRow(s step, r row) {
	if !a.started {
		a.started = true
		heading := a.cells.FillRight(a.Language.Say("row.heading.step"), a.stepWidth())
		a.line(a.paint(faint, fmt.Sprintf("%*s  %s  %s", timeWidth, "ms", heading, a.Language.Say("row.heading.source"))))
	}
	depth := a.depth(s)
	if s.Kind == trace.Start && depth == 0 {
		a.line("")
	}
	if s.Kind == trace.Start && s.job.IsTask() || len(a.said) > 256 {
		clear(a.said)
	}
	indent := strings.Repeat("│ ", min(depth, maxIndent))
	if s.Thread > 0 {
		indent = s.threadTag().In(a.Language) + " " + indent
	}
	time := fmt.Sprintf("%*.3f  ", timeWidth, words.Milliseconds(s.Time))
	for i, text := range strings.Split(r.text.In(a.Language), "\n") {
		if i > 0 {
			time, r.pos, text = blank(len(time)), trace.Position{}, "  "+text
		}
		a.columns(time, indent, words.Printable(text), r)
	}

	indent += when(s.Kind == trace.Start, "│ ", "  ")
	// A reason is given once in a task: a loop would only repeat it.
	rule := reason(s, r)
	if why := words.Printable(rule.In(a.Language)); why != "" && !a.said[why] {
		a.said[why] = true
		a.remark(indent, why)
	}
	for _, meaning := range a.glossary.Introduce(r.text, rule) {
		a.remark(indent, meaning.In(a.Language))
	}
	a.printRace(s, indent)
	if r.queues {
		a.printQueued(s, indent)
	}
}

func reason(s step, r row) words.Message {
	switch {
	case !r.why:
		return words.Message{}
	case s.Kind == trace.Mutation:
		return when(s.beforePaint(), words.Say("step.dom-changes-in-frame-briefly"), words.Say("step.dom-changes-briefly"))
	case s.Kind == trace.Error:
		return s.consequence()
	case s.Kind == trace.Input:
		return s.inputRule()
	}
	return s.sentence()
}

func (a *account) printQueued(s step, indent string) {
	queued := Queued(s.state, s.Thread).In(a.Language)
	if queued != a.queued[s.Thread] && queued != "" {
		a.remark(indent, words.Say("row.queues").Text("lists", words.Printable(queued)).In(a.Language))
	}
	a.queued[s.Thread] = queued
}

// depth counts the rows that a step stands under.
func (a *account) depth(s step) int {
	depth := when(s.Kind == trace.End, 1, 0)
	for job := range s.thread.Running() {
		if job != s.job && startDetail(job) <= a.Detail {
			depth++
		}
		if depth > maxIndent {
			break
		}
	}
	return depth
}

func (a *account) stepWidth() int { return min(a.Width-timeWidth, defaultWidth) / 2 }

// columns prints one row. A step that is too wide stays whole, and its source goes on the next line.
func (a *account) columns(time, indent, text string, r row) {
	left := a.paint(faint, time+indent) + a.paint(r.color, text)
	if r.pos.Line == 0 {
		a.line(left)
		return
	}
	gap := a.stepWidth() - a.cells.StringWidth(indent+text)
	if gap < 0 {
		a.line(left)
		left, gap = a.paint(faint, blank(len(time))+indent), a.stepWidth()-a.cells.StringWidth(indent)
	}
	place := words.Printable(fmt.Sprintf("%s:%d", baseName(r.pos.File), r.pos.Line))
	room := pipedCodeWidth
	if a.bounded {
		room = max(minCodeWidth, a.Width-len(time)-a.stepWidth()-a.cells.StringWidth(place)-4)
	}
	a.line(left + blank(gap+2) + a.paint(faint, place) + "  " + a.code(r.pos, room))
}

// code returns the source line at pos, or in a very long one the part that starts there.
func (a *account) code(pos trace.Position, room int) string {
	const longLine = 400
	line := a.history.SourceLine(pos)
	if len(line) > longLine {
		line = line[min(max(0, int(pos.Column)-1), len(line)):]
		line = strings.ToValidUTF8(line[:min(len(line), longLine)], "")
	}
	return a.cells.Truncate(words.Printable(strings.TrimSpace(line)), room, "…")
}

func (a *account) remark(indent, text string) { a.say(faint, indent, text) }

// say prints text under a row, folded at spaces.
func (a *account) say(ink color, indent, text string) {
	margin := blank(timeWidth+2) + indent
	room := max(minWidth/2, a.Width-a.cells.StringWidth(margin))
	for text != "" {
		line := a.cells.Truncate(text, room, "")
		if len(line) < len(text) {
			line = text[:lastBreak(text, len(line))]
		}
		a.line(a.paint(ink, margin+line))
		text = strings.TrimLeft(text[len(line):], " ")
	}
}

// lastBreak returns where to end a line of text, of which only limit bytes fit.
func lastBreak(text string, limit int) int {
	for i := limit; i > 0; i-- {
		if i < limit && text[i] == ' ' || words.BreaksInChinese(text, i) && utf8.RuneStart(text[i]) {
			return i
		}
	}
	return limit
}

func (a *account) line(text string) { fmt.Fprintln(a.w, strings.TrimRight(text, " ")) }

func (a *account) paint(c color, text string) string {
	if !a.Color || c == "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

func blank(cells int) string { return strings.Repeat(" ", max(0, cells)) }
