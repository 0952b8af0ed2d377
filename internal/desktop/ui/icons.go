package ui

import "math"

// Icon is a small picture. Icons are drawn as shapes, since no font can be relied on to have them.
type Icon uint8

// The icons.
const (
	NoIcon Icon = iota
	Play
	Pause
	StepForward
	StepBack
	Restart
	Stop
	Cross
	Plus
	Minus
	Chevron
	Contrast
	Alert
)

// Icon draws an icon in the middle of r.
func (u *UI) Icon(r Rect, icon Icon, c Color) {
	middle := r.Center()
	at := func(x, y float64) Point { return Point{middle.X + x, middle.Y + y} }
	bar := func(x, y, w, h float64) { u.Fill(Rect{middle.X + x, middle.Y + y, w, h}, 0, c) }
	switch icon {
	case Play:
		u.Polygon(c, at(-4, -6), at(6, 0), at(-4, 6))
	case Pause:
		bar(-5, -6, 4, 12)
		bar(1, -6, 4, 12)
	case StepForward:
		u.Polygon(c, at(-5, -5.5), at(3, 0), at(-5, 5.5))
		bar(3, -5.5, 2, 11)
	case StepBack:
		u.Polygon(c, at(5, -5.5), at(-3, 0), at(5, 5.5))
		bar(-5, -5.5, 2, 11)
	case Restart:
		u.Polygon(c, append(arc(middle, 6, -130, 160), arc(middle, 4.2, 160, -130)...)...)
		u.Polygon(c, at(-6.5, -6.5), at(-6.5, -1), at(-1, -1))
	case Stop:
		u.Fill(r.Centered(10, 10), 1.5, c)
	case Cross:
		u.Line(at(-4, -4), at(4, 4), 1.6, c)
		u.Line(at(-4, 4), at(4, -4), 1.6, c)
	case Plus:
		bar(-1, -5, 2, 10)
		bar(-5, -1, 10, 2)
	case Minus:
		bar(-5, -1, 10, 2)
	case Chevron:
		u.Line(at(-2, -4), at(2.3, 0.4), 1.4, c)
		u.Line(at(-2, 4), at(2.3, -0.4), 1.4, c)
	case Contrast:
		u.Stroke(r.Centered(14, 14), 7, 1.5, c)
		u.Polygon(c, arc(middle, 6.5, 90, 270)...)
	case Alert:
		u.Polygon(c, at(0, -6.5), at(7, 6), at(-7, 6))
		u.Fill(Rect{middle.X - 1, middle.Y - 2, 2, 4}, 0, u.Theme.Panel)
		u.Fill(Rect{middle.X - 1, middle.Y + 3, 2, 2}, 0, u.Theme.Panel)
	}
}

// Line draws a straight line from a to b.
func (u *UI) Line(a, b Point, width float64, c Color) {
	length := math.Hypot(b.X-a.X, b.Y-a.Y)
	dx, dy := (a.Y-b.Y)/length*width/2, (b.X-a.X)/length*width/2
	u.Polygon(c, Point{a.X + dx, a.Y + dy}, Point{b.X + dx, b.Y + dy}, Point{b.X - dx, b.Y - dy}, Point{a.X - dx, a.Y - dy})
}

// arc lists points on a circle between two angles, in degrees clockwise from the right.
func arc(center Point, radius, from, to float64) []Point {
	const segments = 16
	points := make([]Point, segments+1)
	for i := range points {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/segments) * math.Pi / 180)
		points[i] = Point{center.X + radius*cos, center.Y + radius*sin}
	}
	return points
}
