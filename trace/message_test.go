package trace_test

import (
	"bytes"
	"encoding/gob"
	"errors"
	"testing"

	"github.com/frameloop/frameloop/trace"
)

func TestAnEventsMessageSurvivesEncodingAndComparesByValue(t *testing.T) {
	hint := func() trace.Event {
		return trace.Event{Kind: trace.Hint}.Saying(trace.Gap{Kind: trace.BadURL, Via: "import", Subject: "{{.x}}"}.Cause())
	}
	gob.Register(trace.Remark{})
	var pipe bytes.Buffer
	var got trace.Event
	if err := errors.Join(gob.NewEncoder(&pipe).Encode(hint()), gob.NewDecoder(&pipe).Decode(&got)); err != nil {
		t.Fatal(err)
	}
	const want = "could not load the module {{.x}}: the URL is not valid, or has been revoked"
	if m := got.Message(); got != hint() || m.ID != "gap.bad-url" || m.String() != want || got.Text != want {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyAJobsViaIsLookedUp(t *testing.T) {
	if job, event := trace.ViaLabel(trace.Task, trace.ViaParse), trace.ViaLabel(trace.Dispatch, "parse"); job.ID != "via.parse" || event.ID == job.ID {
		t.Errorf("the parser's label is %#v, and that of an event of the same name %#v", job, event)
	}
}
