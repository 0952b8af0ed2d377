package program

import "github.com/frameloop/frameloop/browser"

// A Page is a Program on the browser host.
type Page struct{ *browser.Page }

func startPage(c Config, output Output) (Program, error) {
	options := browser.Options{
		Root: c.Root, Mocks: c.Mocks, Latency: c.Latency,
		Width: c.Width, Height: c.Height, Hz: c.Hz, CPUSlowdown: c.CPUSlowdown,
		Seed: c.Seed, Schedule: c.Schedule, Limits: c.Limits,
		Stdout: output.Stdout, Stderr: output.Stderr, Trace: output.Trace, Level: output.Level,
	}
	var page *browser.Page
	var err error
	if c.HasSource {
		page, err = browser.OpenSource(c.File, c.Source, options)
	} else {
		page, err = browser.Open(c.File, options)
	}
	if err != nil {
		return nil, err
	}
	if err := page.Plan(c.Actions...); err != nil {
		return nil, err
	}
	for _, timed := range c.Inputs {
		page.Send(timed.Time, timed.Input)
	}
	return Page{page}, nil
}

// Status implements Program.
func (p Page) Status() int {
	if p.Uncaught() > 0 {
		return StatusFailed
	}
	return StatusOK
}
