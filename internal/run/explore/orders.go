package explore

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Result lists the distinct outcomes of a program. Its JSON is the output of explore --json.
type Result struct {
	// Complete is set if every path was taken, and nothing was cut off. Otherwise Incomplete says why not.
	Complete    bool       `json:"complete"`
	Incomplete  words.List `json:"incomplete,omitempty"`
	Assumptions words.List `json:"assumptions"`
	Runs        int        `json:"runs"`
	Orders      []Order    `json:"orders"`
}

// An Order is one outcome, and the plainest way to get it.
type Order struct {
	Schedule string `json:"schedule"`
	// Lines is standard output.
	Lines []string `json:"lines"`
	// Stderr is the program's standard error, uncaught errors included.
	// StderrAfter gives for each of its lines how many of Lines came first.
	Stderr      []string   `json:"stderr,omitempty"`
	StderrAfter []int      `json:"stderrAfter,omitempty"`
	Reasons     words.List `json:"reasons"`
	// Status is the run's exit status, Errors its uncaught errors, and Error the first of those.
	Status int      `json:"status"`
	Error  string   `json:"error,omitempty"`
	Errors []string `json:"errors,omitempty"`
	// DOM is how the final DOM differs from the usual order's, as lines of a diff.
	DOM []string `json:"dom,omitempty"`
	// Notes say what the run left out, and why it ended early if it did.
	Notes words.List `json:"notes,omitempty"`
}

// Transcript returns both streams' lines in their order, after "| " for standard output and "! " for standard error.
func (o Order) Transcript() (transcript []string) {
	next := 0
	for i := range len(o.Lines) + 1 {
		for ; next < len(o.Stderr) && o.StderrAfter[next] <= i; next++ {
			transcript = append(transcript, "! "+o.Stderr[next])
		}
		if i < len(o.Lines) {
			transcript = append(transcript, "| "+o.Lines[i])
		}
	}
	return transcript
}

// Against returns how the transcript differs from another order's, as lines of a diff.
func (o Order) Against(usual Order) []string {
	return difference(strings.Join(usual.Transcript(), "\n")+"\n", strings.Join(o.Transcript(), "\n")+"\n")
}

// Orders finds every outcome that a program can have. progress, if not nil, is called after each run.
func Orders(config program.Config, options Options, progress func(Result)) (Result, error) {
	var coverage Coverage
	var usualDOM string
	result, seen := Result{Assumptions: Assumptions(config, options)}, map[[sha256.Size]byte]bool{}
	bound, err := Walk(options, func(schedule string, observe func(trace.Event)) (*outcome, error) {
		config := config
		config.Schedule = schedule
		return runOnce(config, observe)
	}, func(path Path, o *outcome) {
		if result.Runs++; result.Runs == 1 {
			usualDOM = o.dom
		}
		coverage.Count(o.ended.Gaps, o.stopped != nil)
		if !seen[o.digest] {
			seen[o.digest] = true
			o.Schedule, o.Reasons, o.DOM = path.Schedule, path.Reasons, difference(usualDOM, o.dom)
			result.Orders = append(result.Orders, o.Order)
		}
		if progress != nil {
			progress(result)
		}
	})
	coverage.Bound = bound
	result.Complete, result.Incomplete = err == nil && coverage.Complete(), coverage.Shortfalls()
	return result, err
}

// An outcome is all that a run leaves behind.
type outcome struct {
	Order
	dom     string
	ended   program.Result
	stopped error
	digest  [sha256.Size]byte
}

func runOnce(config program.Config, observe func(trace.Event)) (*outcome, error) {
	o, unusual := &outcome{}, false
	var streams streams
	printer := program.Output{Stdout: writer(streams.out), Stderr: writer(streams.err)}
	p, err := program.Start(config, program.Output{Level: trace.OutputOnly, Trace: func(e trace.Event) {
		if e.Kind != trace.Hint { // which is frameloop's word, and not the program's
			printer.Send(e)
		}
		if e.Kind == trace.Error {
			first, _, _ := strings.Cut(e.Text, "\n")
			o.Errors = append(o.Errors, first)
		}
		if decision, ok := e.Detail.(trace.Decision); ok && decision.Taken > 0 {
			unusual = true
		}
		observe(e)
	}})
	if err != nil {
		return nil, err
	}
	defer p.Close()
	// A program that cannot run at all is the user's to mend. One that fails only in some orders has been found out.
	if o.ended, o.stopped = program.Finish(p, config); o.stopped != nil && !unusual {
		return nil, o.stopped
	}
	if page, ok := p.(program.Page); ok {
		var b strings.Builder
		outline(&b, page.Document().Node, 0)
		o.dom = b.String()
	}
	o.Lines, o.Stderr, o.StderrAfter = lines(streams.stdout.String()), lines(streams.stderr.String()), streams.after
	o.Status, o.Notes = o.ended.Status, notesOn(o.ended, o.stopped)
	if len(o.Errors) > 0 {
		o.Error = o.Errors[0]
	}
	whole := fmt.Appendf(nil, "%q %q %v %d %t %s", streams.stdout.String(), streams.stderr.String(), o.StderrAfter, o.Status, o.stopped != nil, o.dom)
	o.digest = sha256.Sum256(whole)
	for range len(whole) / clock.StepsPerReport { // a step for each byte bounds the search's memory too
		observe(trace.Event{Kind: trace.Worked})
	}
	return o, nil
}

func notesOn(ended program.Result, stopped error) (notes words.List) {
	for _, gap := range ended.Gaps {
		notes = append(notes, gap.Message())
	}
	if stopped != nil {
		notes = append(notes, words.Of(stopped))
	}
	return notes
}

// streams collects standard output and error, and how their lines interleave.
type streams struct {
	stdout, stderr strings.Builder
	written        int // whole lines of stdout
	after          []int
}

func (s *streams) out(text string) {
	s.stdout.WriteString(text)
	s.written += strings.Count(text, "\n")
}

func (s *streams) err(text string) {
	for line := range strings.Lines(text) {
		if sofar := s.stderr.String(); sofar == "" || strings.HasSuffix(sofar, "\n") {
			s.after = append(s.after, s.written)
		}
		s.stderr.WriteString(line)
	}
}

type writer func(string)

func (w writer) Write(p []byte) (int, error) {
	w(string(p))
	return len(p), nil
}

func lines(output string) []string {
	if output == "" {
		return []string{}
	}
	return strings.Split(strings.TrimSuffix(output, "\n"), "\n")
}
