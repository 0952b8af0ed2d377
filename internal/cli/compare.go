package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

func newCompareCommand(l words.Language) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "compare FILE",
		Short:   "help.compare.short",
		Example: "  frameloop compare timers.js",
		Args:    oneFile,
	}
	flags := addGuardedRunFlags(cmd, l)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config, err := flags.config(cmd, args[0])
		switch {
		case err != nil:
			return err
		case files.IsHTML(config.File):
			return words.Say("cli.compare-page").Text("file", config.File).Err()
		case cmd.Flags().Changed("host") || config.Schedule != "" || len(config.Actions) > 0:
			return words.Say("cli.compare-flags").Err()
		}
		var columns [][]string
		var races [][]race
		status := program.StatusOK
		for _, config.Host = range program.Hosts() {
			lines, result, err := transcript(config)
			if result.Status == program.StatusUsage && err != nil {
				return err
			}
			if err != nil {
				status = program.StatusLimited
				say(cmd.ErrOrStderr(), l, onHost(config.Host, words.Of(err)))
			}
			for _, gap := range result.Gaps {
				say(cmd.ErrOrStderr(), l, onHost(config.Host, gap.Message()).Printable())
			}
			columns, races = append(columns, lines), append(races, racesIn(config, lines))
		}
		printColumns(cmd.OutOrStdout(), l, columns, races)
		return exitStatus(status)
	}
	return cmd
}

func onHost(host program.Host, m words.Message) words.Message {
	return words.Say("cli.on-host").Text("host", string(host)).Phrase("text", m)
}

// transcript returns what a run prints on both streams, with only the first line of each uncaught error.
func transcript(config program.Config) (lines []string, result program.Result, err error) {
	var text strings.Builder
	console := program.Output{Stdout: &text, Stderr: &text}
	result, err = program.Run(config, program.Output{Level: trace.OutputOnly, Trace: func(e trace.Event) {
		if e.Kind == trace.Error {
			e.Text, _, _ = strings.Cut(e.Text, "\n")
		}
		if e.Kind != trace.Hint {
			console.Send(e)
		}
	}})
	for line := range strings.Lines(text.String()) {
		lines = append(lines, words.Printable(strings.TrimSuffix(line, "\n")))
	}
	return lines, result, err
}

// widestColumn is where a long line is wrapped.
const widestColumn = 36

func printColumns(w io.Writer, l words.Language, columns [][]string, races [][]race) {
	var cells runewidth.Condition // the same in every locale
	rows, width := [][]string{nil}, 0
	for i, host := range program.Hosts() {
		rows[0] = append(rows[0], string(host))
		for n, line := range columns[i] {
			if n+1 == len(rows) {
				rows = append(rows, make([]string, len(columns)))
			}
			line = marked(line, n, races[i], l)
			rows[n+1][i] = line
			width = max(width, cells.StringWidth(line))
		}
		width = min(max(width, len(host)), widestColumn)
	}
	verdict, marks := differences(columns)
	for n, row := range rows {
		margin := fmt.Sprintf("%5d", n)
		switch {
		case n == 0:
			margin = ""
		case marks[n]:
			margin = ">" + margin[1:]
		}
		for more := true; more; margin = "" {
			line := fmt.Sprintf("%5s", margin)
			for i, cell := range row {
				head := cells.Truncate(cell, width, "")
				row[i] = cell[len(head):]
				line += " │ " + cells.FillRight(head, width)
			}
			fmt.Fprintln(w, strings.TrimRight(line, " "))
			more = slices.ContainsFunc(row, func(rest string) bool { return rest != "" })
		}
	}
	fmt.Fprintf(w, "\n%s\n", strings.Join(verdict.In(l), "\n"))
	for _, r := range slices.Concat(races...) {
		fmt.Fprintln(w, r.says.In(l))
	}
}

// differences says where each host parts from the next, and returns the number of every line that is not the same in all.
func differences(columns [][]string) (verdict words.List, lines map[int]bool) {
	hosts, lines := program.Hosts(), map[int]bool{}
	for i, b := range columns[1:] {
		a, first := columns[i], 0
		for n := range max(len(a), len(b)) {
			if n >= len(a) || n >= len(b) || a[n] != b[n] {
				first, lines[n+1] = cmp.Or(first, n+1), true
			}
		}
		id := "cli.hosts-differ"
		if first == 0 {
			id = "cli.hosts-same"
		}
		verdict = append(verdict, words.Say(id).Text("first", string(hosts[i])).Text("second", string(hosts[i+1])).Int("line", first))
	}
	if len(lines) == 0 {
		return words.List{words.Say("cli.hosts-agree")}, nil
	}
	return verdict, lines
}
