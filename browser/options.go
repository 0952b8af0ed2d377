package browser

import (
	"cmp"
	"time"

	"github.com/frameloop/frameloop/internal/run/prepare"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/setup"
)

// Options describes the simulated device and says where output goes. The zero value works.
// See [setup.Options] for the fields.
type Options setup.Options

const maxViewport = 16384

func (o Options) withDefaults() (Options, error) {
	o.Latency, o.Hz = cmp.Or(o.Latency, 3*time.Millisecond), cmp.Or(o.Hz, 60)
	o.Width, o.Height = cmp.Or(o.Width, 800), cmp.Or(o.Height, 600)
	o.Limits = o.Limits.Filled()
	return o, cmp.Or(
		prepare.Within(words.Say("options.width"), o.Width, 1, maxViewport),
		prepare.Within(words.Say("options.height"), o.Height, 1, maxViewport),
		prepare.Within(words.Say("options.hz"), o.Hz, 1, 1000),
		prepare.Within(words.Say("options.latency"), o.Latency, 0, time.Hour),
	)
}
