package nodeapi

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/unicode"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// newBinding returns the natives that the files in lib use. Only they call
// these, so goja's own conversion of arguments is enough.
func (a *API) newBinding() *goja.Object {
	e := a.engine
	queue := func(add func(Job)) any {
		return func(via string, callback, run goja.Value) { add(a.step(via, callback, run)) }
	}
	binding := a.rt.NewObject()
	for name, value := range map[string]any{
		"library": a.library, "natives": natives{a}, "missing": a.missing, "node10": a.Node10, "builtinNames": a.builtinNames,
		"mainFile": a.Launch.File, "pathOf": pathOf, "fileURL": fileURL,
		"launch": a.Launch, "createRequire": a.newRequire, "error": a.codedError, "callback": a.callback,

		"nextTick": e.Function("nextTick", 1, func(call goja.FunctionCall) goja.Value {
			a.loop.NextTick(a.job("process.nextTick", call, nil, 1))
			return goja.Undefined()
		}),
		"work": queue(a.loop.Work), "signal": queue(a.loop.Signal), "defer": queue(a.loop.Defer), "close": queue(a.loop.Close),
		"hold": a.loop.Hold, "countListeners": a.countListeners,

		"nanoseconds": func() int64 { return e.ReadClock().Nanoseconds() },
		"epoch":       clock.Epoch().UnixMilli(),
		"write":       a.write,
		"writeBytes":  a.writeBytes,
		"exitCode":    func() goja.Value { return a.exitCode },
		"setExitCode": func(code goja.Value) { a.exitCode = code },
		"exit": func() {
			a.emitExit()
			e.Stop(ErrExit)
		},

		"inspect": a.printer.Function(),
		"format": e.Function("format", 1, func(call goja.FunctionCall) goja.Value {
			return a.rt.ToValue(a.printer.Format(call.Arguments...))
		}),
		"interface": a.realm.Constructor, "receiveMessageOnPort": a.receiveMessageOnPort,
		"encode": func(text goja.Value, encoding string) goja.ArrayBuffer {
			return a.rt.NewArrayBuffer(encode(text.ToString().(goja.String), encoding))
		},
		"decode": func(data []byte, encoding string) goja.Value { return a.decode(data, encoding) },
		"disk":   a.diskBinding(),
	} {
		_ = binding.Set(name, value)
	}
	return binding
}

// check throws an error whose code says why a system call failed. fs.js adds the rest.
func (a *API) check(err error) {
	code := errno("EACCES")
	if stop, ok := errors.AsType[*limit.Error](err); ok {
		a.engine.Stop(stop)
	} else if err != nil {
		errors.As(err, &code)
		panic(a.codedError("Error", string(code), err.Error()))
	}
}

func (a *API) find(file string) *inode {
	n, err := a.disk.find(file)
	a.check(err)
	return n
}

func (a *API) open(file string) *inode {
	n := a.find(file)
	a.check(a.disk.load(n))
	return n
}

// changed is check for an operation that changes the disk.
func (a *API) changed(err error) {
	a.loop.Wrote()
	a.check(err)
}

// hintIfGarbled tells, once, of a file of the root's that a script reads as UTF-8 and that is not.
func (a *API) hintIfGarbled(n *inode) {
	if n.origin == "" {
		return
	}
	if text, lossy := files.DecodeUTF8(n.data); lossy {
		a.engine.Tracer().Hint(trace.Position{}, files.Garbled(n.origin, text))
	}
	n.origin = ""
}

// diskBinding returns the disk's operations. An inode goes to JavaScript only to be handed back.
func (a *API) diskBinding() map[string]any {
	return map[string]any{
		"mountPoint":    mountPoint,
		"find":          a.find,
		"open":          a.open,
		"hintIfGarbled": a.hintIfGarbled,
		"isDir":         func(n *inode) bool { return n.isDir },
		"size":          func(n *inode) int { return n.size },
		"createFile":    func(file string) { a.changed(a.disk.create(file, &inode{})) },
		"createDir":     func(file string) { a.changed(a.disk.create(file, newFolder())) },
		"remove":        func(file string) { a.changed(a.disk.remove(file)) },
		"rename":        func(from, to string) { a.changed(a.disk.rename(from, to)) },
		"resize":        func(n *inode, size int) { a.changed(a.disk.resize(n, size)) },
		"names": func(file string) []string {
			names, err := a.disk.names(file)
			a.check(err)
			return names
		},
		"read": func(n *inode, into []byte, at int) int { return copy(into, n.data[min(max(at, 0), len(n.data)):]) },
		"write": func(n *inode, data []byte, at int) int {
			at = min(max(at, 0), maxWritten)
			a.changed(a.disk.resize(n, max(len(n.data), at+len(data))))
			return copy(n.data[at:], data)
		},
	}
}

// encode and decode take the names that buffer.js has made canonical.
func encode(text goja.String, encoding string) (data []byte) {
	switch encoding {
	case "utf8":
		return []byte(text.String())
	case "hex":
		data, _ = hex.DecodeString(text.String()) // Node too keeps what comes before a bad digit
	case "base64", "base64url":
		plain := strings.NewReplacer("-", "+", "_", "/", "=", "", " ", "").Replace(text.String())
		data, _ = base64.RawStdEncoding.DecodeString(plain)
	default:
		for i := range text.Length() {
			if encoding == "utf16le" {
				data = binary.LittleEndian.AppendUint16(data, text.CharAt(i))
			} else {
				data = append(data, byte(text.CharAt(i)))
			}
		}
	}
	return data
}

func (a *API) decode(data []byte, encoding string) goja.Value {
	var units []uint16
	switch encoding {
	case "utf8":
		text, _ := unicode.UTF8.NewDecoder().Bytes(data) // it replaces what it cannot decode
		return a.rt.ToValue(string(text))
	case "hex":
		return a.rt.ToValue(hex.EncodeToString(data))
	case "base64":
		return a.rt.ToValue(base64.StdEncoding.EncodeToString(data))
	case "base64url":
		return a.rt.ToValue(base64.RawURLEncoding.EncodeToString(data))
	case "utf16le":
		for ; len(data) > 1; data = data[2:] {
			units = append(units, binary.LittleEndian.Uint16(data))
		}
	default:
		for _, b := range data {
			if encoding == "ascii" {
				b &= 0x7f
			}
			units = append(units, uint16(b))
		}
	}
	return goja.StringFromUTF16(units)
}

// countListeners stops a program whose listeners for one event multiply.
func (a *API) countListeners(count int) {
	if count >= a.Limits.Filled().Pending/listenerWeight {
		a.engine.StopAtLimit(words.Say("runaway.listeners").Int("listeners", count), limit.PendingFlag)
	}
}

// listenerWeight is how many waiting callbacks a listener counts as, since each is called again and again.
const listenerWeight = 4
