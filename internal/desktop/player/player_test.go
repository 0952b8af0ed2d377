package player

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/session/pipe"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

func TestMain(m *testing.M) {
	pipe.ServeIfAsked()
	m.Run()
}

const frame = time.Second / 60

const counter = `<body style="margin: 0"><div id="b" style="height: 100px"></div><script>
let n = 0;
b.onclick = () => {
  console.log('click', ++n);
  setTimeout(() => console.log('timer', n), 5);
};
</script>`

type fixture struct {
	*Player
	t      *testing.T
	stdout bytes.Buffer
	// played is the wall time that the player has been told of.
	played time.Duration
}

func play(t *testing.T, file, source string, breakpoints ...int32) *fixture {
	t.Parallel()
	return playAgain(t, program.Config{File: file, Source: source, HasSource: true}, breakpoints...)
}

func playAgain(t *testing.T, config program.Config, breakpoints ...int32) *fixture {
	f := &fixture{t: t}
	f.Player = New(config, Options{Stdout: &f.stdout, Breakpoint: func(pos trace.Position) bool { return slices.Contains(breakpoints, pos.Line) }})
	t.Cleanup(f.Close)
	return f
}

func (f *fixture) until(done func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); f.played += frame {
		if time.Now().After(deadline) {
			f.t.Fatalf("stuck at %v with %+v, having printed %q", f.Time(), f.run.status, f.console())
		}
		if !f.Update(frame) {
			time.Sleep(200 * time.Microsecond)
		}
	}
}

func (f *fixture) settle() {
	f.until(func() bool { return !f.Busy() && (!f.Playing() || f.Finished()) })
}

func (f *fixture) click() {
	for _, kind := range []trace.InputType{trace.PointerDown, trace.PointerUp} {
		f.Send(trace.UserInput{Type: kind, X: 10, Y: 10})
	}
}

func (f *fixture) console() string {
	var lines []string
	for _, line := range f.State().Console {
		lines = append(lines, line.Text)
	}
	return strings.Join(lines, ", ")
}

func (f *fixture) expect(console, stdout string) {
	f.t.Helper()
	if printed := strings.ReplaceAll(strings.TrimSpace(f.stdout.String()), "\n", ", "); f.console() != console || printed != stdout {
		f.t.Fatalf("the console has %q and the terminal %q; want %q and %q", f.console(), printed, console, stdout)
	}
}

func (f *fixture) events() (all []string) {
	for c := range history.Cursor(f.History().Len()) {
		e := f.History().Event(c)
		all = append(all, fmt.Sprint(e.Kind, e.Work, e.Time, e.ID, e.Pos, e.Via, e.Name, e.Text))
	}
	return all
}

func TestSpeedNeverChangesTheRun(t *testing.T) {
	t.Parallel()
	config := program.Config{File: "a.html", HasSource: true, Actions: []string{"click #b"}, Source: counter + `<script>
		let frames = 0;
		(function draw() { b.textContent = frames; if (++frames < 9) requestAnimationFrame(draw) })();
		requestIdleCallback(() => { const end = Date.now() + 30; while (Date.now() < end); });
	</script>`}
	stepped := playAgain(t, config)
	for stepped.Grain = history.ByTask; !stepped.Finished(); stepped.settle() {
		stepped.StepForward()
	}
	stepped.expect("click 1, timer 1", "click 1, timer 1")
	for _, speed := range []Speed{Guided, Hundredth, Tenth, RealTime} {
		f := playAgain(t, config)
		f.Speed = speed
		if f.settle(); !slices.Equal(f.events(), stepped.events()) {
			t.Errorf("at speed %d the trace differs from a stepped one: %d events against %d", speed, f.History().Len(), stepped.History().Len())
		}
	}
}

func TestGuidedLingersOnNewStepsOnly(t *testing.T) {
	f := play(t, "a.js", "console.log(1);\nfor (let i = 0; i < 1000; i++) Math.abs(i);\nconsole.log(2);")
	f.until(func() bool { return f.console() == "1" })
	start := f.played
	f.until(func() bool { return f.console() == "1, 2" })
	if took := f.played - start; took < time.Second || took > 30*time.Second {
		t.Errorf("two lines and a thousand turns of a loop took %v to play", took)
	}
}

func TestSilentSettingUpIsSkipped(t *testing.T) {
	f := play(t, "a.html", counter)
	// No wall time passes here, so a slow machine cannot make the player give up waiting.
	for f.Busy() {
		f.Update(0)
		time.Sleep(time.Millisecond)
	}
	if f.State().Picture == nil {
		t.Error("the page should open painted")
	}
}

