package words

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
)

func TestALocaleNamesItsLanguage(t *testing.T) {
	for name, want := range map[string]Language{"zh": Chinese, "ZH": Chinese, "zh-Hans-CN": Chinese, "zh_TW.UTF-8": Chinese, "en_GB": English} {
		if got, err := ParseLanguage(name); got != want || err != nil {
			t.Errorf("%s gives %s, %v", name, got, err)
		}
	}
	for _, name := range []string{"", "C", "fr", "zhx"} {
		if _, err := ParseLanguage(name); err == nil {
			t.Errorf("%q is taken for a language", name)
		}
	}
}

func TestChineseSetsLatinApart(t *testing.T) {
	for want, job := range map[string]Message{"执行 go()。": Verbatim("go()"), "执行解析器。": Say("job.subject.parser")} {
		if got := Say("step.runs").Phrase("job", job).In(Chinese); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestChineseBreaksBetweenCharactersButKeepsItsMarks(t *testing.T) {
	const text = "执行“停止”，then（回调）。"
	var marked strings.Builder
	for i, r := range text {
		if i > 0 && BreaksInChinese(text, i) {
			marked.WriteByte('|')
		}
		marked.WriteRune(r)
	}
	if want := "执|行“停|止”，|then|（回|调）。"; marked.String() != want {
		t.Errorf("got %s, want %s", marked.String(), want)
	}
}

func TestASystemErrorIsTranslatedUnlessMoreWasSaid(t *testing.T) {
	err := &fs.PathError{Op: "open", Path: "a", Err: fs.ErrPermission}
	if got := Of(err).In(Chinese); got != "open a：没有权限" {
		t.Errorf("got %q", got)
	}
	if got := Of(fmt.Errorf("saving: %w", err)).In(Chinese); got != "saving: open a: permission denied" {
		t.Errorf("a wrapped error says %q", got)
	}
}
