package forms

import (
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
)

// An optionList is what a select element remembers about its options.
type optionList struct {
	options []*dom.Node
	chosen  *dom.Node // of a select that takes one choice
	fresh   bool      // options and chosen are up to date
	cleared bool      // a script chose nothing, so the first option does not step in
}

// Select returns the select element that an option or an optgroup belongs to, or nil.
func Select(n *dom.Node) *dom.Node {
	if n.Parent().Tag() == "optgroup" {
		n = n.Parent()
	}
	if n.Parent().Tag() == "select" {
		return n.Parent()
	}
	return nil
}

// https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm
func listOf(sel *dom.Node) *optionList {
	list := &write(sel).list
	if list.fresh {
		return list
	}
	*list = optionList{fresh: true, cleared: list.cleared}
	for n := range sel.Descendants() {
		if n.Tag() != "option" || Select(n) != sel {
			continue
		}
		list.options = append(list.options, n)
		if flag(n, "selected") {
			list.chosen = n
		}
	}
	if list.chosen == nil && !list.cleared && DisplaySize(sel) == 1 {
		list.chosen = standIn(sel)
	}
	return list
}

// standIn returns the option that a drop-down shows while none is selected. That
// is the first that is enabled, but it keeps its part when others are put before it.
func standIn(sel *dom.Node) *dom.Node {
	s := write(sel)
	eligible := func(n *dom.Node) bool { return n.Tag() == "option" && Select(n) == sel && !Disabled(n) }
	if !eligible(s.standIn) {
		for s.standIn = sel.Following(sel); s.standIn != nil && !eligible(s.standIn); {
			s.standIn = s.standIn.Following(sel)
		}
	}
	return s.standIn
}

// Options returns a select element's options. The caller must not change the slice.
func Options(sel *dom.Node) []*dom.Node { return listOf(sel).options }

// DisplaySize returns how many rows a select element shows. A drop-down has 1.
func DisplaySize(sel *dom.Node) int {
	if size, err := strconv.Atoi(strings.TrimSpace(sel.Attr("size"))); err == nil && size > 0 {
		return size
	}
	if sel.HasAttr("multiple") {
		return 4
	}
	return 1
}

// Selected reports whether an option is selected.
func Selected(option *dom.Node) bool {
	if sel := Select(option); Type(sel) == "select-one" {
		return listOf(sel).chosen == option
	}
	return flag(option, "selected")
}

// SetSelected selects an option or lets it go.
func SetSelected(option *dom.Node, selected bool) {
	sel := Select(option)
	if selected && Type(sel) == "select-one" {
		Choose(sel, option)
		return
	}
	write(option).dirtyChecked = true
	setFlag(option, selected)
	optionsChanged(sel)
}

// SelectedOption returns the first selected option, or nil.
func SelectedOption(sel *dom.Node) *dom.Node {
	if Type(sel) == "select-one" {
		return listOf(sel).chosen
	}
	if i := slices.IndexFunc(Options(sel), Selected); i >= 0 {
		return Options(sel)[i]
	}
	return nil
}

// Choose makes option the only selected one. If it is nil, none is.
func Choose(sel, option *dom.Node) {
	list := listOf(sel)
	before := list.chosen
	list.chosen, list.cleared, write(sel).standIn = option, option == nil, nil
	for _, other := range list.options {
		if other != option && (other == before || flag(other, "selected")) {
			setFlag(other, false)
		}
	}
	if option != nil {
		write(option).dirtyChecked = true
		setFlag(option, true)
	}
	host.ControlChanged(sel)
}

// optionsChanged has a select element, if there is one, work out its choice again.
func optionsChanged(sel *dom.Node) {
	if sel == nil {
		return
	}
	if s := stateSlot.Get(sel); s != nil && s.list.fresh {
		before := s.list.chosen
		s.list = optionList{}
		if before != nil {
			host.ControlChanged(before)
		}
		host.ControlChanged(sel)
	}
}

// OptionText returns an option's text, with its white space collapsed.
func OptionText(option *dom.Node) string {
	return strings.Join(webtext.Fields(option.TextContent()), " ")
}

// OptionLabel returns the text that stands for an option on the screen.
func OptionLabel(option *dom.Node) string {
	if label := option.Attr("label"); label != "" {
		return label
	}
	return OptionText(option)
}
