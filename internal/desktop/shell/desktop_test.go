package shell_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/cli"
	"github.com/frameloop/frameloop/internal/cli/window"
	"github.com/frameloop/frameloop/internal/desktop"
	"github.com/frameloop/frameloop/internal/desktop/screen"
	"github.com/frameloop/frameloop/internal/desktop/store"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/run/program"
)

// patience is how long anything may take. It is only ever used up by a test that fails.
const patience = 2 * time.Minute

const width, height = 1280, 720

// TestMain lets the test binary stand in for frameloop, which it does for any arguments but a test's.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-test.") {
		os.Exit(cli.Main(window.Open))
	}
	if err := os.Setenv("FRAMELOOP_LANG", "en"); err != nil { // the tests read the window's title
		panic(err)
	}
	m.Run()
}

// realWindow runs on an X server of its own, so that the user's desktop is never touched.
type realWindow struct {
	t           *testing.T
	env         []string
	dir, window string
	frameloop   *exec.Cmd
	layout      *desktop.App // a window with no display, which knows where everything is
}

func open(t *testing.T, file string, flags ...string) *realWindow {
	t.Helper()
	missing := t.Skipf
	switch {
	case os.Getenv("FRAMELOOP_WINDOW_TESTS") == "1":
		missing = t.Fatalf
	case testing.Short():
		t.Skip("a real window is slow")
	case os.Getenv("DISPLAY") == "":
		t.Skip("there is no display; FRAMELOOP_WINDOW_TESTS=1 runs this under Xvfb all the same")
	}
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			missing("%s is not installed", tool)
		}
	}
	d := &realWindow{t: t, dir: t.TempDir()}
	d.env = append(os.Environ(), "DISPLAY=:"+d.startServer(), "WAYLAND_DISPLAY=", "XMODIFIERS=", "LC_ALL=C.UTF-8", "FRAMELOOP_CONFIG_DIR="+d.dir)
	d.launch(file, flags...)

	var err error
	d.layout, err = desktop.New(desktop.Options{Config: program.Config{File: file}, Store: store.Store{Dir: t.TempDir()}, Stdout: io.Discard})
	d.must(err)
	t.Cleanup(func() { d.must(d.layout.Close()) })
	return d
}

func (d *realWindow) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *realWindow) start(cmd *exec.Cmd) {
	d.must(cmd.Start())
	d.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // a test may have ended it already
		_ = cmd.Wait()
	})
}

func (d *realWindow) startServer() (display string) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	out, err := server.StdoutPipe()
	d.must(err)
	d.start(server)
	display, err = bufio.NewReader(out).ReadString('\n')
	d.must(err)
	return strings.TrimSpace(display)
}

func (d *realWindow) launch(file string, flags ...string) {
	self, err := os.Executable()
	d.must(err)
	create := func(name string) *os.File {
		f, err := os.Create(filepath.Join(d.dir, name))
		d.must(err)
		d.t.Cleanup(func() { d.must(f.Close()) })
		return f
	}
	d.frameloop = exec.Command(self, append([]string{file}, flags...)...)
	d.frameloop.Env, d.frameloop.Stdout, d.frameloop.Stderr = d.env, create("stdout"), create("stderr")
	d.start(d.frameloop)
	d.await("the window", func() bool {
		d.window, err = d.try("search", "--onlyvisible", "--pid", strconv.Itoa(d.frameloop.Process.Pid), "--all", "--name", "frameloop")
		return err == nil
	})
	d.do("windowmove", d.window, "0", "0", "windowfocus", "--sync", d.window)
}

func (d *realWindow) try(args ...string) (string, error) {
	cmd := exec.Command("xdotool", args...)
	cmd.Env = d.env
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func (d *realWindow) do(args ...string) string {
	d.t.Helper()
	out, err := d.try(args...)
	if err != nil {
		d.t.Fatalf("xdotool %v: %v: %s\n%s", args, err, out, d.read("stderr"))
	}
	return out
}

func (d *realWindow) read(stream string) string {
	data, err := os.ReadFile(filepath.Join(d.dir, stream))
	d.must(err)
	return string(data)
}

func (d *realWindow) await(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			title, _ := d.try("getwindowname", d.window)
			d.t.Fatalf("waited in vain for %s\ntitle: %s\nstdout: %s\nstderr: %s", what, title, d.read("stdout"), d.read("stderr"))
		}
	}
}

// The title tells that the window has taken one input, so the next is never merged with it.
func (d *realWindow) awaitTitle(part string) {
	d.t.Helper()
	d.await("a title with "+part, func() bool { return strings.Contains(d.do("getwindowname", d.window), part) })
}

func (d *realWindow) awaitOutput(want string) {
	d.t.Helper()
	d.await("the output "+strconv.Quote(want), func() bool { return len(d.read("stdout")) >= len(want) })
	if got := d.read("stdout"); got != want {
		d.t.Fatalf("printed %q, want %q", got, want)
	}
}

// moves does something that must leave the cursor paused at a new step, and returns that step.
func (d *realWindow) moves(act func()) (step int) {
	d.t.Helper()
	before := d.do("getwindowname", d.window)
	act()
	d.await("the cursor to move", func() bool {
		title := d.do("getwindowname", d.window)
		match := regexp.MustCompile(`paused at step (\d+)`).FindStringSubmatch(title)
		if match != nil {
			step, _ = strconv.Atoi(match[1])
		}
		return match != nil && title != before
	})
	return step
}

func (d *realWindow) key(name string) func() { return func() { d.do("key", name) } }

// point returns the place that is the given shares of the way across and down a part of the window.
func (d *realWindow) point(region string, across, down float64) (x, y string) {
	d.t.Helper()
	var r ui.Rect
	var canvas screen.Screen
	d.await("the layout of "+region, func() (found bool) {
		d.layout.Update(nil, time.Second/60)
		d.layout.Draw(&canvas, canvas.Begin(width, height, 1))
		r, found = d.layout.Find(region)
		return found
	})
	return strconv.Itoa(int(r.X + across*r.W)), strconv.Itoa(int(r.Y + down*r.H))
}

func (d *realWindow) click(region string, across, down float64) {
	d.t.Helper()
	x, y := d.point(region, across, down)
	d.do("mousemove", x, y, "click", "1")
}
