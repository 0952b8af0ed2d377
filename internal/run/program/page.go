package program

import "github.com/frameloop/frameloop/browser"

// A Page is a Program on the browser host.
type Page struct{ *browser.Page }

func startPage(c Config) (Program, error) {
	options := browser.Options(c.Options)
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
