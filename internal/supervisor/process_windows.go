package supervisor

import (
	"os"
	"syscall"
)

// shareStderr gives the child the user's standard error, and returns its handle there.
func shareStderr(child *os.ProcAttr) uintptr {
	handle := syscall.Handle(os.Stderr.Fd())
	// If this fails, so does starting the child, with the reason.
	_ = syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT)
	child.Sys = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{handle}}
	return uintptr(handle)
}
