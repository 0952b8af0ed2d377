package panes

import (
	"bytes"
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// mostQuizLines is how much of the output a student is asked to put in order.
const mostQuizLines = 12

// A Quiz is a run's first lines of output, for a student to put in order before they see it.
type Quiz struct {
	// Lines are in an order that says nothing of the real one. There are none if there is nothing to put in order.
	Lines []string `json:"lines"`
	Hint  string   `json:"hint"`
	// Verdict is that on the guess, if one was given.
	Verdict *Verdict `json:"verdict,omitzero"`
}

// A Verdict says how a guess compares with the run.
type Verdict struct {
	Right bool `json:"right"`
	// Schedule is set if the guess is nearer to another order of a race. The rest is then about that run.
	Schedule string      `json:"schedule,omitzero"`
	Role     colors.Role `json:"role"`
	// Agreed counts the lines before the first that differs. Printed is the run's lines up to that one, and with it.
	Agreed  int      `json:"agreed"`
	Printed []string `json:"printed"`
	Text    string   `json:"text"`
	// Step shows why a wrong guess is wrong. Button is the label for going there, or for playing a right one.
	Button string         `json:"button"`
	Step   history.Cursor `json:"step"`
}

type printed struct {
	text string
	step history.Cursor
}

// Ask returns the quiz on a run, with the verdict on a guess if that is not nil. A guess is Lines, in the student's order.
// If the run was made because it is [Nearer] to the guess, order is that outcome.
func Ask(h *history.History, guess []string, order history.Outcome, l words.Language) (Quiz, error) {
	output, more := firstOutput(h)
	var texts []string
	for _, line := range output {
		texts = append(texts, line.text)
	}
	quiz := Quiz{Lines: shuffled(texts), Hint: l.Say("lesson.quiz.hint")}
	switch {
	case len(slices.Compact(slices.Clone(quiz.Lines))) < 2:
		quiz = Quiz{Lines: []string{}, Hint: l.Say("lesson.quiz.too-few")}
	case more:
		quiz.Hint = words.Say("lesson.quiz.first-lines").Count(len(texts)).In(l)
	}
	if guess == nil {
		return quiz, nil
	}
	if !slices.Equal(shuffled(guess), quiz.Lines) {
		return Quiz{}, words.Say("lesson.quiz.other-lines").Err()
	}
	quiz.Verdict = new(judge(h, output, guess, order, l))
	return quiz, nil
}

// Nearer returns the order of a race that a guess follows for longest, or zero if that is the run's own.
// A line is not wrong where a real engine may print it.
func Nearer(races history.Races, guess []string) (nearest history.Outcome) {
	longest := -1
	for _, outcome := range races.Outcomes {
		lines := outcome.Lines[:min(len(outcome.Lines), mostQuizLines)]
		if !slices.Equal(shuffled(lines), shuffled(guess)) {
			continue
		}
		agreed := 0
		for agreed < len(lines) && lines[agreed] == guess[agreed] {
			agreed++
		}
		if agreed > longest || agreed == longest && outcome.Own {
			nearest, longest = outcome, agreed
		}
	}
	if nearest.Own {
		return history.Outcome{}
	}
	return nearest
}

// Headline returns what stands for a piece of output in a quiz or an outcome: its first line, if it is the program's own.
func Headline(kind trace.Kind, text string) (string, bool) {
	line, _, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n")
	return words.Shorten(words.Printable(line), 200), (kind == trace.Console || kind == trace.Error) && strings.TrimSpace(line) != ""
}

func firstOutput(h *history.History) (output []printed, more bool) {
	for _, line := range h.State(h.Last()).Console {
		if text, ok := Headline(line.Kind, line.Text); ok && len(output) == mostQuizLines {
			return output, true
		} else if ok {
			output = append(output, printed{text, line.Cursor})
		}
	}
	return output, false
}

// shuffled sorts by a hash, so that the same lines come in the same order however they were printed.
func shuffled(lines []string) []string {
	return slices.SortedFunc(slices.Values(lines), func(a, b string) int {
		first, second := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
		return bytes.Compare(first[:], second[:])
	})
}

func judge(h *history.History, output []printed, guess []string, order history.Outcome, l words.Language) Verdict {
	v := Verdict{Right: true, Schedule: order.Schedule, Role: colors.AnimationFrame, Step: history.Never, Button: l.Say("lesson.verdict.play")}
	for _, line := range output {
		if v.Printed = append(v.Printed, line.text); line.text != guess[v.Agreed] {
			break
		}
		v.Agreed++
	}
	if v.Agreed == len(output) {
		if v.Text = l.Say("lesson.verdict.right"); order.Schedule != "" {
			v.Text = words.Say("lesson.verdict.possible").Phrase("why", order.Why).Printable().In(l)
		}
		return v
	}
	rest := output[v.Agreed:]
	came, guessed := rest[0], rest[slices.IndexFunc(rest, func(line printed) bool { return line.text == guess[v.Agreed] })]
	why, step := explain.Before(h, came.step, guessed.step)
	v.Right, v.Role, v.Step, v.Button = false, colors.Danger, step, l.Say("lesson.verdict.see")
	v.Text = words.Say("lesson.verdict.wrong").Int("number", v.Agreed+1).
		Text("printed", words.Quote(came.text)).Text("guessed", words.Quote(guessed.text)).Then(why).In(l)
	return v
}
