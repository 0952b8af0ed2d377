package gallery

import "github.com/frameloop/frameloop/internal/view/words"

func basics() []Example {
	return []Example{{
		File:     "call-stack.js",
		Title:    words.Say("gallery.call-stack.title"),
		Question: words.Say("gallery.call-stack.question"),
		Watch:    words.Say("gallery.call-stack.watch"),
	}, {
		File:     "sync-promise-timeout.js",
		Title:    words.Say("gallery.sync-promise-timeout.title"),
		Question: words.Say("gallery.sync-promise-timeout.question"),
		Watch:    words.Say("gallery.sync-promise-timeout.watch"),
	}, {
		File:     "timers.js",
		Title:    words.Say("gallery.timers.title"),
		Question: words.Say("gallery.timers.question"),
		Watch:    words.Say("gallery.timers.watch"),
	}, {
		File:     "nested-microtasks.js",
		Title:    words.Say("gallery.nested-microtasks.title"),
		Question: words.Say("gallery.nested-microtasks.question"),
		Watch:    words.Say("gallery.nested-microtasks.watch"),
	}, {
		File:     "await.js",
		Title:    words.Say("gallery.await.title"),
		Question: words.Say("gallery.await.question"),
		Watch:    words.Say("gallery.await.watch"),
	}, {
		File:     "timer-clamp.js",
		Title:    words.Say("gallery.timer-clamp.title"),
		Question: words.Say("gallery.timer-clamp.question"),
		Watch:    words.Say("gallery.timer-clamp.watch"),
	}, {
		File:     "var-or-let.js",
		Title:    words.Say("gallery.var-or-let.title"),
		Question: words.Say("gallery.var-or-let.question"),
		Watch:    words.Say("gallery.var-or-let.watch"),
	}}
}

func promises() []Example {
	return []Example{{
		File:     "rejection.js",
		Title:    words.Say("gallery.rejection.title"),
		Question: words.Say("gallery.rejection.question"),
		Watch:    words.Say("gallery.rejection.watch"),
	}, {
		File:     "promise-all.js",
		Title:    words.Say("gallery.promise-all.title"),
		Question: words.Say("gallery.promise-all.question"),
		Watch:    words.Say("gallery.promise-all.watch"),
	}, {
		File:     "return-promise.js",
		Title:    words.Say("gallery.return-promise.title"),
		Question: words.Say("gallery.return-promise.question"),
		Watch:    words.Say("gallery.return-promise.watch"),
	}, {
		File:     "fetch.js",
		Title:    words.Say("gallery.fetch.title"),
		Question: words.Say("gallery.fetch.question"),
		Watch:    words.Say("gallery.fetch.watch"),
	}, {
		File:     "stale-search.html",
		Title:    words.Say("gallery.stale-search.title"),
		Question: words.Say("gallery.stale-search.question"),
		Watch:    words.Say("gallery.stale-search.watch"),
		Do:       []string{"click button"},
	}}
}

func events() []Example {
	return []Example{{
		File:     "bubbling.html",
		Title:    words.Say("gallery.bubbling.title"),
		Question: words.Say("gallery.bubbling.question"),
		Watch:    words.Say("gallery.bubbling.watch"),
		Do:       []string{"click .inner"},
	}, {
		File:     "scripted-click.html",
		Title:    words.Say("gallery.scripted-click.title"),
		Question: words.Say("gallery.scripted-click.question"),
		Watch:    words.Say("gallery.scripted-click.watch"),
		Do:       []string{"click .inner"},
	}, {
		File:     "capture.html",
		Title:    words.Say("gallery.capture.title"),
		Question: words.Say("gallery.capture.question"),
		Watch:    words.Say("gallery.capture.watch"),
		Do:       []string{"click .inner"},
	}, {
		File:     "observer-coalescing.html",
		Title:    words.Say("gallery.observer-coalescing.title"),
		Question: words.Say("gallery.observer-coalescing.question"),
		Watch:    words.Say("gallery.observer-coalescing.watch"),
		Do:       []string{"click button"},
	}, {
		File:     "observer-priority.html",
		Title:    words.Say("gallery.observer-priority.title"),
		Question: words.Say("gallery.observer-priority.question"),
		Watch:    words.Say("gallery.observer-priority.watch"),
	}, {
		File:     "two-scripts.html",
		Title:    words.Say("gallery.two-scripts.title"),
		Question: words.Say("gallery.two-scripts.question"),
		Watch:    words.Say("gallery.two-scripts.watch"),
	}, {
		File:     "typing.html",
		Title:    words.Say("gallery.typing.title"),
		Question: words.Say("gallery.typing.question"),
		Watch:    words.Say("gallery.typing.watch"),
		Do:       []string{"click input", "type hi"},
	}}
}

