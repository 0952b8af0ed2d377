package pane

import (
	"fmt"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/panes"
)

// Traffic lists the streams' buffers, each as a bar with its high-water mark, and the connections.
func (s *Scene) Traffic(r ui.Rect) {
	traffic := s.Model.Traffic(panes.Range{})
	if traffic.Total == 0 {
		s.Hint(r, traffic.Hint)
		return
	}
	r.CutTop(4)
	s.List(r, ui.List{
		Name: "traffic", Rows: traffic.Total, RowHeight: 38,
		InView: func(top, count int) { traffic = s.Model.Traffic(panes.Range{From: top, Count: count}) },
		Row:    func(i int, cell ui.Rect) { s.flow(cell, fmt.Sprint("flow ", i), traffic.At(i)) },
	})
}

func (s *Scene) flow(r ui.Rect, name string, flow panes.Flow) {
	if s.Add(ui.Region{Name: name, Rect: r, Cursor: ui.Hand, Tip: flow.Tip, Click: func() { s.Seek(flow.Step) }}) {
		s.Fill(r, 0, s.Theme.Well)
	}
	r = r.Inset(padding, 2)
	title, color := r.CutTop(18), s.Theme.Of(flow.Role)
	if flow.Gauge == nil {
		s.Label(title, flow.Name, ui.Small.Strong(), s.Theme.Text)
		s.Label(r, flow.State, ui.Small, color)
		return
	}
	s.Trail(&title, flow.State, ui.Small, color, 6)
	s.Label(title, flow.Name, ui.Small.Strong(), s.Theme.Text)
	bar := r.Centered(r.W, 8)
	s.Fill(bar, 2, s.Theme.Border)
	s.Fill(ui.Rect{X: bar.X, Y: bar.Y, W: bar.W * flow.Gauge.Length, H: bar.H}, 2, color)
	s.Fill(ui.Rect{X: bar.X + bar.W*flow.Gauge.Mark - 1, Y: bar.Y - 3, W: 2, H: bar.H + 6}, 0, s.Theme.Text)
}
