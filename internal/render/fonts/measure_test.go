package fonts

import (
	"math"
	"testing"
)

// The figures in these tests were measured in Chromium 156 on Linux.

func TestWidthsMatchChromium(t *testing.T) {
	const kerned = "AVATAR To Yo. office A V"
	sans := Font{Family: Sans, Size: 16}
	for _, test := range []struct {
		font Font
		text string
		want float64
	}{
		{sans, kerned, 177.890625},
		{Font{Family: Sans, Size: 13.3333}, kerned, 148.1875},
		{Font{Family: Sans, Size: 18.72}, kerned, 207.953125},
		{Font{Family: Serif, Size: 16}, kerned, 175.28125},
		{Font{Family: Serif, Size: 32}, kerned, 350.5625},
		{Font{Family: Mono, Size: 13}, kerned, 187.234375},
		{Font{Family: Sans, Size: 16, Weight: 700}, "Hello, world", 90.671875},
		{sans, "a中", 24.90625},
		{sans, "한글", 29.453125},
		{sans, "👨‍👩‍👧", 19.96875},
		{sans, "🇨🇳", 19.96875},
		{sans, "❤️", 19.96875},
		{sans, "✓", 13.40625},
		{sans, "“a”", 19.5625},
		{sans, "e\u0301", 8.90625},
		{sans, "", 0},
	} {
		if got := math.Ceil(test.font.Width(test.text)*64) / 64; got != test.want {
			t.Errorf("%+v: %q is %v wide, want %v", test.font, test.text, got, test.want)
		}
	}
}

func TestMetricsMatchChromium(t *testing.T) {
	for font, want := range map[Font][3]float64{
		{Family: Sans, Size: 13.3333}: {12, 3, 15},
		{Family: Sans, Size: 15}:      {14, 3, 17},
		{Family: Sans, Size: 16}:      {14, 3, 18},
		{Family: Sans, Size: 32}:      {29, 7, 37},
		{Family: Serif, Size: 12}:     {11, 3, 15},
		{Family: Serif, Size: 24}:     {21, 5, 27},
		{Family: Mono, Size: 18.72}:   {16, 6, 22},
	} {
		m := font.Metrics()
		if got := [3]float64{m.Ascent, m.Descent, m.LineHeight}; got != want {
			t.Errorf("%+v: ascent, descent and line height are %v, want %v", font, got, want)
		}
	}
}

func TestChineseAndEmojiMakeLinesTaller(t *testing.T) {
	for text, want := range map[string][2]float64{"é": {0, 0}, "a😀": {15, 4}, "😀中": {19, 5}} {
		ascent, descent := Font{Family: Sans, Size: 16}.FallbackExtent(text)
		if got := [2]float64{ascent, descent}; got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestWidthKernsACapitalAgainstASpace(t *testing.T) {
	font := Font{Family: Sans, Size: 16}
	if apart, joined := font.Width("a ")+font.Width("Ax"), font.Width("a Ax"); joined >= apart {
		t.Errorf("the pieces are %v wide apart, and %v joined", apart, joined)
	}
}

func TestMatchTakesTheFirstKnownName(t *testing.T) {
	for want, names := range map[Family][]string{
		Sans:  {"No Such Font", "Segoe UI", "monospace"},
		Mono:  {"Noto Sans Mono", "serif"},
		Serif: {"No Such Font"},
	} {
		if got := Match(names...); got != want {
			t.Errorf("Match(%q) = %v, want %v", names, got, want)
		}
	}
}

func BenchmarkOpenFace(b *testing.B) {
	for b.Loop() {
		new(face).open(fileOf(Sans, 0))
	}
}

func BenchmarkWidth(b *testing.B) {
	for b.Loop() {
		Font{Family: Sans, Size: 16}.Width("The quick brown fox jumps over the lazy dog")
	}
}
