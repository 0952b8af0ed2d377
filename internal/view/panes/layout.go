package panes

// A Pane is a part of a viewer that can be closed.
type Pane string

// The panes. On Node, the ring of phases is in the page's place.
const (
	SourcePane   Pane = "source"
	ConsolePane  Pane = "console"
	PagePane     Pane = "page"
	DetailsPane  Pane = "details"
	LoopPane     Pane = "loop"
	TimelinePane Pane = "timeline"
)

// A Place is a pane, and whether the program has anything to show in it.
type Place struct {
	ID     Pane   `json:"id"`
	Label  string `json:"label"`
	Needed bool   `json:"needed"`
}

// Places returns every pane. One that is not needed gives up its room, unless the user asks for it.
func (s *Scene) Places() []Place {
	l := s.Language
	page := Place{PagePane, l.Say("panes.place.page"), s.HasPage}
	if s.Node {
		page = Place{PagePane, l.Say("panes.place.phases"), true}
	}
	return []Place{
		{SourcePane, l.Say("panes.place.source"), true},
		{ConsolePane, l.Say("panes.console.title"), true},
		page,
		{DetailsPane, l.Say("panes.place.details"), true},
		{LoopPane, l.Say("panes.thread.main"), true},
		{TimelinePane, s.TimelineTitle(), true},
	}
}

// NeedsCallbacks reports whether the program has a use for the list of rAF and idle callbacks.
func (s *Scene) NeedsCallbacks() bool { return s.history.Needs().Frames }
