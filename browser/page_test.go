package browser_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// opened returns a page whose standard output and standard error both go to the builder.
func opened(t *testing.T, file, source string, options browser.Options) (*browser.Page, *strings.Builder) {
	t.Helper()
	output := new(strings.Builder)
	options.Stdout, options.Stderr = output, output
	page, err := browser.OpenSource(file, source, options)
	must(t, err)
	t.Cleanup(page.Close)
	return page, output
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const spin = "function spin(ms) { const until = Date.now() + ms; while (Date.now() < until); }\n"

func TestAnIdlePageDoesNothing(t *testing.T) {
	page, _ := opened(t, "idle.html", "<p>Still</p>", browser.Options{})
	must(t, page.Advance(time.Hour))
	if frames := page.Frames(); frames.Rendered != 1 || frames.Painted != 1 || page.Now() != time.Hour || page.Remaining() != "" {
		t.Errorf("at %v: %+v, with %q left", page.Now(), frames, page.Remaining())
	}
}

func TestFramesFollowTheRefreshRate(t *testing.T) {
	for _, hz := range []int{30, 60, 144} {
		page, _ := opened(t, "loop.js", "(function step() { requestAnimationFrame(step) })()", browser.Options{Hz: float64(hz)})
		must(t, page.Advance(time.Second))
		if frames := page.Frames(); frames.Rendered != hz || frames.Dropped != 0 || page.Remaining() != "1 from requestAnimationFrame" {
			t.Errorf("%d Hz: %+v, with %q left", hz, frames, page.Remaining())
		}
	}
}

func TestSlowFramesComeBackToBack(t *testing.T) {
	page, _ := opened(t, "slow.js", spin+"requestAnimationFrame(function step() { spin(25); requestAnimationFrame(step) })", browser.Options{})
	must(t, page.Advance(time.Second))
	if frames := page.Frames(); frames.Rendered != 40 || frames.Rendered+frames.Dropped < 59 {
		t.Errorf("got %+v, want 40 frames rendered and the rest of 60 dropped", frames)
	}
}

func TestABusyWorkerDropsNoFrames(t *testing.T) {
	page, output := opened(t, "worker.js", "const code = `"+spin+"spin(500); postMessage('done')`;\n"+`
		let frames = 0, busy = true;
		new Worker(URL.createObjectURL(new Blob([code]))).onmessage = () => { busy = false; console.log(frames) };
		(function step() { frames++; if (busy) requestAnimationFrame(step) })();`, browser.Options{})
	must(t, page.RunUntil(time.Minute))
	if output.String() != "31\n" || page.Frames().Dropped != 0 {
		t.Errorf("printed %q, with %+v", output, page.Frames())
	}
}

func TestTerminateStopsAWorkerMidTask(t *testing.T) {
	page, output := opened(t, "worker.js", "const code = `"+spin+"try { for (;;) { spin(40); console.log('alive') } } finally { console.log('never') }`;\n"+`
		const worker = new Worker(URL.createObjectURL(new Blob([code])));
		setTimeout(() => worker.terminate(), 100);`, browser.Options{})
	must(t, page.RunUntil(time.Minute))
	if output.String() != "alive\nalive\n" || page.Remaining() != "" {
		t.Errorf("printed %q, with %q left", output, page.Remaining())
	}
}

func TestInputPilesUpDuringALongTask(t *testing.T) {
	var queued []time.Duration
	page, output := opened(t, "keys.js", spin+`
		onkeydown = (event) => console.log(event.key, Math.round(performance.now() / 100));
		setTimeout(() => { setTimeout(() => console.log('timer')); spin(500) });`,
		browser.Options{Trace: func(e trace.Event) {
			if e.Kind == trace.Enqueue && e.Queue == trace.UserInteraction {
				queued = append(queued, e.Time)
			}
		}})
	sent := []time.Duration{100 * time.Millisecond, 200 * time.Millisecond}
	page.Send(sent[0], trace.UserInput{Type: trace.KeyDown, Key: "a"})
	page.Send(sent[1], trace.UserInput{Type: trace.KeyDown, Key: "b"})
	must(t, page.RunUntil(time.Minute))
	if output.String() != "a 5\nb 5\ntimer\n" || !slices.Equal(queued, sent) {
		t.Errorf("printed %q; input was queued at %v", output, queued)
	}
}

func TestRunningInPiecesChangesNothing(t *testing.T) {
	times := func(step time.Duration) (events []time.Duration) {
		page, _ := opened(t, "mixed.js", spin+`
			setInterval(() => spin(7), 11);
			(function idle() { requestIdleCallback(idle) })();
			(function frame() { requestAnimationFrame(frame) })();`,
			browser.Options{Level: trace.NoStatements, Trace: func(e trace.Event) { events = append(events, e.Time) }})
		for until := step; until <= 210*time.Millisecond; until += step {
			must(t, page.RunUntil(until))
		}
		return events
	}
	if whole, pieces := times(210*time.Millisecond), times(700*time.Microsecond); !slices.Equal(whole, pieces) {
		t.Errorf("%d events in one go, and %d others in pieces", len(whole), len(pieces))
	}
}

func TestEvalReportsWhatAScriptThrowsAndGoesOn(t *testing.T) {
	page, _ := opened(t, "empty.js", "let 数 = 1", browser.Options{})
	must(t, page.Load())
	if _, err := page.Eval("missing"); err == nil || !strings.Contains(err.Error(), "missing is not defined") {
		t.Errorf("got %v", err)
	}
	if got, err := page.Eval("[数 + 1]"); got != "[ 2 ]" || err != nil || page.Uncaught() != 0 {
		t.Errorf("got %q, %v, with %d uncaught", got, err, page.Uncaught())
	}
}

func TestLimitsNameTheirCauseLineAndFlag(t *testing.T) {
	small := limit.Limits{Statements: 50_000, Microtasks: 1000, Pending: 500, Tasks: 2000, Nodes: 300, Depth: 100}
	for source, flag := range map[string]string{
		"try { while (true) {} } catch {}":                                                                          limit.StatementsFlag,
		"(function again() { Promise.resolve().then(again) })()":                                                    limit.MicrotasksFlag,
		"(function two() { setTimeout(two, 10); setTimeout(two, 10) })()":                                           limit.PendingFlag,
		"(function two() { requestAnimationFrame(two); requestAnimationFrame(two) })()":                             limit.PendingFlag,
		"const c = new MessageChannel(); for (;;) c.port1.postMessage(1)":                                           limit.PendingFlag,
		"(onmessage = () => postMessage(1))()":                                                                      limit.TasksFlag,
		"for (;;) document.body.append('x')":                                                                        limit.NodesFlag,
		"for (let n = document.body; ; ) n = n.appendChild(document.createElement('p'))":                            limit.DepthFlag,
		"const b = document.body; new MutationObserver(() => b.id += 1).observe(b, { attributes: true }); b.id = 1": limit.MicrotasksFlag,
	} {
		page, output := opened(t, "runaway.js", "console.log('before');\n"+source, browser.Options{Limits: small})
		stop, ok := errors.AsType[*limit.Error](page.RunUntil(time.Minute))
		if !ok || stop.Flag != flag || stop.Pos.Line != 2 || output.String() != "before\n" {
			t.Errorf("%s\nstopped with %v after %q, want %s on line 2", source, stop, output, flag)
		}
		if page.Advance(time.Second) == nil {
			t.Errorf("%s\nthe page went on after its limit", source)
		}
	}
}

func TestALimitInAWorkerStopsThePage(t *testing.T) {
	page, _ := opened(t, "worker.js", "new Worker('data:text/javascript,for(;;);')", browser.Options{Limits: limit.Limits{Statements: 50_000}})
	if stop, ok := errors.AsType[*limit.Error](page.RunUntil(time.Minute)); !ok || stop.Flag != limit.StatementsFlag {
		t.Errorf("stopped with %v", stop)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const script = "console.log(`café\n好`.length, '好')"
	const want = "6 好\n"
	page := "<!doctype html>\n<script>" + script + "</script>"
	for name, c := range map[string]struct {
		text     string
		encoding encoding.Encoding
		want     string
	}{
		"clean.html":      {page, unicode.UTF8, want},
		"bom.html":        {page, unicode.UTF8BOM, want},
		"bom.js":          {script, unicode.UTF8BOM, want},
		"crlf.html":       {strings.ReplaceAll(page, "\n", "\r\n"), unicode.UTF8, want},
		"crlf.js":         {strings.ReplaceAll(script, "\n", "\r\n"), unicode.UTF8, want},
		"utf-16le.html":   {page, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), want},
		"utf-16be.js":     {script, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), want},
		"gbk.html":        {"<meta charset=GB2312>" + page, simplifiedchinese.GBK, want},
		"latin-1.html":    {"<meta charset=iso-8859-1><script>console.log('café')</script>", charmap.ISO8859_1, "café\n"},
		"late.html":       {strings.Repeat("<!-- padding -->", 200) + page, unicode.UTF8, want},
		"stray-byte.html": {"<!-- \xff -->" + page, encoding.Nop, "frameloop: stray-byte.html:1 has bytes that are not UTF-8, which show as \uFFFD: convert the file to UTF-8\n" + want},
		"UPPER.HTML":      {"<BODY><SCRIPT TYPE='Text/JavaScript'>" + script + "</SCRIPT>", unicode.UTF8, want},
		"shebang.js":      {"#!/usr/bin/env node\n" + script, unicode.UTF8, want},
		"我的 页面 #1%.html":  {page, unicode.UTF8, want},
	} {
		data, err := c.encoding.NewEncoder().String(c.text)
		must(t, err)
		file := filepath.Join(t.TempDir(), name)
		must(t, os.WriteFile(file, []byte(data), 0o600))
		var output strings.Builder
		page, err := browser.Open(file, browser.Options{Stdout: &output, Stderr: &output})
		must(t, err)
		if must(t, page.Load()); output.String() != c.want {
			t.Errorf("%s printed %q, want %q", name, output.String(), c.want)
		}
	}
}

