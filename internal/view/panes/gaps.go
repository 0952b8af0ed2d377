package panes

import (
	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

// Gaps is what the run so far has skipped or cannot simulate.
type Gaps struct {
	Title string `json:"title"`
	List[Gap]
}

// A Gap is something that the run left out.
type Gap struct {
	Kind trace.GapKind `json:"kind"`
	// Role is a warning if a verdict stands in spite of the gap, and otherwise danger.
	Role   colors.Role `json:"role"`
	Pos    Position    `json:"pos,omitzero"`
	Place  string      `json:"place,omitzero"`
	Text   string      `json:"text"`
	Advice string      `json:"advice"`
	// Step is that of its hint, if it had one.
	Step history.Cursor `json:"step"`
}

// Gaps returns some of the gaps.
func (s *Scene) Gaps(r Range) Gaps {
	gaps := s.history.Gaps()
	return Gaps{s.Language.Say("panes.gaps.title"), listOf(len(gaps), r, 0, func(i int) Gap {
		gap := gaps[i]
		row := Gap{
			Kind: gap.Kind, Role: colors.Danger, Pos: Position(gap.Pos), Place: s.place(gap.Pos),
			Text: gap.Cause().Printable().In(s.Language), Advice: gap.Remedy().Printable().In(s.Language), Step: s.reachable(s.history.HintOf(gap)),
		}
		if gap.Minor {
			row.Role = colors.Warning
		}
		return row
	})}
}
