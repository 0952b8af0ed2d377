// Package observer holds the observers of the web platform, in plain Go: those that follow changes
// to the tree, to the sizes of elements, and to what is in view.
//
// Each kind reports at its own point of the event loop. Mutations are reported in a microtask,
// sizes while a frame is rendered, and intersections in a task after the frame.
package observer
