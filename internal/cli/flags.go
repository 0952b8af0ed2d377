package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/loop/action"
	"github.com/frameloop/frameloop/internal/run/prepare"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/setup"
)

// runFlags are the flags of every command that runs a file.
type runFlags struct {
	program.Config
	mocks    []string
	env      []string
	stdin    string
	language words.Language
	// onStop, if set, flushes output just before a limit or a signal ends the process. It is called on another goroutine.
	onStop func()
}

func addRunFlags(cmd *cobra.Command, l words.Language) *runFlags {
	f := &runFlags{language: l, Config: program.Config{
		For:      program.DefaultFor,
		Options:  setup.Options{Latency: 3 * time.Millisecond, Width: 800, Height: 600, Limits: limit.Defaults()},
		Watchdog: watchdog.Limits{Megabytes: watchdog.DefaultMegabytes, Busy: watchdog.DefaultBusy},
	}}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar((*string)(&f.Host), "host", string(program.Browser), "help.flag.host")
	flags.StringArrayVar(&f.Actions, "do", nil, "help.flag.do")
	flags.Var((*duration)(&f.For), "for", "help.flag.for")
	flags.StringVar(&f.Root, "root", "", "help.flag.root")
	flags.StringVar(&f.URL, "url", "", "app.flag.url")
	flags.StringArrayVar(&f.mocks, "mock", nil, "help.flag.mock")
	flags.StringVar(&f.RoutesFile, "routes", "", "route.flag")
	flags.StringArrayVar(&f.env, "env", nil, "processes.flag.env")
	flags.StringVar(&f.stdin, "stdin", "", "stdin.flag")
	flags.Var((*duration)(&f.Latency), "latency", "help.flag.latency")
	flags.Var(viewport{&f.Width, &f.Height}, "viewport", "help.flag.viewport")
	flags.Float64Var(&f.Hz, "hz", 60, "help.flag.hz")
	flags.Float64Var(&f.CPUSlowdown, "cpu-slowdown", 1, "help.flag.cpu-slowdown")
	flags.Uint64Var(&f.Seed, "seed", 0, "help.flag.seed")
	flags.StringVar(&f.Schedule, "schedule", "", "help.flag.schedule")
	for _, bound := range f.limits() {
		flags.IntVar(bound.value, strings.TrimPrefix(bound.flag, "--"), *bound.value, bound.help)
	}
	flags.Var((*duration)(&f.Watchdog.Busy), strings.TrimPrefix(watchdog.BusyFlag, "--"), "help.flag.max-busy")
	_ = cmd.RegisterFlagCompletionFunc("host", cobra.FixedCompletions([]string{"browser", "node", "node10"}, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.MarkFlagDirname("root")
	cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"html", "js", "mjs", "ts", "jsx", "tsx"}, cobra.ShellCompDirectiveFilterFileExt)
	return f
}

type limitFlag struct {
	flag  string
	value *int
	help  string // a message's ID
}

func (f *runFlags) limits() []limitFlag {
	return []limitFlag{
		{limit.StatementsFlag, &f.Limits.Statements, "help.flag.max-statements"},
		{limit.MicrotasksFlag, &f.Limits.Microtasks, "help.flag.max-microtasks"},
		{limit.PendingFlag, &f.Limits.Pending, "help.flag.max-pending"},
		{limit.TasksFlag, &f.Limits.Tasks, "help.flag.max-tasks"},
		{limit.NodesFlag, &f.Limits.Nodes, "help.flag.max-nodes"},
		{limit.DepthFlag, &f.Limits.Depth, "help.flag.max-depth"},
		{limit.FileBytesFlag, &f.Limits.FileBytes, "help.flag.max-file-bytes"},
		{watchdog.MemoryFlag, &f.Watchdog.Megabytes, "help.flag.max-memory"},
	}
}

// config returns what the flags say about running a file, which is "-" for standard input.
func (f *runFlags) config(cmd *cobra.Command, file string) (program.Config, error) {
	config := f.Config
	config.File, config.URL = prepare.Main(file, config.Options)
	// Zero means "the default" to the hosts, which is not what someone who types it means.
	config.For, config.Latency = max(config.For, 1), max(config.Latency, 1)
	if config.Hz == 0 || config.CPUSlowdown == 0 {
		return config, words.Say("cli.rates-above-zero").Err()
	}
	for _, l := range f.limits() {
		if *l.value < 1 {
			return config, words.Say("cli.at-least-one").Text("flag", l.flag).Err()
		}
	}
	config.Mocks = map[string]string{}
	for _, mock := range f.mocks {
		i := strings.LastIndexByte(mock, '=') // a URL's query has equals signs of its own
		if i < 1 || i == len(mock)-1 {
			return config, words.Say("cli.bad-mock").Text("mock", strconv.Quote(mock)).Err()
		}
		config.Mocks[mock[:i]] = mock[i+1:]
	}
	if err := f.launch(cmd, &config); err != nil {
		return config, err
	}
	if err := f.input(cmd, &config); err != nil {
		return config, err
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
		return words.Say("cli.bad-viewport").Err()
	}
	*v.width, *v.height = width, height
	return nil
}
