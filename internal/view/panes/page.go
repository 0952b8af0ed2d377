package panes

import (
	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Page is the page as it was last painted, and the path of the current event over it.
type Page struct {
	Title string `json:"title"`
	// Status says how the picture stands to the DOM.
	Status Piece `json:"status,omitzero"`
	// Width and Height are the viewport's, in CSS pixels. They are 0 until the page has begun.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Picture counts the frames painted, so it changes when Drawing does. Pixels are too heavy for every step's JSON.
	Picture int           `json:"picture"`
	Drawing trace.Drawing `json:"-"`
	// Hint says why there is nothing to see.
	Hint string `json:"hint,omitzero"`
	// Path outlines the elements that an event passes through, and Target the one whose listener runs.
	Path   []Box `json:"path,omitzero"`
	Target *Box  `json:"target,omitzero"`
}

// A Box is where the picture shows an element, in CSS pixels.
type Box struct {
	X      float64     `json:"x"`
	Y      float64     `json:"y"`
	Width  float64     `json:"width"`
	Height float64     `json:"height"`
	Role   colors.Role `json:"role"`
	Label  string      `json:"label,omitzero"`
}

// located is a drawing that knows where it shows each node.
type located interface {
	Locate(node int) (x, y, width, height float64)
}

// Page returns the page.
func (s *Scene) Page() Page {
	state := s.state
	page := Page{
		Title: s.Language.Say("panes.page.title"), Status: s.pageStatus(),
		Width: state.Device.Width, Height: state.Device.Height, Picture: state.Painted + state.Composited, Drawing: state.Picture,
	}
	switch {
	case page.Width == 0:
		page.Hint = s.Language.Say("panes.page.hint")
	case page.Drawing == nil:
		page.Hint = s.Language.Say("panes.page.unpainted")
	case blank(&state.DOM):
		page.Hint = s.Language.Say("panes.page.blank")
	}
	dispatch, _ := state.Main().Dispatch()
	for _, target := range dispatch.Path {
		// Lines around the whole page would only be clutter.
		if node := state.DOM.Node(target.Node); node != nil && node.Name != "html" && node.Name != "body" {
			if box, ok := s.box(target); ok {
				page.Path = append(page.Path, box)
			}
		}
	}
	if box, ok := s.box(dispatch.CurrentTarget); ok && dispatch.Phase != 0 {
		box.Label = words.Say("panes.page.target").Text("event", dispatch.Type).Phrase("phase", explain.PhaseName(dispatch.Phase)).In(s.Language)
		page.Target = &box
	}
	return page
}

func (s *Scene) pageStatus() Piece {
	switch blocked := s.Blocked(); {
	case blocked > 0:
		return Piece{words.Say("panes.page.frozen").Time("time", blocked).In(s.Language), colors.Danger}
	case s.state.Picture == nil:
		return Piece{}
	case s.state.DOM.Dirty() && !s.Flowing:
		return Piece{s.Language.Say("panes.page.behind"), colors.Warning}
	}
	return Piece{s.Language.Say("panes.page.painted"), colors.Muted}
}

func (s *Scene) box(target trace.Target) (Box, bool) {
	box := Box{Role: colors.Input}
	if picture, ok := s.state.Picture.(located); ok && target.Node != 0 {
		box.X, box.Y, box.Width, box.Height = picture.Locate(int(target.Node))
	}
	return box, box.Width > 0 && box.Height > 0
}

// blank reports whether the document is the empty one that a bare script starts with.
func blank(dom *history.Document) bool {
	if dom.Len() > 5 { // the document, a doctype, html, head and body
		return false
	}
	for _, node := range dom.All() {
		if node.Name == "body" {
			return node.FirstChild == 0 && len(node.Attributes) == 0
		}
	}
	return false
}
