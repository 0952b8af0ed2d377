package layout

import "github.com/frameloop/frameloop/internal/render/geom"

type (
	adjoining      struct{ contentEnd float64 }
	baselines      struct{}
	space          struct{}
	measurement    struct{}
	widths         struct{}
	text           struct{}
	exclusion      struct{}
	natural        struct{}
	staticPosition struct{ area geom.Rect }
)
