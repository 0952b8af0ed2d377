package controls

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// Each entry's value is a string or a Blob.
type formData struct{ entries []idl.Field }

// https://xhr.spec.whatwg.org/#interface-formdata
func (b *bindings) describeFormData(i *idl.Interface) {
	r, m := b.realm, idl.On[*formData](i)
	m.Constructor(0, func(c idl.Call) *formData {
		if c.Arg(0).Missing() {
			return new(formData)
		}
		form := idl.As[*dom.Node](c.Arg(0), "HTMLFormElement")
		data := b.gather(form, submitter(c, 1, form))
		if data == nil {
			panic(c.Exception("InvalidStateError", "The form is constructing entry list."))
		}
		return data
	})
	called := func(name string) func(idl.Field) bool {
		return func(entry idl.Field) bool { return entry.Name == name }
	}
	m.Action("append", 2, func(d *formData, c idl.Call) { d.entries = append(d.entries, entryOf(c)) })
	m.Action("set", 2, func(d *formData, c idl.Call) {
		entry := entryOf(c)
		at := slices.IndexFunc(d.entries, called(entry.Name))
		if at < 0 {
			at = len(d.entries)
		}
		d.entries = slices.Insert(slices.DeleteFunc(d.entries, called(entry.Name)), at, entry)
	})
	m.Action("delete", 1, func(d *formData, c idl.Call) {
		match := called(c.Arg(0).String())
		d.entries = slices.DeleteFunc(d.entries, match)
	})
	m.Method("has", 1, func(d *formData, c idl.Call) idl.Value { return c.Bool(len(d.all(c.Arg(0).String())) > 0) })
	m.Method("get", 1, func(d *formData, c idl.Call) idl.Value { return append(d.all(c.Arg(0).String()), idl.Null())[0] })
	m.Method("getAll", 1, func(d *formData, c idl.Call) idl.Value { return r.Engine.Array(d.all(c.Arg(0).String())...) })
	m.Pairs(func(d *formData, index int) (key, value idl.Value, ok bool) {
		if index >= len(d.entries) {
			return nil, nil, false
		}
		return r.String(d.entries[index].Name), d.entries[index].Value, true
	})
}

func (d *formData) all(name string) (values []idl.Value) {
	for _, entry := range d.entries {
		if entry.Name == name {
			values = append(values, entry.Value)
		}
	}
	return values
}

// Departure: a Blob is kept as it is, where Chromium makes a File of it.
func entryOf(c idl.Call) idl.Field {
	entry := idl.Field{Name: c.Arg(0).String(), Value: c.Arg(1).Value}
	if !c.Implements(entry.Value, "Blob") {
		entry.Value = c.String(c.Arg(1).String())
	}
	return entry
}

// gather lists what a form would send, and lets formdata listeners add to it.
// It returns nil when called from such a listener.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set
func (b *bindings) gather(form, submitter *dom.Node) *formData {
	if slices.Contains(b.gathering, form) {
		return nil
	}
	b.gathering = append(b.gathering, form)
	defer func() { b.gathering = b.gathering[:len(b.gathering)-1] }()

	data := new(formData)
	for control := range forms.Controls(form) {
		data.entries = append(data.entries, b.customEntries(control)...)
		for _, value := range submittedValues(control, submitter) {
			data.entries = append(data.entries, idl.Field{Name: control.Attr("name"), Value: b.realm.String(value)})
		}
	}
	b.events.Dispatch(form, events.Init{
		Class: "FormDataEvent", Type: "formdata", Bubbles: true, Fields: events.Fields{"formData": b.realm.Wrap("FormData", data)},
	})
	return &formData{slices.Clone(data.entries)}
}

func submittedValues(control, submitter *dom.Node) (values []string) {
	switch t := forms.Type(control); {
	case control.Attr("name") == "", forms.Disabled(control), forms.Closest(control, "datalist") != nil:
	case t == "fieldset", t == "output", t == "file", t == "image", t == forms.CustomType:
	case forms.IsButton(control) && control != submitter, forms.IsCheckable(control) && !forms.Checked(control):
	case control.Tag() == "select":
		for _, option := range forms.Options(control) {
			if forms.Selected(option) && !forms.Disabled(option) {
				values = append(values, forms.Value(option))
			}
		}
	default:
		values = append(values, forms.Value(control))
	}
	return values
}
