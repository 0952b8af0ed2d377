package ui_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/desktop/uitest"
	"github.com/frameloop/frameloop/internal/view/colors"
)

var bounds = ui.Rect{W: 400, H: 100}

func begin(u *ui.UI) *uitest.Canvas {
	canvas := &uitest.Canvas{}
	u.Begin(canvas, bounds)
	return canvas
}

func TestFitAndWrap(t *testing.T) {
	var u ui.UI
	begin(&u)
	for text, want := range map[string]string{
		"ten letter": "ten letter", "eleven letters": "eleven le…", "微任务先于定时器": "微任务先…", "a\nb\x1b": "a b ",
		strings.Repeat("x", 1<<20): "xxxxxxxxx…",
	} {
		if got := u.Fit(text, ui.Body, 80); got != want {
			t.Errorf("Fit(%.20q) = %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string][]string{
		"":                      {""},
		"one task at a time":    {"one task", "at a time"},
		"requestAnimationFrame": {"requestAni", "mationFram", "e"},
		"微任务先于定时器":              {"微任务先于", "定时器"},
		"a\n\n  b":              {"a", "", "  b"},
	} {
		if got := u.Wrap(text, ui.Body, 80); !slices.Equal(got, want) {
			t.Errorf("Wrap(%q) = %q, want %q", text, got, want)
		}
	}
	if got := u.Wrap("你好", ui.Body, 0); len(got) != 2 {
		t.Errorf("with no room, Wrap = %q; want a letter on each line", got)
	}
}

func TestAClickNeedsPressAndReleaseOnTheTopRegion(t *testing.T) {
	var u ui.UI
	var clicked []string
	begin(&u)
	for _, r := range []ui.Region{{Name: "below", Rect: bounds}, {Name: "above", Rect: ui.Rect{W: 50, H: 50}}} {
		r.Click = func() { clicked = append(clicked, r.Name) }
		u.Add(r)
	}
	on, off := ui.Point{X: 10, Y: 10}, ui.Point{X: 90, Y: 10}
	dragAway := []ui.Event{{Kind: ui.MouseDown, At: on}, {Kind: ui.MouseUp, At: off}}
	for _, e := range slices.Concat(uitest.Click(on), dragAway, uitest.Click(off)) {
		u.Handle(e)
	}
	if want := []string{"above", "below"}; !slices.Equal(clicked, want) {
		t.Errorf("clicked %v, want %v", clicked, want)
	}
}

func TestTooltipWaits(t *testing.T) {
	var u ui.UI
	draw := func() string {
		canvas := begin(&u)
		u.Add(ui.Region{Name: "r", Rect: bounds, Tip: "tip"})
		u.End()
		return canvas.In(bounds)
	}
	draw()
	u.Handle(ui.Event{Kind: ui.MouseMove, At: ui.Point{X: 399, Y: 99}})
	if u.Advance(100*time.Millisecond) || draw() != "" {
		t.Error("the tip showed at once")
	}
	if !u.Advance(time.Second) || draw() != "tip" {
		t.Error("the tip did not show, inside the window, after a second")
	}
}

func TestListFollowsItsEndUntilScrolledAway(t *testing.T) {
	var u ui.UI
	draw := func(rows int) string {
		canvas := begin(&u)
		u.List(bounds, ui.List{Name: "l", Rows: rows, RowHeight: 48, Follow: true, Row: func(i int, r ui.Rect) {
			u.Label(r, fmt.Sprint(i), ui.Body, ui.Color{})
		}})
		return canvas.In(bounds)
	}
	got := []string{draw(10), draw(11)}
	u.Handle(ui.Event{Kind: ui.Wheel, Scroll: ui.Point{Y: -1}})
	got = append(got, draw(20))
	u.Handle(ui.Event{Kind: ui.Wheel, Scroll: ui.Point{Y: 99}})
	got = append(got, draw(30))
	if want := []string{"8 9", "9 10", "8 9", "28 29"}; !slices.Equal(got, want) {
		t.Errorf("rows in view: %q, want %q", got, want)
	}
}

// https://www.w3.org/TR/WCAG22/#dfn-contrast-ratio
func contrast(a, b ui.Color) float64 {
	luminance := func(c ui.Color) float64 {
		linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
		return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B) + 0.05
	}
	return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
}

func TestThemesAreLegible(t *testing.T) {
	for _, theme := range []ui.Theme{ui.Light(), ui.Dark()} {
		check := func(ink, paper ui.Color) {
			if ratio := contrast(ink, paper); ratio < 4.5 {
				t.Errorf("%v on %v has a contrast of %.1f", ink, paper, ratio)
			}
		}
		for _, role := range []colors.Role{
			colors.Script, colors.Task, colors.Input, colors.Microtask, colors.Tick, colors.AnimationFrame, colors.Rendering, colors.Idle,
			colors.Accent, colors.Warning, colors.Danger, colors.Muted,
		} {
			ink := theme.Of(role)
			check(ink, theme.Tint(ink))
			check(ink, theme.Well)
		}
		for _, ink := range []ui.Color{theme.Keyword, theme.String, theme.Number, theme.Comment, theme.Tag, theme.Attribute} {
			check(ink, theme.Panel)
		}
	}
}
