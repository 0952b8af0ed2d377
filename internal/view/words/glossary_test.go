package words

import (
	"reflect"
	"testing"
)

func TestATermIsExplainedOnceAndOnlyWhereFrameloopUsesIt(t *testing.T) {
	for _, l := range Languages() {
		g := NewGlossary(l, Task, Checkpoint, Vsync, Thenable)
		for _, step := range []struct {
			said Message
			want List
		}{
			{Say("row.microtask").Phrase("job", Verbatim("checkpoint vsync task")), nil},
			{Say("row.task").Phrase("job", Say("via.thenable")), List{Task.Meaning(), Thenable.Meaning()}},
			{Say("step.task-ends"), nil},
			{Say("job.label.checkpoint").Then(Say("row.vsync").Int("number", 1)), List{Checkpoint.Meaning(), Vsync.Meaning()}},
		} {
			if got := g.Introduce(step.said); !reflect.DeepEqual(got, step.want) {
				t.Errorf("%q introduces %q", step.said.In(l), got.In(l))
			}
		}
	}
}
