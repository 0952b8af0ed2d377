// Package dom is the document tree and event dispatch of the DOM standard, in plain Go.
//
// Every kind of node is a [Node]; a [Document] makes them. The package knows nothing of scripts or
// rendering: those parts follow the tree through a [Watcher] and keep their own data in a [Slot].
//
// A document, and everything made from it, belongs to one goroutine.
package dom
