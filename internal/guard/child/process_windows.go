package child

import (
	"errors"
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

// awaitParent waits on the parent's handle, since Getppid keeps its answer when the parent has gone.
func awaitParent() {
	const noSuchProcess = syscall.Errno(87) // ERROR_INVALID_PARAMETER
	parent, err := syscall.OpenProcess(syscall.SYNCHRONIZE, false, uint32(os.Getppid()))
	if err == nil {
		_, err = syscall.WaitForSingleObject(parent, syscall.INFINITE)
	}
	if err != nil && !errors.Is(err, noSuchProcess) {
		select {} // a parent that cannot be watched is not known to be dead
	}
}

// unseen is for a child that talks only through pipes. Without it, a window that was opened by a
// double-click, and so has no console, would flash one up for each child.
func unseen() *syscall.SysProcAttr {
	const detachedProcess = 0x8
	return &syscall.SysProcAttr{CreationFlags: detachedProcess}
}
