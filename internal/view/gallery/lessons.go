package gallery

func basics() []Example {
	return []Example{{
		File:     "call-stack.js",
		Title:    "The call stack",
		Question: "The timer has no delay. Does it run before printSquare(4)?",
		Watch:    "The timer waits in its queue until the call stack is empty.",
	}, {
		File:     "sync-promise-timeout.js",
		Title:    "Sync, promise and timeout",
		Question: "In what order do the five lines print?",
		Watch:    "The microtask queue empties before the next task starts.",
	}, {
		File:     "timers.js",
		Title:    "Timers wait, then queue",
		Question: "Where is a timer while it counts down?",
		Watch:    "It stays under Waiting, and joins the timer queue only when it is due.",
	}, {
		File:     "nested-microtasks.js",
		Title:    "Nested microtasks",
		Question: "Does a microtask queued by a microtask still beat the timer?",
		Watch:    "It joins the back of the same checkpoint, behind b.",
	}, {
		File:     "await.js",
		Title:    "await",
		Question: `What runs between "boil" and the line after await?`,
		Watch:    "cook leaves the call stack at await, and comes back as a microtask.",
	}, {
		File:     "timer-clamp.js",
		Title:    "The 4 ms clamp",
		Question: "Is a zero delay always zero?",
		Watch:    "From the seventh nested timer on, each waits 4 ms.",
	}}
}

func events() []Example {
	return []Example{{
		File:     "bubbling.html",
		Title:    "A click bubbles through nested boxes",
		Question: "Click the inner box. Does its promise run before the outer listener?",
		Watch:    "The stack empties between listeners, so microtasks run between them.",
		Do:       []string{"click .inner"},
	}, {
		File:     "scripted-click.html",
		Title:    "A real click against click()",
		Question: "A script clicks first. Now click the inner box yourself: is the order the same?",
		Watch:    "Under click() the caller stays on the stack, so the microtasks have to wait.",
		Do:       []string{"click .inner"},
	}, {
		File:     "capture.html",
		Title:    "Capture, target and bubble",
		Question: "Click the inner box. Which of the four listeners runs first?",
		Watch:    "The event goes down the path in the DOM pane, and then up again.",
		Do:       []string{"click .inner"},
	}, {
		File:     "observer-coalescing.html",
		Title:    "An observer gets changes in a batch",
		Question: "Click the button. How many times do three changes call the observer?",
		Watch:    "Only the first change queues a microtask.",
		Do:       []string{"click button"},
	}, {
		File:     "observer-priority.html",
		Title:    "Myth: observers outrank promises",
		Question: "Does the observer run before both promises?",
		Watch:    "It is an ordinary microtask, queued at the moment of the change.",
	}, {
		File:     "two-scripts.html",
		Title:    "Two script tags",
		Question: "Does the first script's promise run before the second script?",
		Watch:    "The DOM grows as it is parsed, and a checkpoint follows each script.",
	}, {
		File:     "typing.html",
		Title:    "Typing",
		Question: "Click the field and type. Does keydown see the new letter?",
		Watch:    "The value changes after keydown and before input.",
		Do:       []string{"click input", "type hi"},
	}}
}

func frames() []Example {
	return []Example{{
		File:     "animation.html",
		Title:    "An animation loop",
		Question: "What happens in each sixtieth of a second?",
		Watch:    "One rAF callback, then style, layout and paint, after each vsync line.",
	}, {
		File:     "one-paint.html",
		Title:    "Many style changes, one paint",
		Question: "Click the button. Does the box ever flash red?",
		Watch:    "The DOM changes four times, and the page only once, at the next frame.",
		Do:       []string{"click button"},
	}, {
		File:     "tasks-between-frames.html",
		Title:    "Myth: the page renders after every task",
		Question: "Three tasks write 1, 2 and 3. Which numbers reach the screen?",
		Watch:    "All three tasks fit between two vsync lines.",
	}, {
		File:     "raf-is-no-task.html",
		Title:    "Myth: rAF is a macrotask",
		Question: "Can the timer that a sets run between a and b?",
		Watch:    "Both callbacks run inside one rendering update, which takes no new ones.",
	}, {
		File:     "raf-or-timer.html",
		Title:    "Myth: rAF and a timer have a fixed order",
		Question: "The timer wins the first race. Click the button: does it win again?",
		Watch:    "The loop may pick either, and after input Chromium puts the frame first.",
		Do:       []string{"click button"},
	}, {
		File:     "idle-callback.html",
		Title:    "Idle callbacks",
		Question: "It is asked for first. When does the idle callback run?",
		Watch:    "It waits until every queue is empty.",
	}, {
		File:     "layout-thrashing.html",
		Title:    "Layout thrashing",
		Question: "Both buttons widen the bars. Which does more work?",
		Watch:    "Each read after a write forces a layout: see the timeline and Findings.",
		Do:       []string{"click #mixed", "click #batched"},
	}, {
		File:     "transition-reflow.html",
		Title:    "A transition that needs a reflow",
		Question: "Try both buttons. Why does only one box slide?",
		Watch:    "Reading offsetWidth forces a style, which gives the transition its start.",
		Do:       []string{"click #plain", "click #reflow"},
	}}
}

func jank() []Example {
	return []Example{{
		File:     "long-task.html",
		Title:    "A long task",
		Question: `Click Work, and keep clicking. Does "Working…" ever show?`,
		Watch:    "The page freezes, frames drop, and clicks pile up in the input queue.",
		Do:       []string{"click button"},
	}, {
		File:     "long-task-sliced.html",
		Title:    "The same work in slices",
		Question: "Click Work. Why does the square keep moving now?",
		Watch:    "Frames and input get their turns between the short tasks.",
		Do:       []string{"click button"},
	}, {
		File:     "long-task-worker.html",
		Title:    "The same work in a worker",
		Question: "Click Work. What is the page's own loop doing meanwhile?",
		Watch:    "It only paints frames, until the worker's message arrives as a task.",
		Do:       []string{"click button"},
	}, {
		File:     "starvation.html",
		Title:    "Myth: promises cannot starve the loop",
		Question: "Click Work. Does splitting work into promises let the page paint?",
		Watch:    "The checkpoint goes on while microtasks keep coming, so all else waits.",
		Do:       []string{"click button"},
	}, {
		File:     "endless-loop.html",
		Title:    "An endless loop",
		Question: "Click the button. When does the timer run?",
		Watch:    "The timer stays queued, as the task never ends. Press Stop, or wait for the limit.",
		Do:       []string{"click button"},
	}}
}

func node() []Example {
	return []Example{{
		File:     "node-phases.js",
		Title:    "Node's phases",
		Question: "Inside an I/O callback, which is first: the timeout or the immediate?",
		Watch:    "Check comes straight after poll, and ticks and promises come before either.",
		Host:     "node",
	}, {
		File:     "node-thread-pool.js",
		Title:    "The thread pool",
		Question: "Six file requests, four threads. What do the other two do?",
		Watch:    "They wait for a free thread, and every callback runs in the poll phase.",
		Host:     "node",
	}, {
		File:     "node-tick-or-promise.mjs",
		Title:    "Myth: nextTick always beats promises",
		Question: "Is the order the same at the top of a module as in a timer?",
		Watch:    "A module's top level is itself a microtask, so its promises go first.",
		Host:     "node",
	}, {
		File:     "node-10.js",
		Title:    "Myth: Node runs microtasks only between phases",
		Question: "Does promise a run before timer b? Switch the host to Node 10 and compare.",
		Watch:    "That was true up to Node 10. Since Node 11 they run after each timer.",
		Host:     "node",
	}}
}
