package pane

import "github.com/frameloop/frameloop/internal/desktop/ui"

// Sentence says what the step at the cursor was, and why.
func (s *Scene) Sentence(r ui.Rect) {
	sentence := s.Model.Sentence()
	color, text := s.Theme.Of(sentence.Role), sentence.Text
	s.Fill(r, 8, s.Theme.Tint(color))
	s.Stroke(r, 8, 1, color)
	s.Add(ui.Region{Name: "sentence", Rect: r, Tip: sentence.Terms})
	r = r.Inset(10, 1)
	tag := r.CutLeft(78)
	s.Tag(&tag, sentence.Tag, color)
	if font := (ui.Font{Size: 14}); sentence.Terms != "" && s.Width(text, font) <= r.W {
		r = r.Centered(r.W, font.LineHeight()+ui.Small.LineHeight())
		s.Label(r.CutTop(font.LineHeight()), text, font, s.Theme.Text)
		s.Label(r, sentence.Terms, ui.Small, s.Theme.Muted)
	} else if font := (ui.Font{Size: 16}); s.Width(text, font) <= r.W {
		s.Label(r, text, font, s.Theme.Text)
	} else if !s.Paragraph(r, text, ui.Font{Size: 14}, s.Theme.Text) {
		s.Add(ui.Region{Name: "sentence", Rect: r, Tip: text})
	}
}
