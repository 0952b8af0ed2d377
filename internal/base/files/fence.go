package files

import (
	"regexp"
	"strings"
	"sync"
)

var fenceLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?m)^[ \t]*(```+|~~~+)[ \t]*[\\w.+-]*[ \t\r]*$") })

// Unfence empties the lines of a Markdown fence around the whole of a file, so that the code keeps its line numbers.
// No working script or page begins with one.
func Unfence(text string) string {
	if start := strings.TrimSpace(text); !strings.HasPrefix(start, "```") && !strings.HasPrefix(start, "~~~") {
		return text
	}
	fences := fenceLine().FindAllStringIndex(text, -1)
	if len(fences) == 0 || strings.TrimSpace(text[:fences[0][0]]) != "" {
		return text
	}
	first, last := fences[0], fences[len(fences)-1]
	if len(fences) > 1 && strings.TrimSpace(text[last[1]:]) == "" {
		text = text[:last[0]]
	}
	return text[:first[0]] + text[first[1]:]
}

// HasFence reports whether any line is a Markdown fence.
func HasFence(text string) bool { return fenceLine().MatchString(text) }
