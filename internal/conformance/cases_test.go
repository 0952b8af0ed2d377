package conformance

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/run/program"
)

const casesDir = "../../testdata/cases"

// A recordedCase is a program on one host, and what real engines printed for it.
type recordedCase struct {
	name   string
	config program.Config
	// usual are the orders of the engine that the host follows, and all those of every engine of its kind.
	usual, all [][]string
}

var (
	caseFile        = regexp.MustCompile(`\.(html|node\.m?js)$`)
	slowCase        = regexp.MustCompile(`billion-rounds|million-dom-writes|big-json-parse|intl/formats|stream-generated|atomics-lock`)
	actionDirective = regexp.MustCompile(`<!-- do: (.*?) -->`)
	enginesOf       = map[program.Host][]string{
		program.Browser: {"chromium", "firefox"}, program.Node: {"node"}, program.Node10: {"node10"},
	}
)

// eachCase runs a parallel subtest for each case in the given groups, or in all of them. With -short, a few stand for all.
func eachCase(t *testing.T, test func(*testing.T, recordedCase), groups ...string) {
	t.Helper()
	if testing.Short() && len(groups) == 0 {
		groups = []string{"classics", "modules", "node-threads"}
	}
	found := 0
	err := fs.WalkDir(os.DirFS(casesDir), ".", func(name string, entry fs.DirEntry, err error) error {
		group, _, _ := strings.Cut(name, "/")
		if err != nil || entry.IsDir() || !caseFile.MatchString(name) || strings.Contains(name, "/support/") ||
			len(groups) > 0 && !slices.Contains(groups, group) {
			return err
		}
		for _, c := range readCase(t, name) {
			found++
			t.Run(c.name, func(t *testing.T) {
				t.Parallel()
				test(t, c)
			})
		}
		return nil
	})
	if err != nil || found == 0 {
		t.Fatalf("found %d cases: %v", found, err)
	}
}

// eachQuickCase is eachCase for tests of the trace, which run a case many times.
// It leaves out those that are a second or more of work, with a trace like a quicker case's.
func eachQuickCase(t *testing.T, test func(*testing.T, recordedCase)) {
	t.Helper()
	eachCase(t, func(t *testing.T, c recordedCase) {
		if slowCase.MatchString(c.name) {
			t.Skip("slow, so only its output is checked")
		}
		test(t, c)
	})
}

func readCase(t *testing.T, name string) []recordedCase {
	t.Helper()
	file := filepath.Join(casesDir, name)
	source := string(read(t, file))
	if strings.Contains(source, `"vendor/`) || strings.Contains(source, "require('express')") {
		return nil // its libraries come from npm, so testdata/recorder/check.mjs runs it
	}
	var recording map[string]struct{ Orders []struct{ Lines []string } }
	if err := json.Unmarshal(read(t, strings.TrimSuffix(file, filepath.Ext(file))+".json"), &recording); err != nil {
		t.Fatal(err)
	}
	var cases []recordedCase
	for _, host := range program.Hosts() {
		c := recordedCase{name: name + "/" + string(host), config: program.Config{File: file, Host: host}}
		for _, match := range actionDirective.FindAllStringSubmatch(source, -1) {
			c.config.Actions = append(c.config.Actions, match[1])
		}
		for i, engine := range enginesOf[host] {
			for _, order := range recording[engine].Orders {
				if c.all = append(c.all, order.Lines); i == 0 {
					c.usual = append(c.usual, order.Lines)
				}
			}
		}
		if len(c.usual) > 0 {
			cases = append(cases, c)
		}
	}
	return cases
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// printed runs a program, and returns the lines of its standard output and all of its standard error.
func printed(t interface{ Fatal(...any) }, config program.Config) (lines []string, stderr string) {
	var out, errs strings.Builder
	if _, err := program.Run(config, program.Output{Stdout: &out, Stderr: &errs}); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines, errs.String()
}

func contains(orders [][]string, lines []string) bool {
	return slices.ContainsFunc(orders, func(order []string) bool { return slices.Equal(order, lines) })
}
