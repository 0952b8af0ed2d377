package gallery

import (
	"bytes"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/frameloop/frameloop/examples"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/setup"
	"github.com/frameloop/frameloop/trace"
)

func run(e Example) (stdout, stderr string, findings []trace.FindingKind, err error) {
	var out, errOut bytes.Buffer
	var analysis trace.Analysis
	_, err = program.Run(program.Config{
		File: e.File, Source: e.Source(), HasSource: true, Host: program.Host(e.Host), Actions: e.Do,
		For: 5500 * time.Millisecond, Options: setup.Options{Width: Width, Height: Height, Limits: limit.Limits{Statements: 2_000_000}},
	}, program.Output{Stdout: &out, Stderr: &errOut, Trace: analysis.Add, Level: trace.NoStatements})
	for _, finding := range analysis.Findings() {
		findings = append(findings, finding.Kind)
	}
	return out.String(), errOut.String(), findings, err
}

func TestEveryExamplePrintsWhatItsLessonSays(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/output.txt")
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{}
	for _, file := range archive.Files {
		want[file.Name] = strings.ReplaceAll(string(file.Data), "\r", "")
	}
	raises := map[string]trace.FindingKind{
		"long-task": trace.NeverPainted, "starvation": trace.MicrotaskStarvation,
		"layout-thrashing": trace.LayoutThrashing, "timer-clamp": trace.TimerClamped,
		"node-blocked-server": trace.RequestDelayed, "node-back-pressure": trace.BackPressureIgnored,
		"node-five-hashes": trace.PoolFull,
	}
	for _, e := range All() {
		t.Run(e.Name(), func(t *testing.T) {
			t.Parallel()
			stdout, stderr, findings, err := run(e)
			if _, stopped := errors.AsType[*limit.Error](err); stopped != (e.Name() == "endless-loop") || !stopped && err != nil {
				t.Errorf("the run ended with %v", err)
			}
			stderr = regexp.MustCompile(`frameloop: GET \S+ was answered .*\n`).ReplaceAllString(stderr, "")
			if stdout == "" || stdout != want[e.Name()] || stderr != "" {
				t.Errorf("printed\n%s%s\nwant\n%s", stdout, stderr, want[e.Name()])
			}
			if kind, ok := raises[e.Name()]; ok && !slices.Contains(findings, kind) {
				t.Errorf("the findings are %v, without %s", findings, kind)
			}
			if e.Name() == "node-server-worker" && len(findings) > 0 {
				t.Errorf("the mended server still has %v", findings)
			}
			if strings.HasPrefix(e.Name(), "long-task-") && slices.Contains(findings, trace.LongTask) {
				t.Error("the mended page still has a long task")
			}
		})
	}
}

func TestNode10PartsFromNode(t *testing.T) {
	e, _ := Find("node-10")
	e.Host = string(program.Node10)
	if stdout, _, _, err := run(e); stdout != "timer a\ntimer b\npromise a\npromise b\n" || err != nil {
		t.Errorf("printed %q, %v", stdout, err)
	}
}

func TestEveryCommentIsInTheCatalogue(t *testing.T) {
	for _, e := range All() {
		for line := range strings.Lines(e.Source()) {
			_, comment, found := strings.Cut(line, "// ")
			if found && !slices.ContainsFunc(comments, func(id string) bool { return words.English.Say(id) == strings.TrimSpace(comment) }) {
				t.Errorf("%s has the comment %q, which cannot be translated", e.File, comment)
			}
		}
	}
}

func TestEveryFileHasOneLesson(t *testing.T) {
	var listed []string
	for _, e := range All() {
		if listed = append(listed, e.File); e.Title.IsZero() || !strings.Contains(e.Question.String(), "?") || e.Watch.IsZero() {
			t.Errorf("%s lacks a title, a question or what to watch", e.File)
		}
	}
	slices.Sort(listed)
	if embedded, err := fs.Glob(examples.Files, "*"); err != nil || !slices.Equal(listed, embedded) {
		t.Errorf("listed %v\nembedded %v, %v", listed, embedded, err)
	}
}
