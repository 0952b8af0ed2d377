package words

// Wrap is [Message.Err] for a message about another error, which errors.Is and errors.As still find.
func (m Message) Wrap(cause error) error { return &wrapper{messageError{m}, cause} }

type wrapper struct {
	messageError
	cause error
}

func (w *wrapper) Unwrap() error { return w.cause }
