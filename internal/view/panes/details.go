package panes

import (
	"strings"

	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// MostCauses is how many jobs behind the selected one are listed.
const MostCauses = 50

// A Detail is one of the panes that share a place. It is that pane's key in a [View].
type Detail string

// The details.
const (
	TreeDetail      Detail = "tree"
	PoolDetail      Detail = "pool"
	PromisesDetail  Detail = "promises"
	VariablesDetail Detail = "variables"
	CausesDetail    Detail = "causes"
	FindingsDetail  Detail = "findings"
	OrdersDetail    Detail = "orders"
	GapsDetail      Detail = "gaps"
)

// A Tab chooses a detail.
type Tab struct {
	ID    Detail `json:"id"`
	Label string `json:"label"`
}

// Details returns the tabs that the run has a use for. The first is the one to start on.
func (s *Scene) Details() (tabs []Tab) {
	add := func(id Detail, label words.Message) { tabs = append(tabs, Tab{id, label.In(s.Language)}) }
	if s.Node {
		add(PoolDetail, words.Say("panes.pool.title"))
		add(TrafficDetail, words.Say("servers.pane.title"))
	} else if s.HasPage {
		add(TreeDetail, words.Say("panes.tree.title"))
	}
	add(VariablesDetail, words.Say("variables.pane.title"))
	add(PromisesDetail, words.Say("promise.pane.title"))
	add(CausesDetail, words.Say("panes.causes.title"))
	if n := len(s.history.Findings()); n > 0 {
		add(FindingsDetail, words.Say("panes.findings.title-count").Count(n))
	} else {
		add(FindingsDetail, words.Say("panes.findings.title"))
	}
	if n := len(s.history.Races().Outcomes); n > 1 {
		add(OrdersDetail, words.Say("race.title").Count(n))
	}
	if n := len(s.history.Gaps()); n > 0 {
		add(GapsDetail, words.Say("panes.gaps.title-count").Count(n))
	}
	return tabs
}

// Causes is the selected job, and then the chain of work behind it, nearest first.
type Causes struct {
	List[Cause]
	// Hint stands in for the list while nothing is selected.
	Hint string `json:"hint,omitzero"`
}

// A Cause is a job, and the moment that it was asked for.
type Cause struct {
	// Lead joins it to the row before.
	Lead  string      `json:"lead,omitzero"`
	Tag   string      `json:"tag"`
	Role  colors.Role `json:"role"`
	Label string      `json:"label"`
	When  string      `json:"when"`
	// Code is the line that asked for it. If none did, Hint says so.
	Pos   Position       `json:"pos,omitzero"`
	Place string         `json:"place,omitzero"`
	Code  string         `json:"code,omitzero"`
	Hint  string         `json:"hint,omitzero"`
	Step  history.Cursor `json:"step"`
	Tip   string         `json:"tip"`
}

// Causes returns some of the selected job's chain.
func (s *Scene) Causes(r Range) Causes {
	var causes Causes
	var chain []Cause
	if selected := s.history.Job(s.Selected); selected != nil {
		for _, job := range append([]*history.Job{selected}, s.history.Causes(selected.ID, MostCauses)...) {
			chain = append(chain, s.Links(job)...)
		}
		chain[0].Lead = ""
	} else {
		causes.Hint = s.Language.Say("panes.causes.hint")
	}
	causes.List = listOf(len(chain), r, 0, func(i int) Cause { return chain[i] })
	return causes
}

// Links returns one job's part of a chain: its asking, and the settling of a promise that let it run.
func (s *Scene) Links(job *history.Job) []Cause {
	links := []Cause{s.asking(job)}
	if p := s.history.Promise(job.Reaction.On); p != nil && p.Settled.By(job.Asked.Cursor) && job.Via != trace.ViaThenable {
		links = append(links, s.settling(p))
	}
	for i := range links {
		cause, pos := &links[i], trace.Position(links[i].Pos)
		cause.Place, cause.Code = s.place(pos), words.Shorten(strings.TrimSpace(s.history.SourceLine(pos)), mostCode)
		if cause.Lead = s.Language.Say("panes.causes.from"); pos.Line == 0 {
			cause.Hint = s.Language.Say("panes.causes.host")
		}
	}
	return links
}

// asking is the row for the moment that a job was asked for.
func (s *Scene) asking(job *history.Job) Cause {
	return Cause{
		Tag: kindName(job).In(s.Language), Role: roleOf(job), Label: explain.Label(job).In(s.Language),
		When: words.Say("panes.causes.when").Time("time", job.Asked.Time).In(s.Language),
		Pos:  Position(job.Pos), Step: s.history.Clamp(job.Asked.Cursor), Tip: s.Language.Say("panes.causes.tip"),
	}
}

// Findings is what the check command would report of the run so far.
type Findings struct {
	List[Finding]
	// Hint stands in for an empty list.
	Hint string `json:"hint,omitzero"`
}

// A Finding is one fault, however often it came. A click leads to the worst case.
type Finding struct {
	// Kind is the name that check knows it by, in any language.
	Kind   trace.FindingKind `json:"kind"`
	Role   colors.Role       `json:"role"`
	Pos    Position          `json:"pos,omitzero"`
	Place  string            `json:"place,omitzero"`
	Count  string            `json:"count"`
	Text   string            `json:"text"`
	Advice string            `json:"advice"`
	Step   history.Cursor    `json:"step"`
	Tip    string            `json:"tip"`
}

// Findings returns some of the findings.
func (s *Scene) Findings(r Range) Findings {
	all := s.history.Findings()
	findings := Findings{List: listOf(len(all), r, 0, func(i int) Finding {
		f := all[i]
		row := Finding{
			Kind: f.Kind, Role: colors.Danger, Pos: Position(f.Pos), Place: s.place(f.Pos),
			Count: words.Say("panes.findings.times").Count(f.Count).In(s.Language),
			Text:  f.What().In(s.Language), Advice: f.Kind.Remedy().In(s.Language),
			Step: s.history.Clamp(history.Cursor(f.Step)), Tip: s.Language.Say("panes.findings.tip"),
		}
		if f.Pos.Line > 0 && s.inMainFile(f.Pos) {
			row.Place = words.Say("panes.findings.line").Int("line", int(f.Pos.Line)).In(s.Language)
		}
		return row
	})}
	if len(all) == 0 {
		findings.Hint = s.Language.Say("panes.findings.hint")
	}
	return findings
}
