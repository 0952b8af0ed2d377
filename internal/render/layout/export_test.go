package layout

// WithRunLength calls f with runs of n children, so that a small page takes the paths of a long one, or none does.
func WithRunLength(n int, f func()) {
	defer func(usual int) { runLength = usual }(runLength)
	runLength = n
	f()
}