func frames() []Example {
	return []Example{{
		File:     "animation.html",
		Title:    words.Say("gallery.animation.title"),
		Question: words.Say("gallery.animation.question"),
		Watch:    words.Say("gallery.animation.watch"),
	}, {
		File:     "one-paint.html",
		Title:    words.Say("gallery.one-paint.title"),
		Question: words.Say("gallery.one-paint.question"),
		Watch:    words.Say("gallery.one-paint.watch"),
		Do:       []string{"click button"},
	}, {
		File:     "tasks-between-frames.html",
		Title:    words.Say("gallery.tasks-between-frames.title"),
		Question: words.Say("gallery.tasks-between-frames.question"),
		Watch:    words.Say("gallery.tasks-between-frames.watch"),
	}, {
		File:     "raf-is-no-task.html",
		Title:    words.Say("gallery.raf-is-no-task.title"),
		Question: words.Say("gallery.raf-is-no-task.question"),
		Watch:    words.Say("gallery.raf-is-no-task.watch"),
	}, {
		File:     "raf-or-timer.html",
		Title:    words.Say("gallery.raf-or-timer.title"),
		Question: words.Say("gallery.raf-or-timer.question"),
		Watch:    words.Say("gallery.raf-or-timer.watch"),
		Do:       []string{"click button"},
	}, {
		File:     "idle-callback.html",
		Title:    words.Say("gallery.idle-callback.title"),
		Question: words.Say("gallery.idle-callback.question"),
		Watch:    words.Say("gallery.idle-callback.watch"),
	}, {
		File:     "layout-thrashing.html",
		Title:    words.Say("gallery.layout-thrashing.title"),
		Question: words.Say("gallery.layout-thrashing.question"),
		Watch:    words.Say("gallery.layout-thrashing.watch"),
		Do:       []string{"click #mixed", "click #batched"},
	}, {
		File:     "transition-reflow.html",
		Title:    words.Say("gallery.transition-reflow.title"),
		Question: words.Say("gallery.transition-reflow.question"),
		Watch:    words.Say("gallery.transition-reflow.watch"),
		Do:       []string{"click #plain", "click #reflow"},
	}}
}

func jank() []Example {
	return []Example{{
		File:     "long-task.html",
		Title:    words.Say("gallery.long-task.title"),
		Question: words.Say("gallery.long-task.question"),
		Watch:    words.Say("gallery.long-task.watch"),
		Do:       []string{"click button"},
	}, {
		File:     "compositor.html",
		Title:    words.Say("gallery.compositor.title"),
		Question: words.Say("gallery.compositor.question"),
		Watch:    words.Say("gallery.compositor.watch"),
		Do:       []string{"click button"},
	}, {
		File:     "long-task-sliced.html",
		Title:    words.Say("gallery.long-task-sliced.title"),
		Question: words.Say("gallery.long-task-sliced.question"),
		Watch:    words.Say("gallery.long-task-sliced.watch"),
		Do:       []string{"click button"},
	}, {
		File:     "long-task-worker.html",
		Title:    words.Say("gallery.long-task-worker.title"),
		Question: words.Say("gallery.long-task-worker.question"),
		Watch:    words.Say("gallery.long-task-worker.watch"),
		Do:       []string{"click button"},
	}, {
		File:     "starvation.html",
		Title:    words.Say("gallery.starvation.title"),
		Question: words.Say("gallery.starvation.question"),
		Watch:    words.Say("gallery.starvation.watch"),
		Do:       []string{"click button"},
	}, {
		File:     "endless-loop.html",
		Title:    words.Say("gallery.endless-loop.title"),
		Question: words.Say("gallery.endless-loop.question"),
		Watch:    words.Say("gallery.endless-loop.watch"),
		Do:       []string{"click button"},
	}}
}

func node() []Example {
	return []Example{{
		File:     "node-phases.js",
		Title:    words.Say("gallery.node-phases.title"),
		Question: words.Say("gallery.node-phases.question"),
		Watch:    words.Say("gallery.node-phases.watch"),
		Host:     "node",
	}, {
		File:     "node-thread-pool.js",
		Title:    words.Say("gallery.node-thread-pool.title"),
		Question: words.Say("gallery.node-thread-pool.question"),
		Watch:    words.Say("gallery.node-thread-pool.watch"),
		Host:     "node",
	}, {
		File:     "node-five-hashes.js",
		Title:    words.Say("gallery.node-five-hashes.title"),
		Question: words.Say("gallery.node-five-hashes.question"),
		Watch:    words.Say("gallery.node-five-hashes.watch"),
		Host:     "node",
	}, {
		File:     "node-blocked-server.js",
		Title:    words.Say("gallery.node-blocked-server.title"),
		Question: words.Say("gallery.node-blocked-server.question"),
		Watch:    words.Say("gallery.node-blocked-server.watch"),
		Host:     "node",
		Do:       []string{"request /slow", "request /fast"},
	}, {
		File:     "node-server-worker.js",
		Title:    words.Say("gallery.node-server-worker.title"),
		Question: words.Say("gallery.node-server-worker.question"),
		Watch:    words.Say("gallery.node-server-worker.watch"),
		Host:     "node",
		Do:       []string{"request /slow", "request /fast"},
	}, {
		File:     "node-back-pressure.js",
		Title:    words.Say("gallery.node-back-pressure.title"),
		Question: words.Say("gallery.node-back-pressure.question"),
		Watch:    words.Say("gallery.node-back-pressure.watch"),
		Host:     "node",
	}, {
		File:     "node-tick-or-promise.mjs",
		Title:    words.Say("gallery.node-tick-or-promise.title"),
		Question: words.Say("gallery.node-tick-or-promise.question"),
		Watch:    words.Say("gallery.node-tick-or-promise.watch"),
		Host:     "node",
	}, {
		File:     "node-10.js",
		Title:    words.Say("gallery.node-10.title"),
		Question: words.Say("gallery.node-10.question"),
		Watch:    words.Say("gallery.node-10.watch"),
		Host:     "node",
	}}
}
