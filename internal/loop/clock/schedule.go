package clock

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
)

// A Schedule is one path through a program's choices.
type Schedule struct {
	// Slack decides which ways are offered, so a path means nothing without it.
	Slack time.Duration
	// Watched says that a test looks at the screen, which also decides that.
	Watched bool
	// Turns are the choices that do not go the usual way, in order.
	Turns []Turn
}

// A Turn takes an unusual Option at the choice with index At.
type Turn struct{ At, Option int }

// version starts every ID. Raise it with any change to what is asked or offered, so that no ID comes to mean another order.
const version = "v2"

const watched = "w"

// String returns the schedule's ID: the version, the slack, "w" if it is watched, then each turn, as in "v2-20ms-0.1-3.2".
func (s Schedule) String() string {
	var id strings.Builder
	id.WriteString(version + "-" + strings.Replace(s.Slack.String(), "µ", "u", 1))
	if s.Watched {
		id.WriteString("-" + watched)
	}
	for _, turn := range s.Turns {
		fmt.Fprintf(&id, "-%d.%d", turn.At, turn.Option)
	}
	return id.String()
}

// ParseSchedule reads an ID that String wrote.
func ParseSchedule(id string) (Schedule, error) {
	bad := words.Say("options.schedule-id").Text("id", strconv.Quote(id)).Err()
	rest, current := strings.CutPrefix(id, version+"-")
	parts := strings.Split(rest, "-")
	slack, err := time.ParseDuration(parts[0])
	switch {
	case err != nil:
		return Schedule{}, bad
	case !current:
		return Schedule{}, words.Say("options.schedule-outdated").Text("id", strconv.Quote(id)).Err()
	}
	schedule, last := Schedule{Slack: slack}, -1
	if parts = parts[1:]; len(parts) > 0 && parts[0] == watched {
		schedule.Watched, parts = true, parts[1:]
	}
	for _, part := range parts {
		atText, optionText, _ := strings.Cut(part, ".")
		at, atErr := strconv.Atoi(atText)
		option, optionErr := strconv.Atoi(optionText)
		if atErr != nil || optionErr != nil || at <= last || option < 1 {
			return Schedule{}, bad
		}
		schedule.Turns, last = append(schedule.Turns, Turn{at, option}), at
	}
	return schedule, nil
}
