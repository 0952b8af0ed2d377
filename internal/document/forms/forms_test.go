package forms_test

import (
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/markup"
)

// parse returns a function that finds the elements of a page by ID.
func parse(t *testing.T, html string) func(id string) *dom.Node {
	t.Helper()
	doc := dom.NewDocument()
	forms.Watch(doc)
	if _, err := markup.NewParser(doc, "test.html", html).Next(); err != nil {
		t.Fatal(err)
	}
	return doc.ElementByID
}

func TestValue(t *testing.T) {
	for html, want := range map[string]string{
		`<input id=x value="a&#10;b">`:                                       "ab",
		`<input id=x type=EMAIL value=" a@b ">`:                              "a@b",
		`<input id=x type=number value=1e>`:                                  "",
		`<input id=x type=range>`:                                            "50",
		`<input id=x type=range min=0 max=1 step=0.1 value=0.26>`:            "0.3",
		`<input id=x type=range min=0 max=10 step=4 value=99>`:               "8",
		`<input id=x type=color value=#ABCDEF>`:                              "#abcdef",
		`<input id=x type=date value=2026-02-30>`:                            "",
		`<input id=x type=week value=2026-W53>`:                              "2026-W53",
		`<input id=x type=time value=09:30>`:                                 "09:30",
		`<input id=x type=checkbox>`:                                         "on",
		"<textarea id=x>\na\r\nb</textarea>":                                 "a\nb",
		`<select id=x><option disabled>a<option> b  c </select>`:             "b c",
		`<select id=x><option selected>a<optgroup><option selected>b`:        "b",
		`<select id=x size=2><option>a<option>b</select>`:                    "",
		`<select id=x multiple><option>a<option selected value=2>b</select>`: "2",
	} {
		if got := forms.Value(parse(t, html)("x")); got != want {
			t.Errorf("%s: value %q, want %q", html, got, want)
		}
	}
}

func TestValidate(t *testing.T) {
	for html, want := range map[string]forms.Problems{
		`<input id=x required>`:                                            forms.ValueMissing,
		`<input id=x required readonly>`:                                   0,
		`<input id=x type=radio name=r><input type=radio name=r required>`: forms.ValueMissing,
		`<select id=x required><option value="">Choose</select>`:           forms.ValueMissing,
		`<input id=x type=email value=a@>`:                                 forms.TypeMismatch,
		`<input id=x type=url value=example>`:                              forms.TypeMismatch,
		`<input id=x pattern="\d+" value=12a>`:                             forms.PatternMismatch,
		`<input id=x pattern="(" value=a>`:                                 0,
		`<input id=x type=number min=0 max=1 step=0.1 value=0.3>`:          0,
		`<input id=x type=number min=1 max=2 value=2.5>`:                   forms.RangeOverflow | forms.StepMismatch,
		`<input id=x type=date min=2026-01-02 value=2026-01-01>`:           forms.RangeUnderflow,
	} {
		if got := forms.Validate(parse(t, html)("x")); got != want {
			t.Errorf("%s: problems %b, want %b", html, got, want)
		}
	}
}

func TestStateFollowsAttributesUntilItIsSet(t *testing.T) {
	x := parse(t, `<input id=x>`)("x")
	x.SetAttr("value", "default")
	x.SetAttr("checked", "")
	if forms.Value(x) != "default" || !forms.Checked(x) {
		t.Error("a clean control ignored its attributes")
	}
	forms.SetValue(x, "own")
	forms.SetChecked(x, false)
	x.SetAttr("value", "new default")
	x.SetAttr("checked", "")
	if clone := x.Clone(false); forms.Value(clone) != "own" || forms.Checked(clone) {
		t.Error("a dirty control, or its clone, followed its attributes")
	}
	if err := forms.Reset(x); err != nil || forms.Value(x) != "new default" || !forms.Checked(x) {
		t.Error("a reset control ignored its attributes")
	}
}

func TestOneRadioButtonOfAGroupIsChecked(t *testing.T) {
	get := parse(t, `<input id=a type=radio name=r checked><input id=b type=radio name=r checked>
		<form><input id=other type=radio name=r checked></form>`)
	if forms.Checked(get("a")) || !forms.Checked(get("b")) {
		t.Error("the last one parsed did not win")
	}
	if forms.SetChecked(get("a"), true); forms.Checked(get("b")) || !forms.Checked(get("other")) {
		t.Error("checking one did not uncheck its group, and only that")
	}
}

func TestFieldsetDisablesAllButItsLegend(t *testing.T) {
	get := parse(t, `<fieldset disabled><legend><input id=a></legend><p><input id=b></fieldset>`)
	if forms.Disabled(get("a")) || !forms.Disabled(get("b")) {
		t.Errorf("in the legend: %v, outside: %v", forms.Disabled(get("a")), forms.Disabled(get("b")))
	}
}

func TestEditCountsUTF16(t *testing.T) {
	x := parse(t, `<input id=x value="😀中b">`)("x")
	forms.Edit(x, 2, 3, "文字")
	if forms.Value(x) != "😀文字b" || forms.SelectionOf(x) != forms.Caret(4) {
		t.Errorf("value %q, selection %v", forms.Value(x), forms.SelectionOf(x))
	}
}
