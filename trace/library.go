package trace

import "strings"

// InLibrary reports whether a file is part of an installed package, and so not the user's own.
func InLibrary(file string) bool { return Library(file) != "" }

// Library returns the name of the package in node_modules that a file belongs to, or "".
func Library(file string) string {
	const folder = "node_modules"
	i := strings.LastIndex(file, folder)
	if i < 0 || i > 0 && !isSeparator(rune(file[i-1])) || strings.IndexFunc(file[i:], isSeparator) != len(folder) {
		return ""
	}
	switch parts := strings.FieldsFunc(file[i+len(folder):], isSeparator); {
	case len(parts) == 0:
		return ""
	case len(parts) > 1 && parts[0][0] == '@':
		return parts[0] + "/" + parts[1]
	default:
		return parts[0]
	}
}

func isSeparator(r rune) bool { return r == '/' || r == '\\' }

func ownFirst(findings []Finding) []Finding {
	var own, others []Finding
	for _, f := range findings {
		if InLibrary(f.Pos.File) {
			others = append(others, f)
		} else {
			own = append(own, f)
		}
	}
	return append(own, others...)
}
