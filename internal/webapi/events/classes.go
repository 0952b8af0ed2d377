package events

// commonClasses are the events of windows, workers and Node alike.
var commonClasses = []class{
	{name: "Event", legacyInit: "initEvent", more: describeEvent},
	{name: "CustomEvent", parent: "Event", members: []member{{"detail", anyOrNull}}, legacyInit: "initCustomEvent detail"},
	{name: "ErrorEvent", parent: "Event", members: []member{
		{"colno", unsigned}, {"error", anything}, {"filename", text}, {"lineno", unsigned}, {"message", text},
	}},
	{name: "PromiseRejectionEvent", parent: "Event", members: []member{{"promise", anything}, {"reason", anything}}, required: "promise"},
	{name: "MessageEvent", parent: "Event", members: []member{
		{"data", anyOrNull}, {"lastEventId", text}, {"origin", text}, {"ports", ports}, {"source", instanceOrNull("EventTarget")},
	}, legacyInit: "initMessageEvent data origin lastEventId source ports"},
	{name: "CloseEvent", parent: "Event", members: []member{{"code", unsigned}, {"reason", text}, {"wasClean", boolean}}},
	{name: "ProgressEvent", parent: "Event", members: []member{{"lengthComputable", boolean}, {"loaded", double}, {"total", double}}},
	{name: "TaskPriorityChangeEvent", parent: "Event", members: []member{{"previousPriority", text}}, required: "previousPriority"},
}

// windowClasses are the events that only a page has.
var windowClasses = []class{
	{name: "UIEvent", parent: "Event", members: []member{
		{"detail", long}, {"view", instanceOrNull("Window")}, {"which", unsigned},
	}, legacyInit: "initUIEvent view detail"},
	{name: "FocusEvent", parent: "UIEvent", members: []member{{name: relatedTarget}}},
	{name: "MouseEvent", parent: "UIEvent", members: withModifiers([]member{
		{"button", long}, {"buttons", unsigned}, {"clientX", double}, {"clientY", double},
		{"movementX", double}, {"movementY", double}, {name: relatedTarget}, {"screenX", double}, {"screenY", double},
	}), more: describeMouseEvent,
		legacyInit: "initMouseEvent view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget"},
	{name: "PointerEvent", parent: "MouseEvent", members: []member{
		{"height", size}, {"isPrimary", boolean}, {"pointerId", long}, {"pointerType", text}, {"pressure", double},
		{"tangentialPressure", double}, {"tiltX", long}, {"tiltY", long}, {"twist", long}, {"width", size},
	}},
	{name: "WheelEvent", parent: "MouseEvent", members: []member{
		{"deltaMode", unsigned}, {"deltaX", double}, {"deltaY", double}, {"deltaZ", double},
	}, more: describeWheelEvent},
	{name: "TouchEvent", parent: "UIEvent", members: withModifiers([]member{
		{"changedTouches", anyOrNull}, {"targetTouches", anyOrNull}, {"touches", anyOrNull},
	})},
	{name: "DragEvent", parent: "MouseEvent", members: []member{{"dataTransfer", instanceOrNull("DataTransfer")}}},
	{name: "KeyboardEvent", parent: "UIEvent", members: withModifiers([]member{
		{"charCode", unsigned}, {"code", text}, {"isComposing", boolean}, {"key", text},
		{"keyCode", unsigned}, {"location", unsigned}, {"repeat", boolean},
	}), more: describeKeyboardEvent, legacyInit: "initKeyboardEvent view key location ctrlKey altKey shiftKey metaKey"},
	{name: "InputEvent", parent: "UIEvent", members: []member{
		{"data", textOrNull}, {"dataTransfer", instanceOrNull("DataTransfer")}, {"inputType", text}, {"isComposing", boolean},
	}},
	{name: "CompositionEvent", parent: "UIEvent", members: []member{{"data", text}}, legacyInit: "initCompositionEvent view data"},
	{name: "TextEvent", parent: "UIEvent", members: []member{{"data", text}}, legacyInit: "initTextEvent view data"},

	{name: "SubmitEvent", parent: "Event", members: []member{{"submitter", instanceOrNull("HTMLElement")}}},
	{name: "FormDataEvent", parent: "Event", members: []member{{"formData", instanceOrNull("FormData")}}, required: "formData"},
	{name: "ToggleEvent", parent: "Event", members: []member{{"newState", text}, {"oldState", text}}},
	{name: "IDBVersionChangeEvent", parent: "Event", members: []member{{"newVersion", doubleOrNull}, {"oldVersion", double}}},
	{name: "HashChangeEvent", parent: "Event", members: []member{{"newURL", text}, {"oldURL", text}}},
	{name: "PopStateEvent", parent: "Event", members: []member{{"hasUAVisualTransition", boolean}, {"state", anyOrNull}}},
	{name: "PageTransitionEvent", parent: "Event", members: []member{{"persisted", boolean}}},
	{name: "BeforeUnloadEvent", parent: "Event", more: describeBeforeUnloadEvent},
	{name: "StorageEvent", parent: "Event", members: []member{
		{"key", textOrNull}, {"newValue", textOrNull}, {"oldValue", textOrNull}, {"storageArea", instanceOrNull("Storage")}, {"url", text},
	}, legacyInit: "initStorageEvent key oldValue newValue url storageArea"},

	{name: "TransitionEvent", parent: "Event", members: []member{{"elapsedTime", double}, {"propertyName", text}, {"pseudoElement", text}}},
	{name: "AnimationEvent", parent: "Event", members: []member{{"animationName", text}, {"elapsedTime", double}, {"pseudoElement", text}}},
	{name: "AnimationPlaybackEvent", parent: "Event", members: []member{{"currentTime", doubleOrNull}, {"timelineTime", doubleOrNull}}},
	{name: "MediaQueryListEvent", parent: "Event", members: []member{{"matches", boolean}, {"media", text}}},

	// There are no sensors, as on a desktop computer, so only scripts make these.
	{name: "DeviceMotionEvent", parent: "Event", members: []member{
		{"acceleration", anyOrNull}, {"accelerationIncludingGravity", anyOrNull}, {"interval", double}, {"rotationRate", anyOrNull},
	}},
	{name: "DeviceOrientationEvent", parent: "Event", members: []member{
		{"absolute", boolean}, {"alpha", doubleOrNull}, {"beta", doubleOrNull}, {"gamma", doubleOrNull},
	}},
}

func withModifiers(own []member) []member {
	return append([]member{
		{"altKey", boolean}, {"ctrlKey", boolean}, {"metaKey", boolean}, {"modifierAltGraph", boolean},
		{"modifierCapsLock", boolean}, {"modifierNumLock", boolean}, {"shiftKey", boolean},
	}, own...)
}
