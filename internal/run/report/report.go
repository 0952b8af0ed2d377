// Package report records a run for the web viewer, and joins the two in one page.
package report

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/export"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/recording"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// Level is how much a run must trace for its report.
const Level = trace.WithVariables

// mostHistory bounds the memory of the events that are kept, in bytes.
const mostHistory = 160 << 20

// A Report takes a run's events, and then its end. It is an [export.Exporter].
type Report struct {
	config  program.Config
	names   *export.Names
	history *history.History
	options recording.Options
	thin    func(trace.Event)
}

// New returns an empty report. The events that it is given must have been through names.
func New(config program.Config, names *export.Names, l words.Language) *Report {
	r := &Report{config: config, names: names, history: history.New(0), options: recording.Options{Language: l, Edit: names.Text}}
	r.thin, r.options.End.Recorded = history.Thin(r.history.Append), true
	return r
}

// Follow returns an empty report, and the function that takes the run's events as they are.
func Follow(config program.Config, l words.Language) (*Report, func(trace.Event)) {
	names := &export.Names{}
	if !config.IsNode() { // a Node program knows its files only by their places in the root
		names.Hide(cmp.Or(config.Root, filepath.Dir(config.File)), append(slices.Sorted(maps.Values(config.Mocks)), config.File)...)
	}
	r := New(config, names, l)
	return r, func(e trace.Event) { r.Add(names.Event(e)) }
}

// Run runs a program, and returns the report of as much as ran, even if a limit stopped it.
func Run(config program.Config, l words.Language) (*Report, error) {
	r, add := Follow(config, l)
	result, err := program.Run(config, program.Output{Trace: add, Level: Level})
	if err != nil && result.Status != program.StatusLimited {
		return nil, err
	}
	r.End(result, err)
	return r, nil
}

// Record runs a program, and writes its recording alone, for a page that can take input once its engine has come.
// The cursors are those of a session that opens the same config with statements.
func Record(w io.Writer, config program.Config, l words.Language) error {
	r, err := Run(config, l)
	if err != nil {
		return err
	}
	r.options.End.Recorded = false
	return recording.Write(w, r.history, r.options)
}

// Add takes the run's next event.
func (r *Report) Add(e trace.Event) {
	if r.options.Cut = r.options.Cut || r.history.Bytes() > mostHistory; !r.options.Cut {
		r.thin(e)
	}
}

// End takes what the run ended with, and looks for its other orders.
func (r *Report) End(result program.Result, err error) {
	if r.EndAlone(result, err); err == nil {
		r.history.SetRaces(explore.Races(r.config))
	}
}

// EndAlone is End for a run that a test has driven, whose other orders its config does not give.
func (r *Report) EndAlone(result program.Result, err error) {
	end := &r.options.End
	end.Finished, end.Failure = err != nil || result.Remaining == "", words.Of(err).Edit(r.names.Text)
	if stop, ok := errors.AsType[*limit.Error](err); ok {
		end.FailedAt = panes.Position(r.names.Event(trace.Event{Pos: stop.Pos}).Pos)
	}
	r.history.SetIdle(err == nil && end.Finished && !r.options.Cut)
	gaps := slices.Clone(result.Gaps)
	for i, gap := range gaps {
		gaps[i].Pos = r.names.Event(trace.Event{Pos: gap.Pos}).Pos
	}
	r.history.SetGaps(gaps)
}
