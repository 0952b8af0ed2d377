package browser

// installSharedPlatform adds the APIs, apart from those of the loop, that windows and workers both have.
func (l *eventLoop) installSharedPlatform() {}

// installPlatform adds those that only a window has.
func (w *window) installPlatform() {}

// navigate follows a link.
func (w *window) navigate(href string) {
	w.hint("the page stays: frameloop does not follow the link to " + href)
}
