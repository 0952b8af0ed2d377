package browser

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// Options describes the simulated device and says where output goes. The zero value works.
type Options struct {
	// Root is the only folder that the page can read, and the root of its URLs.
	// The default is the file's own folder.
	Root string
	// Mocks maps URLs to the files that answer them. Any other remote URL fails, as it does offline.
	// In place of a file, ":404" or ":offline" says that the request is meant to fail, so that it leaves no gap.
	Mocks map[string]string
	// Latency is how long a request takes. The default is 3 ms.
	Latency time.Duration

	// Width and Height give the viewport in CSS pixels. The default is 800 by 600.
	Width, Height int
	// Hz is the display's refresh rate. The default is 60.
	Hz float64
	// CPUSlowdown multiplies the cost of all work. The default is 1.
	CPUSlowdown float64
	// Seed seeds Math.random.
	Seed uint64
	// Schedule is the ID of an order that exploring found. The default is Chromium's usual order.
	Schedule string
	// Limits stop a runaway page.
	Limits limit.Limits

	// Stdout takes console lines. Stderr takes warnings, uncaught errors and hints. Nil discards.
	Stdout, Stderr io.Writer
	// Trace is called with each event, as it happens. Of the page's methods it may call only Send and Now.
	Trace func(trace.Event)
	// Level says which events Trace gets. The default is all of them.
	Level trace.Level
}

const maxViewport = 16384

func (o Options) withDefaults() (Options, error) {
	o.Latency = cmp.Or(o.Latency, 3*time.Millisecond)
	o.Width, o.Height = cmp.Or(o.Width, 800), cmp.Or(o.Height, 600)
	o.Hz, o.CPUSlowdown = cmp.Or(o.Hz, 60), cmp.Or(o.CPUSlowdown, 1)
	o.Limits = o.Limits.Filled()
	return o, errors.Join(
		within("the viewport's width", o.Width, 1, maxViewport),
		within("the viewport's height", o.Height, 1, maxViewport),
		within("the refresh rate", o.Hz, 1, 1000),
		within("the CPU slowdown", o.CPUSlowdown, 0.1, 1000),
		within("the latency", o.Latency, 0, time.Hour),
	)
}

func within[T cmp.Ordered](what string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %v, but must be from %v to %v", what, value, low, high)
}
