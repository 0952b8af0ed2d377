package cli

import (
	"slices"

	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
)

// A race is a line of one host's column that another order prints otherwise.
type race struct {
	// line counts from 0, and is -1 if the column has no line to mark.
	line int
	says words.Message
}

// racesIn returns the races of a run that printed these lines, first to last.
func racesIn(config program.Config, lines []string) (races []race) {
	outcomes := explore.Races(config).Outcomes
	if len(outcomes) < 2 {
		return nil
	}
	own, host := outcomes[0].Lines, string(config.Host)
	slices.SortStableFunc(outcomes, func(a, b history.Outcome) int { return a.Shared - b.Shared })
	for _, other := range outcomes {
		r := race{-1, words.Say("race.on-host-unprinted").Text("host", host)}
		if other.Shared < min(len(own), len(other.Lines)) {
			r.line = lineOf(lines, own[:other.Shared+1])
		}
		if r.line >= 0 {
			r.says = words.Say("race.on-host").Text("host", host).Int("number", r.line+1).Text("line", words.Quote(other.Lines[other.Shared]))
		}
		if !other.Own && !slices.ContainsFunc(races, func(known race) bool { return known.line == r.line }) {
			races = append(races, r)
		}
	}
	return races
}

// lineOf finds the last of some headlines among the lines, which have the rest of each piece of output too.
func lineOf(lines, headlines []string) int {
	for i, line := range lines {
		if line == headlines[0] {
			if headlines = headlines[1:]; len(headlines) == 0 {
				return i
			}
		}
	}
	return -1
}

// marked returns a cell of the table, and says so if its line is a race.
func marked(cell string, line int, races []race, l words.Language) string {
	if slices.ContainsFunc(races, func(r race) bool { return r.line == line }) {
		return words.Say("race.cell").Text("line", cell).In(l)
	}
	return cell
}
