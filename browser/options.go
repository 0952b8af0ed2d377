package browser

import (
	"cmp"
	"time"

	"github.com/frameloop/frameloop/internal/loop/vsync"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/setup"
)

// Options describes the simulated device and says where output goes. The zero value works.
// See [setup.Options] for the fields.
type Options setup.Options

func (o Options) withDefaults() (Options, error) {
	o.Latency, o.Hz = cmp.Or(o.Latency, 3*time.Millisecond), cmp.Or(o.Hz, 60)
	o.Width, o.Height = cmp.Or(o.Width, pipeline.DefaultWidth), cmp.Or(o.Height, pipeline.DefaultHeight)
	o.Limits = o.Limits.Filled()
	return o, cmp.Or(
		pipeline.CheckViewport(o.Width, o.Height),
		vsync.CheckRate(o.Hz),
		words.Within(words.Say("options.latency"), o.Latency, 0, time.Hour),
	)
}
