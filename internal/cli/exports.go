package cli

import (
	"cmp"
	"errors"
	"image/png"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/run/driver"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/report"
	"github.com/frameloop/frameloop/internal/view/export"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// exports are the files that run is asked to write.
type exports struct {
	screenshot, trace, gif, report, requests string

	wanted []wantedExport
	// picture and log are for the screenshot and the requests, which are not made from the trace.
	picture, log *export.Target
	targets      []*export.Target
	names        export.Names
	steps        *report.Report
}

type wantedExport struct {
	*export.Target
	export.Exporter
}

func addExportFlags(cmd *cobra.Command) *exports {
	x := &exports{}
	flags := cmd.Flags()
	flags.StringVar(&x.screenshot, "screenshot", "", "help.flag.screenshot")
	flags.StringVar(&x.gif, "gif", "", "help.flag.gif")
	flags.StringVar(&x.trace, "trace", "", "help.flag.trace")
	flags.StringVar(&x.report, "report", "", "help.flag.report")
	flags.StringVar(&x.requests, "requests", "", "app.flag.requests")
	return x
}

// prepare checks the files before any work is done, and makes output feed the exporters.
func (x *exports) prepare(config program.Config, output *program.Output) error {
	if config.IsNode() && x.screenshot+x.gif != "" {
		return words.Say("cli.pictures-need-page").Text("host", string(config.Host)).Err()
	}
	output.Level, x.steps = trace.NoStatements, report.New(config, &x.names, output.Language)
	if x.report != "" {
		output.Level = report.Level
	}
	for _, asked := range []struct {
		path     string
		kind     export.Kind
		exporter export.Exporter
	}{
		{x.screenshot, export.KindScreenshot, nil},
		{x.requests, export.KindRequests, nil},
		{x.trace, export.KindTrace, export.NewChromeTrace(output.Language)},
		{x.gif, export.KindGIF, &export.GIF{}},
		{x.report, export.KindReport, x.steps},
	} {
		if asked.path == "" {
			continue
		}
		target, err := export.NewTarget(asked.path, asked.kind, inputsOf(config))
		if err != nil {
			return err
		}
		if slices.ContainsFunc(x.targets, target.Is) {
			return words.Say("cli.two-exports").Text("file", asked.path).Err()
		}
		switch x.targets = append(x.targets, target); {
		case asked.path == x.requests:
			x.log = target
		case asked.exporter == nil:
			x.picture = target
		default:
			x.wanted, output.Trace = append(x.wanted, wantedExport{target, asked.exporter}), x.add
		}
	}
	if !config.IsNode() { // a Node program knows its files only by their places in the root
		hideFolders(&x.names, config)
	}
	return nil
}

func (x *exports) add(e trace.Event) {
	e = x.names.Event(e)
	for _, wanted := range x.wanted {
		wanted.Add(e)
	}
}

// write writes each file that it can, for a run that ended with a result and perhaps an error.
func (x *exports) write(p program.Program, result program.Result, ended error) error {
	if x.report != "" {
		x.steps.End(result, ended)
	}
	var errs []error
	for _, wanted := range x.wanted {
		errs = append(errs, wanted.Write(wanted.Encode))
	}
	if page, ok := p.(program.Page); ok && x.picture != nil {
		errs = append(errs, x.picture.Write(func(w io.Writer) error { return png.Encode(w, page.Screenshot()) }))
	}
	if x.log != nil {
		errs = append(errs, x.log.Write(func(w io.Writer) error { return export.WriteRequests(w, driver.Driver{Program: p}.Requests()) }))
	}
	return errors.Join(errs...)
}

// inputsOf returns the files that a run is known to read before it starts.
func inputsOf(config program.Config) []string {
	main := config.File
	if config.HasSource {
		main = "/dev/stdin" // a shell may have opened a file there
	}
	return append(slices.Sorted(maps.Values(config.Mocks)), main, config.RoutesFile)
}

func rootOf(config program.Config) string { return cmp.Or(config.Root, filepath.Dir(config.File)) }

func hideFolders(names *export.Names, config program.Config) {
	names.Hide(rootOf(config), append(slices.Sorted(maps.Values(config.Mocks)), config.File, cmp.Or(config.RoutesFile, config.File))...)
}
