package check

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// maxGaps is how many gaps of each weight a report spells out.
const maxGaps = 10

// Text returns the report for a person to read.
func (r Report) Text() string {
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintln(&b, words.Printable(fmt.Sprintf(format, args...))) }
	if r.Status == program.StatusOK {
		line("ok    %s", r.File)
	} else {
		line("FAIL  %s", r.File)
	}
	decisive, minor := r.splitGaps()
	for _, gap := range decisive {
		line("      not run whole: %s", gap)
	}
	if r.Status == program.StatusUsage && r.Error != "" {
		return b.String()
	}
	if r.Orders != nil {
		line("      %s", r.Orders.summary())
	}
	line("      %s", r.summary())
	for _, f := range r.Findings {
		if f.Count > 1 {
			f.Message += fmt.Sprintf(" (the worst of %s)", words.Count(f.Count, "time"))
		}
		line("      %s", f)
		line("          %s", f.Kind.Advice())
	}
	for _, failure := range r.Failures {
		line("      failed: %s", failure)
	}
	for _, gap := range minor {
		line("      note: %s", gap)
	}
	return b.String()
}

// splitGaps words the gaps that decide the verdict, and the minor ones. JSON has those past the first few.
func (r Report) splitGaps() (decisive, minor []string) {
	for _, gap := range r.Gaps {
		if gap.Minor {
			minor = append(minor, gap.String())
		} else {
			decisive = append(decisive, gap.String())
		}
	}
	shorten := func(lines []string) []string {
		if len(lines) <= maxGaps+1 {
			return lines
		}
		return append(lines[:maxGaps], fmt.Sprintf("and %d more, which --json lists", len(lines)-maxGaps))
	}
	return shorten(decisive), shorten(minor)
}

func (r Report) summary() string {
	text := fmt.Sprintf("%s painted, %s dropped; longest task %s",
		words.Count(r.Stats.Painted, "frame"), words.Number(r.Stats.Dropped), words.Duration(r.Stats.LongestTask))
	if r.Stats.InputDelay > 0 {
		text += "; input to paint " + words.Duration(r.Stats.InputDelay)
	}
	if len(r.Findings) == 0 {
		text += "; no findings"
	}
	return text
}

func (o Orders) summary() string {
	if o.Failed == 0 {
		return words.Count(o.Runs, "order") + " tried, and none fails; the usual one:"
	}
	why := "the usual order"
	if len(o.Reasons) > 0 {
		why = strings.Join(o.Reasons, "; then ")
	}
	return fmt.Sprintf("%s tried, %s failed; the first is --schedule %s (%s):", words.Count(o.Runs, "order"), words.Number(o.Failed), o.Schedule, why)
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
		Failures    []string        `json:"failures"`
		Gaps        []trace.Gap     `json:"gaps"`
		Error       string          `json:"error,omitempty"`
		Orders      *Orders         `json:"orders,omitempty"`
	}{
		r.File, r.Status, frames{r.Stats.Painted, r.Stats.Dropped},
		words.Milliseconds(r.Stats.LongestTask), words.Milliseconds(r.Stats.InputDelay),
		append([]trace.Finding{}, r.Findings...), append([]string{}, r.Failures...), append([]trace.Gap{}, r.Gaps...), r.Error, r.Orders,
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
func WriteJUnit(w io.Writer, reports []Report) error {
	var all junitSuites
	for _, r := range reports {
		c := junitCase{Name: r.File, Class: "frameloop", Time: fmt.Sprintf("%.3f", r.Time.Seconds()), Output: r.Text()}
		problems, _ := r.splitGaps()
		if r.Error != "" && !slices.Contains(problems, r.Error) {
			problems = slices.Insert(problems, 0, r.Error)
		}
		switch all.Tests++; {
		case len(problems) > 0:
			all.Errors++
			c.Error = &junitProblem{problems[0], strings.Join(problems, "\n")}
		case len(r.Failures) > 0:
			all.Failures++
			c.Failure = &junitProblem{r.Failures[0], strings.Join(r.Failures, "\n")}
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
