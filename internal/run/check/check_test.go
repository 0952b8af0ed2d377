package check_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/run/check"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

func click(t *testing.T, config program.Config) check.Report {
	t.Helper()
	config.Actions = []string{"click button"}
	report := check.Run(config, check.Budgets{})
	if !report.Error.IsZero() {
		t.Fatal(report.Error)
	}
	return report
}

func page(script string) program.Config {
	return program.Config{File: "page.html", HasSource: true, Source: `<button>Go</button><p>Ready</p><script>
		const p = document.querySelector('p');
		function work(ms) { const until = performance.now() + ms; while (performance.now() < until) {} }
		document.querySelector('button').onclick = async () => {` + script + `}</script>`}
}

func TestEachKindHasAPageThatRaisesItAndAMendedOne(t *testing.T) {
	for _, kind := range []trace.FindingKind{
		trace.LongTask, trace.DroppedFrames, trace.MicrotaskStarvation, trace.LayoutThrashing,
		trace.NeverPainted, trace.TimerClamped, trace.TimerLate, trace.UnhandledRejection,
	} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			file := "testdata/" + string(kind) + ".html"
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			before, _, _ := strings.Cut(string(source), "// finding")
			line := int32(strings.Count(before, "\n") + 1)
			report := click(t, program.Config{File: file})
			if !slices.ContainsFunc(report.Findings, func(f trace.Finding) bool { return f.Kind == kind && f.Pos.Line == line }) || kind.Advice() == "" {
				t.Errorf("want %s on line %d, with advice:\n%s", kind, line, report.Text(words.English))
			}
			if mended := click(t, program.Config{File: "testdata/" + string(kind) + ".mended.html"}); len(mended.Findings) > 0 || mended.Status != 0 {
				t.Error(mended.Text(words.English))
			}
		})
	}
}

func TestHealthyPageHasNoFindings(t *testing.T) {
	if report := click(t, program.Config{File: "testdata/healthy.html"}); len(report.Findings) > 0 || report.Status != 0 || report.Stats.Painted < 10 {
		t.Error(report.Text(words.English))
	}
}

func TestWaysToLoseText(t *testing.T) {
	for _, script := range []string{
		`p.innerHTML = '<b>Saving</b>'; p.innerHTML = '<i>Saved</i>'`,
		`p.firstChild.data = '加载中'; p.firstChild.data = '完成'`,
		`const show = (text) => p.textContent = text; show('Saving'); await null; show('Saved')`,
		`for (let i = 0; i <= 100; i += 10) { p.textContent = i + '%'; work(10) }`,
		`const note = document.body.appendChild(document.createElement('div')); note.textContent = 'Wait'; work(100); note.remove()`,
		`const note = document.createElement('div'); note.textContent = 'Wait'; document.body.append(note); work(100); note.remove()`,
		`p.textContent = 'Wait'; work(100); p.textContent = ''`,
		`p.textContent = 'Wait'; work(100); p.textContent = 'Ready'`,
	} {
		if report := click(t, page(script)); !strings.Contains(report.Text(words.English), "never-painted") {
			t.Errorf("%s\n%s", script, report.Text(words.English))
		}
	}
}

func TestInputDelayRunsToTheFrameThatAnswers(t *testing.T) {
	for _, c := range []struct {
		script    string
		low, high time.Duration
	}{
		{`work(200); p.textContent = 'Done'`, 200 * time.Millisecond, 220 * time.Millisecond},
		{`requestAnimationFrame(() => { work(80); p.textContent = 'Done' })`, 80 * time.Millisecond, 100 * time.Millisecond},
		{`setTimeout(() => p.textContent = 'much later', 500)`, 0, 20 * time.Millisecond},
	} {
		if delay := click(t, page(c.script)).Stats.InputDelay; delay <= c.low || delay > c.high {
			t.Errorf("%s: input delay %v, want %v to %v", c.script, delay, c.low, c.high)
		}
	}
}

func TestRepeatsFromOneLineAreOneFinding(t *testing.T) {
	report := click(t, page(`for (const ms of [60, 90, 70]) setTimeout(work, ms * 10, ms)`))
	if f := report.Findings[0]; len(report.Findings) != 1 || f.Count != 3 || f.Duration.Round(10*time.Millisecond) != 90*time.Millisecond {
		t.Error(report.Text(words.English))
	}
}
