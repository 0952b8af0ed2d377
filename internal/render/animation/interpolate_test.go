package animation

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
)

const fragments = `none;auto;normal;0;1;-2;0.5;1px;-3em;50%;calc(1px + 5%);min(1em, 9%);calc(1 / 0);calc(1px * 1e38);1fr;90deg;1s;,;/
	red;currentcolor;color-mix(in srgb, red, currentcolor);inset;left;top;center;cover;x;span;a;"b";[c];solid;hidden;visible;inherit;url(a)
	linear-gradient(red);radial-gradient(1px at top, red 1%, 2%, blue);conic-gradient(at left, red 1deg);repeat(2, 1fr);minmax(0, 1fr)
	repeat(auto-fill, [a] 1px);fit-content(1px);blur();brightness(2);drop-shadow(1px 1px);hue-rotate(1turn);counter(a);attr(a);open-quote
	scale(0);scaleY(2);scale3d(1,2,3);translate(1%);translateZ(1px);translate3d(1px,1%,0);rotate(1deg);rotateX(1deg);rotate3d(0,0,0,1deg)
	skew(90deg);skewY(1deg);perspective(0);matrix(1,2,3,4,5,6);1px 1px;1 1 1;ease;steps(2);linear(0 0% 0%, 1);var(--a)`

// The typed setters trust the parser and the mixer, so whatever either lets through must suit them.
func TestAnyValidValuesAnimate(t *testing.T) {
	words := strings.FieldsFunc(fragments, func(r rune) bool { return r == ';' || r == '\n' })
	random := rand.New(rand.NewPCG(1, 2))
	s := newStage(t, "<p id=a>")
	target := style.Target{Element: s.element}
	for _, name := range css.Names() {
		var previous []css.Declaration
		for range 250 {
			text := ""
			for range 1 + random.IntN(3) {
				text += " " + words[random.IntN(len(words))]
			}
			next := css.Options{}.Parse(nil, css.Lookup(name), text)
			if len(next) == 0 {
				continue
			}
			a := s.timeline.New(&Effect{
				Target: target, Composite: []string{"replace", "add"}[random.IntN(2)],
				Timing:    Timing{Duration: 1, Iterations: 1, Easing: css.ParseEasing("cubic-bezier(0, -3, 1, 4)")},
				Keyframes: []Keyframe{{Offset: 0, Declarations: previous}, {Offset: 1, Declarations: next}},
			})
			a.SetCurrentTime(random.Float64())
			s.engine.Update()
			computed := style.Of(s.element)
			computed.Transform.Matrix(10, 10)
			for _, d := range next {
				if got := computed.Value(d.Property.Physical(false)).String(); strings.Contains(got, "NaN") || strings.Contains(got, "Inf") {
					t.Errorf("%s:%s gave %s", name, text, got)
				}
			}
			a.Cancel()
			s.frame(0)
			previous = next
		}
	}
}
