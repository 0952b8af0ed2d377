package tracer

import "github.com/frameloop/frameloop/internal/loop/clock"

// Chooser returns the chooser for a schedule's ID, whose decisions t records. It is nil for "".
func (t *Tracer) Chooser(id string) (*clock.Chooser, error) {
	if id == "" {
		return nil, nil
	}
	schedule, err := clock.ParseSchedule(id)
	if err != nil {
		return nil, err
	}
	return clock.NewChooser(schedule, t.Emit), nil
}
