// Package dom is the document tree and event dispatch of the DOM standard, in plain Go.
//
// Every kind of node is a [Node]; a [Document] makes them. The package knows nothing of scripts or
// rendering, so it also works alone: build a tree, add a [Listener], and [Dispatch] an [Event].
//
// A document, and everything made from it, belongs to one goroutine.
package dom
