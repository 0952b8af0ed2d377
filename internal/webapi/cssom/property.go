package cssom

import (
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/css"
)

// https://drafts.css-houdini.org/css-properties-values-api/#the-registerproperty-function
func (o *CSSOM) registerProperty(c idl.Call) {
	d := c.Arg(0).Dict()
	r := &css.Registration{Inherits: d.Require("inherits").Bool(), Name: d.Require("name").String(), Syntax: d.Get("syntax").StringOr("*")}
	if initial := d.Get("initialValue"); !initial.Missing() {
		r.Initial = &css.Value{Kind: css.Raw, Text: initial.String()}
	}
	if !r.Valid() {
		panic(c.Exception("SyntaxError", "The name, the syntax or the initial value is not valid."))
	}
	if !o.engine.Register(r) {
		panic(c.Exception("InvalidModificationError", "The name provided has already been registered."))
	}
}

func describePropertyRule(m idl.Members[*rule]) {
	m.String("name", func(r *rule) string { return r.Registration.Name }, nil)
	m.String("syntax", func(r *rule) string { return r.Registration.Syntax }, nil)
	m.Bool("inherits", func(r *rule) bool { return r.Registration.Inherits }, nil)
	m.Attribute("initialValue", func(r *rule) idl.Value {
		if initial := r.Registration.Initial; initial != nil {
			return m.Realm().String(initial.Text)
		}
		return nil
	}, nil)
}
