package recording

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"reflect"
	"strconv"
)

const (
	// mostText bounds what a browser has to hold, once it has unpacked the recording.
	mostText = 200 << 20
	// reserve is room for the notices, and for what the compressor has yet to write.
	reserve = 200_000
)

// A writer writes lines for as long as they fit in MostBytes.
type writer struct {
	patcher
	packed bytes.Buffer
	zip    *gzip.Writer
	text   int
	// full says that a line that was needed did not fit, after which none is taken.
	full   bool
	before *Step
}

func newWriter(edit func(string) string) *writer {
	w := &writer{patcher: patcher{edit: edit}}
	w.zip, _ = gzip.NewWriterLevel(&w.packed, 2) // which is valid. The default takes three times as long, to save a fifth.
	return w
}

func (w *writer) begin(kind string, numbers []int64) {
	w.out = append(w.out[:0], kind...)
	for _, n := range numbers {
		w.out = strconv.AppendInt(append(w.out, ' '), n, 10)
	}
	w.out = append(w.out, '\t')
}

// end writes the line if it is sure to leave the recording within a size.
func (w *writer) end(within int) bool {
	if w.packed.Len()+len(w.out) > within || w.text+len(w.out) > mostText {
		return false
	}
	w.out = append(w.out, '\n')
	w.text += len(w.out)
	_, _ = w.zip.Write(w.out) // a buffer takes everything
	return true
}

func (w *writer) endNeeded() bool {
	w.full = w.full || !w.end(MostBytes-reserve)
	return !w.full
}

// line writes what a pointer points to.
func (w *writer) line(kind string, pointer any, numbers ...int64) {
	w.begin(kind, numbers)
	w.value(reflect.Value{}, reflect.ValueOf(pointer))
	w.endNeeded()
}

func (w *writer) patch(kind string, step *Step, numbers ...int64) bool {
	w.begin(kind, numbers)
	w.value(reflect.ValueOf(w.before), reflect.ValueOf(step)) // its cursor, at least, has changed
	w.before = step
	return w.endNeeded()
}

// verbatim writes a file unedited, if it fits within a size.
func (w *writer) verbatim(kind string, file File, within int) bool {
	w.begin(kind, nil)
	data, _ := json.Marshal(file) // strings always encode
	w.out = append(w.out, data...)
	return w.end(within)
}

// lastLine may use the reserve.
func (w *writer) lastLine(kind, text string) {
	w.begin(kind, nil)
	w.string(text)
	w.text = 0
	w.end(MostBytes)
}

func (w *writer) finish(to io.Writer) error {
	if err := w.zip.Close(); err != nil {
		return err
	}
	_, err := w.packed.WriteTo(to)
	return err
}
