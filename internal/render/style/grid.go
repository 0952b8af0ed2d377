package style

// Grid holds the properties of grid containers and of their items.
type Grid struct {
	Columns, Rows         TrackList
	AutoColumns, AutoRows []Track // never empty
	// Areas has a row of names for each string of grid-template-areas, with ""
	// for an empty cell. Each name covers a rectangle.
	Areas             [][]string
	FlowColumn, Dense bool

	RowStart, RowEnd, ColumnStart, ColumnEnd GridLine
}

// TrackList is an explicit grid's tracks on one axis. A repeat() with a count
// is written out; one with auto-fill or auto-fit is there once.
type TrackList struct {
	Tracks   []Track
	EndNames []string // of the line after the last track
	// Tracks[RepeatFrom:RepeatTo] repeats as often as fits. The two are equal
	// when nothing does.
	RepeatFrom, RepeatTo int
	AutoFit              bool
}

// Track is a track's sizing function. 1fr has Min Auto and Max Fraction, and
// fit-content(x) has Min Auto, Max x and FitContent set.
type Track struct {
	Min, Max   Length
	FitContent bool
	Names      []string // of the line before the track
}

// GridLine places one edge of an item. The zero value is auto.
type GridLine struct {
	Span   bool
	Number int // 0 when only Name was given, without span
	Name   string
}
