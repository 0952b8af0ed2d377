package cli

import (
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/frameloop/frameloop/internal/export"
	"github.com/frameloop/frameloop/internal/program"
	"github.com/frameloop/frameloop/trace"
)

// exports are the files that run is asked to write.
type exports struct {
	screenshot, trace, gif, report string

	wanted []wantedExport
}

type wantedExport struct {
	file string
	export.Exporter
}

func addExportFlags(cmd *cobra.Command) *exports {
	x := &exports{}
	flags := cmd.Flags()
	flags.StringVar(&x.screenshot, "screenshot", "", "write the page, as it ends up, to `FILE.png`")
	flags.StringVar(&x.gif, "gif", "", "write the painted frames to `FILE.gif`")
	flags.StringVar(&x.trace, "trace", "", "write a trace for Chrome's DevTools or Perfetto to `FILE.json`")
	flags.StringVar(&x.report, "report", "", "write a page that steps through the run to `FILE.html`")
	return x
}

// prepare checks the files before any work is done, and makes output feed the exporters.
func (x *exports) prepare(config program.Config, output *program.Output) error {
	if config.IsNode() && x.screenshot+x.gif != "" {
		return fmt.Errorf("--screenshot and --gif need a page, and --host %s has none", config.Host)
	}
	seen := map[string]bool{}
	for _, file := range []string{x.screenshot, x.trace, x.gif, x.report} {
		if file == "" {
			continue
		}
		if err := checkOutputPath(file, config.File); err != nil {
			return err
		}
		if seen[filepath.Clean(file)] {
			return fmt.Errorf("cannot write two exports to %s", file)
		}
		seen[filepath.Clean(file)] = true
	}

	output.Level = trace.NoStatements
	if x.trace != "" {
		x.wanted = append(x.wanted, wantedExport{x.trace, export.NewChromeTrace()})
	}
	if x.gif != "" {
		x.wanted = append(x.wanted, wantedExport{x.gif, &export.GIF{}})
	}
	if x.report != "" {
		x.wanted = append(x.wanted, wantedExport{x.report, export.NewReport(filepath.Base(config.File))})
		output.Level = trace.Everything
	}
	if len(x.wanted) > 0 {
		output.Trace = x.add
	}
	return nil
}

func (x *exports) add(e trace.Event) {
	for _, wanted := range x.wanted {
		wanted.Add(e)
	}
}

// write writes each file that it can.
func (x *exports) write(p program.Program) error {
	var errs []error
	for _, wanted := range x.wanted {
		errs = append(errs, export.WriteFile(wanted.file, wanted.Encode))
	}
	if page, ok := p.(program.Page); ok && x.screenshot != "" {
		errs = append(errs, export.WriteFile(x.screenshot, func(w io.Writer) error { return png.Encode(w, page.Screenshot()) }))
	}
	return errors.Join(errs...)
}

// checkOutputPath refuses a file that cannot be written, or that is one of the command's inputs.
func checkOutputPath(file string, inputs ...string) error {
	if target, err := os.Stat(file); err == nil {
		for _, input := range inputs {
			if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
				return fmt.Errorf("will not write over %s, which is being read", file)
			}
		}
	}
	return export.CheckPath(file)
}
