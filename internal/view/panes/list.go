package panes

// mostRows bounds what one request can ask of a list.
const mostRows = 5000

// A Range asks for some of a list's rows, so that a step stays cheap however long the list is.
type Range struct {
	From  int `json:"from,omitzero"`
	Count int `json:"count"`
	// Follow leaves From to the list: the console's end, the tree's focus, or else the top.
	Follow bool `json:"follow,omitzero"`
}

// A List is some of the rows of a list that has Total of them.
type List[Row any] struct {
	Total int   `json:"total"`
	From  int   `json:"from"`
	Rows  []Row `json:"rows"`
}

// At returns the row with an index in the whole list. It must be one of those that were asked for.
func (l List[Row]) At(i int) Row { return l.Rows[i-l.From] }

// listOf makes the rows in a range. One that follows has the focus as near to its middle as can be.
func listOf[Row any](total int, r Range, focus int, row func(i int) Row) List[Row] {
	count := min(max(0, r.Count), mostRows)
	if r.Follow {
		r.From = min(focus-count/2, total-count)
	}
	from := min(max(0, r.From), total)
	rows := make([]Row, min(count, total-from))
	for i := range rows {
		rows[i] = row(from + i)
	}
	return List[Row]{total, from, rows}
}
