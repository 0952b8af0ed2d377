package sched

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Schedule is one path through a program's choices.
type Schedule struct {
	// Slack decides which ways are offered, so a path means nothing without it.
	Slack time.Duration
	// Turns are the choices that do not go the usual way, in order.
	Turns []Turn
}

// A Turn takes an unusual Option at the choice with index At.
type Turn struct{ At, Option int }

// String returns the schedule's ID: the slack, then each turn, as in "20ms-0.1-3.2".
func (s Schedule) String() string {
	var id strings.Builder
	id.WriteString(strings.Replace(s.Slack.String(), "µ", "u", 1))
	for _, turn := range s.Turns {
		fmt.Fprintf(&id, "-%d.%d", turn.At, turn.Option)
	}
	return id.String()
}

// ParseSchedule reads an ID that String wrote.
func ParseSchedule(id string) (Schedule, error) {
	bad := fmt.Errorf("%q is not a schedule ID: copy one from the output of frameloop explore", id)
	parts := strings.Split(id, "-")
	slack, err := time.ParseDuration(parts[0])
	if err != nil {
		return Schedule{}, bad
	}
	schedule, last := Schedule{Slack: slack}, -1
	for _, part := range parts[1:] {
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
