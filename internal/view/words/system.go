package words

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// ofSystem words the errors that a person is likely to get from a file, which Go has only in English.
func ofSystem(err error) Message {
	switch failed := err.(type) { //nolint:errorlint // as in Of
	case *fs.PathError:
		return Say("system.failed").Text("call", failed.Op).Text("path", failed.Path).Phrase("reason", Of(failed.Err))
	case *os.LinkError:
		return Say("system.failed").Text("call", failed.Op).Text("path", failed.Old+" "+failed.New).Phrase("reason", Of(failed.Err))
	}
	if errors.Unwrap(err) != nil {
		return Verbatim(err.Error())
	}
	for _, known := range []struct {
		err error
		id  string
	}{
		{fs.ErrNotExist, "system.not-found"},
		{fs.ErrPermission, "system.denied"},
		{syscall.EISDIR, "system.is-folder"},
		{syscall.ENOTDIR, "system.not-folder"},
		{syscall.ENOSPC, "system.full"},
		{syscall.EROFS, "system.read-only"},
		{syscall.ENAMETOOLONG, "system.long-name"},
		{syscall.ELOOP, "system.link-loop"},
	} {
		if errors.Is(err, known.err) {
			return Say(known.id)
		}
	}
	if err.Error() == Say("system.escapes").String() { // os.Root exports no error to compare with
		return Say("system.escapes")
	}
	return Verbatim(err.Error())
}
