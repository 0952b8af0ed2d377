package cssom_test

import (
	"slices"
	"testing"
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl/idltest"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/internal/webapi/cssom"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// The recorded cases cover the rest, but a recording cannot resize its window.
func TestMediaQueryListsHearOfAResize(t *testing.T) {
	r, doc := idltest.New(t), dom.NewDocument()
	ev := events.Install(r.Realm, "Window")
	ev.InstallDocument(doc)
	p := pipeline.New(pipeline.Config{Document: doc, Width: 800, Height: 600, Clock: r.Clock, Tracer: r.Tracer})
	o := cssom.Install(r.Realm, ev, cssom.Page{
		Pipeline: p, RequestFrame: func() {}, LastVsync: func() time.Duration { return 0 },
	})
	r.Eval(`
		const hear = (event) => log(event.media + ' ' + event.matches);
		matchMedia('(max-width: 500px)').addListener(hear);
		matchMedia('(min-width: 100px)').onchange = hear;
		for (let i = 0; i < 3000; i++) matchMedia('print');
		matchMedia('(orientation: landscape)').addEventListener('change', hear);`)
	p.Resize(400, 600)
	r.Do(o.EvaluateMediaQueries)
	r.Do(o.EvaluateMediaQueries)
	if want := []string{"(max-width: 500px) true", "(orientation: landscape) false"}; !slices.Equal(r.Log, want) {
		t.Errorf("got %q, want %q", r.Log, want)
	}
}
