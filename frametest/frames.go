package frametest

import (
	"github.com/frameloop/frameloop/internal/run/driver"
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/view/history"
)

// A Mark is a moment of a run. The zero value is its start.
type Mark struct{ events int }

// Mark returns the present moment.
func (p *Page) Mark() Mark { return Mark{p.log.Len()} }

// A Span is a part of a run, to make assertions about.
type Span struct {
	page     *Page
	from, to Mark
}

// Between returns the span from one mark to another.
func (p *Page) Between(from, to Mark) Span { return Span{p, from, to} }

// Since returns the span from a mark until now.
func (p *Page) Since(from Mark) Span { return p.Between(from, p.Mark()) }

// SoFar returns the whole run until now.
func (p *Page) SoFar() Span { return p.Since(Mark{}) }

// WantPainted fails the test unless the screen showed a text, among any other.
func (s Span) WantPainted(text string) {
	s.page.t.Helper()
	s.want(driver.PaintedText, text, true)
}

// WantNeverPainted fails the test if the screen showed a text, even for one frame.
func (s Span) WantNeverPainted(text string) {
	s.page.t.Helper()
	s.want(driver.PaintedText, text, false)
}

// WantNoDroppedFrame fails the test if the screen missed a frame.
func (s Span) WantNoDroppedFrame() {
	s.page.t.Helper()
	s.want(driver.DroppedFrame, "", false)
}

// WantNoLongTask fails the test if a task ran for more than 50 ms.
func (s Span) WantNoLongTask() {
	s.page.t.Helper()
	s.want(driver.LongTask, "", false)
}

// WantNoLayoutShift fails the test if a frame moved something that the one before had shown, other than by scrolling or a transform.
func (s Span) WantNoLayoutShift() {
	s.page.t.Helper()
	s.want(driver.LayoutShift, "", false)
}

func (s Span) want(topic driver.Topic, text string, found bool) {
	p := s.page
	p.t.Helper()
	p.lookAtScreen()
	evidence, err := p.log.Seek(driver.Question{Topic: topic, Text: text, From: history.Cursor(s.from.events - 1), To: history.Cursor(s.to.events - 1)})
	if p.must(err); evidence.Found != found {
		p.failAt(evidence.Cursor, "%s", evidence.Said)
	}
}

// Screenshot returns the page as it was last painted, as a PNG file. It ends the test if there has been no frame yet.
func (p *Page) Screenshot() []byte {
	p.t.Helper()
	p.lookAtScreen()
	file, err := p.log.PNG(p.log.Last())
	p.must(err)
	return file
}

// lookAtScreen tells a search of every order that frames matter, even those that no script sees.
func (p *Page) lookAtScreen() {
	if o, ok := p.t.(*order); ok && p.Browser() != nil {
		o.observe(explore.LookedAtScreen())
	}
}
