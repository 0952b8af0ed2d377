// Package program runs a file on any host, for the commands and the window.
package program

import (
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/setup"
	"github.com/frameloop/frameloop/trace"
)

// A Host is an event loop to run on.
type Host string

// The hosts. The zero value means Browser.
const (
	Browser Host = "browser"
	Node    Host = "node"
	Node10  Host = "node10"
)

// Hosts returns every host.
func Hosts() []Host { return []Host{Browser, Node, Node10} }

// DefaultFor is how much virtual time a run gets unless it is told otherwise.
const DefaultFor = time.Minute

// Config says what to run, and how. But for FS it is plain data, and zero fields take the hosts' defaults.
type Config struct {
	// File is the main file's path.
	File string
	// Source, if HasSource is set, is the file's text, and the file need not exist.
	Source    string
	HasSource bool
	// Lossy says that Source lacks some bytes of what it was read from, so that the run gives a hint.
	Lossy bool

	Host Host
	// Options are the hosts' own. Start sets Node10 from Host, and the fields for output from its Output.
	setup.Options
	// Actions are what the simulated user does, as --do spells it.
	Actions []string
	// Inputs are given at fixed times, besides the actions.
	Inputs []TimedInput
	// For is the most virtual time that Run lets pass.
	For time.Duration

	// Watchdog is for the process that runs the program to apply.
	Watchdog watchdog.Limits
}

// TimedInput is user input, and when it happens.
type TimedInput struct {
	Time  time.Duration
	Input trace.UserInput
}

// ReadStdin makes standard input the main file. It is a page if it starts with a tag.
func (c *Config) ReadStdin(stdin io.Reader) error {
	data, err := files.ReadAll(stdin, words.Say("files.standard-input"), c.Limits.Filled().FileBytes)
	if err != nil {
		return err
	}
	c.File = "stdin.js"
	if strings.HasPrefix(strings.TrimSpace(files.Unfence(files.Text(data))), "<") {
		c.File = "stdin.html"
	}
	source := files.DecodeFile(c.File, data)
	c.Source, c.HasSource, c.Lossy = source.Text, true, source.Lossy
	return nil
}

// Validate says what is wrong with the file's name for the host, if anything is.
func (c Config) Validate() error {
	extensions := []string{".html", ".htm", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}
	switch {
	case c.Host != "" && !slices.Contains(Hosts(), c.Host):
		return words.Say("options.unknown-host").Text("host", strconv.Quote(string(c.Host))).Err()
	case !slices.Contains(extensions, strings.ToLower(filepath.Ext(c.File))):
		return words.Say("options.unknown-extension").Text("file", c.File).Text("extensions", strings.Join(extensions, " ")).Err()
	case c.IsNode() && files.IsHTML(c.File):
		return words.Say("options.page-on-node").Text("file", c.File).Text("host", string(c.Host)).Err()
	}
	return nil
}

// IsNode reports whether the host is one of Node's.
func (c Config) IsNode() bool { return c.Host == Node || c.Host == Node10 }
