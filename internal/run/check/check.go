// Package check holds a run to its budgets, and reports its statistics and findings.
package check

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// maxErrors is how many uncaught errors a report spells out.
const maxErrors = 5

// Budgets is what a run is held to. A nil field sets no budget.
type Budgets struct {
	MaxTask, MaxInputDelay *time.Duration
	MaxDropped             *int
	// Output is what the run must print on standard output.
	Output *string
	// FailOn lists the kinds of finding that the run must not have.
	FailOn []trace.FindingKind
}

// A Report is the outcome for one file.
type Report struct {
	File string
	// Status is the exit status that this file alone would give.
	Status   int
	Time     time.Duration
	Stats    trace.Stats
	Findings []trace.Finding
	// Failures are the missed budgets and the uncaught errors.
	Failures words.List
	// Gaps is what the run left out. Any but a minor one gives status 2.
	Gaps []trace.Gap
	// Error is why the run could not start or had to stop.
	Error words.Message
	// Notes are frameloop's own remarks, other than the gaps.
	Notes words.List
	// Orders is set when every order was checked.
	Orders *Orders
}

// Unreadable returns the report on a file that could not be run.
func Unreadable(file string, err error) Report {
	return Report{File: file, Status: program.StatusOf(err), Error: words.Of(err)}
}

// Run checks one run of a program.
func Run(config program.Config, budgets Budgets) Report {
	return run(config, budgets, func(trace.Event) {})
}

func run(config program.Config, budgets Budgets, observe func(trace.Event)) Report {
	var (
		r        = Report{File: config.File}
		analysis trace.Analysis
		printed  strings.Builder
		uncaught int
	)
	output := program.Output{Level: trace.NoStatements, Trace: func(e trace.Event) {
		observe(e)
		analysis.Add(e)
		switch {
		case e.Kind == trace.Hint && e.Name == "" && len(r.Notes) < maxErrors:
			r.Notes = append(r.Notes, e.Message())
		case e.Kind == trace.Error:
			if uncaught++; uncaught <= maxErrors {
				r.Failures = append(r.Failures, words.Verbatim(errorLine(e)))
			}
		}
	}}
	if budgets.Output != nil {
		output.Stdout = &printed
	}
	result, err := program.Run(config, output)
	analysis.SetIdle(err == nil && result.Remaining == "")
	r.Time, r.Stats, r.Findings, r.Gaps = result.Time, analysis.Stats(), analysis.Findings(), result.Gaps
	if uncaught > maxErrors {
		r.Failures = append(r.Failures, words.Say("check.more-errors").Count(uncaught-maxErrors))
	}
	if err != nil {
		r.Status, r.Error = result.Status, words.Of(err)
		return r
	}
	if result.Status != program.StatusOK && uncaught == 0 {
		r.Failures = append(r.Failures, words.Say("check.exited").Int("status", result.Status))
	}
	r.Failures = append(r.Failures, budgets.forbidden(r.Findings)...)
	if r.Failures = append(r.Failures, budgets.missed(r.Stats, printed.String())...); len(r.Failures) > 0 {
		r.Status = program.StatusFailed
	}
	if !result.Whole() {
		r.Status = program.StatusUsage
	}
	return r
}

func errorLine(e trace.Event) string {
	first, _, _ := strings.Cut(e.Text, "\n")
	if e.Pos.File == "" || strings.Contains(first, e.Pos.String()) {
		return first
	}
	return fmt.Sprintf("%s: %s", e.Pos, first)
}

func (b Budgets) missed(stats trace.Stats, printed string) (missed words.List) {
	if b.MaxTask != nil && stats.LongestTask > *b.MaxTask {
		missed = append(missed, words.Say("check.over-max-task").Text("time", over(stats.LongestTask, *b.MaxTask)).Text("budget", b.MaxTask.String()))
	}
	if b.MaxDropped != nil && stats.Dropped > *b.MaxDropped {
		missed = append(missed, words.Say("check.over-max-dropped").Count(stats.Dropped).Int("budget", *b.MaxDropped))
	}
	if b.MaxInputDelay != nil && stats.InputDelay > *b.MaxInputDelay {
		missed = append(missed, words.Say("check.over-max-input-delay").Text("time", over(stats.InputDelay, *b.MaxInputDelay)).Text("budget", b.MaxInputDelay.String()))
	}
	if b.Output != nil {
		if _, difference := Difference(Lines(printed), Lines(*b.Output)); !difference.IsZero() {
			missed = append(missed, words.Say("check.unexpected-output").Phrase("difference", difference))
		}
	}
	return missed
}

// over writes a time that is over a budget, in full if rounding would hide that.
func over(d, budget time.Duration) string {
	if words.Duration(d) == words.Duration(budget) {
		return fmt.Sprintf("%v ms", words.Milliseconds(d))
	}
	return words.Duration(d)
}

// Lines splits output into lines. The kind of line break, and any at the very end, do not count.
func Lines(text string) (lines []string) {
	for line := range strings.Lines(strings.TrimRight(webtext.NormalizeNewlines(text), " \t\n")) {
		lines = append(lines, strings.TrimRight(line, " \t\n"))
	}
	return lines
}

// Difference finds the first line that is not the one wanted. It returns its index and says how, or nothing if there is none.
func Difference(got, want []string) (index int, how words.Message) {
	for i := range max(len(got), len(want)) {
		switch {
		case i >= len(got):
			return i, words.Say("check.line-missing").Int("line", i+1).Text("want", strconv.Quote(want[i]))
		case i >= len(want):
			return i, words.Say("check.line-extra").Int("line", i+1).Text("got", strconv.Quote(got[i]))
		case got[i] != want[i]:
			return i, words.Say("check.line-differs").Int("line", i+1).Text("got", strconv.Quote(got[i])).Text("want", strconv.Quote(want[i]))
		}
	}
	return 0, words.Message{}
}
