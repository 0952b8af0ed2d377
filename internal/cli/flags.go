package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/loop/action"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/setup"
)

// runFlags are the flags of every command that runs a file.
type runFlags struct {
	program.Config
	mocks []string
	// onStop, if set, flushes output just before a limit or a signal ends the process. It is called on another goroutine.
	onStop func()
}

func addRunFlags(cmd *cobra.Command) *runFlags {
	f := &runFlags{Config: program.Config{
		For:      program.DefaultFor,
		Options:  setup.Options{Latency: 3 * time.Millisecond, Width: 800, Height: 600, Limits: limit.Defaults()},
		Watchdog: watchdog.Limits{Megabytes: watchdog.DefaultMegabytes, Busy: watchdog.DefaultBusy},
	}}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar((*string)(&f.Host), "host", string(program.Browser), "the `HOST` whose loop to run on: browser, node or node10")
	flags.StringArrayVar(&f.Actions, "do", nil, "an `ACTION` of the user: click SELECTOR, hover SELECTOR, type TEXT,\n"+
		"press KEY, scroll SELECTOR PIXELS or wait DURATION (repeatable)")
	flags.Var((*duration)(&f.For), "for", "the most virtual time to run")
	flags.StringVar(&f.Root, "root", "", "the only `DIR` that the program can read (default: the file's folder)")
	flags.StringArrayVar(&f.mocks, "mock", nil, "answer a remote URL from a file, as `URL=FILE` (repeatable)")
	flags.Var((*duration)(&f.Latency), "latency", "how long a request takes")
	flags.Var(viewport{&f.Width, &f.Height}, "viewport", "the page's size in CSS pixels")
	flags.Float64Var(&f.Hz, "hz", 60, "the display's refresh `RATE`")
	flags.Float64Var(&f.CPUSlowdown, "cpu-slowdown", 1, "multiply the cost of all work by `N`")
	flags.Uint64Var(&f.Seed, "seed", 0, "seed Math.random with `N`")
	flags.StringVar(&f.Schedule, "schedule", "", "replay the order with this `ID`, from explore")
	for _, l := range f.limits() {
		flags.IntVar(l.value, strings.TrimPrefix(l.flag, "--"), *l.value, "stop at `N` "+l.what)
	}
	flags.Var((*duration)(&f.Watchdog.Busy), strings.TrimPrefix(watchdog.BusyFlag, "--"), "stop one call of a built-in after this much real processor time,\nand steady growth after about as much work")
	_ = cmd.RegisterFlagCompletionFunc("host", cobra.FixedCompletions([]string{"browser", "node", "node10"}, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.MarkFlagDirname("root")
	cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"html", "js", "mjs", "ts"}, cobra.ShellCompDirectiveFilterFileExt)
	return f
}

type limitFlag struct {
	flag  string
	value *int
	what  string
}

func (f *runFlags) limits() []limitFlag {
	return []limitFlag{
		{limit.StatementsFlag, &f.Limits.Statements, "statements in one task"},
		{limit.MicrotasksFlag, &f.Limits.Microtasks, "microtasks in one checkpoint"},
		{limit.PendingFlag, &f.Limits.Pending, "waiting timers and tasks"},
		{limit.TasksFlag, &f.Limits.Tasks, "tasks that each queue another with no pause"},
		{limit.NodesFlag, &f.Limits.Nodes, "nodes in the document"},
		{limit.DepthFlag, &f.Limits.Depth, "levels of nodes"},
		{limit.FileBytesFlag, &f.Limits.FileBytes, "bytes in one file"},
		{watchdog.MemoryFlag, &f.Watchdog.Megabytes, "megabytes of memory"},
	}
}

// config returns what the flags say about running a file, which is "-" for standard input.
func (f *runFlags) config(cmd *cobra.Command, file string) (program.Config, error) {
	config := f.Config
	config.File = file
	// Zero means "the default" to the hosts, which is not what someone who types it means.
	config.For, config.Latency = max(config.For, 1), max(config.Latency, 1)
	if config.Hz == 0 || config.CPUSlowdown == 0 {
		return config, errors.New("--hz and --cpu-slowdown must be above 0")
	}
	for _, l := range f.limits() {
		if *l.value < 1 {
			return config, fmt.Errorf("%s must be at least 1", l.flag)
		}
	}
	config.Mocks = map[string]string{}
	for _, mock := range f.mocks {
		i := strings.LastIndexByte(mock, '=') // a URL's query has equals signs of its own
		if i < 1 || i == len(mock)-1 {
			return config, fmt.Errorf("--mock %q is not of the form URL=FILE", mock)
		}
		config.Mocks[mock[:i]] = mock[i+1:]
	}
	if file == "-" {
		err := config.ReadStdin(cmd.InOrStdin())
		return config, err
	}
	return config, nil
}

// duration is a flag for a length of virtual time.
type duration time.Duration

func (d *duration) Type() string { return "DURATION" }

func (d *duration) String() string {
	if seconds := time.Duration(*d) / time.Second; seconds > 0 && time.Duration(*d)%time.Second == 0 {
		return fmt.Sprintf("%ds", seconds)
	}
	return time.Duration(*d).String()
}

func (d *duration) Set(text string) error {
	value, err := action.ParseDuration(text)
	*d = duration(value)
	return err
}

// viewport is a flag for a width and a height.
type viewport struct{ width, height *int }

func (v viewport) Type() string   { return "WxH" }
func (v viewport) String() string { return fmt.Sprintf("%dx%d", *v.width, *v.height) }

func (v viewport) Set(text string) error {
	w, h, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(text), "x")
	width, widthErr := strconv.Atoi(w)
	height, heightErr := strconv.Atoi(h)
	if widthErr != nil || heightErr != nil || width < 1 || height < 1 {
		return errors.New("give a width and a height in pixels, such as 800x600")
	}
	*v.width, *v.height = width, height
	return nil
}
