package recording

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A patcher writes how one model differs from another, as a JSON merge patch (RFC 7386) with one addition:
// an array is patched as an object, whose keys are its indexes and "length". It compares the Go values
// themselves, since encoding each step whole would take most of a report's time.
type patcher struct {
	out    []byte
	edit   func(string) string
	fields map[reflect.Type][]field
}

type field struct {
	index []int
	// key is quoted, and has its colon.
	key      string
	optional bool
}

// value writes next, or what it changes if there is an old one. It reports whether it wrote anything.
func (p *patcher) value(old, next reflect.Value) bool {
	switch next.Kind() {
	case reflect.Pointer:
		return p.value(reflect.Indirect(old), next.Elem())
	case reflect.Struct:
		return p.object(old, next)
	case reflect.Slice:
		return p.array(old, next)
	case reflect.Map:
		return p.record(old, next)
	}
	if same(old, next) {
		return false
	}
	switch {
	case next.Kind() == reflect.String:
		p.string(next.String())
	case next.CanInt():
		p.out = strconv.AppendInt(p.out, next.Int(), 10)
	case next.CanUint():
		p.out = strconv.AppendUint(p.out, next.Uint(), 10)
	case next.CanFloat():
		p.out = strconv.AppendFloat(p.out, next.Float(), 'f', -1, 64)
	default:
		p.out = strconv.AppendBool(p.out, next.Bool())
	}
	return true
}

func (p *patcher) string(text string) {
	if p.edit != nil {
		text = p.edit(text)
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		quoted, _ := json.Marshal(text) // strings always encode
		p.out = append(p.out, quoted...)
		return
	}
	p.out = append(append(append(p.out, '"'), text...), '"')
}

// member writes a key with its change, or nothing. An invalid value is one that is not there.
func (p *patcher) member(key string, old, next reflect.Value) {
	start := len(p.out)
	p.out = append(p.out, key...)
	switch {
	case next.IsValid() && p.value(old, next):
		p.out = append(p.out, ',')
	case !next.IsValid() && old.IsValid():
		p.out = append(p.out, "null,"...)
	default:
		p.out = p.out[:start]
	}
}

// close ends what was opened at start. If that is empty, it is kept only if it is new.
func (p *patcher) close(start int, bracket byte, isNew bool) bool {
	switch {
	case len(p.out) > start+1:
		p.out[len(p.out)-1] = bracket
	case isNew:
		p.out = append(p.out, bracket)
	default:
		p.out = p.out[:start]
	}
	return len(p.out) > start
}

func (p *patcher) object(old, next reflect.Value) bool {
	start := len(p.out)
	p.out = append(p.out, '{')
	fields := p.fieldsOf(next.Type())
	for i := range fields {
		f := &fields[i]
		if was, is := f.in(old), f.in(next); !same(was, is) {
			p.member(f.key, f.present(was), f.present(is))
		}
	}
	return p.close(start, '}', !old.IsValid())
}

func (f *field) in(object reflect.Value) reflect.Value {
	if !object.IsValid() {
		return object
	}
	for _, i := range f.index {
		object = object.Field(i)
	}
	return object
}

func (f *field) present(v reflect.Value) reflect.Value {
	if f.optional && v.IsValid() && v.IsZero() {
		return reflect.Value{}
	}
	return v
}

// same reports whether two values are plainly equal, without looking inside them.
func same(old, next reflect.Value) bool {
	switch old.Kind() {
	case reflect.Invalid, reflect.Struct:
		return false
	case reflect.String:
		return old.String() == next.String()
	case reflect.Slice:
		return old.Len() == next.Len() && old.UnsafePointer() == next.UnsafePointer()
	case reflect.Pointer, reflect.Map:
		return old.UnsafePointer() == next.UnsafePointer()
	case reflect.Bool:
		return old.Bool() == next.Bool()
	case reflect.Int, reflect.Int32, reflect.Int64:
		return old.Int() == next.Int()
	}
	return old.Equal(next)
}

func (p *patcher) fieldsOf(t reflect.Type) []field {
	fields, known := p.fields[t]
	if known {
		return fields
	}
	for f := range t.Fields() {
		switch name, options, _ := strings.Cut(f.Tag.Get("json"), ","); {
		case name == "-":
		case f.Anonymous:
			for _, inner := range p.fieldsOf(f.Type) {
				fields = append(fields, field{slices.Concat(f.Index, inner.index), inner.key, inner.optional})
			}
		default:
			fields = append(fields, field{f.Index, `"` + name + `":`, options != ""})
		}
	}
	if p.fields == nil {
		p.fields = map[reflect.Type][]field{}
	}
	p.fields[t] = fields
	return fields
}

func (p *patcher) array(old, next reflect.Value) bool {
	start := len(p.out)
	if !old.IsValid() {
		p.out = append(p.out, '[')
		for i := range next.Len() {
			p.member("", old, next.Index(i))
		}
		return p.close(start, ']', true)
	}
	if p.out = append(p.out, '{'); old.Len() != next.Len() {
		p.out = append(strconv.AppendInt(append(p.out, `"length":`...), int64(next.Len()), 10), ',')
	}
	for i := range next.Len() {
		var was reflect.Value
		if i < old.Len() {
			was = old.Index(i)
		}
		p.member(`"`+strconv.Itoa(i)+`":`, was, next.Index(i))
	}
	return p.close(start, '}', false)
}

func (p *patcher) record(old, next reflect.Value) bool {
	start, isNew := len(p.out), !old.IsValid()
	if isNew {
		old = reflect.Zero(next.Type())
	}
	var keys []string
	for _, key := range append(old.MapKeys(), next.MapKeys()...) {
		keys = append(keys, key.String())
	}
	slices.Sort(keys)
	p.out = append(p.out, '{')
	for _, key := range slices.Compact(keys) {
		quoted, _ := json.Marshal(key) // strings always encode
		p.member(string(quoted)+":", old.MapIndex(reflect.ValueOf(key)), next.MapIndex(reflect.ValueOf(key)))
	}
	return p.close(start, '}', isNew)
}