func TestSteppingSkipsAWaitAndComesBack(t *testing.T) {
	f := play(t, "a.js", "setTimeout(() => {\nconsole.log('late') }, 30000)")
	for f.Pause(); f.console() == ""; f.settle() {
		f.StepForward()
	}
	f.StepBack()
	if pos := f.State().Main().Pos(); f.console() != "" || pos.Line != 2 || f.Time() < 30*time.Second {
		t.Errorf("a step back from the output is at %v, %v, with %q", pos, f.Time(), f.console())
	}
}

func TestBreakpoint(t *testing.T) {
	f := play(t, "a.html", counter, 5)
	f.Speed = RealTime
	f.settle()
	f.click()
	if f.settle(); f.Playing() || f.State().Main().Pos().Line != 5 || f.console() != "click 1" {
		t.Errorf("playing: %v, at %v, with %q", f.Playing(), f.State().Main().Pos(), f.console())
	}
}

func TestInputInThePastReplaysWhatCameBefore(t *testing.T) {
	f := play(t, "a.html", counter)
	for range 3 {
		f.settle()
		f.click()
	}
	f.settle()
	const three = "click 1, timer 1, click 2, timer 2, click 3, timer 3"
	f.expect(three, three)

	fork := f.State().Console[1].Cursor
	before := f.events()[:fork+1]
	f.Seek(fork)
	f.Send(trace.UserInput{Type: trace.PointerMove})
	if f.Replaying() {
		t.Fatal("a move of the pointer threw the future away")
	}
	f.click()
	if f.settle(); f.State().Queue(0, trace.UserInteraction).Len != 2 {
		t.Errorf("a click while paused should wait in the input queue, which holds %d", f.State().Queue(0, trace.UserInteraction).Len)
	}
	f.Play()
	f.settle()
	f.expect("click 1, timer 1, click 2, timer 2", three+", click 2, timer 2")
	if !slices.Equal(f.events()[:fork+1], before) {
		t.Error("the replay differs from the first run")
	}
}

func TestLinesPrintedAheadOfAPausedCursorAreNotPrintedAgain(t *testing.T) {
	f := play(t, "a.html", counter+"<script>console.log('a');\nconsole.log('b')</script>", 8)
	f.until(func() bool { return !f.Playing() && strings.Contains(f.stdout.String(), "b") })
	f.click()
	f.settle()
	f.Play()
	f.settle()
	f.expect("a, b, click 1, timer 1", "a, b, click 1, timer 1")
}

func TestClicksPileUpInALongTaskUntilItIsStopped(t *testing.T) {
	f := play(t, "a.html", counter+"<script>setTimeout(() => {\nwhile (Date.now()) {} }, 50)</script>")
	f.Speed = RealTime
	f.until(func() bool { return f.Time() > 200*time.Millisecond })
	f.click()
	f.click()
	f.until(func() bool { return f.State().Queue(0, trace.UserInteraction).Len == 4 })
	f.Stop()
	if text, pos := f.Failure(); !strings.Contains(text.String(), "Stop") || pos.Line != 8 || f.Running() {
		t.Errorf("after Stop: %q at %v", text, pos)
	}
}

func TestArgumentsReplayTheInput(t *testing.T) {
	f := play(t, "a.html", counter+`<script>
		onkeydown = e => console.log(e.key, e.shiftKey, Math.round(performance.now() / 1000));
	</script>`)
	key := func(input trace.UserInput) {
		for _, input.Type = range []trace.InputType{trace.KeyDown, trace.KeyUp} {
			f.Send(input)
		}
	}
	for _, act := range []func(){f.click, func() { key(trace.UserInput{Key: "'"}) }, func() { key(trace.UserInput{Key: "Enter", Shift: true}) }} {
		f.settle()
		f.Update(time.Second)
		act()
	}
	f.settle()
	config := f.Config()
	for pair := range slices.Chunk(f.Arguments(), 2) {
		config.Actions = append(config.Actions, pair[1])
	}
	var stdout bytes.Buffer
	if _, err := program.Run(config, program.Output{Stdout: &stdout}); err != nil || stdout.String() != f.stdout.String() || len(f.State().Console) != 4 {
		t.Errorf("%q printed %q, %v; the window printed %q", config.Actions, &stdout, err, &f.stdout)
	}
}

func TestQuote(t *testing.T) {
	if got, want := Quote("run", "我的 a.html", "type it's", "$HOME", "--do"), `run '我的 a.html' 'type it'\''s' '$HOME' --do`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheCommandHasAScriptsArgumentsAndVariables(t *testing.T) {
	config := program.Config{File: "a.js", HasSource: true, Host: program.Node}
	config.Args, config.Env = []string{"-n", "2"}, map[string]string{"MODE": "fast"}
	if got := Quote(playAgain(t, config).Arguments()...); got != "--host node --env MODE=fast -- -n 2" {
		t.Error(got)
	}
}
