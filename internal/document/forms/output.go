package forms

import "github.com/frameloop/frameloop/dom"

// OutputDefault returns the text that an output element goes back to when its form is reset.
//
// https://html.spec.whatwg.org/multipage/form-elements.html#concept-output-default-value
func OutputDefault(output *dom.Node) string {
	if s := read(output); s.dirtyValue {
		return s.value
	}
	return output.TextContent()
}

// SetOutputDefault sets that text, and shows it unless the output has been given a value.
func SetOutputDefault(output *dom.Node, text string) error {
	if s := write(output); s.dirtyValue {
		s.value = text
		return nil
	}
	return output.SetTextContent(text)
}

// SetOutputValue shows text in an output element, and keeps its default.
func SetOutputValue(output *dom.Node, text string) error {
	s := write(output)
	s.value, s.dirtyValue = OutputDefault(output), true
	return output.SetTextContent(text)
}

func resetOutput(output *dom.Node) error {
	text := OutputDefault(output)
	write(output).dirtyValue = false
	return output.SetTextContent(text)
}
