package pipeline

import (
	"github.com/frameloop/frameloop/internal/render/display"
)

// Embed makes this the pipeline of a frame, which its parent paints. fit is called
// before each layout to set the viewport's size, and painted when the picture has changed.
func (p *Pipeline) Embed(fit, painted func()) { p.fit, p.painted = fit, painted }

// Size returns that of the viewport, for [display.Content].
func (p *Pipeline) Size() (width, height int) { return p.config.Width, p.config.Height }

// Snapshot returns the page as it was last laid out, for [display.Content].
func (p *Pipeline) Snapshot() *display.Image {
	if p.config.Width == 0 || p.config.Height == 0 {
		return nil
	}
	return &display.Image{Width: p.config.Width, Height: p.config.Height, Drawing: p.draw(p.Root()).Drawing}
}
