// Package explain puts a run into words: a label for each job, a sentence for
// each step, and the account that the explain command prints.
package explain

import (
	"strings"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// A Kind is a family of work, which has one colour wherever it is shown.
type Kind string

// The kinds of work.
const (
	KindTask           Kind = "task"
	KindInput          Kind = "input"
	KindScript         Kind = "script"
	KindMicrotask      Kind = "microtask"
	KindTick           Kind = "tick"
	KindAnimationFrame Kind = "raf"
	KindIdle           Kind = "idle"
	KindRendering      Kind = "rendering"
	KindPhase          Kind = "phase"
)

var kindNames = map[Kind]string{
	KindTask:           "job.kind.task",
	KindInput:          "job.kind.input",
	KindScript:         "job.kind.script",
	KindMicrotask:      "job.kind.microtask",
	KindTick:           "job.kind.tick",
	KindAnimationFrame: "job.kind.raf",
	KindIdle:           "job.kind.idle",
	KindRendering:      "job.kind.rendering",
	KindPhase:          "job.kind.phase",
}

// Name returns the word that a person reads for the kind.
func (k Kind) Name() words.Message { return sayOr(kindNames[k], string(k)) }

// KindOf returns the family that a job belongs to.
func KindOf(job *history.Job) Kind {
	switch job.Work {
	case trace.Microtask, trace.Checkpoint:
		return KindMicrotask
	case trace.Tick:
		return KindTick
	case trace.AnimationFrame:
		return KindAnimationFrame
	case trace.IdleCallback:
		return KindIdle
	case trace.Script, trace.Callback, trace.Listener:
		return KindScript
	case trace.Dispatch:
		return KindInput
	case trace.Rendering, trace.RenderingStep, trace.Style, trace.Layout, trace.Paint:
		return KindRendering
	case trace.Phase:
		return KindPhase
	}
	if job.Queue == trace.UserInteraction {
		return KindInput
	}
	return KindTask
}

// Label names a job or span in a few words, without its line: "then · onLoad".
func Label(job *history.Job) words.Message {
	switch job.Work {
	case trace.Checkpoint:
		return words.Say("job.label.checkpoint")
	case trace.Script:
		return words.Say("job.label.script").Text("file", baseName(job.Name))
	case trace.Dispatch:
		return words.Say("job.label.dispatch").Text("event", job.Via).Phrase("target", targetOf(job))
	case trace.Listener:
		return dotted(words.Say("job.label.listener").Text("event", job.Via), job.Name)
	case trace.Callback:
		if job.Via == "" {
			return dotted(words.Say("job.label.any-callback"), job.Name)
		}
		return dotted(words.Say("job.label.callback").Phrase("via", viaOf(job)), job.Name)
	case trace.Rendering:
		return words.Say("job.label.rendering")
	case trace.RenderingStep:
		return sayOr(renderingSteps[job.Name], job.Name)
	case trace.Style:
		return when(job.Forced(), words.Say("job.label.forced-style"), words.Say("job.label.style"))
	case trace.Layout:
		return when(job.Forced(), words.Say("job.label.forced-layout"), words.Say("job.label.layout"))
	case trace.Paint:
		return words.Say("job.label.paint")
	case trace.Phase:
		return words.Say("job.label.phase").Text("name", job.Name)
	}
	via := viaOf(job)
	if job.Via == "" {
		via = KindOf(job).Name()
	}
	if job.Waited && job.Queue == trace.Timers {
		via = words.Say("job.label.timer").Phrase("via", via).Time("time", job.Delay.Asked)
	}
	return dotted(via, job.Name)
}

var renderingSteps = map[string]string{
	"resize":           "job.step.resize",
	"scroll":           "job.step.scroll",
	"media queries":    "job.step.media-queries",
	"animations":       "job.step.animations",
	"animation frames": "job.step.animation-frames",
	"resize observers": "job.step.resize-observers",
	"intersections":    "job.step.intersections",
}

func viaOf(job *history.Job) words.Message { return trace.ViaLabel(job.Work, job.Via) }

// baseName leaves out a file's folders, which would crowd a label.
func baseName(file string) string { return file[strings.LastIndexAny(file, `/\`)+1:] }

func dotted(label words.Message, name string) words.Message {
	if name == "" {
		return label
	}
	return words.Say("job.label.named").Phrase("label", label).Text("name", words.Shorten(name, 60))
}

// PhaseName names a listener's place on an event's route.
func PhaseName(phase int) words.Message {
	switch phase {
	case 1:
		return words.Say("job.event-phase.capture")
	case 2:
		return words.Say("job.event-phase.target")
	case 3:
		return words.Say("job.event-phase.bubble")
	}
	return words.Message{}
}

// NodeLabel names a DOM node as a selector would: "div#inner".
func NodeLabel(n *history.Node) words.Message {
	if n == nil {
		return words.Say("job.unknown-node")
	}
	if id := n.Attribute("id"); id != "" {
		return words.Verbatim(n.Name + "#" + words.Shorten(id, 30))
	}
	if classes := strings.Fields(n.Attribute("class")); len(classes) > 0 {
		return words.Verbatim(n.Name + "." + words.Shorten(classes[0], 30))
	}
	return words.Verbatim(strings.TrimPrefix(n.Name, "#"))
}

func targetOf(dispatch *history.Job) words.Message {
	if route, _ := dispatch.Detail.(trace.Route); len(route.Path) > 0 {
		return words.Verbatim(route.Path[0].Label)
	}
	return words.Say("job.unknown-target")
}
