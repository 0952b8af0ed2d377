package forms

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
)

// ReturnValue returns the result that a dialog was last closed with.
func ReturnValue(dialog *dom.Node) string { return read(dialog).value }

// SetReturnValue sets a dialog's result.
func SetReturnValue(dialog *dom.Node, result string) { write(dialog).value = result }

// Modal reports whether n is a dialog that is shown above an inert page: :modal.
func Modal(n *dom.Node) bool { return read(n).modal }

// SetModal records whether a dialog is modal.
func SetModal(dialog *dom.Node, modal bool) {
	write(dialog).modal = modal
	host.ControlChanged(dialog)
}

// PopoverOpen reports whether n, which may be nil, is a popover that is showing: :popover-open.
func PopoverOpen(n *dom.Node) bool { return n != nil && read(n).popoverOpen }

// SetPopoverOpen records whether a popover is showing.
func SetPopoverOpen(n *dom.Node, open bool) {
	write(n).popoverOpen = open
	host.ControlChanged(n)
}

// PopoverTarget returns the popoverTargetElement that a script has given a button.
func PopoverTarget(button *dom.Node) *dom.Node { return read(button).popoverTarget }

// SetPopoverTarget sets it.
func SetPopoverTarget(button, target *dom.Node) { write(button).popoverTarget = target }
