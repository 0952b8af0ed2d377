package explain

import (
	"strings"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// subject names a job inside a sentence: "the then callback onLoad()".
func subject(job *history.Job) words.Message {
	switch {
	case job.Work == trace.Listener && job.Name != "":
		return words.Say("job.subject.named-listener").Text("event", job.Via).Text("name", job.Name)
	case job.Work == trace.Listener:
		return words.Say("job.subject.listener").Text("event", job.Via)
	case job.Via == "await" && job.Reaction.Pause == 0:
		return words.Say("job.subject.host-await")
	case job.Reaction.TopLevel:
		return words.Say("job.subject.rest-of-module")
	case job.Via == "await" && job.Name != "":
		return words.Say("job.subject.rest-of").Text("name", job.Name)
	case job.Via == "await":
		return words.Say("job.subject.rest")
	case job.Via == trace.ViaStream && job.Work == trace.Microtask:
		return words.Say("job.subject.stream")
	case job.Via == trace.ViaThenable:
		return words.Say("job.subject.thenable")
	case job.Via == "MutationObserver" && job.Work == trace.Microtask:
		return words.Say("job.subject.mutation-observers")
	case job.Work == trace.Rendering:
		return words.Say("job.subject.frame")
	case job.Work == trace.Script:
		return words.Say("job.subject.script")
	case job.Via == trace.ViaPassThrough:
		return words.Say("job.subject.pass-through")
	case isCombinator(job.Via):
		return words.Say("job.subject.combinator").Text("via", job.Via)
	case job.Via == "resolve":
		return words.Say("job.subject.resolve")
	case job.Via == "scheduler.yield":
		return words.Say("job.subject.yield")
	case isParsing(job):
		return words.Say("job.subject.parser")
	case strings.HasPrefix(job.Via, "body."):
		return words.Say("job.subject.body").Text("url", words.Shorten(job.Name, 60))
	case job.Queue == trace.Networking && job.Name != "":
		return words.Say("job.subject.response").Text("url", words.Shorten(job.Name, 60))
	case job.Work == trace.PoolWork:
		return words.Say("job.subject.pool-work").Phrase("via", viaOf(job))
	case job.Work == trace.Task && !callsBack(job):
		return when(job.Via == "", words.Say("job.subject.any-task"), words.Say("job.subject.task").Phrase("via", viaOf(job)))
	}
	return callbackOf(job)
}

func callbackOf(job *history.Job) words.Message {
	switch {
	case job.Via == "" && job.Name == "":
		return words.Say("job.subject.any-callback")
	case job.Via == "":
		return words.Say("job.subject.function").Text("name", job.Name)
	case job.Name == "":
		return words.Say("job.subject.callback").Phrase("via", viaOf(job))
	}
	return words.Say("job.subject.named-callback").Phrase("via", viaOf(job)).Text("name", job.Name)
}

// placed is subject with the line that asked for the job, where it has no name to go by.
func placed(job *history.Job) words.Message {
	if job.Name != "" || job.Pos.Line == 0 || job.Queue == trace.Parser || job.Work == trace.Rendering {
		return subject(job)
	}
	return words.Say("job.subject.from-line").Phrase("job", subject(job)).Int("line", int(job.Pos.Line))
}

// functionName writes a name so that it cannot be taken for a word of the sentence.
func functionName(name string) words.Message {
	if name == "" {
		return words.Say("job.subject.anonymous")
	}
	return words.Verbatim(name + "()")
}

func callName(call history.Call) words.Message {
	if call.Name == "" && call.Via == trace.ViaExecutor {
		return words.Say("job.subject.executor")
	}
	return functionName(call.Name)
}

// isParsing reports whether a job is the HTML parser's, and not another step of loading.
func isParsing(job *history.Job) bool {
	return job.Queue == trace.Parser && job.Via != trace.ViaModule && job.Via != "Worker"
}

// callsBack reports whether a task exists to call one function that a script gave.
func callsBack(task *history.Job) bool {
	switch task.Queue {
	case trace.Poll: // or else it is one of the steps that an operation takes before its callback
		return task.Name != "" || !strings.HasSuffix(task.Via, ")")
	case trace.Timers, trace.Check, trace.UserBlocking, trace.UserVisible, trace.Background:
		return true
	}
	return false
}
