// Package cause names what kills the Go runtime. The watchdog, which sees it coming, and the
// launcher, which sees that it came, then say the same. The launcher starts too early to read the catalogue.
package cause

import "strings"

// A Kind is the ID of a cause's message.
type Kind string

// The kinds of cause. Fault is any that is frameloop's own.
const (
	NativeRecursion Kind = "guard.native-recursion"
	OutOfMemory     Kind = "guard.out-of-memory"
	Killed          Kind = "guard.killed"
	Fault           Kind = "guard.fault"
)

// A Cause is what killed a process. The zero value is nothing.
type Cause struct {
	Kind Kind
	// Line is what the runtime said of a Fault.
	Line string
}

// InDump returns the cause that a dying runtime has printed, if it printed one.
func InDump(dump string) Cause {
	for line := range strings.Lines(dump) {
		line = strings.TrimSpace(line)
		switch {
		case !strings.HasPrefix(line, "fatal error: ") && !strings.HasPrefix(line, "panic: "):
		case strings.Contains(line, "stack overflow"):
			return Cause{Kind: NativeRecursion}
		case strings.Contains(line, "cannot allocate"), strings.Contains(line, "out of memory"), strings.Contains(line, "makeslice"):
			return Cause{Kind: OutOfMemory}
		default:
			return Cause{Fault, line}
		}
	}
	return Cause{}
}
