package dom

// An Error is a refusal that the DOM standard defines. A script sees it as a DOMException.
type Error struct {
	Name    string // such as "HierarchyRequestError"
	Message string
}

func (e *Error) Error() string { return e.Name + ": " + e.Message }

func hierarchyError(message string) error { return &Error{"HierarchyRequestError", message} }
func notFoundError(message string) error  { return &Error{"NotFoundError", message} }
