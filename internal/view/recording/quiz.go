package recording

import (
	"slices"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
)

// A Quiz has the verdict on every guess. One depends only on the guess's first wrong line, so there are few.
type Quiz struct {
	panes.Quiz
	Answers []Answer `json:"answers"`
}

// An Answer is the verdict on each guess that begins so.
type Answer struct {
	Begins  []string      `json:"begins"`
	Verdict panes.Verdict `json:"verdict"`
}

// writeQuiz writes none for a race, since a right guess may be about a run that is not recorded.
func (r *recorder) writeQuiz() {
	asked, _ := panes.Ask(r.history, nil, history.Outcome{}, r.Language) // only a guess can be refused
	if len(asked.Lines) == 0 || len(r.history.Races().Outcomes) > 1 {
		return
	}
	quiz, order := Quiz{Quiz: asked}, slices.Clone(asked.Lines)
	for place := range order {
		var right []string
		for other := place; other < len(order); other++ {
			guess := slices.Clone(order)
			guess[place], guess[other] = guess[other], guess[place]
			judged, _ := panes.Ask(r.history, guess, history.Outcome{}, r.Language) // it has the quiz's own lines
			if judged.Verdict.Agreed > place {
				right = guess
			}
			if judged.Verdict.Agreed == place || place == len(order)-1 {
				quiz.Answers = append(quiz.Answers, Answer{guess[:place+1], *judged.Verdict})
			}
		}
		order = right
	}
	r.line("quiz", &quiz)
}