func TestScriptsAreReadInTheEncodingThatThePageDeclares(t *testing.T) {
	const inUTF8, inGBK = "console.log('中')", "console.log('\xd6\xd0')"
	for name, c := range map[string]struct{ page, script string }{
		"nothing":        {"<script src=a.js></script>", inUTF8},
		"GBK":            {"<meta charset=gbk><script src=a.js></script>", inGBK},
		"mark over GBK":  {"\uFEFF<meta charset=gbk><script src=a.js></script>", inUTF8},
		"module, always": {"<meta charset=gbk><script type=module src=a.js></script>", inUTF8},
	} {
		file := filepath.Join(t.TempDir(), "page.html")
		must(t, os.WriteFile(file, []byte(c.page), 0o600))
		must(t, os.WriteFile(filepath.Join(filepath.Dir(file), "a.js"), []byte(c.script), 0o600))
		var output strings.Builder
		options := browser.Options{Stdout: &output, Stderr: &output}
		fromFile, err := browser.Open(file, options)
		must(t, err)
		fromText, err := browser.OpenSource(file, c.page, options)
		must(t, err)
		must(t, fromFile.Load())
		if must(t, fromText.Load()); output.String() != "中\n中\n" {
			t.Errorf("%s: printed %q", name, output.String())
		}
	}
}
