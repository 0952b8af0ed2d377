package pane

import "github.com/frameloop/frameloop/internal/desktop/ui"

// Sentence says what the step at the cursor was, and why. Where another order is possible, it has the button for those.
func (s *Scene) Sentence(r ui.Rect, orders ui.Button) {
	sentence := s.Model.Sentence()
	color, text := s.Theme.Of(sentence.Role), sentence.Text
	s.Fill(r, 8, s.Theme.Tint(color))
	s.Stroke(r, 8, 1, color)
	s.Add(ui.Region{Name: "sentence", Rect: r, Tip: sentence.Terms})
	r = r.Inset(10, 1)
	tag := r.CutLeft(78)
	s.Tag(&tag, sentence.Tag, color)
	if sentence.Race != "" {
		s.Button(r.CutRight(s.ButtonWidth(orders)).Inset(0, 8), orders)
		r.CutRight(8)
		race := r.CutBottom(r.H / 2)
		s.Icon(race.CutLeft(16), ui.Alert, s.Theme.Warning)
		s.Label(race.Inset(4, 0), sentence.Race, ui.Body.Strong(), s.Theme.Warning)
	}
	if font := (ui.Font{Size: 14}); sentence.Terms != "" && sentence.Race == "" && s.Width(text, font) <= r.W {
		r = r.Centered(r.W, font.LineHeight()+ui.Small.LineHeight())
		s.Label(r.CutTop(font.LineHeight()), text, font, s.Theme.Text)
		s.Label(r, sentence.Terms, ui.Small, s.Theme.Muted)
	} else if font := (ui.Font{Size: 16}); s.Width(text, font) <= r.W {
		s.Label(r, text, font, s.Theme.Text)
	} else if !s.Paragraph(r, text, ui.Font{Size: 14}, s.Theme.Text) {
		s.Add(ui.Region{Name: "sentence", Rect: r, Tip: text})
	}
}
