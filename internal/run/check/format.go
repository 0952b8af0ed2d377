package check

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// maxGaps is how many gaps of each weight a report spells out.
const maxGaps = 10

// Text returns the report for a person to read.
func (r Report) Text(l words.Language) string {
	var b strings.Builder
	line := func(indent int, m words.Message) {
		fmt.Fprintln(&b, strings.Repeat(" ", indent)+words.Printable(m.In(l)))
	}
	if r.Status == program.StatusOK {
		line(0, words.Say("check.ok").Text("file", r.File))
	} else {
		line(0, words.Say("check.fail").Text("file", r.File))
	}
	const detail, advice = 6, 10
	decisive, minor := r.splitGaps()
	for _, gap := range decisive {
		line(detail, words.Say("check.not-whole").Phrase("gap", gap))
	}
	if r.Status == program.StatusUsage && !r.Error.IsZero() {
		return b.String()
	}
	if r.Orders != nil {
		line(detail, r.Orders.summary())
	}
	line(detail, r.summary())
	for i, f := range r.Findings {
		if trace.InLibrary(f.Pos.File) && (i == 0 || !trace.InLibrary(r.Findings[i-1].Pos.File)) {
			line(detail, words.Say("app.library-findings"))
		}
		if f.Count > 1 {
			line(detail, words.Say("check.worst-of").Phrase("finding", f.Summary()).Count(f.Count))
		} else {
			line(detail, f.Summary())
		}
		line(advice, f.Kind.Remedy())
	}
	for _, failure := range r.Failures {
		line(detail, words.Say("check.failed").Phrase("failure", failure))
	}
	for _, gap := range minor {
		line(detail, words.Say("check.note").Phrase("gap", gap))
	}
	return b.String()
}

// splitGaps words the gaps that decide the verdict, and the minor ones. JSON has those past the first few.
func (r Report) splitGaps() (decisive, minor words.List) {
	for _, gap := range r.Gaps {
		if gap.Minor {
			minor = append(minor, gap.Message())
		} else {
			decisive = append(decisive, gap.Message())
		}
	}
	shorten := func(lines words.List) words.List {
		if len(lines) <= maxGaps+1 {
			return lines
		}
		return append(lines[:maxGaps], words.Say("check.more-gaps").Count(len(lines)-maxGaps))
	}
	return shorten(decisive), shorten(minor)
}

func (r Report) summary() words.Message {
	figures := words.List{
		words.Say("check.frames").Count(r.Stats.Painted).Text("dropped", words.Number(r.Stats.Dropped)),
		words.Say("check.longest-task").Time("time", r.Stats.LongestTask),
	}
	if r.Stats.InputDelay > 0 {
		figures = append(figures, words.Say("check.input-delay").Time("time", r.Stats.InputDelay))
	}
	if len(r.Findings) == 0 {
		figures = append(figures, words.Say("check.no-findings"))
	}
	return figures.Join("words.statements")
}

func (o Orders) summary() words.Message {
	if o.Failed == 0 {
		return words.Say("check.orders-pass").Count(o.Runs)
	}
	return words.Say("check.orders-fail").Count(o.Runs).Text("failed", words.Number(o.Failed)).Text("schedule", o.Schedule).Phrase("why", explore.Why(o.Reasons))
}

// MarshalJSON writes a line of check --json.
func (r Report) MarshalJSON() ([]byte, error) {
	type frames struct {
		Painted int `json:"painted"`
		Dropped int `json:"dropped"`
	}
	return json.Marshal(struct {
		File        string          `json:"file"`
		Status      int             `json:"status"`
		Frames      frames          `json:"frames"`
		LongestTask float64         `json:"longestTaskMs"`
		InputDelay  float64         `json:"inputDelayMs"`
		Findings    []trace.Finding `json:"findings"`
		Failures    words.List      `json:"failures"`
		Gaps        []trace.Gap     `json:"gaps"`
		Error       string          `json:"error,omitempty"`
		Orders      *Orders         `json:"orders,omitempty"`
	}{
		r.File, r.Status, frames{r.Stats.Painted, r.Stats.Dropped},
		words.Milliseconds(r.Stats.LongestTask), words.Milliseconds(r.Stats.InputDelay),
		append([]trace.Finding{}, r.Findings...), r.Failures, append([]trace.Gap{}, r.Gaps...), r.Error.String(), r.Orders,
	})
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite struct {
		Name string `xml:"name,attr"`
		junitCounts
		Cases []junitCase `xml:"testcase"`
	} `xml:"testsuite"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes reports as JUnit XML, with a test case for each. Its times are virtual.
func WriteJUnit(w io.Writer, reports []Report, l words.Language) error {
	var all junitSuites
	for _, r := range reports {
		c := junitCase{Name: r.File, Class: "frameloop", Time: fmt.Sprintf("%.3f", r.Time.Seconds()), Output: r.Text(l)}
		decisive, _ := r.splitGaps()
		problems, failures := decisive.In(l), r.Failures.In(l)
		if stop := r.Error.In(l); stop != "" && !slices.Contains(problems, stop) {
			problems = slices.Insert(problems, 0, stop)
		}
		switch all.Tests++; {
		case len(problems) > 0:
			all.Errors++
			c.Error = &junitProblem{problems[0], strings.Join(problems, "\n")}
		case len(failures) > 0:
			all.Failures++
			c.Failure = &junitProblem{failures[0], strings.Join(failures, "\n")}
		}
		all.Suite.Cases = append(all.Suite.Cases, c)
	}
	all.Suite.Name, all.Suite.junitCounts = "frameloop check", all.junitCounts
	data, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	return err
}
