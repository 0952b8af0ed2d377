package paint

import (
	"image/color"

	"github.com/mazznoer/csscolorparser"
)

func parseColor(text string) (color.NRGBA, bool) {
	c, err := csscolorparser.Parse(text)
	if err != nil {
		return color.NRGBA{}, false
	}
	r, g, b, a := c.RGBA255()
	return color.NRGBA{r, g, b, a}, true
}
